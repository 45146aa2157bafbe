"""Cuts a text into rows of cells. A row is a list in brackets, whatever its line ends do, or else a line."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import lru_cache, partial
from itertools import chain, groupby, islice
from math import ceil
from string import ascii_lowercase
from typing import NamedTuple

from bot.reading.limits import MOST_BLOCKS, MOST_CELLS, MOST_LINES, check_limit

FEWEST_QUEENS = 4  # in the smallest solution. Fewer cells among words are a heading or a total
BLANK = "."
_LONGEST_CELL = 200

_OPEN, _CLOSE, _NO_BRACKET = r"[\[({]", r"[\])}]", r"[^\[\](){}]"
_IN_CHUNK = r"""[^\s,;、|'"`\[\](){}<>→:=]"""
_COORDINATE = r"""\s*+ (?: ["']?[A-Za-z]{1,9}["']? \ ?[:=]\ ? )? -?\d{1,9} \s*+"""  # 3, or x=3
_PAIR = rf"{_OPEN} {_COORDINATE} (?:,|(?<=\s)) {_COORDINATE} {_CLOSE}"
_ONE_CELL = rf"{_OPEN} \ *+ {_IN_CHUNK}*+ \ *+ {_CLOSE}"
_BRACKETED = re.compile(
    rf"{_PAIR} | {_ONE_CELL} | (?P<list> {_OPEN} (?: {_PAIR} | {_ONE_CELL} | {_NO_BRACKET}++ )*+ {_CLOSE} )", re.VERBOSE
)
_TOKEN = re.compile(rf"(?P<pair> {_PAIR} ) | [-=]++> | (?P<chunk> {_IN_CHUNK}++ | =++ | : )", re.VERBOSE)
_WHOLE_NUMBERS = re.compile(rf"[\s,\[]*+(?:\d{{1,{_LONGEST_CELL}}}+(?:[\s,\]]++|$))++")
_BARE_PAIRS = re.compile(r"[\s\[]*+(?:\d++[,/]\d++(?:[\s;>→\]-]++|,\s|$)){2,}+|\{(?:\d++: ?\d++,? ?){2,}+\}")  # 0,1 1,3
_BLANK_CELL = re.compile(r"""\[ *+\]|(?<![^\s\[,])(['"])(?P<quoted>.?)\1""")  # [ ] or ' '
# "--- 7 ---", or the "7." of "7. 2 4 1 3"
_NUMBERED_HEADING = re.compile(r"^\s*+(?:[-=*#]{2,}+ \d++ [-=*#]{2,}+\s*+$|(?:#\d++|\d++[.)])(?=\s++\d++(?!\.)))")
_FEN = re.compile(r"(?<!\S)(?=[\d/]*+[Qq])(?:(?:[Qq]|[12]?\d(?!\d)){1,9}+(?:/|(?!\S))){4,29}+(?<!/)")  # 1Q2/3Q/Q3/2Q1
_NUMBER = re.compile(r"-?\d+(\.\d*)?([eE][-+]\d\d)?")
_NAME = re.compile(r"[NQK]?([a-z][1-9]\d{0,6})|([A-PR-Z][1-9]\d{0,6})", re.ASCII)  # Nf3 is f3, but Q1 is a queen
_WIDE_NAME = re.compile(r"([a-z]{1,5}[1-9]\d{0,6})", re.ASCII)
_CONSTANTS = {"true": "1", "false": "0", "none": BLANK, "null": BLANK, "nil": BLANK}
_TERMINAL_CODE = re.compile(r"\x1b\[[\d;?]{0,20}[A-Za-z]")


class Kind(Enum):
    CELLS = auto()  # numbers or symbols
    NAMES = auto()  # a1
    PAIRS = auto()  # (0, 1), which is kept as "0,1"
    WORDS = auto()


class Token(NamedTuple):
    kind: Kind
    text: str


class Row(NamedTuple):
    kind: Kind
    cells: Sequence[str]
    words: str = ""  # its caption, such as "Solution :"
    is_remark: bool = False  # its cells were gathered from a sentence, such as "Queen 1 is in column 5"
    numbering: Sequence[str] = ()  # the numbers beside its names or pairs
    line: int = 0


class _Piece(NamedTuple):
    """A list in brackets, or a line, or the part of a line that stands beside such a list."""

    text: str
    line: int
    is_list: bool = False
    is_beside_list: bool = False


_BREAK = Row(Kind.WORDS, ())


def rows_of(text: str) -> Iterator[Row]:
    text = "\n".join(_with_spaces_as_squares(plain_lines(text)))
    # Only on a board that goes past file z can a name have several letters. Elsewhere that is a word, such as step1.
    name = _WIDE_NAME if re.search(r"aa\d", text) else _NAME
    parse = lru_cache(partial(_parse, name=name))  # a thousand boards have the same few rows
    caption, cells = "", 0
    for piece in _pieces(text, parse):
        rows = parse(piece.text)
        if piece.is_beside_list and not any(map(_is_long, rows)):
            caption = "".join(row.words for row in rows)
            rows = [_BREAK] if re.search(r"[\[\]{}]", piece.text) else []  # a list of lists begins or ends here
        for row in rows:
            cells += len(row.cells)
            check_limit(cells, MOST_CELLS)
            words = caption if piece.is_list else row.words
            yield Row(row.kind, row.cells, words, row.is_remark, row.numbering, piece.line)


def plain_lines(text: str) -> list[str]:
    text = _TERMINAL_CODE.sub("", text)
    if not text.isascii() or "\0" in text:
        text = text.translate({ord(character): _plain(character) for character in set(text)})
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MOST_LINES)
    check_limit(len(lines), MOST_LINES)
    return lines


