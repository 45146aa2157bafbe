"""Sets of squares as the bits of a number, which makes the rules quick enough to try thousands of boards."""

from collections.abc import Iterable, Iterator
from functools import cache

from solvers.board import Square

Mask = int


def mask_of(squares: Iterable[Square]) -> Mask:
    return sum(1 << int(square) for square in set(squares))


def squares_in(mask: Mask) -> Iterator[Square]:
    """From a1 upward."""
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


class Grid:
    """What all boards of one size have in common."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.whole = mask_of(range(size * size))
        self.ranks = [mask_of(range(rank * size, (rank + 1) * size)) for rank in range(size)]
        self.files = [mask_of(range(file, size * size, size)) for file in range(size)]
        self.attacks = [self._attacked_from(square) for square in range(size * size)]

    def beside(self, mask: Mask) -> Mask:
        """The squares outside these that share a side with one of them."""
        return (self._wider(mask) | self._taller(mask)) & ~mask

    def spread(self, start: Mask, within: Mask) -> Mask:
        """Flood fill: the squares of `within` that can be reached from `start` by steps up, down, left and right."""
        while more := self.beside(start) & within:
            start |= more
        return start

    def pieces(self, mask: Mask) -> Iterator[Mask]:
        while mask:
            yield (piece := self.spread(mask & -mask, within=mask))
            mask ^= piece

    def is_connected(self, mask: Mask) -> bool:
        return self.spread(mask & -mask, within=mask) == mask

    def corners(self, mask: Mask) -> int:
        """How often the outline of these squares turns outward: four times for a rectangle, more for a ragged shape."""
        west, east = mask & ~((mask & ~self.files[-1]) << 1), mask & ~((mask & ~self.files[0]) >> 1)
        south, north = ~(mask << self.size), ~(mask >> self.size)
        return sum((side & end).bit_count() for side in (west, east) for end in (south, north))

    def _wider(self, mask: Mask) -> Mask:
        return mask | (mask & ~self.files[0]) >> 1 | (mask & ~self.files[-1]) << 1

    def _taller(self, mask: Mask) -> Mask:
        return mask | mask >> self.size | (mask & ~self.ranks[-1]) << self.size

    def _attacked_from(self, square: Square) -> Mask:
        rank, file = divmod(square, self.size)
        touching = self._taller(self._wider(1 << square))
        return (self.ranks[rank] | self.files[file] | touching) & ~(1 << square)


grid_of = cache(Grid)
