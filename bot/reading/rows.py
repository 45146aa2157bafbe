"""Cuts a text into rows of cells. A row is a list in brackets, whatever its line ends do, or else a line."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import groupby, islice
from math import ceil
from string import ascii_lowercase
from typing import NamedTuple

from bot.reading.limits import MOST_BLOCKS, MOST_CELLS, MOST_LINES, check_limit
from bot.reading.tokens import (
    BLANK,
    FEWEST_QUEENS,
    LONGEST_CELL,
    NAME,
    WIDE_NAME,
    Kind,
    Token,
    innermost_lists,
    plain_list,
    tokens_of,
)

_TERMINAL_CODE = re.compile(r"\x1b\[[\d;?]{0,20}[A-Za-z]")
_LIST_BRACKET = re.compile(r"[\[\]{}]")
_SHORTEST_ROW = 3  # cells, on the narrowest board that has a tour


@dataclass(slots=True)  # not frozen, because that takes three times as long to make
class Row:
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


_BREAK = Row(Kind.WORDS, ())  # it parts the rows before it from those after it


def rows_of(text: str) -> Iterator[Row]:
    text = "\n".join(_with_spaces_as_squares(plain_lines(text)))
    # Only on a board that goes past file z can a name have several letters. Elsewhere that is a word, such as step1.
    name = WIDE_NAME if re.search(r"aa\d", text) else NAME
    parse = lru_cache(partial(_parse, name=name))  # a thousand boards have the same few rows
    caption = ""
    cells = 0
    for piece in _pieces(text, parse):
        rows = parse(piece.text)
        is_caption = piece.is_beside_list and not any(map(_is_long, rows))
        if is_caption:
            caption = "".join(row.words for row in rows)
            rows = _break_at_bracket(piece.text)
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
    """Whether the cells only count, up or down, as the labels of a board do: from 0, from 1 or from a."""
    if len(cells) < 2:
        return False
    if not all(map(str.isdecimal, cells)):
        alphabet = ascii_lowercase[: len(cells)]
        return "".join(cells).lower() in (alphabet, alphabet[::-1])
    start, end = int(cells[0]), int(cells[-1])
    step = 1 if start < end else -1
    return min(start, end) <= 1 and all(int(cell) == start + step * index for index, cell in enumerate(cells))


def _plain(character: str) -> str:
    """Frames become | and -, wide characters become narrow, and accents and invisible characters go."""
    is_box_drawing = "─" <= character <= "╿"
    if is_box_drawing:
        return "|" if character in "│┃║" else "-"
    is_full_width = "！" <= character <= "～"
    if is_full_width or character in "\N{IDEOGRAPHIC SPACE}\N{NO-BREAK SPACE}":
        return unicodedata.normalize("NFKC", character)
    if character == "\0" or unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return ""
    return character.replace("\N{MINUS SIGN}", "-")


def _with_spaces_as_squares(lines: Iterable[str]) -> Iterator[str]:
    for is_drawn, group in groupby(lines, _has_only_queens_and_squares):
        alike = list(group)
        yield from _filled_in(alike) if is_drawn else alike


def _has_only_queens_and_squares(line: str) -> bool:
    return "Q" in line and not line.strip("Q .#*_-")


def _filled_in(lines: list[str]) -> list[str]:
    """Draws the empty squares of a board that has spaces for them. Any other lines are left as they are."""
    size, longest = len(lines), max(map(len, lines))
    width = ceil(longest / size)  # of one square
    # The last square of a line may have lost its padding.
    is_square = size >= FEWEST_QUEENS and longest in (size * width, (size - 1) * width + 1)
    symbols = set("".join(lines))
    # Beside other symbols, spaces are padding, unless there is no room for padding.
    spaces_are_squares = symbols == {"Q", " "} or (" " in symbols and width == 1)
    if not is_square or not spaces_are_squares:
        return lines
    check_limit(size * size, MOST_CELLS)
    starts = range(0, size * width, width)

    def drawn(line: str) -> str:
        return "".join("Q" if "Q" in line[start : start + width] else BLANK for start in starts)

    return list(map(drawn, lines))


def _pieces(text: str, parse: Callable[[str], list[Row]]) -> Iterator[_Piece]:
    """Only the innermost lists are rows. Brackets with words in them are mere punctuation."""
    line, start = 1, 0
    for found in innermost_lists(text):
        rows = parse(found[0])
        if len(rows) != 1 or rows[0].words:
            continue
        before = text[start : found.start()]
        yield from _lines_between_lists(before, line, follows_list=start > 0, precedes_list=True)
        line += before.count("\n")
        yield _Piece(found[0], line, is_list=True)
        line += found[0].count("\n")
        start = found.end()
    yield from _lines_between_lists(text[start:], line, follows_list=start > 0, precedes_list=False)


def _lines_between_lists(text: str, line: int, follows_list: bool, precedes_list: bool) -> Iterator[_Piece]:
    last = text.count("\n")
    for index, found in enumerate(re.finditer(r"(?m)^.*", text)):
        is_beside_list = (follows_list and index == 0) or (precedes_list and index == last)
        yield _Piece(found[0], line + index, is_beside_list=is_beside_list)


def _break_at_bracket(text: str) -> list[Row]:
    """A bracket that belongs to no row is where a list of lists begins or ends."""
    return [_BREAK] if _LIST_BRACKET.search(text) else []


def _parse(text: str, name: re.Pattern[str]) -> list[Row]:
    """The rows in one piece of text: each long run of cells between its words, or else one remark."""
    plain = plain_list(text, name) if len(text) > LONGEST_CELL else None
    if plain:
        kind, cells = plain
        return [Row(kind, tuple(cells))]
    tokens = list(islice(tokens_of(text, name), MOST_CELLS + 1))
    check_limit(len(tokens), MOST_CELLS)
    if not tokens:
        return _break_at_bracket(text)
    if "<-" in text:  # a path that is written from its end
        tokens.reverse()
    words = " ".join(token.text for token in tokens if _is_word(token))
    rows = _runs_between_words(tokens, words)
    if words:
        rows = _rows_that_stand_out(rows, ends_in_a_word=_is_word(tokens[-1]))
    if rows:
        return rows
    values = [token for token in tokens if _is_value(token)]
    return [_row(values, words, is_remark=True)] if values else [Row(Kind.WORDS, (), words)]


def _runs_between_words(tokens: Sequence[Token], words: str) -> list[Row]:
    rows: list[Row] = []
    for is_word, run in groupby(tokens, _is_word):
        if is_word:
            continue
        row = _row(list(run), words)
        if not _is_prose(row):
            rows.append(row)
            check_limit(len(rows), MOST_BLOCKS)
    return rows


def _rows_that_stand_out(rows: list[Row], ends_in_a_word: bool) -> list[Row]:
    """Among words, a short run of cells is only part of the sentence."""
    long_enough = [row for row in rows if len(row.cells) >= _SHORTEST_ROW]
    # The 2413 of "Solution: 2413" is a row of four queens, but the 2680 of "2680 nodes" is not.
    if rows and _is_long(rows[-1]) and not ends_in_a_word:
        return long_enough if len(rows[-1].cells) >= _SHORTEST_ROW else [*long_enough, rows[-1]]
    if len(rows) == 1 or any(len(row.cells) >= FEWEST_QUEENS for row in rows):
        return long_enough
    return []


def _row(tokens: Sequence[Token], words: str, is_remark: bool = False) -> Row:
    """Beside names or pairs, other cells only number or join them."""
    for kind in (Kind.NAMES, Kind.PAIRS):
        squares = tuple(token.text for token in tokens if token.kind is kind)
        if squares:
            numbering = tuple(token.text for token in tokens if token.text.isdecimal())
            return Row(kind, squares, words, is_remark, numbering)
    return Row(Kind.CELLS, tuple(token.text for token in tokens), words, is_remark)


def _is_word(token: Token) -> bool:
    return token.kind is Kind.WORDS


def _is_value(token: Token) -> bool:
    """Whether it is a name, a pair or a number, rather than a word or a symbol."""
    return is_number(token.text) if token.kind is Kind.CELLS else not _is_word(token)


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
