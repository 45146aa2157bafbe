"""Sets of squares as the bits of a number, which makes the rules quick enough to try thousands of boards."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from solvers.board import Square

Mask = int


def mask_of(squares: Iterable[Square]) -> Mask:
    return sum(1 << int(square) for square in set(squares))


@lru_cache(maxsize=4096)
def squares_in(mask: Mask) -> tuple[Square, ...]:
    """The squares of a mask, from a1 upward."""
    squares = []
    while mask:
        lowest = mask & -mask
        squares.append(lowest.bit_length() - 1)
        mask ^= lowest
    return tuple(squares)


class Grid:
    """What all boards of one size have in common. Get one from `grid_of`, which makes each only once."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.whole = mask_of(range(size * size))
        self.ranks = [mask_of(range(rank * size, (rank + 1) * size)) for rank in range(size)]
        self.files = [mask_of(range(file, size * size, size)) for file in range(size)]
        self._has_left = self.whole & ~self.files[0]
        self._has_right = self.whole & ~self.files[-1]
        self.attacks = [self._attacked_from(square) for square in range(size * size)]
        self.neighbours = [self.beside(1 << square) for square in range(size * size)]

    def beside(self, mask: Mask) -> Mask:
        """The squares outside these that share a side with one of them."""
        left = (mask & self._has_left) >> 1
        right = (mask & self._has_right) << 1
        return (left | right | mask >> self.size | mask << self.size) & (self.whole ^ mask)

    def spread(self, start: Mask, within: Mask) -> Mask:
        """Flood fill: the squares of `within` that can be reached from `start` by steps up, down, left and right."""
        while more := self.beside(start) & within:
            start |= more
        return start

    def pieces(self, mask: Mask) -> Iterator[Mask]:
        """The connected parts of a set of squares."""
        while mask:
            lowest = mask & -mask
            piece = self.spread(lowest, within=mask)
            yield piece
            mask ^= piece

    def is_connected(self, mask: Mask) -> bool:
        lowest = mask & -mask
        return self.spread(lowest, within=mask) == mask

    def corners(self, mask: Mask) -> int:
        """How often the outline of these squares turns outward: four times for a rectangle, more for a ragged shape."""
        # The squares that have no neighbour in the set on that side:
        west = mask & ~((mask & self._has_right) << 1)
        east = mask & ~((mask & self._has_left) >> 1)
        south = mask & ~(mask << self.size)
        north = mask & ~(mask >> self.size)
        return sum(map(int.bit_count, (north & west, north & east, south & west, south & east)))

    def _attacked_from(self, square: Square) -> Mask:
        """The other squares of its rank and file, and those that it touches."""
        rank, file = divmod(square, self.size)
        ranks_near = self.ranks[max(0, rank - 1) : rank + 2]
        files_near = self.files[max(0, file - 1) : file + 2]
        touching = sum(ranks_near) & sum(files_near)
        return (self.ranks[rank] | self.files[file] | touching) & ~(1 << square)


grid_of = cache(Grid)