def is_number(cell: str) -> bool:
    return cell.removeprefix("-").isdecimal()


def is_ruler(cells: Sequence[str]) -> bool:
    """Whether the cells only count, up or down, as the labels of a board do."""
    if len(cells) < 2:
        return False
    if not all(map(str.isdecimal, cells)):
        letters, alphabet = "".join(cells).lower(), ascii_lowercase[: len(cells)]
        return letters in (alphabet, alphabet[::-1])
    start, end = int(cells[0]), int(cells[-1])
    if min(start, end) > 1 or abs(end - start) != len(cells) - 1:
        return False
    step = 1 if start < end else -1
    return all(int(cell) == start + step * index for index, cell in enumerate(cells))


def _plain(character: str) -> str:
    """Frames become | and -, wide characters become narrow, and accents and invisible characters go."""
    if "─" <= character <= "╿":
        return "|" if character in "│┃║" else "-"
    if "！" <= character <= "～" or character in "\u3000\xa0":
        return unicodedata.normalize("NFKC", character)
    if character == "\0" or unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return ""
    return character.replace("−", "-")


def _with_spaces_as_squares(lines: Iterable[str]) -> Iterator[str]:
    """Fills in a board whose empty squares are spaces. Its width must be a whole number of times its height."""
    for is_drawn, group in groupby(lines, lambda line: "Q" in line and not line.strip("Q .#*_-")):
        rows = list(group)
        size, longest = len(rows), max(map(len, rows))
        width = ceil(longest / size)  # of one square. The last may have lost its padding
        is_square = size >= FEWEST_QUEENS and longest in (size * width, (size - 1) * width + 1)
        symbols = set("".join(rows)) if is_drawn and is_square else set()
        if symbols == {"Q", " "} or (" " in symbols and width == 1):
            starts = range(0, size * width, width)
            rows = ["".join("Q" if "Q" in row[at : at + width] else BLANK for at in starts) for row in rows]
        yield from rows


