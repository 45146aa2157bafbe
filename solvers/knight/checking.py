"""Whether some squares are a tour and, if not, where they first go wrong."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from solvers.board import Board, Square, check_board


@dataclass(frozen=True)
class Flaw:
    kind: Literal["not a move", "visited twice", "unfinished"]
    index: int  # of the first square that is wrong, or missing; those before it are a path


def is_move(board: Board, square: Square, onward: Square) -> bool:
    files_apart = square % board.files - onward % board.files
    ranks_apart = square // board.files - onward // board.files
    return abs(files_apart * ranks_apart) == 2  # one is 1, and the other is 2


def check_tour(board: Board, squares: Sequence[Square]) -> Flaw | None:
    """None for a tour. Raises ValueError for a square that is off the board, or a hole."""
    check_board(board)
    visited: set[Square] = set()
    for index, square in enumerate(squares):
        board.check(square)
        if index and not is_move(board, squares[index - 1], square):
            return Flaw("not a move", index)
        if square in visited:
            return Flaw("visited twice", index)
        visited.add(square)
    return Flaw("unfinished", len(squares)) if len(squares) < board.area else None


def check_path(board: Board, path: Sequence[Square]) -> None:
    """Raises ValueError unless there is at least one square, each is a move from the last, and none is repeated."""
    if not path:
        raise ValueError("a path has a square to start on")
    flaw = check_tour(board, path)
    if flaw and flaw.kind != "unfinished":
        raise ValueError(f"{board.name(path[flaw.index])} does not go on with the path: {flaw.kind}")
