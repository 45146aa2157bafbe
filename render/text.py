"""Boards as plain text."""

from array import array
from collections.abc import Iterator, Sequence

from solvers.board import Board, Square, file_name
from solvers.knight import Tour


def step_grid(tour: Tour) -> str:
    steps = array("I", [0]) * len(tour.board.indexes)
    for step, square in enumerate(tour.squares, 1):
        steps[square] = step
    return _grid(tour.board, steps, len(str(tour.board.area)))


def step_grid_length(board: Board) -> int:
    """At least the length of `step_grid`, without making it."""
    return (board.files + 1) * (board.ranks + 1) * (len(str(board.area)) + 2)


def queens_grid(size: int, queens: Sequence[Square]) -> str:
    cells = ["."] * (size * size)
    for queen in queens:
        cells[queen] = "Q"
    return _grid(Board(size, size), cells, 1)


def names(board: Board, squares: Sequence[Square]) -> Iterator[str]:
    """`Board.name`, quick enough for a million squares."""
    files = [file_name(file) for file in range(board.files)]
    return (f"{files[square % board.files]}{square // board.files + 1}" for square in squares)


def _grid(board: Board, cells: Sequence[object], width: int) -> str:
    width, margin = max(width, len(file_name(board.files - 1))), len(str(board.ranks))
    row = f"{{:>{margin}}} " + f" {{:>{width}}}" * board.files
    lines = [
        row.format(rank + 1, *cells[rank * board.files : (rank + 1) * board.files])
        for rank in reversed(range(board.ranks))
    ]
    return "\n".join([*lines, row.format("", *map(file_name, range(board.files)))])
