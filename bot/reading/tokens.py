"""Cuts one line, or one list in brackets, into tokens: numbers, symbols, names of squares, pairs and words."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from string import digits
from typing import NamedTuple

from bot.reading.limits import MOST_CELLS, check_limit

FEWEST_QUEENS = 4  # in the smallest solution. Fewer cells among words are a heading or a total
BLANK = "."
LONGEST_CELL = 200

# The patterns here are possessive (++ and *+), so that no text can make them backtrack.
_OPEN = r"[\[({]"
_CLOSE = r"[\])}]"
_NO_BRACKET = r"[^\[\](){}]"
_IN_CHUNK = r"""[^\s,;、|'"`\[\](){}<>→:=]"""  # any character but a separator
_KEY = r"""["']? [A-Za-z]{1,9} ["']? \ ? [:=] \ ?"""  # x= or "row":
_COORDINATE = rf"\s*+ (?:{_KEY})? -?\d{{1,9}} \s*+"
_COMMA_OR_SPACE = r"(?: , | (?<=\s) )"
_PAIR = rf"{_OPEN} {_COORDINATE} {_COMMA_OR_SPACE} {_COORDINATE} {_CLOSE}"
_ONE_CELL = rf"{_OPEN} \ *+ {_IN_CHUNK}*+ \ *+ {_CLOSE}"
_BRACKETED = re.compile(
    rf"""
      {_PAIR}      # (0, 1) is no list,
    | {_ONE_CELL}  # and nor is [Q], but a list may hold both
    | (?P<list> {_OPEN} (?: {_PAIR} | {_ONE_CELL} | {_NO_BRACKET}++ )*+ {_CLOSE} )
    """,
    re.VERBOSE,
)
_TOKEN = re.compile(
    rf"""
      (?P<pair> {_PAIR} )
    | [-=]++>  # an arrow only separates
    | (?P<chunk> {_IN_CHUNK}++ | =++ | : )
    """,
    re.VERBOSE,
)
_PART = re.compile(
    r"""
      [A-Za-z]+ \d*    # a word, or a name such as b3
    | \d+
    | [^\W\d_A-Za-z]+  # a word in another script
    """,
    re.VERBOSE,
)

NAME = re.compile(
    r"""
      [NQK]? (?P<lower> [a-z] [1-9]\d{0,6} )  # f3, or Nf3 as in chess
    | (?P<upper> [A-PR-Z] [1-9]\d{0,6} )      # F3, but Q1 is a numbered queen
    """,
    re.ASCII | re.VERBOSE,
)
WIDE_NAME = re.compile(r"(?P<lower>[a-z]{1,5}[1-9]\d{0,6})", re.ASCII)  # aa1, on a board that goes past file z
_NUMBER = re.compile(r"-?\d+(\.\d*)?([eE][-+]\d\d)?")  # NumPy writes 12 as 12. or as 1.2e+01
_INTEGER = re.compile(r"-?\d+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")
_SYMBOLS = re.compile(r"Q\d\d?|[\W_Qq]+")  # a numbered queen, or queens among punctuation
_CONSTANTS = {"true": "1", "false": "0", "none": BLANK, "null": BLANK, "nil": BLANK}

_FEN_RANK = re.compile(r"(?:[Qq]|[12]?\d(?!\d)){1,9}")  # queens, and runs of up to 29 empty squares
_MOST_FEN_RANKS = 29
_DASHED_NUMBERS = re.compile(r"\s*\d++(?: - \d++){3,}+\s*")  # 2 - 4 - 1 - 3
_BOXED_CELL = re.compile(
    r"""
      \[ \ *+ \]                                            # [ ]
    | (?<![^\s\[,]) (?P<quote>['"]) (?P<inside>.?) (?P=quote)  # ' ' or 'Q', where an item of a list may begin
    """,
    re.VERBOSE,
)
_AFTER_PAIR = r"(?: [\s;>→\]-]++ | ,\s | $ )"
_BARE_PAIRS = re.compile(
    rf"""
      [\s\[]*+ (?: \d++ [,/] \d++ {_AFTER_PAIR} ){{2,}}+  # 0,1 1,3 or Prolog's [1/2, 2/4]
    | \{{ (?: \d++ : \ ? \d++ ,? \ ? ){{2,}}+ \}}         # {{0: 1, 1: 3}}
    """,
    re.VERBOSE,
)
_NUMBERED_RULE = re.compile(r"\s*+[-=*#]{2,}+ \d++ [-=*#]{2,}+\s*+")  # --- 7 ---
_ITEM_NUMBER = re.compile(
    r"""
    ^ \s*+ (?: \#\d++ | \d++[.)] )  # the "7." or "7)" of "7. 2 4 1 3"
    (?= \s++ \d++ (?!\.) )          # but in NumPy's "7. 2. 4." it is a number like the others
    """,
    re.VERBOSE,
)
_PLAIN_LIST = re.compile(r"[a-z\d\s]++")


class Kind(Enum):
    CELLS = auto()  # numbers or symbols
    NAMES = auto()  # a1
    PAIRS = auto()  # (0, 1), which is kept as "0,1"
    WORDS = auto()


class Token(NamedTuple):
    kind: Kind
    text: str


def innermost_lists(text: str) -> Iterator[re.Match[str]]:
    return (found for found in _BRACKETED.finditer(text) if found["list"])


def plain_list(text: str, name: re.Pattern[str]) -> tuple[Kind, list[str]] | None:
    """The cells of a text that has only whole numbers, or only names. This spares a large tour a token for each."""
    inside = text.strip().removeprefix("[").removesuffix("]")
    spaced = inside.replace(",", " ").replace("->", " ")
    if not _PLAIN_LIST.fullmatch(spaced) or _BARE_PAIRS.fullmatch(text):
        return None
    cells = spaced.split(maxsplit=MOST_CELLS)
    check_limit(len(cells), MOST_CELLS)
    if len(cells) < FEWEST_QUEENS or max(map(len, cells)) > LONGEST_CELL:
        return None
    if all(map(str.isdecimal, cells)):
        return Kind.CELLS, cells
    if all(map(name.fullmatch, cells)):
        return Kind.NAMES, cells
    return None


def tokens_of(text: str, name: re.Pattern[str]) -> Iterator[Token]:
    """`name` is the pattern for a square's name: NAME or WIDE_NAME."""
    for found in _TOKEN.finditer(_respelt(text)):
        pair, chunk = found.group("pair", "chunk")
        if pair:
            yield Token(Kind.PAIRS, ",".join(_INTEGER.findall(pair)))
        elif chunk and len(chunk) <= LONGEST_CELL:
            yield from _of_chunk(chunk, name)
        elif chunk:
            yield from _of_parts(chunk, name)


@lru_cache(maxsize=1024)
def _of_chunk(chunk: str, name: re.Pattern[str]) -> list[Token]:
    """A chunk is what stands between separators."""
    if chunk in (":", "=", "==") or _DATE.fullmatch(chunk):
        return [_word(chunk)]
    if chunk.isdecimal():
        return [Token(Kind.CELLS, chunk)]
    square = name.fullmatch(chunk)
    if square:
        return [Token(Kind.NAMES, square["lower"] or square["upper"].lower())]
    if _NUMBER.fullmatch(chunk):
        number = float(chunk)
        # All fractions become the same word, so that captions which differ only in a timing are alike.
        return [Token(Kind.CELLS, f"{number:.0f}") if number.is_integer() else _word("0.5")]
    if chunk.lower() in _CONSTANTS:
        return [Token(Kind.CELLS, _CONSTANTS[chunk.lower()])]
    if _is_drawn(chunk):
        return [Token(Kind.CELLS, chunk)]
    return list(_of_parts(chunk, name))


def _of_parts(chunk: str, name: re.Pattern[str]) -> Iterator[Token]:
    """For a word, or for several things that run together, as in a1-b3 or 第1个解."""
    for found in _PART.finditer(chunk):
        part = found[0]
        is_cell = part.isdecimal() or name.fullmatch(part)
        if is_cell and len(part) <= LONGEST_CELL:
            yield from _of_chunk(part, name)
        else:  # without their numbers, Solution1 and Solution2 are the same caption
            yield _word(part[:LONGEST_CELL].rstrip(digits) or "0")


@lru_cache(maxsize=1024)
def _word(text: str) -> Token:
    """A word that comes a million times is then in memory once."""
    return Token(Kind.WORDS, text)


def _is_drawn(chunk: str) -> bool:
    """Whether it is one square of a board, or a whole row of squares with nothing between them."""
    if len(chunk) == 1 or _SYMBOLS.fullmatch(chunk):
        return True
    return len(chunk) >= FEWEST_QUEENS and len(set(chunk)) <= 2


def _respelt(text: str) -> str:
    """Rewrites the few notations in which white space is a square, or a pair has no brackets of its own."""
    fen_boards = [word for word in text.split() if _is_fen(word)] if "/" in text else []
    if fen_boards:  # the other words say whose move it is, and so on
        return _drawn_fen(fen_boards)
    if _DASHED_NUMBERS.fullmatch(text):  # elsewhere, a dash is an empty square
        return text.replace("-", " ")
    text = _BOXED_CELL.sub(_unboxed, text)
    if _BARE_PAIRS.fullmatch(text):
        return re.sub(r"(\d+) ?[,/:] ?(\d+)", r"(\1,\2)", text)
    if text.count("|") >= 3:
        return _without_bars(text)
    # The number of a heading is no cell. A colon takes its place, and makes a caption of it.
    return ":" if _NUMBERED_RULE.fullmatch(text) else _ITEM_NUMBER.sub(":", text)


def _is_fen(word: str) -> bool:
    """Whether it is a board of queens in the notation of chess programs, such as 1Q2/3Q/Q3/2Q1."""
    ranks = word.split("/", _MOST_FEN_RANKS)
    has_a_board_of_ranks = FEWEST_QUEENS <= len(ranks) <= _MOST_FEN_RANKS
    return has_a_board_of_ranks and "q" in word.lower() and all(map(_FEN_RANK.fullmatch, ranks))


def _drawn_fen(boards: list[str]) -> str:
    """1Q2/3Q/Q3/2Q1 becomes .Q.. ...Q Q... ..Q."""
    drawn = [re.sub(r"\d+", lambda run: BLANK * int(run[0]), board) for board in boards]
    check_limit(sum(len(board) - board.count("/") for board in drawn), MOST_CELLS)
    return " ".join(drawn).replace("/", " ")


def _unboxed(box: re.Match[str]) -> str:
    symbol = (box["inside"] or "").strip()
    return f" {symbol} " if symbol else f" {BLANK} "


def _without_bars(text: str) -> str:
    """In a row such as |   | Q |   |, the empty boxes are squares too."""
    before, *boxes, after = text.split("|")
    # A box that is narrower than the filled ones is only the space between two bars.
    width = min((len(box) for box in boxes if box.strip()), default=1)
    filled = [BLANK if box.isspace() and len(box) >= width else box for box in boxes]
    return " ".join([before, *filled, after])
