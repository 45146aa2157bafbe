"""A long run of squares that can be copied to another place on the board without a loop."""

from array import array
from collections.abc import Iterable
from sys import byteorder

from solvers.board import Square

# The anchor at which a stencil is stored. It is large so that squares at negative offsets still have positive numbers.
ANYWHERE = 2**29


class Stencil:
    """Moving a run of squares adds the same number to each of them.

    We store the squares as the digits of one huge integer, so one addition moves them all. To move 1, 2 and 3 by 4:

        123 + 4 * 111 = 567

    Here a digit is an item of an array. None carries into the next, so long as every square stays on the board.
    """

    def __init__(self, squares: "array[Square]") -> None:
        """The squares as they lie when their anchor is ANYWHERE."""
        self._size = len(squares) * squares.itemsize
        self._digits = int.from_bytes(squares, byteorder)
        self._ones = int.from_bytes(array("I", [1]) * len(squares), byteorder)

    @classmethod
    def of(cls, offsets: Iterable[int]) -> "Stencil":
        """The squares that lie this far from the anchor."""
        return cls(array("I", [ANYWHERE + offset for offset in offsets]))

    def at(self, anchor: Square) -> "array[Square]":
        moved = self._digits + (anchor - ANYWHERE) * self._ones
        return array("I", moved.to_bytes(self._size, byteorder))
