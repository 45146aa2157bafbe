"""N queens as a game."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from solvers.board import Board, Square
from solvers.play import Illegal, Stage
from solvers.queens.completion import complete, keep_greedily
from solvers.queens.conflicts import Conflict, conflicts


@dataclass(frozen=True)
class Place:
    squares: tuple[Square, ...]

    @property
    def count(self) -> int:
        return len(self.squares)


@dataclass(frozen=True)
class Lift:
    squares: tuple[Square, ...]

    @property
    def count(self) -> int:
        return len(self.squares)


@dataclass(frozen=True)
class Check:
    squares = ()
    count = 0


Move = Place | Lift | Check


def place_or_lift(chosen: tuple[Square, ...], queens: tuple[Square, ...]) -> Place | Lift:
    """Choosing squares places a queen on each empty one. If all of them have queens already, it lifts those queens."""
    empty = tuple(square for square in chosen if square not in queens)
    return Place(empty) if empty else Lift(chosen)


class Fault(Enum):
    TAKEN = auto()
    VACANT = auto()
    FIXED = auto()
    TOO_MANY = auto()
    TOO_FEW = auto()


@dataclass(frozen=True)
class Hint:
    square: Square
    lift: bool  # whether to lift the queen there, or to place one


@dataclass(frozen=True)
class Game:
    size: int
    coach: bool = True  # every move is judged at once; otherwise nothing is until Check
    fixed: tuple[Square, ...] = ()
    placed: tuple[Square, ...] = ()  # in the order in which they came
    stage: Stage = Stage.PLAYING

    def __post_init__(self) -> None:
        if not all(queen in self.board.indexes for queen in self.queens):
            raise ValueError("a queen is off the board")

    @property
    def board(self) -> Board:
        return Board(self.size, self.size)

    @property
    def queens(self) -> tuple[Square, ...]:
        return self.fixed + self.placed

    @property
    def conflicts(self) -> list[Conflict]:
        return conflicts(self.size, self.queens)

    def apply(self, move: Move) -> Self:
        match move:
            case Place(squares):
                return self._place(squares)
            case Lift(squares):
                return self._lift(squares)
            case Check():
                if len(self.queens) < self.size:
                    raise Illegal(Fault.TOO_FEW)
                return replace(self, stage=Stage.LOST if self.conflicts else Stage.SOLVED)

    def choose(self, *squares: Square) -> Place | Lift:
        return place_or_lift(squares, self.queens)

    def opening(self) -> Self:
        return replace(self, placed=(), stage=Stage.PLAYING)

    def give_up(self) -> Self:
        return replace(self, stage=Stage.GIVEN_UP)

    def name_move(self, move: Move) -> str:
        """`+b1` places a queen, `-b1,d2` lifts two, and `check` checks."""
        if isinstance(move, Check):
            return "check"
        return ("+" if isinstance(move, Place) else "-") + ",".join(map(self.board.name, move.squares))

    def parse_move(self, name: str) -> Move:
        if name == "check":
            return Check()
        if not name.startswith(("+", "-")):
            raise ValueError(f"{name!r} is not the name of a move")
        squares = tuple(map(self.board.parse, name[1:].split(",")))
        return Place(squares) if name[0] == "+" else Lift(squares)

    def hint(self) -> Hint:
        """For a game that is not solved: a square that leads to a solution, or else a queen that is in the way."""
        queens = self.queens
        if solution := complete(self.size, queens):
            return Hint(next(square for square in solution if square not in queens), lift=False)
        latest_first = self.placed[::-1]
        for queen in latest_first:
            if complete(self.size, [other for other in queens if other != queen]):
                return Hint(queen, lift=True)
        solution = self.nearest_solution()
        return Hint(next(queen for queen in latest_first if queen not in solution), lift=True)

    def nearest_solution(self) -> tuple[Square, ...]:
        """A solution that keeps the queens on the board where it can, favouring those that were placed first."""
        solution = complete(self.size, keep_greedily(self.size, self.queens))
        assert solution, "games are played on sizes that have solutions"
        return solution

    def _place(self, squares: tuple[Square, ...]) -> Self:
        game = replace(self, placed=self.placed + squares)
        if len(set(game.queens)) < len(game.queens):
            raise Illegal(Fault.TAKEN)
        if len(game.queens) > self.size:
            raise Illegal(Fault.TOO_MANY)
        solved = self.coach and len(game.queens) == self.size and not game.conflicts
        return replace(game, stage=Stage.SOLVED) if solved else game

    def _lift(self, squares: tuple[Square, ...]) -> Self:
        for square in squares:
            if square not in self.placed:
                raise Illegal(Fault.FIXED if square in self.fixed else Fault.VACANT)
        return replace(self, placed=tuple(queen for queen in self.placed if queen not in squares))
