"""The row and the mode that a message's buttons show. They are not stored, but held in the buttons' ids."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from solvers.colours.puzzle import Unit, UnitKind

_DIGITS = "0123456789a"  # one character for each row, column or colour, since an id is short


class Mode(StrEnum):
    PLAY = "play"
    MORE = "more"
    # Only in coloured queens:
    NOTE = "note"
    MARK = "mark"


_WITHOUT_PROMPT = (Mode.PLAY, Mode.MORE)


@dataclass(frozen=True)
class Keypad:
    rank: int = 0  # the row whose squares have buttons
    mode: Mode = Mode.PLAY
    # The rows or columns, and the colours, that have been chosen so far for a note.
    lines: tuple[Unit, ...] = ()
    colours: tuple[Unit, ...] = ()
    # An 11×11 has room for all the rows' buttons or all the columns', and shows only a few of the others.
    all_rows: bool = False

    def __str__(self) -> str:
        """The mode, the rank, the note's ranks, files and colours, and `all_rows`, as in `note/2/01//4/0`."""
        ranks = _digits(self.lines, UnitKind.RANK)
        files = _digits(self.lines, UnitKind.FILE)
        colours = _digits(self.colours, UnitKind.COLOUR)
        return f"{self.mode}/{_DIGITS[self.rank]}/{ranks}/{files}/{colours}/{self.all_rows:d}"

    @classmethod
    def parse(cls, text: str, size: int) -> Self:
        """The inverse of `str`. Raises ValueError if the text is not a keypad for a board of this size."""
        mode, rank, ranks, files, colours, all_rows = text.split("/")
        lines = _units(UnitKind.RANK, ranks, size) or _units(UnitKind.FILE, files, size)
        return cls(_index(rank, size), Mode(mode), lines, _units(UnitKind.COLOUR, colours, size), all_rows == "1")

    def has_same_prompt(self, other: "Keypad") -> bool:
        """Marking and each step of a note have a prompt above the buttons. Playing and More have none."""
        if self.mode in _WITHOUT_PROMPT and other.mode in _WITHOUT_PROMPT:
            return True
        return self.mode is other.mode and self.lines == other.lines


def _digits(units: tuple[Unit, ...], kind: UnitKind) -> str:
    return "".join(_DIGITS[unit.index] for unit in units if unit.kind is kind)


def _units(kind: UnitKind, digits: str, size: int) -> tuple[Unit, ...]:
    return tuple(Unit(kind, _index(digit, size)) for digit in digits)


def _index(digit: str, size: int) -> int:
    """Raises ValueError if the digit is not one of a board of this size."""
    return list(_DIGITS[:size]).index(digit)