def _pieces(text: str, parse: Callable[[str], list[Row]]) -> Iterator[_Piece]:
    """Only the innermost lists are rows. Brackets with words in them are mere punctuation."""
    lists = (found for found in _BRACKETED.finditer(text) if found["list"])
    line, start = 1, 0
    for found in chain((each for each in lists if _has_no_words(parse(each[0]))), [None]):
        between = text[start : found.start() if found else None].split("\n")
        for index, part in enumerate(between):
            follows_list = index == 0 and start > 0
            precedes_list = index == len(between) - 1 and found is not None
            yield _Piece(part, line + index, is_beside_list=follows_list or precedes_list)
        if found:
            line += len(between) - 1
            yield _Piece(found[0], line, is_list=True)
            line += found[0].count("\n")
            start = found.end()


def _has_no_words(rows: Sequence[Row]) -> bool:
    return len(rows) == 1 and not rows[0].words


def _parse(text: str, name: re.Pattern[str]) -> list[Row]:
    """The rows in one piece of text: each long run of cells between its words, or else one remark."""
    is_wide = len(text) > _LONGEST_CELL
    if is_wide and _WHOLE_NUMBERS.fullmatch(text) and not _BARE_PAIRS.fullmatch(text):  # a large grid is read faster so
        return [Row(Kind.CELLS, tuple(re.sub(r"[,\[\]]", " ", text).split(maxsplit=MOST_CELLS)))]
    tokens = list(islice(_tokens(_respelt(text), name), MOST_CELLS + 1))
    check_limit(len(tokens), MOST_CELLS)
    if not tokens:
        return [_BREAK] if re.search(r"[\[\]{}]", text) else []
    if "<-" in text:  # a path that is written from its end
        tokens.reverse()
    words = " ".join(token.text for token in tokens if token.kind is Kind.WORDS)
    rows = _rows_among(tokens, words)
    if rows and not words:
        return rows
    # The 2680 of "2680 nodes" is no row of four queens, since a word follows it.
    ends_in_a_row = bool(rows) and _is_long(rows[-1]) and tokens[-1].kind is not Kind.WORDS
    is_one_run = len(rows) == 1 and len(rows[0].cells) == 3
    if ends_in_a_row or is_one_run or any(len(row.cells) >= FEWEST_QUEENS for row in rows):
        return [row for row in rows if len(row.cells) >= 3 or (ends_in_a_row and row is rows[-1])]
    values = [token for token in tokens if _is_value(token)]
    return [_row(values, words)._replace(is_remark=True)] if values else [Row(Kind.WORDS, (), words)]


def _rows_among(tokens: Sequence[Token], words: str) -> list[Row]:
    """A row for each run of cells between words."""
    rows: list[Row] = []
    for is_word, run in groupby(tokens, lambda token: token.kind is Kind.WORDS):
        if is_word:
            continue
        row = _row(list(run), words)
        if not _is_prose(row):
            rows.append(row)
            check_limit(len(rows), MOST_BLOCKS)
    return rows


def _is_value(token: Token) -> bool:
    return token.kind in (Kind.NAMES, Kind.PAIRS) or (token.kind is Kind.CELLS and is_number(token.text))


def _row(tokens: Sequence[Token], words: str) -> Row:
    """Beside names or pairs, other cells only number or join them."""
    for kind in (Kind.NAMES, Kind.PAIRS):
        squares = tuple(token.text for token in tokens if token.kind is kind)
        if squares:
            numbering = tuple(token.text for token in tokens if token.text.isdecimal())
            return Row(kind, squares, words, numbering=numbering)
    return Row(Kind.CELLS, tuple(token.text for token in tokens), words)


def _is_long(row: Row) -> bool:
    """Whether it could be an answer or a row of one: 2 4 1 3, or 2413, or .Q.. but not ----."""
    if row.is_remark or not row.cells:
        return False
    if len(row.cells) >= FEWEST_QUEENS:
        return True
    last = row.cells[-1]
    return row.kind is Kind.CELLS and len(last) >= FEWEST_QUEENS and len(set(last)) > 1


def _is_prose(row: Row) -> bool:
    """In a spaced-out heading such as 第 1 个 解, no letter comes twice. On a board, the empty square does."""
    letters = [cell for cell in row.cells if cell.isalpha()]
    return len(letters) > 1 and len(set(row.cells)) == len(row.cells) and not is_ruler(letters)


