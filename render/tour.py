"""A whole tour, still or animated."""

from enum import Enum, auto
from math import ceil

from PIL import Image

from render import gif, theme
from render.canvas import Canvas
from render.layout import READABLE, lay_out
from render.palette import LARGE_TOUR
from render.path import draw_closing_move, draw_moves, knight_for, mark_ends, mark_start
from solvers.board import Board
from solvers.knight import Tour

_LARGEST_ANIMATED = 100
_SMALLEST_CELL_FOR_LINES = 7
_SMALLEST_CELL_FOR_CLOSING = 25  # on smaller squares, the knight and the start would hide the closing move
_SMALLEST_CELL_FOR_THREE_DIGITS = 50  # they are set smaller than two, so they need a larger square than READABLE
_MOST_FINE_PANELS = 4
_SMALLEST_CELL_IN_MANY_PANELS = 30
_MOST_FRAMES = 240
_WALK_MS = 26_000  # all the moves together
_SLOWEST_MS = 320  # one move
_OPENING_MS = 2000  # the finished tour, before the walk
_PAUSE_MS = 700  # on the first square and on the last


class Detail(Enum):
    """The most that a board's squares have room for."""

    NUMBERS = auto()
    LINES = auto()
    COLOURS = auto()


def detail(board: Board) -> Detail:
    cell = lay_out(board).cell
    if cell >= READABLE:
        return Detail.NUMBERS
    return Detail.LINES if cell >= _SMALLEST_CELL_FOR_LINES else Detail.COLOURS


def is_worth_drawing(board: Board) -> bool:
    """A long strip is folded into many thin panels. Where their squares are small too, a phone shows only noise."""
    layout = lay_out(board)
    return len(layout.panels) <= _MOST_FINE_PANELS or layout.cell >= _SMALLEST_CELL_IN_MANY_PANELS


def needs_close_up(board: Board) -> bool:
    """Whether the picture has no numbers, or some that are hard to read on a phone."""
    needed = READABLE if board.area < 100 else _SMALLEST_CELL_FOR_THREE_DIGITS
    return lay_out(board).cell < needed


def shows_closing_move(board: Board) -> bool:
    return lay_out(board).cell >= _SMALLEST_CELL_FOR_CLOSING


def can_animate(board: Board) -> bool:
    return max(board.sides) <= _LARGEST_ANIMATED


def tour_png(tour: Tour) -> bytes:
    if detail(tour.board) is Detail.COLOURS:
        canvas = Canvas(tour.board, palette=LARGE_TOUR)
        _colour_by_step(canvas, tour)
    else:
        canvas = Canvas(tour.board)
        draw_moves(canvas, tour.squares, range(tour.board.area - 1))
    _finish(canvas, tour)
    return canvas.png()


def tour_gif(tour: Tour) -> bytes:
    """An animation of the knight walking the tour, for boards with sides up to 100.

    The first frame shows the finished tour, so that people whose GIFs do not play still see it.
    """
    if not can_animate(tour.board):
        raise ValueError(f"only sides to {_LARGEST_ANIMATED} are animated")
    canvas = Canvas(tour.board)
    path = tour.squares
    moves = len(path) - 1
    stride = max(1, ceil(moves / _MOST_FRAMES))  # how many moves a frame adds
    firsts = range(0, moves, stride)
    pace = min(_SLOWEST_MS, _WALK_MS // max(1, len(firsts)))

    walk = []
    for first in firsts:
        with canvas.temporary_piece(knight_for(canvas), path[first]):
            walk.append(gif.frame(canvas.image, canvas.take_change(), pace if first else _PAUSE_MS))
        draw_moves(canvas, path, range(first, min(first + stride, moves)))
        if not first:
            mark_start(canvas, tour.start)
    _finish(canvas, tour)
    walk.append(gif.frame(canvas.image, canvas.take_change(), _PAUSE_MS))
    opening = gif.frame(canvas.image, (0, 0, *canvas.image.size), _OPENING_MS)
    return gif.loop(canvas.image.size, [opening, *walk])


def _finish(canvas: Canvas, tour: Tour) -> None:
    if tour.closed and shows_closing_move(tour.board):
        draw_closing_move(canvas, tour.end, tour.start)
    mark_ends(canvas, tour.squares)


def _colour_by_step(canvas: Canvas, tour: Tour) -> None:
    """A square's hue shows how far along the tour it is. Lighter and darker bands within a hue show the route."""
    board = tour.board
    pixels = bytearray(len(board.indexes))  # one for each square
    bands = 2 * len(theme.PATH) * len(theme.SWELL)
    band_length = ceil(board.area / bands)
    for band, first in enumerate(range(0, board.area, band_length)):
        hue = theme.PATH[first * len(theme.PATH) // board.area]
        whiteness = theme.SWELL[band % len(theme.SWELL)]
        pixel = canvas.palette.index(theme.blend(hue, theme.WHITE, whiteness))
        for square in tour.squares[first : first + band_length]:
            pixels[square] = pixel
    squares = Image.frombytes("L", (board.files, board.ranks), pixels)
    for panel in canvas.layout.panels:
        left, top, right, bottom = panel.box
        part = (panel.files.start, panel.ranks.start, panel.files.stop, panel.ranks.stop)
        shown = squares.resize((right - left, bottom - top), Image.Resampling.NEAREST, part)
        canvas.image.paste(shown.transpose(Image.Transpose.FLIP_TOP_BOTTOM), panel.box)
