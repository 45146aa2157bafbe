"""The number of tours from each start, as a picture."""

from render.tour_counts import counts_png
from solvers.board import Board, Square
from solvers.knight import census


def draw(board: Board, start: Square | None) -> bytes | None:
    """None where those numbers are not known."""
    by_start = census.look_up(board).by_start
    return counts_png(board, by_start, start) if by_start else None
