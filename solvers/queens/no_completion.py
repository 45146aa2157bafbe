"""For queens that cannot be completed to a solution: where they leave too little room, and which of them can stay."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from solvers.board import Square
from solvers.queens.completion import complete, keep_greedily
from solvers.queens.conflicts import Line, attacked


@dataclass(frozen=True)
class Bottleneck:
    """A rank or a file that still needs its queen."""

    line: Line
    squares: range
    safe: tuple[Square, ...]


def bottleneck(size: int, queens: Sequence[Square]) -> Bottleneck:
    """The empty rank or file with the fewest safe squares. Needs fewer than `size` queens, none attacking another."""
    unsafe = attacked(size, queens)
    ranks = [(Line.ROW, range(rank * size, (rank + 1) * size)) for rank in range(size)]
    files = [(Line.COLUMN, range(file, size * size, size)) for file in range(size)]
    empty = [
        Bottleneck(line, squares, tuple(square for square in squares if square not in unsafe))
        for line, squares in ranks + files
        if not any(queen in squares for queen in queens)
    ]
    return min(empty, key=lambda each: len(each.safe))


def queens_to_keep(size: int, queens: Sequence[Square]) -> tuple[Square, ...]:
    """Queens that some solution includes: all but one if removing one is enough, or else those of `keep_greedily`."""
    if 0 < len(queens) <= size:
        for kept in combinations(queens, len(queens) - 1):
            if complete(size, kept):
                return kept
    return keep_greedily(size, queens)
