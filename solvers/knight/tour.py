"""A finished tour."""

from collections.abc import Sequence
from dataclasses import dataclass

from solvers.board import Board, Square
from solvers.knight.moves import moves_from


@dataclass(frozen=True)
class Tour:
    board: Board
    squares: Sequence[Square]  # the start first

    @property
    def start(self) -> Square:
        return self.squares[0]

    @property
    def end(self) -> Square:
        return self.squares[-1]

    @property
    def closed(self) -> bool:
        return self.end in moves_from(self.board, self.start)
