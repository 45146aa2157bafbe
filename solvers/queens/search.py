"""The search of `classic`, made quick with bit masks."""

from collections.abc import Iterator, Sequence

Solution = tuple[int, ...]


def solutions(size: int, prefix: Sequence[int] = ()) -> Iterator[Solution]:
    """Every solution that opens with the prefix, in order."""
    return placements(size, size, prefix)


def placements(size: int, ranks: int, prefix: Sequence[int] = ()) -> Iterator[Solution]:
    """Every way to fill the first `ranks` ranks with queens that do not attack each other.

    A set of squares on the current rank is an integer, bit 0 for file a. Three sets say which are attacked: along a
    file, and along the two diagonals, whose attacks slide one file over with each rank that we climb.
    """
    whole_rank = (1 << size) - 1
    allowed = [1 << file for file in prefix] + [whole_rank] * (ranks - len(prefix))
    files: list[int] = []

    def climb(rank: int, columns: int, rising: int, falling: int) -> Iterator[Solution]:
        if rank == ranks:
            yield tuple(files)
            return
        safe = allowed[rank] & ~(columns | rising | falling)
        while safe:
            queen = safe & -safe  # the lowest bit: the safe square furthest left
            safe ^= queen
            files.append(queen.bit_length() - 1)
            yield from climb(rank + 1, columns | queen, (rising | queen) << 1, (falling | queen) >> 1)
            files.pop()

    return climb(0, 0, 0, 0)


def squares_of(files: Sequence[int], size: int) -> tuple[int, ...]:
    return tuple(rank * size + file for rank, file in enumerate(files))


def files_of(squares: Sequence[int]) -> Solution:
    """The inverse of `squares_of`, for a whole solution whose squares are in order."""
    return tuple(square % len(squares) for square in squares)
