"""The search of `classic`, made quick with bit masks and by looking ahead.

A set of squares on one rank is an integer, with bit 0 for file a. The safe squares of all the empty ranks lie side by
side in one long integer, lowest rank first, so that a single `&` takes away all that a queen attacks.

A placement is dropped at once if it leaves any rank without a safe square. To test all ranks together, each has a spare
bit above it. Adding a full rank carries into the spare bit unless the rank is empty. With 4 files:

    0 0100  0 0000  0 1001     the safe squares of three ranks
  + 0 1111  0 1111  0 1111
  = 1 0011  0 1111  1 1000     the middle rank has none
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

Solution = tuple[int, ...]

_LARGEST_MIRRORED = 14  # half its solutions take 10 MB, and each larger size has six times as many


def solutions(size: int, prefix: Sequence[int] = ()) -> Iterator[Solution]:
    """Every solution that opens with the prefix, in order."""
    return placements(size, size, prefix)


def all_solutions(size: int) -> Iterator[Solution]:
    """`solutions` in half the time. The mirror reverses their order, so the second half need not be searched."""
    if size > _LARGEST_MIRRORED:
        yield from solutions(size)
        return
    left_half = []
    for first in range(size // 2):
        for files in solutions(size, [first]):
            yield files
            left_half.append(bytes(files))
    if size % 2:
        yield from solutions(size, [size // 2])
    for packed in reversed(left_half):
        yield mirrored(packed, size)


def solutions_on(size: int, squares: Iterable[int]) -> Iterator[Solution]:
    """Every solution that has all its queens on these squares, in order."""
    allowed = [0] * size
    for square in squares:
        rank, file = divmod(square, size)
        allowed[rank] |= 1 << file
    return _fill(size, allowed)


def placements(size: int, ranks: int, prefix: Sequence[int] = ()) -> Iterator[Solution]:
    """Every way to fill the first `ranks` ranks with queens that do not attack each other."""
    whole_rank = (1 << size) - 1
    return _fill(size, [1 << file for file in prefix] + [whole_rank] * (ranks - len(prefix)))


def _fill(size: int, allowed: Sequence[int]) -> Iterator[Solution]:
    """`allowed` has a set of squares for each rank that is to be filled."""
    ranks = len(allowed)
    whole_rank = (1 << size) - 1
    unattacked = _unattacked(size)
    full_ranks = _side_by_side(size, [whole_rank] * (ranks - 1))
    files = [0] * ranks

    def climb(rank: int, safe: int, spare_bits: int) -> Iterator[Solution]:
        """`safe` starts at this rank, and `spare_bits` has one bit for each rank above it."""
        untried = safe & whole_rank
        above = safe >> (size + 1)
        while untried:
            queen = untried & -untried  # the lowest bit: the safe square furthest left
            untried ^= queen
            files[rank] = file = queen.bit_length() - 1
            still_safe = above & unattacked[file]
            if not spare_bits:
                yield tuple(files)
            elif (still_safe + full_ranks) & spare_bits == spare_bits:
                yield from climb(rank + 1, still_safe, spare_bits >> (size + 1))

    return climb(0, _side_by_side(size, allowed), _side_by_side(size, [1 << size] * (ranks - 1)))


@lru_cache(maxsize=32)
def _unattacked(size: int) -> list[int]:
    """For a queen on each file, the squares that she leaves safe on the ranks above her."""
    whole_rank = (1 << size) - 1
    queens = [1 << file for file in range(size)]
    return [
        _side_by_side(size, (whole_rank & ~(queen | queen << up | queen >> up) for up in range(1, size)))
        for queen in queens
    ]


def _side_by_side(size: int, ranks: Iterable[int]) -> int:
    return sum(squares << rank * (size + 1) for rank, squares in enumerate(ranks))


def squares_of(files: Sequence[int], size: int) -> tuple[int, ...]:
    """The queens' squares, given their files from rank 1 upward."""
    return tuple(rank * size + file for rank, file in enumerate(files))


def mirrored(files: Sequence[int], size: int) -> Solution:
    """A solution or a prefix, with left and right swapped."""
    return tuple([size - 1 - file for file in files])


def files_of(squares: Sequence[int]) -> Solution:
    """The inverse of `squares_of`, for a whole solution whose squares are in order."""
    return tuple(square % len(squares) for square in squares)
