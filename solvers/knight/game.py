"""The tour as a game: players choose each move."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from solvers.board import Board, Square
from solvers.knight.auto import find_tour
from solvers.knight.checking import check_path
from solvers.knight.finishing import finish_tour
from solvers.knight.hamilton import Undecided
from solvers.knight.moves import free_moves
from solvers.knight.tour import Tour
from solvers.play import Illegal, Stage


@dataclass(frozen=True)
class Ride:
    square: Square
    count = 1


@dataclass(frozen=True)
class BackTo:
    square: Square
    count = 0


Move = Ride | BackTo


class Fault(Enum):
    OUT_OF_REACH = auto()


@dataclass(frozen=True)
class Advice:
    tour: Tour
    kept: int  # how many squares of the players' path the tour opens with
    certain: bool  # False if keeping more might have worked too
    square: Square  # where to ride next or, if not all of the path is kept, where to go back to


@dataclass(frozen=True)
class Game:
    board: Board
    path: tuple[Square, ...]
    stage: Stage = Stage.PLAYING

    def __post_init__(self) -> None:
        check_path(self.board, self.path)

    @classmethod
    def along(cls, board: Board, *path: Square) -> Self:
        return cls(board, path, Stage.SOLVED if len(path) == board.area else Stage.PLAYING)

    @property
    def choices(self) -> list[Square]:
        return free_moves(self.board, self.path)

    def apply(self, move: Move) -> Self:
        match move:
            case Ride(square) if square in self.choices:
                return self.along(self.board, *self.path, square)
            case BackTo(square) if square in self.path[:-1]:
                return self.along(self.board, *self.path[: self.path.index(square) + 1])
        raise Illegal(Fault.OUT_OF_REACH)

    def opening(self) -> Self:
        return self.along(self.board, self.path[0])

    def give_up(self) -> Self:
        return replace(self, stage=Stage.GIVEN_UP)

    def name_move(self, move: Move) -> str:
        """`c2` rides there, and `<c2` goes back there."""
        return ("<" if isinstance(move, BackTo) else "") + self.board.name(move.square)

    def parse_move(self, name: str) -> Move:
        square = self.board.parse(name.removeprefix("<"))
        return BackTo(square) if name.startswith("<") else Ride(square)

    def advice(self) -> Advice:
        """A tour from the last position that can be finished."""
        # Every position before one that can be finished can be too, so halve the doubt each time.
        tour, good, bad = find_tour(self.board, self.path[0]), 1, len(self.path) + 1
        length, certain = len(self.path), True
        while good + 1 < bad:
            finished, decided = None, False
            with suppress(Undecided):
                finished, decided = finish_tour(self.board, self.path[:length]), True
            if finished:
                tour, good = finished, length
            else:
                bad, certain = length, decided
            length = (good + bad) // 2
        return Advice(tour, good, certain, tour.squares[good if good == len(self.path) else good - 1])
