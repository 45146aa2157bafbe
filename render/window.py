"""A part of a board that is too large to read whole."""

from dataclasses import dataclass

from render.canvas import Canvas
from render.sprite import Point
from solvers.board import Board, Square


@dataclass(frozen=True)
class Window:
    board: Board
    files: range
    ranks: range

    @classmethod
    def around(cls, board: Board, square: Square, side: int) -> "Window":
        def part(length: int, centre: int) -> range:
            first = max(0, min(centre - side // 2, length - side))
            return range(first, min(first + side, length))

        file, rank = board.locate(square)
        return cls(board, part(board.files, file), part(board.ranks, rank))

    @property
    def squares(self) -> list[Square]:
        """The board's squares that show. A square's index here is its number on the canvas."""
        return [self.board.square(file, rank) for rank in self.ranks for file in self.files]

    @property
    def is_whole(self) -> bool:
        return (len(self.files), len(self.ranks)) == (self.board.files, self.board.ranks)

    def place(self, square: Square) -> Point:
        """A square's file and rank on the canvas, or beyond its edge."""
        file, rank = self.board.locate(square)
        return file - self.files.start, rank - self.ranks.start

    def canvas(self) -> Canvas:
        holes = frozenset(shown for shown, square in enumerate(self.squares) if square in self.board.holes)
        return Canvas(Board(len(self.files), len(self.ranks), holes=holes), (self.files.start, self.ranks.start))
