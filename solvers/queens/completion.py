"""Finds the solutions that include some queens that are already on the board."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from solvers.board import Square
from solvers.queens.conflicts import attacked, conflicts


@lru_cache(maxsize=4)
def _geometry(size: int) -> tuple[list[int], list[int]]:
    """Two lists of bit masks: the squares that a queen on each square leaves safe, and each rank and file."""
    area = size * size
    left_safe = [~sum(1 << square for square in (queen, *attacked(size, [queen]))) for queen in range(area)]
    ranks = [((1 << size) - 1) << first for first in range(0, area, size)]
    files = [sum(1 << square for square in range(file, area, size)) for file in range(size)]
    return left_safe, ranks + files


def completions(size: int, given: Sequence[Square]) -> Iterator[tuple[Square, ...]]:
    """The squares, in order, of every solution that holds the given queens.

    Each rank and each file needs a queen, so always fill the one with the fewest safe squares left.
    """
    left_safe, all_lines = _geometry(size)

    def fill(queens: tuple[Square, ...], safe: int, empty_lines: list[int]) -> Iterator[tuple[Square, ...]]:
        if not empty_lines:
            yield tuple(sorted(queens))
            return
        options = min([line & safe for line in empty_lines], key=int.bit_count)
        while options:
            bit = options & -options
            options ^= bit
            queen = bit.bit_length() - 1
            yield from fill((*queens, queen), safe & left_safe[queen], [line for line in empty_lines if not line & bit])

    if not conflicts(size, given):
        safe, occupied = -1, 0
        for queen in given:
            safe &= left_safe[queen]
            occupied |= 1 << queen
        yield from fill(tuple(given), safe, [line for line in all_lines if not line & occupied])


def complete(size: int, given: Sequence[Square]) -> tuple[Square, ...] | None:
    return next(completions(size, given), None)


def keep_greedily(size: int, queens: Sequence[Square]) -> tuple[Square, ...]:
    """Goes through the queens in order, and keeps each one if some solution has her and all those kept so far."""
    kept: tuple[Square, ...] = ()
    for queen in queens:
        if complete(size, (*kept, queen)):
            kept += (queen,)
    return kept
