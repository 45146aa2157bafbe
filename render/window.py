"""A window onto part of a board that is too large to read whole, and the close-up of a large tour that uses one.

The close-up shows the squares around the tour's two ends, with every move that touches them.
"""

from dataclasses import dataclass

from PIL import Image

from render import theme
from render.canvas import Canvas, RowsFromTop, encode_png
from render.palette import BOARD
from render.path import draw_closing_move, knight_for, line_width, mark_dot, mark_start, mark_step
from render.sprite import Point
from solvers.board import Board, Square
from solvers.knight import Tour

LAST_NUMBERED = 999  # longer numbers could not be read
_CLOSE_UP_SIDE = 10
_HALF_SIDE = _CLOSE_UP_SIDE // 2  # two windows share the room of one, so that their squares are no smaller


@dataclass(frozen=True)
class Window:
    board: Board
    files: range
    ranks: range

    @classmethod
    def around(cls, board: Board, square: Square, width: int, height: int | None = None) -> "Window":
        """The window is square unless it is given a height."""

        def part(length: int, centre: int, side: int) -> range:
            first = max(0, min(centre - side // 2, length - side))
            return range(first, min(first + side, length))

        file, rank = board.locate(square)
        return cls(board, part(board.files, file, width), part(board.ranks, rank, height or width))

    @property
    def squares(self) -> list[Square]:
        """The board's squares that show. A square's index here is its number on the canvas."""
        return [self.board.square(file, rank) for rank in self.ranks for file in self.files]

    @property
    def on_canvas(self) -> dict[Square, Square]:
        """For each of the board's squares that shows, its number on the canvas."""
        return {square: index for index, square in enumerate(self.squares)}

    @property
    def is_whole(self) -> bool:
        return (len(self.files), len(self.ranks)) == (self.board.files, self.board.ranks)

    def place(self, square: Square) -> Point:
        """A square's file and rank on the canvas, or beyond its edge."""
        file, rank = self.board.locate(square)
        return file - self.files.start, rank - self.ranks.start

    def canvas(self, counting: RowsFromTop | None = None) -> Canvas:
        holes = frozenset(shown for shown, square in enumerate(self.squares) if square in self.board.holes)
        part = Board(len(self.files), len(self.ranks), holes=holes)
        return Canvas(part, (self.files.start, self.ranks.start), counting=counting)


def close_up_windows(tour: Tour) -> list[Window]:
    """The window around the start and, if the end lies outside it, a second one around the end."""
    board = tour.board
    around_start = Window.around(board, tour.start, _CLOSE_UP_SIDE)
    if tour.end in around_start.squares:
        return [around_start]
    shape = (_HALF_SIDE, _CLOSE_UP_SIDE) if _is_narrow(board) else (_CLOSE_UP_SIDE, _HALF_SIDE)
    return [Window.around(board, square, *shape) for square in (tour.start, tour.end)]


def close_up_png(tour: Tour) -> bytes:
    """If there are two windows, the start's is above the end's. On a narrow board it is to the left."""
    canvases = [_draw_close_up(tour, window) for window in close_up_windows(tour)]
    if len(canvases) == 1:
        return canvases[0].png()
    start, end = map(_without_padding, canvases)
    frame = BOARD.index(theme.FRAME)
    if _is_narrow(tour.board):
        height = max(start.height, end.height)
        width = max(start.width + end.width, height)  # a phone widens a narrow picture until it is too tall
        both = Image.new("L", (width, height), frame)
        indent = (width - start.width - end.width) // 2
        both.paste(start, (indent, 0))
        both.paste(end, (indent + start.width, 0))
    else:
        both = Image.new("L", (max(start.width, end.width), start.height + end.height), frame)
        both.paste(start)
        both.paste(end, (0, start.height))
    return encode_png(both, BOARD)


def _is_narrow(board: Board) -> bool:
    return board.files <= _HALF_SIDE


def _without_padding(canvas: Canvas) -> Image.Image:
    """A tall board is padded at its sides to make its picture square. This leaves only the margin for the labels."""
    left, margin, right, _ = canvas.layout.panels[0].box
    return canvas.image.crop((left - margin, 0, right + margin, canvas.image.height))


def _draw_close_up(tour: Tour, window: Window) -> Canvas:
    path = tour.squares
    area = tour.board.area
    canvas = window.canvas()
    shown = window.on_canvas
    steps = [step for step, square in enumerate(path) if square in shown]

    # A move has the number of the step that it leaves. The earliest is drawn last, so that it lies on top.
    moves_in = {step - 1 for step in steps if step > 0}
    moves_out = {step for step in steps if step < area - 1}
    for step in sorted(moves_in | moves_out, reverse=True):
        ends = window.place(path[step]), window.place(path[step + 1])
        canvas.join_places(*ends, theme.shade(step, area), line_width(canvas))
    if tour.closed:
        draw_closing_move(canvas, shown[tour.end], shown[tour.start])
    for step in steps:
        square = shown[path[step]]
        colour = theme.shade(step, area)
        if step == area - 1:
            canvas.piece(knight_for(canvas), square)
        elif step < LAST_NUMBERED:
            mark_step(canvas, square, step, colour)
        else:
            mark_dot(canvas, square, colour)
    if tour.start in shown:
        mark_start(canvas, shown[tour.start])
    return canvas
