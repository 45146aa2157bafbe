"""What is wrong with a placement of any size, and which solution a right one is."""

from collections.abc import Iterator, Sequence

from solvers.board import Square
from solvers.queens import table
from solvers.queens.conflicts import Conflict, Line
from solvers.queens.search import Solution, solutions

# Squares share a line when this many times the rank, plus that many times the file, is the same for both.
_LINES = ((Line.ROW, 1, 0), (Line.COLUMN, 0, 1), (Line.DIAGONAL, 1, -1), (Line.DIAGONAL, 1, 1))


def first_conflicts(size: int, queens: Sequence[Square]) -> Iterator[Conflict]:
    """One for each queen that an earlier one attacks, in time that grows with the queens and not with their pairs."""
    found: dict[int, tuple[Square, Line]] = {}  # by the attacked queen's place in the list
    for line, per_rank, per_file in _LINES:
        held: dict[int, Square] = {}
        for index, queen in enumerate(queens):
            key = queen // size * per_rank + queen % size * per_file
            if key in held:
                found.setdefault(index, (held[key], line))
            held[key] = queen
    return (Conflict(found[index][0], queens[index], found[index][1]) for index in sorted(found))


def number_of(files: Solution) -> int:
    """The inverse of `numbering.solution`."""
    size = len(files)
    prefix = files[: table.depth(size) if size in table.SIZES else 0]
    before = sum(
        table.load(size).under([*prefix[:rank], left]) for rank, file in enumerate(prefix) for left in range(file)
    )
    return before + next(number for number, found in enumerate(solutions(size, prefix), 1) if found == files)
