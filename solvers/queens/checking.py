"""What is wrong with a placement of any size, and which solution a right one is."""

from collections.abc import Iterable, Iterator

from solvers.board import Square
from solvers.queens import table
from solvers.queens.conflicts import Conflict, Line
from solvers.queens.search import Solution, solutions


def first_conflicts(size: int, queens: Iterable[Square]) -> Iterator[Conflict]:
    """One for each queen that an earlier one attacks, in time that grows with the queens and not with their pairs."""
    ranks: dict[int, Square] = {}
    files: dict[int, Square] = {}
    rising: dict[int, Square] = {}
    falling: dict[int, Square] = {}
    for queen in queens:
        rank, file = divmod(queen, size)
        lines = (
            (Line.ROW, ranks, rank),
            (Line.COLUMN, files, file),
            (Line.DIAGONAL, rising, rank - file),
            (Line.DIAGONAL, falling, rank + file),
        )
        yield from [Conflict(held[key], queen, line) for line, held, key in lines if key in held][:1]
        ranks[rank] = files[file] = rising[rank - file] = falling[rank + file] = queen


def number_of(files: Solution) -> int:
    """The inverse of `numbering.solution`."""
    size = len(files)
    prefix = files[: table.depth(size) if size in table.SIZES else 0]
    before = sum(
        table.load(size).under([*prefix[:rank], left]) for rank, file in enumerate(prefix) for left in range(file)
    )
    return before + next(number for number, found in enumerate(solutions(size, prefix), 1) if found == files)
