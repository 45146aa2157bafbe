"""Boards as plain text."""

from array import array
from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from solvers.board import Board, Square, file_name
from solvers.knight import Tour

HOLE = "#"
_CELLS_IN_A_PIECE = 100


def step_grid(tour: Tour) -> str:
    """The board, with the number of each step on its square."""
    return "".join(step_grid_in_pieces(tour))


def step_grid_in_pieces(tour: Tour) -> Iterator[str]:
    """`step_grid` as a series of short strings. They stay short even if one rank has millions of squares."""
    board = tour.board
    steps = array("I", [0]) * len(board.indexes)
    for step, square in enumerate(tour.squares, 1):
        steps[square] = step
    cells: Sequence[object] = [step or HOLE for step in steps] if board.holes else steps
    return _grid(board, cells, len(str(board.area)))


def step_grid_length(board: Board) -> int:
    """An upper bound on the length of `step_grid`, found without building the grid."""
    return (board.files + 1) * (board.ranks + 1) * (len(str(board.area)) + 2)


def queens_grid(size: int, queens: Sequence[Square], holes: Sequence[Square] = ()) -> str:
    cells = [HOLE if square in holes else "." for square in range(size * size)]
    for queen in queens:
        cells[queen] = "Q"
    return "".join(_grid(Board(size, size), cells, 1))


def number_grid(board: Board, numbers: Sequence[int]) -> str:
    return "".join(_grid(board, numbers, len(str(max(numbers)))))


def names(board: Board, squares: Sequence[Square]) -> Iterator[str]:
    """`Board.name` for many squares: quick for a million squares, and light on memory for a million files."""
    files = board.files
    stems = ["", *map(file_name, range(files // 26))]  # all of a file's name but its last letter
    for square in squares:
        file = square % files
        yield f"{stems[file // 26]}{ascii_lowercase[file % 26]}{square // files + 1}"


def _grid(board: Board, cells: Sequence[object], width: int) -> Iterator[str]:
    """The pieces of a labelled grid, top rank first. `width` is the length of the longest cell."""
    width = max(width, len(file_name(board.files - 1)))
    margin = len(str(board.ranks))
    cell = f" %{width}s"
    for rank in reversed(range(board.ranks)):
        row = cells[rank * board.files : (rank + 1) * board.files]
        yield f"{rank + 1:>{margin}} "
        for first in range(0, board.files, _CELLS_IN_A_PIECE):
            part = tuple(row[first : first + _CELLS_IN_A_PIECE])
            yield (cell * len(part)) % part  # formatting many cells at once is much quicker than one by one
        yield "\n"
    yield " " * (margin + 1)
    yield from (cell % file_name(file) for file in range(board.files))