def _respelt(text: str) -> str:
    """Rewrites the few notations in which white space is a square, or a pair has no brackets of its own."""
    if _FEN.search(text):  # each rank becomes a word, and what follows the ranks says whose move it is
        boards = [re.sub(r"\d+", lambda run: BLANK * int(run[0]), board) for board in _FEN.findall(text)]
        check_limit(sum(map(len, boards)), 2 * MOST_CELLS)
        return " ".join(boards).replace("/", " ")
    if re.fullmatch(r"\s*\d++(?: - \d++){3,}+\s*", text):  # elsewhere, a dash is an empty square
        return text.replace("-", " ")
    text = _BLANK_CELL.sub(lambda cell: f" {(cell['quoted'] or '').strip() or BLANK} ", text)
    if _BARE_PAIRS.fullmatch(text):
        return re.sub(r"(\d+) ?[,/:] ?(\d+)", r"(\1,\2)", text)
    boxes = text.split("|")
    if len(boxes) > 3:
        # A box that is narrower than the filled ones is only the space between two bars.
        width = min((len(box) for box in boxes[1:-1] if box.strip()), default=1)
        filled = [box if box.strip() or len(box) < width else BLANK for box in boxes[1:-1]]
        return " ".join([boxes[0], *filled, boxes[-1]])
    return _NUMBERED_HEADING.sub(":", text)


def _tokens(text: str, name: re.Pattern[str]) -> Iterator[Token]:
    for found in _TOKEN.finditer(text):
        if found["pair"]:
            yield Token(Kind.PAIRS, ",".join(re.findall(r"-?\d+", found[0])))
        elif found["chunk"] and len(found[0]) > _LONGEST_CELL:  # the cache must not keep a huge chunk
            yield from _of_parts(found[0], name)
        elif found["chunk"]:
            yield from _of_chunk(found[0], name)


@lru_cache(maxsize=1024)
def _of_chunk(chunk: str, name: re.Pattern[str]) -> list[Token]:
    """A chunk is what stands between separators."""
    if chunk in ":==" or re.fullmatch(r"\d{4}-\d\d-\d\d", chunk):
        return [Token(Kind.WORDS, chunk)]
    if chunk.isdecimal():
        return [Token(Kind.CELLS, chunk)]
    square = name.fullmatch(chunk)
    if square:
        return [Token(Kind.NAMES, square[square.lastindex or 0].lower())]
    if _NUMBER.fullmatch(chunk):  # NumPy writes 12 as 12. or as 1.2e+01
        is_whole = float(chunk).is_integer()
        return [Token(Kind.CELLS, f"{float(chunk):.0f}") if is_whole else Token(Kind.WORDS, "0.5")]
    if chunk.lower() in _CONSTANTS:
        return [Token(Kind.CELLS, _CONSTANTS[chunk.lower()])]
    if _is_drawn(chunk):
        return [Token(Kind.CELLS, chunk)]
    return list(_of_parts(chunk, name))


def _of_parts(chunk: str, name: re.Pattern[str]) -> Iterator[Token]:
    """For a word, or for several things that run together, as in a1-b3 or 第1个解."""
    for found in re.finditer(r"[A-Za-z]+\d*|\d+|[^\W\d_A-Za-z]+", chunk):
        part = found[0]
        if len(part) <= _LONGEST_CELL and (part.isdecimal() or name.fullmatch(part)):
            yield from _of_chunk(part, name)
        else:
            yield Token(Kind.WORDS, part.rstrip("0123456789") or "0")


def _is_drawn(chunk: str) -> bool:
    """Whether it is one square of a board, or a whole row of squares with nothing between them."""
    if len(chunk) == 1 or re.fullmatch(r"Q\d\d?|[\W_Qq]+", chunk):
        return True
    return len(chunk) >= FEWEST_QUEENS and len(set(chunk)) <= 2
