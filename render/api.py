"""Queens drawn for other people's programs, from squares alone."""

from collections.abc import Iterable

from render import queens
from solvers.board import Board, Square


def queens_png(size: int, squares: Iterable[Square]) -> bytes:
    """A queen on each square. Those that attack each other are joined by a line."""
    position = queens.Position(size, Board(size, size).distinct(squares), show_conflicts=True)
    return queens.queens_png(position)
