"""Pictures of a knight's game in progress, and of the squares on which a tour can start or end."""

from collections.abc import Collection, Sequence

from render import shapes, theme
from render.canvas import Canvas
from render.path import draw_path
from render.window import Window
from solvers.board import Board, Square

_MAX_WHOLE_SIDE = 30  # a board with sides up to this is shown whole
_WINDOW_SIDE = 12  # of a larger one, we show this many squares each way


def game_png(
    board: Board,
    path: Sequence[Square],
    choices: Sequence[Square],
    hint: Square | None = None,
    flag: Square | None = None,
    ringed: Collection[Square] = (),
) -> bytes:
    """The hint is a square to ride to, or one on the path to go back to."""
    canvas = Canvas(board)
    if hint is not None and hint in path:
        canvas.tint(theme.GOLD, hint)
        canvas.stamp(shapes.disc(0.52 * canvas.cell), theme.INK, hint)
        canvas.stamp(shapes.disc(0.52 * canvas.cell - 3), theme.GOLD, hint)
    draw_path(canvas, path)
    if flag is not None and flag not in choices:  # as the last move, it is a choice like any other
        _mark_flag(canvas, flag)
    for square in choices:
        mark_choice(canvas, square, board.name(square), chosen=square == hint)
    for square in ringed:  # the squares that a hint speaks of
        canvas.stamp(shapes.ring(0.46 * canvas.cell, 0.08 * canvas.cell), theme.RED, square)
    if not choices and len(path) < board.area:
        mark_failed(canvas, path[-1], in_corner=True)
    return canvas.png()


def mark_choice(canvas: Canvas, square: Square, text: str, *, chosen: bool = False) -> None:
    radius = min(0.4 * canvas.cell, 12 + 0.2 * canvas.cell)
    canvas.stamp(shapes.disc(radius), theme.GREEN, square)
    if not chosen:
        canvas.stamp(shapes.disc(radius * 0.86), theme.WHITE, square)
    size = round(radius * (1.05 if len(text) < 3 else 0.85))
    canvas.stamp(shapes.label(text, size), theme.WHITE if chosen else theme.GREEN, square)


def _mark_flag(canvas: Canvas, square: Square) -> None:
    height = 0.64 * canvas.cell
    cloth = 0.58 * height
    pole_x = -round(0.3 * height)
    cloth_centre = pole_x + round(0.6 * cloth), round((cloth - height) / 2)
    canvas.stamp(shapes.pennant(cloth), theme.RED, square, cloth_centre)
    canvas.stamp(shapes.line(0, round(height), 0.09 * height), theme.INK, square, (pole_x, 0))


def mark_failed(canvas: Canvas, square: Square, *, in_corner: bool = False) -> None:
    """A white cross on a red disc. In the corner, it leaves a piece on the square in view."""
    radius = max(11, 0.19 * canvas.cell)
    offset = round(canvas.cell / 2 - radius) if in_corner else 0
    canvas.stamp(shapes.disc(radius), theme.RED, square, (offset, -offset))
    canvas.stamp(shapes.cross(radius * 0.75, radius * 0.26), theme.WHITE, square, (offset, -offset))


def options_window(board: Board, asked: Square) -> Window:
    side = _MAX_WHOLE_SIDE if max(board.sides) <= _MAX_WHOLE_SIDE else _WINDOW_SIDE
    return Window.around(board, asked, side)


def options_png(
    window: Window, asked: Square, working: Collection[Square], start: Square | None, ringed: Collection[Square]
) -> bytes:
    """Draws a dot on each `working` square, a cross on `asked`, and the knight on `start`.

    The `ringed` squares are those that cause the problem. If no square works and none is ringed, all get a small cross.
    """
    canvas = window.canvas()
    cell = canvas.cell
    for shown, square in enumerate(window.squares):
        if square in ringed:
            canvas.stamp(shapes.ring(0.42 * cell, 0.1 * cell), theme.RED, shown)
        if square == start:
            draw_path(canvas, [shown])
        elif square in working:
            canvas.stamp(shapes.disc(0.22 * cell), theme.GREEN, shown)
        elif working and square == asked:
            canvas.stamp(shapes.cross(0.46 * cell, 0.13 * cell), theme.RED, shown)
        elif not (working or ringed or square in window.board.holes):
            canvas.stamp(shapes.cross(0.26 * cell, 0.07 * cell), theme.RED, shown)
    return canvas.png()
