"""Boards as PNG, GIF and plain text.

cell      the side of a square, in pixels. Most other lengths are given as a share of it
box       a rectangle of pixels: left, top, right, bottom
panel     a part of the board that is drawn in one piece. Only a long strip has more than one
sprite    a shape or a piece, ready to be copied onto a picture
ground    the colour beneath a sprite
window    a part of a large board, drawn as if it were a board of its own
"""

from collections.abc import Iterable

from render import queens
from render.tour import tour_gif, tour_png
from solvers.board import Board, Square

__all__ = ["queens_png", "tour_gif", "tour_png"]


def queens_png(size: int, squares: Iterable[Square]) -> bytes:
    """A queen on each square. Those that attack each other are joined by a line."""
    position = queens.Position(size, Board(size, size).distinct(squares), show_conflicts=True)
    return queens.queens_png(position)
