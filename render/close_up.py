"""The squares around a large tour's start, with every move that touches them."""

from render import shapes, theme
from render.path import draw_closing_move, knight_for, line_width, mark_start, mark_step
from render.window import Window
from solvers.board import Board, Square
from solvers.knight import Tour

LAST_NUMBERED = 999  # longer numbers could not be read
_SIDE = 10


def close_up_window(board: Board, start: Square) -> Window:
    return Window.around(board, start, _SIDE)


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
