"""The parts of a knight's path, shared by tours, games and searches."""

from collections.abc import Sequence
from math import dist

from render import pieces, shapes, theme
from render.canvas import Canvas
from render.layout import READABLE
from render.sprite import Point, Sprite
from render.theme import Colour
from solvers.board import Square

_SMALLEST_CELL_FOR_BLACK = 14
_SMALLEST_CELL_FOR_DOTS = 18
_RIM = 2  # pixels of white between the knight and his step number


def knight_for(canvas: Canvas) -> Sprite:
    """He is black, as nothing else on the board is, so that the eye finds him among the bright discs and lines.

    On tiny squares he is far larger than his square, and may stand mostly on the dark frame. There he is white.
    """
    size = max(max(canvas.image.size) // 18, round(0.94 * canvas.cell))
    return pieces.knight(size, theme.INK if canvas.cell >= _SMALLEST_CELL_FOR_BLACK else theme.WHITE)


def line_width(canvas: Canvas) -> float:
    return max(1.75, min(canvas.cell / 16 + 1.25, 8))


def draw_moves(canvas: Canvas, path: Sequence[Square], steps: range) -> None:
    """For each step, draws the move that leaves its square and, if there is room, the step's number or a dot."""
    area = canvas.board.area
    width = line_width(canvas)
    for step in steps:
        colour = theme.shade(step, area)
        canvas.join(path[step], path[step + 1], colour, width)
        if canvas.cell >= READABLE:
            mark_step(canvas, path[step], step, colour)
        elif canvas.cell >= _SMALLEST_CELL_FOR_DOTS:
            mark_dot(canvas, path[step], colour)


def draw_closing_move(canvas: Canvas, last: Square, start: Square) -> None:
    """Black dashes, with a white edge that sets them off from the lines they cross."""
    width = line_width(canvas) + 1.5
    canvas.join(last, start, theme.WHITE, 1.8 * width, shapes.dashes)
    canvas.join(last, start, theme.INK, width, shapes.dashes)


def mark_step(canvas: Canvas, square: Square, step: int, colour: Colour) -> None:
    _number(canvas, square, step, colour, step_radius(canvas))


def mark_dot(canvas: Canvas, square: Square, colour: Colour) -> None:
    """Marks a step whose number would not fit."""
    canvas.stamp(shapes.disc(canvas.cell / 6.5), colour, square)


def mark_start(canvas: Canvas, square: Square) -> None:
    radius = step_radius(canvas) if canvas.cell >= READABLE else max(canvas.image.size) // 64
    canvas.stamp(shapes.disc(radius * 1.16 + 3), theme.INK, square)
    canvas.stamp(shapes.disc(radius * 1.16), theme.WHITE, square)
    _number(canvas, square, 0, theme.PATH[0], radius)


def mark_ends(canvas: Canvas, path: Sequence[Square]) -> None:
    """Draws the knight and his step number on the last square, and marks the start."""
    knight = knight_for(canvas)
    start, end = canvas.centre(path[0]), canvas.centre(path[-1])
    # On a huge board the two can be a pixel apart. Then he stands beside the start, on the side with more room.
    aside = 0
    if len(path) > 1 and dist(start, end) < knight.width / 2:
        direction = 1 if 2 * start[0] < canvas.image.width else -1
        aside = direction * (knight.width * 2 // 3)
    canvas.piece(knight, path[-1], (aside, 0))
    if len(path) > 1:
        mark_start(canvas, path[0])
    if canvas.cell >= READABLE:
        radius = max(13, step_radius(canvas) * 0.72)
        # On a small square the number reaches over the corner, so that it leaves most of the knight in view.
        corner = round(max(canvas.cell / 2 - radius - _RIM, radius + _RIM))
        shift = corner, corner
        step = len(path) - 1
        canvas.stamp(shapes.disc(radius + _RIM), theme.WHITE, path[-1], shift)
        _number(canvas, path[-1], step, theme.shade(step, canvas.board.area), radius, shift)


def draw_path(canvas: Canvas, path: Sequence[Square]) -> None:
    draw_moves(canvas, path, range(len(path) - 1))
    mark_ends(canvas, path)


def step_radius(canvas: Canvas) -> float:
    # A move passes 0.447 of a square from the centres of other squares, so it never crosses a disc this small.
    return min(0.37 * canvas.cell, 9 + 0.19 * canvas.cell)


def _number(canvas: Canvas, square: Square, step: int, colour: Colour, radius: float, shift: Point = (0, 0)) -> None:
    text = str(step + 1)
    size = round(radius * (1.2 if len(text) < 3 else 0.98))
    canvas.stamp(shapes.disc(radius), colour, square, shift)
    canvas.stamp(shapes.label(text, size), theme.WHITE, square, shift)
