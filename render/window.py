"""A window onto part of a board that is too large to read whole, and the close-up of a large tour that uses one.

The close-up shows the squares around the tour's start, with every move that touches them.
"""

from dataclasses import dataclass

from render import shapes, theme
from render.canvas import Canvas
from render.path import draw_closing_move, knight_for, line_width, mark_start, mark_step
from render.sprite import Point
from solvers.board import Board, Square
from solvers.knight import Tour

LAST_NUMBERED = 999  # longer numbers could not be read
_CLOSE_UP_SIDE = 10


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


def close_up_window(board: Board, start: Square) -> Window:
    return Window.around(board, start, _CLOSE_UP_SIDE)


def close_up_png(tour: Tour) -> bytes:
    window, path, area = close_up_window(tour.board, tour.start), tour.squares, tour.board.area
    canvas, shown = window.canvas(), {square: index for index, square in enumerate(window.squares)}
    steps = [step for step, square in enumerate(path) if square in shown]

    # The moves into and out of those squares, the earliest on top.
    for step in sorted({*steps, *(step - 1 for step in steps)} - {-1, area - 1}, reverse=True):
        ends = window.place(path[step]), window.place(path[step + 1])
        canvas.join_places(*ends, theme.shade(step, area), line_width(canvas))
    if tour.closed:
        draw_closing_move(canvas, shown[tour.end], shown[tour.start])
    for step in steps:
        square, colour = shown[path[step]], theme.shade(step, area)
        if step == area - 1:
            canvas.piece(knight_for(canvas), square)
        elif step < LAST_NUMBERED:
            mark_step(canvas, square, step, colour)
        else:
            canvas.stamp(shapes.disc(canvas.cell / 6.5), colour, square)
    mark_start(canvas, shown[tour.start])
    return canvas.png()
