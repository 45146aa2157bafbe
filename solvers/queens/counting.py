"""Counting by search, cut into parts that threads can share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from solvers.queens.search import placements

SMALLEST = 4  # the smallest size that `parts` can cut up

# A tally takes two bit masks for each rank: the squares that are allowed, and the squares that are marked.
# It returns how many solutions have a queen on no marked square, on one, on two and on three.
Tally = Callable[[Sequence[int], Sequence[int]], list[int]]


def plain_tally(allowed: Sequence[int], marked: Sequence[int]) -> list[int]:
    found = [0] * 4
    last = len(allowed) - 1

    def climb(rank: int, columns: int, rising: int, falling: int, marks: int) -> None:
        safe = allowed[rank] & ~(columns | rising | falling)
        while safe:
            queen = safe & -safe
            safe ^= queen
            marks_now = marks + bool(queen & marked[rank])
            if rank == last:
                found[marks_now] += 1
            else:
                climb(rank + 1, columns | queen, (rising | queen) << 1, (falling | queen) >> 1, marks_now)

    climb(0, 0, 0, 0, 0)
    return found


@dataclass(frozen=True)
class Part:
    allowed: Sequence[int]
    marked: Sequence[int]


def under(size: int, prefix: Sequence[int]) -> Part:
    """The solutions that open with the prefix."""
    return Part(_opening_with(prefix, [(1 << size) - 1] * size), [0] * size)


def parts(size: int) -> Iterator[Part]:
    """Parts that cover about an eighth of the search. `total` turns their tallies into the number of all solutions.

    Each edge of the board holds a queen. Turn and mirror a solution until, of these four, the one nearest to a corner
    is on the left of rank 1, `gap` files in. So search only for solutions that lie that way, and count each 8 times.
    If other edge queens are just as near to a corner, the solution will be met once more for each: their squares
    are marked, so that `total` can divide by the number of times that it was met.
    """
    whole_rank, last = (1 << size) - 1, size - 1
    for prefix in placements(size, 2 if size <= 16 else 3):
        gap = prefix[0]
        if 2 * gap >= last:
            break
        allowed, marked = [whole_rank] * size, [0] * size
        if gap == 0:
            # Mirroring in the corner queen's diagonal leaves her in place and swaps rank 2 with file b. To search only
            # one of the two mirror images, file b's queen must be further from the corner than rank 2's queen.
            for rank in range(2, prefix[1] + 1):
                allowed[rank] ^= 0b10
        else:
            for rank in (*range(gap), *range(size - gap, size)):
                allowed[rank] ^= 1 | 1 << last
            allowed[last] &= whole_rank >> gap & whole_rank << gap
            marked[gap], marked[last - gap], marked[last] = 1 << last, 1, 1 << last - gap
        yield Part(_opening_with(prefix, allowed), marked)


def total(tallies: Sequence[Sequence[int]]) -> int:
    return sum(8 * sum(found) // (marks + 1) for marks, found in enumerate(zip(*tallies, strict=True)))


def _opening_with(prefix: Sequence[int], allowed: list[int]) -> list[int]:
    return [allowed[rank] & 1 << file for rank, file in enumerate(prefix)] + allowed[len(prefix) :]
