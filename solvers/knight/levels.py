"""The knight puzzles. `knightqueen knight-tables` makes `tables/levels.json`, and a level there never changes."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from solvers.board import Board, Square

NUMBERS = range(1, 31)
FILE = Path(__file__).with_name("tables") / "levels.json"

_SQUARE = "#"
_HOLE = "."
_START = "N"
_FLAG = "F"


@dataclass(frozen=True)
class Level:
    """Exactly one tour of the board leads from the start to the flag."""

    board: Board
    start: Square
    flag: Square

    @classmethod
    def parse(cls, text: str) -> "Level":
        ranks = text.split()
        marks = "".join(reversed(ranks))
        holes = frozenset(square for square, mark in enumerate(marks) if mark == _HOLE)
        board = Board(len(ranks[0]), len(ranks), holes=holes)
        return cls(board, start=marks.index(_START), flag=marks.index(_FLAG))

    def __str__(self) -> str:
        """A word for each rank, the top one first: N is the knight, F the flag, # another square and . a hole."""
        board = self.board
        marks = dict.fromkeys(board.holes, _HOLE) | {self.start: _START, self.flag: _FLAG}
        words = []
        for rank in reversed(range(board.ranks)):
            words.append("".join(marks.get(board.square(file, rank), _SQUARE) for file in range(board.files)))
        return " ".join(words)


def level(number: int) -> Level:
    if number not in NUMBERS:
        raise ValueError(f"the levels are {NUMBERS[0]} to {NUMBERS[-1]}, not {number!r}")
    return _load()[number]


def save(levels: Iterable[Level], folder: Path) -> None:
    """Writes the levels to the folder, numbered from 1 in the order given."""
    drawn = {number: str(level) for number, level in enumerate(levels, 1)}
    (folder / FILE.name).write_text(json.dumps(drawn, indent=1) + "\n")


@cache
def _load() -> dict[int, Level]:
    return {int(number): Level.parse(text) for number, text in json.loads(FILE.read_text()).items()}
