"""Which queens attack each other, and along what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import combinations

from solvers.board import Square


class Line(Enum):
    ROW = auto()
    COLUMN = auto()
    DIAGONAL = auto()


@dataclass(frozen=True)
class Conflict:
    earlier: Square
    later: Square
    line: Line


def shared_line(size: int, a: Square, b: Square) -> Line | None:
    ranks_apart = abs(a // size - b // size)
    files_apart = abs(a % size - b % size)
    if ranks_apart == 0:
        return Line.ROW
    if files_apart == 0:
        return Line.COLUMN
    return Line.DIAGONAL if ranks_apart == files_apart else None


def conflicts(size: int, queens: Sequence[Square]) -> list[Conflict]:
    """Every pair of queens that shares a line."""
    found = []
    for earlier, later in combinations(queens, 2):
        if line := shared_line(size, earlier, later):
            found.append(Conflict(earlier, later, line))
    return found


def attacked(size: int, queens: Sequence[Square]) -> set[Square]:
    """The empty squares that some queen attacks."""
    empty = set(range(size * size)).difference(queens)
    return {square for square in empty if any(shared_line(size, queen, square) for queen in queens)}


# Each entry is (line, a, b). Two squares share that line when a * rank + b * file is the same for both.
_LINES = ((Line.ROW, 1, 0), (Line.COLUMN, 0, 1), (Line.DIAGONAL, 1, -1), (Line.DIAGONAL, 1, 1))


def first_conflicts(size: int, queens: Sequence[Square]) -> Iterator[Conflict]:
    """One conflict for each queen that an earlier queen attacks. Unlike `conflicts`, this does not try every pair."""
    found: dict[int, tuple[Square, Line]] = {}  # by the attacked queen's place in the list
    for line, per_rank, per_file in _LINES:
        held: dict[int, Square] = {}  # the latest queen on each line of this direction
        for index, queen in enumerate(queens):
            key = queen // size * per_rank + queen % size * per_file
            if key in held:
                found.setdefault(index, (held[key], line))
            held[key] = queen
    for index in sorted(found):
        attacker, line = found[index]
        yield Conflict(attacker, queens[index], line)


def any_conflict(size: int, queens: Sequence[Square]) -> bool:
    return any(first_conflicts(size, queens))
