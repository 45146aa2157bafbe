"""Cutting a request into tokens: boards, numbers, squares and words."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from bot.errors import BadRequest
from bot.grammar import chinese
from bot.grammar.holes import PACKED, unpack
from bot.i18n import _
from solvers.board import file_name, parse_file

LONGEST = 200
_LONGEST_WITH_HOLES = 700  # room to name every square of the largest board that takes them

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?!\.?\d)"
_ROW = ("row", "行")
_AXIS = r"(?:row|col(?:umn)?|[行列])"
_TOKEN = re.compile(
    rf"""
      [(\[] \s* (?P<row>\d+) [\s,;、]+ (?!0\d\d) (?P<column>\d+) \s* [)\]]   # (5,000) is a number
    | (?P<axis>{_AXIS}) [\s:=]* (?P<one>{_NUMBER}) (?:[\s,;、]|and)*
      (?P<other_axis>{_AXIS}) [\s:=]* (?P<other>{_NUMBER})
    | (?P<files>{_NUMBER}) (?P<before>\s*) (?P<times>x|by) (?P<after>\s*) (?P<ranks>{_NUMBER})
    | (?P<number>{_NUMBER}) (?P<queens>[\s-]* (?:queens|皇后))?   # "8 queens" is a board, wherever it stands
    | (?P<file>[a-z]{{1,6}}(?=\d) | [a-mo-wyz](?=\s+\d)) \s* (?P<rank>\d+)(?!\.?\d)   # "n 8" and "x 8" are no squares
    | (?P<packed>{PACKED}) (?!\w)
    | (?P<word>[^\W\d_]+)
    | [\s,;:=/\#>→、。"'`“”‘’「」()\[\]{{}}] | [-–—.](?!\d)
    | (?P<unreadable>\S+)
    """,
    re.VERBOSE,
)
# Option names, as they come with a pasted command, and words that only make a request read well.
_FILLERS = {"board", "size", "position", "game", "square", "algorithm", "solution", "solutions", "sample", "number"}
_FILLERS |= {"n", "no", "and", "on", "queen", "queens", "tour", "tours", "how", "the", "of", "at", "with"}
_NUMBER_NAMES = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_SYNONYMS = {
    "start": "from",
    "end": "to",
    **dict.fromkeys(("colors", "colour", "color"), "colours"),
    **dict.fromkeys(("counts", "many"), "count"),
    "puzzles": "puzzle",
    **dict.fromkeys(("except", "excluding", "minus", "remove", "hole", "holes"), "without"),
    **dict.fromkeys(("skip", "skipping", "avoid", "avoiding", "omit", "omitting"), "without"),
    **dict.fromkeys(("unique", "fundamental"), "distinct"),
    **chinese.MEANINGS,
}
_WITHOUT = re.compile("|".join(["without", "w/o", *(word for word in _SYNONYMS if _SYNONYMS[word] == "without")]))
_RANGE_OF_HOLES = re.compile(rf"(?:{_WITHOUT.pattern})[\s,:\da-l]*?([a-l]\d+\s*[-–—]\s*[a-l]\d+)")


@dataclass(frozen=True)
class Sides:
    files: int
    ranks: int

    def __str__(self) -> str:
        return f"{self.files}×{self.ranks}"


@dataclass(frozen=True)
class SquareName:
    file: int
    rank: int

    def __str__(self) -> str:
        return f"{file_name(self.file)}{self.rank + 1}"


@dataclass(frozen=True)
class RowColumn:
    """A square as programs name it, from the top left."""

    row: int
    column: int
    first: int = 1  # the number of the first row and column: 0 or 1

    def __str__(self) -> str:
        return f"row {self.row} col {self.column}"


TypedSquare = SquareName | RowColumn
Token = Sides | int | TypedSquare | str


@dataclass(frozen=True)
class Typo:
    """Text that cannot be read for certain, and what it probably meant."""

    cause: str
    meant: Token | None
    is_unused: bool = False  # true for a word that this command does not know


def mentions_holes(text: str) -> bool:
    return bool(_WITHOUT.search(text.casefold()))


def normalise(text: str) -> str:
    most = _LONGEST_WITH_HOLES if mentions_holes(text) else LONGEST
    if len(text) > most:
        raise BadRequest(_("A request can have at most {most} characters.").format(most=most))
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(char for char in text if unicodedata.category(char) != "Cf")  # invisible, and often pasted


def tokenise(text: str, words: Collection[str] = ()) -> Iterator[Token | Typo]:
    """`words` are those that the command knows."""
    # Only a final "?" is dropped. Anywhere else it might stand for a missing number.
    text = re.sub(r"(?<=\w)\?\s*$", "", normalise(text))
    text = re.sub(r"(?<=\d)(\s*)[×*✕✖]\ufe0f?(\s*)(?=\d)", " x ", chinese.spaced(text))
    text = re.sub(r"closed\s*[:=]\s*(true|false)", lambda found: "closed" if found[1] == "true" else "open", text)
    text = re.sub(r"\bw/o\b", "without", text)
    if "without" in words and (found := _RANGE_OF_HOLES.search(text)):
        cause = _("{text} could be two holes or a block of them. Name each hole, with spaces between.")
        yield Typo(cause.format(text=quoted(found[1])), None)

    for found in _TOKEN.finditer(text):
        if found["row"]:
            yield RowColumn(int(found["row"]), int(found["column"]))
        elif found["axis"]:
            yield _row_and_column(found)
        elif found["files"]:
            yield _sides(found)
        elif found["queens"]:
            yield Sides(_number(found["number"]), _number(found["number"]))
        elif found["number"]:
            yield _number(found["number"])
        elif found["file"]:
            yield SquareName(parse_file(found["file"]), int(found["rank"]) - 1)
        elif found["packed"] and "without" in words:
            yield "without"
            yield from (SquareName(*place) for place in unpack(found["packed"]))
        elif (word := _SYNONYMS.get(found["word"], found["word"])) in words:
            yield word
        elif word == "without":
            yield Typo(_("This command takes no holes."), word)
        elif found["word"] and word not in _FILLERS:
            yield _unknown(found["word"], words)
        elif found["unreadable"] or found["packed"]:
            yield _unreadable(found[0])


def quoted(typed: object) -> str:
    text = "".join(char if char.isprintable() else "?" for char in str(typed))
    return f"“{text}”" if len(text) <= 24 else f"“{text[:23]}…”"


def _number(digits: str) -> int:
    return int(digits.replace(",", ""))


def _row_and_column(found: re.Match[str]) -> RowColumn | Typo:
    """The row and the column may come in either order."""
    one, other = _number(found["one"]), _number(found["other"])
    match found["axis"] in _ROW, found["other_axis"] in _ROW:
        case True, False:
            return RowColumn(one, other)
        case False, True:
            return RowColumn(other, one)
    return _half_a_square()


def _half_a_square() -> Typo:
    return Typo(_("Give a row and a column together, such as: row 4 col 5."), None)


def _sides(found: re.Match[str]) -> Sides | Typo:
    """On a wide board `x` and `by` are also names of files, so `100 by50` could be a board, or a size and a square."""
    sides = Sides(_number(found["files"]), _number(found["ranks"]))
    square = SquareName(parse_file(found["times"]), sides.ranks - 1)
    if not found["before"] or found["after"] or max(square.file, square.rank) >= sides.files:
        return sides
    cause = _("{text} could be a board or a square. Write {board} for the board, or {square} for the square.")
    board = f"{sides.files}x{sides.ranks}"
    return Typo(cause.format(text=quoted(found[0]), board=board, square=f"{sides.files}, {square}"), sides)


def _unknown(word: str, words: Collection[str]) -> Typo:
    if re.fullmatch(_AXIS, word):
        return _half_a_square()
    if word in _NUMBER_NAMES:
        return Typo(_("Write {text} in digits.").format(text=quoted(word)), _NUMBER_NAMES.index(word) + 1)
    cause = _("I don't know the word {text} here.")
    if words:
        cause = _("I don't know the word {text} here. These work: {words}.")
    alike = get_close_matches(word, words, n=1) or [known for known in words if known.startswith(word)]
    return Typo(cause.format(text=quoted(word), words=", ".join(words)), alike[0] if alike else None, is_unused=True)


def _unreadable(text: str) -> Typo:
    cause = _("I can't read {text}: it is not a positive whole number, a board or a square.")
    number = re.fullmatch(r"-?(\d+)(\.\d+)?", text)
    return Typo(cause.format(text=quoted(text)), int(number[1]) if number else None)
