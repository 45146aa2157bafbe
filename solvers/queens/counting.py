"""Counting by search, cut into parts that threads can share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from solvers.queens.search import placements

SMALLEST = 4  # the smallest size that `parts` can cut up

# A tally takes two bit masks for each rank: the squares that are allowed, and the squares that are marked.
# It returns how many solutions have a queen on no marked square, on one, on two and on three.
Tally = Callable[[Sequence[int], Sequence[int]], list[int]]


def plain_tally(allowed: Sequence[int], marked: Sequence[int]) -> list[int]:
    """A `Tally` in plain Python. `kernel` has a compiled one."""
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

    Two ranks and two files near the middle of the board form a #. It has eight arms, which the eight ways to turn and
    mirror the board map onto each other. At least one arm holds a queen, because the middle is too small for the queens
    of all four lines. Turn and mirror a solution until the innermost queen of the arms is on the lower left arm, at Q.
    So search only for solutions that lie that way, and count each 8 times.

        . . . | | . . .
        . . . * * . . .     x  nearer to the middle than Q, so not allowed
        . . . x x . . .     *  just as near as Q, so marked
        - * x + + x * -
        - * x + + x * -     Each queen on a marked square could take Q's place, so her solution is met once more.
        . . . x x . . .     `total` divides by the number of times that it was met.
        . . . Q * . . .
        . . . | | . . .

    The board's edges would serve too, but the search climbs from rank 1, and would meet their limits too late to save
    much work.
    """
    left, right = size // 2 - 1, size - size // 2  # the two files of the #, and also its two ranks
    free = [(1 << size) - 1] * size
    for rank in reversed(range(left)):  # Q's rank, from the middle outward
        opposite = size - 1 - rank
        marked = [0] * size
        marked[rank] = marked[opposite] = 1 << left | 1 << right
        marked[left] = marked[right] = 1 << rank | 1 << opposite
        marked[rank] ^= 1 << left  # Q's own square
        allowed = _with_queen(free, rank, left)
        # In the later rounds Q is further out, so no queen may stand this near to the middle.
        free = [squares & ~taken for squares, taken in zip(free, marked, strict=True)]
        free[rank] ^= 1 << left
        for prefix in placements(size, 1 if size <= 16 else 2):
            opening = _opening_with(prefix, allowed)
            if all(opening):
                yield Part(opening, marked)


def total(tallies: Sequence[Sequence[int]]) -> int:
    """The number of all solutions, from the tallies of all the `parts`."""
    solutions = 0
    for marks, found in enumerate(zip(*tallies, strict=True)):
        times_met = marks + 1
        solutions += 8 * sum(found) // times_met
    return solutions


def _opening_with(prefix: Sequence[int], allowed: list[int]) -> list[int]:
    return [allowed[rank] & 1 << file for rank, file in enumerate(prefix)] + allowed[len(prefix) :]


def _with_queen(allowed: list[int], rank: int, file: int) -> list[int]:
    """The squares that stay allowed if a queen must stand here."""
    queen = 1 << file
    remaining = []
    for other_rank, squares in enumerate(allowed):
        apart = abs(other_rank - rank)
        attacked = queen | queen << apart | queen >> apart
        remaining.append(squares & ~attacked)
    remaining[rank] = queen
    return remaining
