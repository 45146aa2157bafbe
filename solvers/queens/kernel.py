"""The counting kernel, compiled by Numba. Only this module needs the extra `fast`.

A recursive search spends its time on branches that the processor cannot predict. This one keeps a stack of positions
for each rank and moves whole batches up a rank without a branch: first the arithmetic, which the compiler turns into
vector instructions, then a filter that writes every result but advances only past those worth keeping.

A position is two 64-bit words. `squares` holds the number of marked squares used (top 4 bits), the attacked files,
and in its low half the safe squares still to try. `diagonals` holds the rising attacks in its high half and the
falling attacks in its low half.
"""

from collections.abc import Sequence

import numpy as np
from numba import njit
from numpy import uint32, uint64
from numpy.typing import NDArray

Words = NDArray[uint64]

_BATCH = 256
# Numba would turn arithmetic that mixes signed and unsigned into floats.
_ONE, _HALF, _LOW_HALF, _MARKS = uint64(1), uint64(32), uint64(0xFFFFFFFF), uint64(60)


def tally(allowed: Sequence[int], marked: Sequence[int]) -> list[int]:
    """`counting.plain_tally`, compiled, for sizes to 27."""
    beyond = 2**64 - 1  # `_climb` looks one rank ahead, and must always find room beyond the last
    return [int(found) for found in _tally(np.array([*allowed, beyond], uint64), np.array(marked, uint64))]


@njit(inline="always")
def _climb(squares: Words, diagonals: Words, allowed: Words, marked: uint64, above: Words) -> None:
    """Put a queen on the next safe square of each position, and write the positions that follow into `above`.

    `allowed` starts at the rank above hers. If the rank after that has no safe square left, the position is a dead end.
    Finding that out here costs less than pushing the position and trying its squares.
    """
    squares_above, diagonals_above = above[0], above[1]
    allowed_next, allowed_after = allowed[0], allowed[1]
    for index in range(len(squares)):
        rest = squares[index] & (squares[index] - _ONE)
        queen = squares[index] ^ rest
        columns = (rest >> _HALF | queen) + (uint64(queen & marked != 0) << _MARKS - _HALF)
        rising = (diagonals[index] >> _HALF | queen) << _ONE
        falling = (diagonals[index] & _LOW_HALF | queen) >> _ONE
        safe_next = allowed_next & ~(columns | rising | falling)
        safe_after = allowed_after & ~(columns | rising << _ONE | falling >> _ONE)
        squares[index] = rest
        squares_above[index] = columns << _HALF | (safe_next if safe_after else uint64(0))
        diagonals_above[index] = rising << _HALF | falling


@njit(inline="always")
def _push_unfinished(squares: Words, diagonals: Words, stack: Words, height: int) -> int:
    """Push the positions that have a safe square left, and return the stack's new height."""
    stacked_squares, stacked_diagonals = stack[0], stack[1]
    top = uint64(height)
    for index in range(len(squares)):
        word = squares[index]
        stacked_squares[top], stacked_diagonals[top] = word, diagonals[index]
        top += uint64(uint32(word) != 0)
    return int(np.int64(top))


@njit(cache=True, nogil=True)
def _tally(allowed: Words, marked: Words) -> NDArray[np.int64]:
    size = len(marked)
    stacks = np.zeros((size, 2, 2 * _BATCH), uint64)
    heights = np.zeros(size + 1, np.int64)
    above = np.zeros((2, _BATCH), uint64)
    found = np.zeros(4, np.int64)
    stacks[0, 0, 0], heights[0] = allowed[0], allowed[0] != 0

    rank = lowest = 0
    while lowest < size:
        stack, top = stacks[rank], heights[rank]
        if rank == size - 1:  # one file is left, so each position here is a solution
            for word in stack[0, :top]:
                found[np.int64(word >> _MARKS) + (word & marked[rank] != 0)] += 1
            heights[rank] = 0
        else:
            bottom = max(0, top - _BATCH)
            squares, diagonals = stack[0, bottom:top], stack[1, bottom:top]
            _climb(squares, diagonals, allowed[rank + 1 :], marked[rank], above)
            heights[rank] = _push_unfinished(squares, diagonals, stack, bottom)
            heights[rank + 1] = _push_unfinished(
                above[0, : top - bottom], above[1], stacks[rank + 1], heights[rank + 1]
            )

        # Work on the highest rank that has a full batch or, failing that, on the lowest that has anything.
        while lowest < size and heights[lowest] == 0:
            lowest += 1
        rank = max(rank + 1, lowest)
        while rank > lowest and heights[rank] < _BATCH:
            rank -= 1
    return found
