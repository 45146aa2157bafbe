"""The one grammar of all commands: text as a list of boards, numbers, squares and words."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import TypeVar

from bot.errors import BadRequest
from bot.i18n import _
from solvers.board import Board, Square, file_name, parse_file

T = TypeVar("T")

LONGEST = 200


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

    def on(self, board: Board) -> Square:
        if not board.holds(self.file, self.rank):
            raise BadRequest(
                _("{square} is off the {files}×{ranks} board, which runs from a1 to {last}.").format(
                    square=quoted(self), files=board.files, ranks=board.ranks, last=board.name(board.indexes[-1])
                )
            )
        return board.square(self.file, self.rank)


Token = Sides | int | SquareName | str

_NUMBER = r"(?:\d{1,3}(?:,\d{3})+|\d+)(?!\.?\d)"
_TOKEN = re.compile(
    rf"""
      (?P<files>{_NUMBER}) (?P<before>\s*) (?:x|by) (?P<after>\s*) (?P<ranks>{_NUMBER})
    | (?P<number>{_NUMBER})
    | (?P<file>[a-z]{{1,6}}(?=\d) | [a-mo-wyz](?=\s+\d)) \s* (?P<rank>\d+)(?!\.?\d)   # "n 8" and "x 8" are no squares
    | (?P<word>[^\W\d_]+)
    | [\s,;:=/\#>→、。"'`“”‘’()\[\]] | [-–—.](?!\d)
    | (?P<unreadable>\S+)
    """,
    re.VERBOSE,
)
# Option names, as they come with a pasted command, and words that only make a request read well.
_FILLERS = {"board", "size", "position", "game", "square", "algorithm", "solution", "sample", "number"}
_FILLERS |= {"n", "no", "and", "on", "queens", "tour"}
_SYNONYMS = {
    "start": "from",
    "end": "to",
    **dict.fromkeys(["闭合", "閉合", "封闭", "封閉"], "closed"),
    **dict.fromkeys(["随机", "隨機"], "random"),
    **dict.fromkeys(["经典", "經典"], "classic"),
    **dict.fromkeys(["教练", "教練"], "coach"),
}


def normalise(text: str) -> str:
    if len(text) > LONGEST:
        raise BadRequest(_("A request can have at most {most} characters.").format(most=LONGEST))
    text = unicodedata.normalize("NFKC", text).casefold()
    return "".join(char for char in text if unicodedata.category(char) != "Cf")  # invisible, and often pasted


def read(text: str, words: Collection[str] = ()) -> list[Token]:
    """`words` are those that the command knows."""
    text = re.sub(r"(?<=\d)(\s*)[×*✕✖]\ufe0f?(\s*)(?=\d)", " x ", normalise(text))
    text = re.sub(r"closed\s*[:=]\s*(true|false)", lambda found: "closed" if found[1] == "true" else "open", text)

    tokens: list[Token] = []
    for found in _TOKEN.finditer(text):
        if found["files"]:
            tokens.append(_sides(found))
        elif found["number"]:
            tokens.append(_number(found["number"]))
        elif found["file"]:
            tokens.append(SquareName(parse_file(found["file"]), int(found["rank"]) - 1))
        elif (word := _SYNONYMS.get(found["word"], found["word"])) in words:
            tokens.append(word)
        elif found["word"] and word not in _FILLERS:
            raise BadRequest(_("I don't know the word {text} here.").format(text=quoted(found["word"])))
        elif found["unreadable"]:
            raise BadRequest(
                _("I can't read {text}: it is not a positive whole number, a board or a square.").format(
                    text=quoted(found["unreadable"])
                )
            )
    return tokens


def _number(digits: str) -> int:
    return int(digits.replace(",", ""))


def _sides(found: re.Match[str]) -> Sides:
    sides = Sides(_number(found["files"]), _number(found["ranks"]))
    square = SquareName(parse_file("x"), sides.ranks - 1)
    if found["before"] and not found["after"] and "x" in found[0] and max(square.file, square.rank) < sides.files:
        raise BadRequest(
            _("{text} could be a board or a square. Write {board} for the board, or {square} for the square.").format(
                text=quoted(found[0]), board=f"{sides.files}x{sides.ranks}", square=f"{sides.files}, {square}"
            )
        )
    return sides


def quoted(typed: object) -> str:
    text = "".join(char if char.isprintable() else "?" for char in str(typed))
    return f"“{text}”" if len(text) <= 24 else f"“{text[:23]}…”"


def only(values: Iterable[T]) -> T | None:
    """The one value given, however often; None if there is none."""
    first, second, *_rest = [*dict.fromkeys(values), None, None]
    if second is not None:
        raise BadRequest(_("{one} and {other} contradict each other.").format(one=quoted(first), other=quoted(second)))
    return first


def board_in(tokens: Iterable[Token], default: int) -> Board:
    given = (Sides(token, token) if isinstance(token, int) else token for token in tokens)
    sides = only(token for token in given if isinstance(token, Sides)) or Sides(default, default)
    if not sides.files or not sides.ranks:
        raise BadRequest(_("A board needs at least one file and one rank."))
    return Board(sides.files, sides.ranks)
