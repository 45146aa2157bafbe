"""The tour as a game: players choose each move."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from solvers.board import Board, Square
from solvers.knight import levels
from solvers.knight.auto import find_tour
from solvers.knight.checking import check_path
from solvers.knight.finishing import tour_to
from solvers.knight.hamilton import Undecided
from solvers.knight.hints import Explanation, why_doomed, why_right
from solvers.knight.moves import Tour, free_moves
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
    explanation: Explanation | None  # why that move is right, or why the path cannot be finished


@dataclass(frozen=True)
class Game:
    board: Board
    path: tuple[Square, ...]
    stage: Stage = Stage.PLAYING
    level: int | None = None  # of a puzzle
    flag: Square | None = None  # where a puzzle's tour must end

    def __post_init__(self) -> None:
        check_path(self.board, self.path)

    @classmethod
    def along(cls, board: Board, *path: Square) -> Self:
        return cls(board, path)._with_path(*path)

    @classmethod
    def puzzle(cls, number: int) -> Self:
        level = levels.level(number)
        return cls(level.board, (level.start,), level=number, flag=level.flag)

    @property
    def choices(self) -> list[Square]:
        """The squares that the knight may move to. The flag is among them only when no other square is left."""
        is_last = len(self.path) + 1 == self.board.area
        return [square for square in free_moves(self.board, self.path) if square != self.flag or is_last]

    @property
    def progress(self) -> int:
        return len(self.path)

    def apply(self, move: Move) -> Self:
        match move:
            case Ride(square) if square in self.choices:
                return self._with_path(*self.path, square)
            case BackTo(square) if square in self.path[:-1]:
                return self._with_path(*self.path[: self.path.index(square) + 1])
        raise Illegal(Fault.OUT_OF_REACH)

    def opening(self) -> Self:
        return self._with_path(self.path[0])

    def give_up(self) -> Self:
        return replace(self, stage=Stage.GIVEN_UP)

    def name_move(self, move: Move) -> str:
        """`c2` rides there, and `<c2` goes back there."""
        name = self.board.name(move.square)
        return f"<{name}" if isinstance(move, BackTo) else name

    def parse_move(self, name: str) -> Move:
        square = self.board.parse(name.removeprefix("<"))
        return BackTo(square) if name.startswith("<") else Ride(square)

    def advice(self) -> Advice:
        """A tour that keeps as much of the players' path as possible."""
        tour, kept, certain = self._longest_finish()
        if kept < len(self.path):
            go_back_to = tour.squares[kept - 1]
            return Advice(tour, kept, certain, go_back_to, why_doomed(self.board, self.path, self.flag))
        onward = tour.squares[kept]
        return Advice(tour, kept, certain, onward, why_right(self.board, self.path, self.flag, onward))

    def _longest_finish(self) -> tuple[Tour, int, bool]:
        """Returns the `tour`, `kept` and `certain` of the advice.

        If a path can be finished, so can every shorter part of it, so a binary search finds the longest.
        """
        tour = find_tour(self.board, self.path[0], end=self.flag)
        ends = self.board.squares if self.flag is None else [self.flag]
        good = 1  # the longest opening that is known to work
        bad = len(self.path) + 1  # the shortest that has failed
        certain = True
        length = len(self.path)  # most paths are fine, so try the whole one first
        while good + 1 < bad:
            try:
                finished = tour_to(self.board, self.path[:length], ends)
            except Undecided:
                bad = length
                certain = False
            else:
                if finished:
                    good = length
                    tour = finished
                else:
                    bad = length
                    certain = True
            length = (good + bad) // 2
        return tour, good, certain

    def _with_path(self, *path: Square) -> Self:
        return replace(self, path=path, stage=Stage.SOLVED if len(path) == self.board.area else Stage.PLAYING)
