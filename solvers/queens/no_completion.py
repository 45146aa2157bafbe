"""For queens that cannot be completed to a solution: where they leave too little room, and which of them can stay."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations

from solvers.board import Square
from solvers.queens import restarts
from solvers.queens.completion import LARGEST_SEARCHED_WHOLE, SafeSquares, Undecided, complete, keep_greedily
from solvers.queens.conflicts import Line, first_conflicts


@dataclass(frozen=True)
class Bottleneck:
    """A rank or a file that still needs its queen."""

    line: Line
    squares: range
    safe: tuple[Square, ...]


def bottleneck(size: int, queens: Sequence[Square], holes: Collection[Square] = ()) -> Bottleneck:
    """The empty rank or file with the fewest safe squares. Needs fewer than `size` queens, none attacking another."""
    safe = SafeSquares(size, queens, holes)
    line = min(safe.empty_lines(), key=safe.count)
    kind = Line.ROW if line in safe.ranks else Line.COLUMN
    return Bottleneck(kind, line, tuple(safe.on(line)))


def queens_to_keep(size: int, queens: Sequence[Square], holes: Collection[Square] = ()) -> tuple[Square, ...]:
    """Queens that some solution includes: all but one if removing one is enough, or else those of `keep_greedily`."""
    if size > LARGEST_SEARCHED_WHOLE:
        return _keep_the_first(size, queens, holes)
    if 0 < len(queens) <= size:
        for kept in combinations(queens, len(queens) - 1):
            if complete(size, kept, holes):
                return kept
    return keep_greedily(size, queens, holes)


def _keep_the_first(size: int, queens: Sequence[Square], holes: Collection[Square]) -> tuple[Square, ...]:
    """A search for each queen would be too slow here. Drop those under attack, and then the last tenth at a time."""
    attacked = {conflict.later for conflict in first_conflicts(size, queens)}
    kept = tuple(queen for queen in queens if queen not in attacked)
    while kept:
        with suppress(Undecided):
            if restarts.complete(size, kept, holes):
                break
        kept = kept[: len(kept) * 9 // 10]
    return kept
