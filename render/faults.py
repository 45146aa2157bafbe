"""A wrong answer, with its first fault marked."""

from collections.abc import Sequence
from itertools import pairwise

from render import shapes, theme
from render.canvas import Canvas, RowsFromTop
from render.path import line_width, step_radius
from render.queens import Position, draw_position, shows_pieces
from render.sprite import Point
from render.theme import Colour
from render.window import Window
from solvers.board import Board, Square

_MAX_WHOLE_SIDE = 12  # a board with sides up to this is shown whole
_WINDOW_SIDE = 8  # of a larger one, we show this many squares each way


def fault_window(board: Board, square: Square) -> Window:
    side = _MAX_WHOLE_SIDE if max(board.sides) <= _MAX_WHOLE_SIDE else _WINDOW_SIDE
    return Window.around(board, square, side)


def path_fault_png(
    window: Window,
    squares: Sequence[Square],
    steps: Sequence[int],
    sound: int,
    blamed: Sequence[int],
    joined: bool,
    counting: RowsFromTop | None,
) -> bytes:
    """Draws the first `sound` squares as a path, and the rest as grey numbers.

    `blamed` holds the indexes into `squares` to mark in red. If `joined` is set, a red line connects the two of them.
    """
    canvas = window.canvas(counting)
    area = window.board.area
    shown = window.on_canvas
    at_fault = [shown[squares[index]] for index in blamed if squares[index] in shown]
    for square in set(at_fault):
        canvas.tint(theme.RED, square)
    # Where a square is listed twice, its earlier step shows.
    first_visits = {square: index for index, square in reversed(list(enumerate(squares))) if square in shown}
    for square, index in first_visits.items():
        if index >= sound and index not in blamed:
            _number(canvas, shown[square], steps[index], theme.MUTED)
    for index, move in enumerate(pairwise(squares[:sound])):
        if move[0] in shown or move[1] in shown:
            start, end = map(window.place, move)
            canvas.join_places(start, end, theme.shade(index, area), line_width(canvas))
    if joined:
        start, end = (window.place(squares[index]) for index in blamed)
        for colour, width in ((theme.WHITE, 2.2), (theme.RED, 1.4)):
            canvas.join_places(_shortened(start, end), end, colour, width * line_width(canvas))
    for square, index in first_visits.items():
        if index < sound or index in blamed:
            disc = theme.RED if index in blamed else theme.shade(index, area)
            _number(canvas, shown[square], steps[index], theme.WHITE, disc)
    for square in at_fault:
        _warn(canvas, square)
    return canvas.png()


def queens_fault_png(
    size: int, queens: Sequence[Square], one: Square, other: Square, counting: RowsFromTop | None
) -> bytes:
    """Marks two queens that attack each other, or one square that was given twice."""
    canvas = Canvas(Board(size, size), counting=counting)
    if one != other:
        canvas.join(one, other, theme.RED, max(4, 0.07 * canvas.cell))
    if shows_pieces(size):
        draw_position(canvas, Position(size, queens, shaded=(one, other)))
    else:
        for queen in queens:
            canvas.stamp(shapes.disc(5), theme.INK, queen)
    for queen in (one, other):
        _warn(canvas, queen)
    return canvas.png()


def _shortened(far: Point, near: Point) -> Point:
    """Moves `far` closer to `near`, so that a leap across a large board is not drawn far beyond the picture."""
    right, up = far[0] - near[0], far[1] - near[1]
    share = min(1, _MAX_WHOLE_SIDE / max(abs(right), abs(up), 1))
    return near[0] + round(right * share), near[1] + round(up * share)


def _number(canvas: Canvas, square: Square, step: int, ink: Colour, disc: Colour | None = None) -> None:
    text = str(step)
    radius = step_radius(canvas) if len(text) < 4 else 0.46 * canvas.cell
    if disc:
        canvas.stamp(shapes.disc(radius), disc, square)
    size = radius * min(1.2, 2.95 / len(text))  # a long number is set smaller, so that it fits the disc
    canvas.stamp(shapes.label(text, max(6, round(size))), ink, square)


def _warn(canvas: Canvas, square: Square) -> None:
    radius = max(12, 0.16 * canvas.cell)
    corner = max(0, round(canvas.cell / 2 - 0.7 * radius))
    canvas.stamp(shapes.disc(radius + 2), theme.WHITE, square, (corner, -corner))
    canvas.stamp(shapes.disc(radius), theme.RED, square, (corner, -corner))
    canvas.stamp(shapes.label("!", round(1.55 * radius)), theme.WHITE, square, (corner, -corner))
