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
class Shift:
    """Moves queens from some squares to as many others."""

    origins: tuple[Square, ...]
    squares: tuple[Square, ...]

    @property
    def count(self) -> int:
        return len(self.squares)


@dataclass(frozen=True)
class Check:
    squares = ()
    count = 0


Move = Place | Lift | Shift | Check


def move_for(chosen: tuple[Square, ...], queens: tuple[Square, ...]) -> Place | Lift | Shift:
    """What choosing these squares means.

    Queens alone are lifted. Queens followed by as many empty squares move there. Otherwise the empty ones get queens.
    """
    empty = tuple(square for square in chosen if square not in queens)
    if not empty:
        return Lift(chosen)
    return Shift(chosen[: len(empty)], empty) if chosen[len(empty) :] == empty else Place(empty)


def name_squares(board: Board, squares: tuple[Square, ...]) -> str:
    return ",".join(map(board.name, squares))


def parse_squares(board: Board, names: str) -> tuple[Square, ...]:
    return tuple(map(board.parse, names.split(",")))


def name_queens_move(board: Board, move: Place | Lift | Shift) -> str:
    """`+b1` places a queen, `-b1,d2` lifts two, and `c2>d2` moves one."""
    sign = (
        name_squares(board, move.origins) + ">" if isinstance(move, Shift) else "-" if isinstance(move, Lift) else "+"
    )
    return sign + name_squares(board, move.squares)


def parse_queens_move(board: Board, name: str) -> Place | Lift | Shift:
    if name.startswith(("+", "-")):
        return (Place if name[0] == "+" else Lift)(parse_squares(board, name[1:]))
    origins, squares = name.split(">")
    return Shift(parse_squares(board, origins), parse_squares(board, squares))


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
        """A move also reopens a game that a failed Check has ended."""
        match move:
            case Place(squares):
                return self._place(squares)
            case Lift(squares):
                return self._lift(squares)
            case Shift(origins, squares):
                return self._lift(origins)._place(squares)
            case Check():
                if len(self.queens) < self.size:
                    raise Illegal(Fault.TOO_FEW)
                return replace(self, stage=Stage.LOST if self.conflicts else Stage.SOLVED)

    def choose(self, *squares: Square) -> Place | Lift | Shift:
        return move_for(squares, self.queens)

    def opening(self) -> Self:
        return replace(self, placed=(), stage=Stage.PLAYING)

    def give_up(self) -> Self:
        return replace(self, stage=Stage.GIVEN_UP)

    def name_move(self, move: Move) -> str:
        return "check" if isinstance(move, Check) else name_queens_move(self.board, move)

    def parse_move(self, name: str) -> Move:
        return Check() if name == "check" else parse_queens_move(self.board, name)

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
        game = replace(self, placed=self.placed + squares, stage=Stage.PLAYING)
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
        return replace(self, placed=tuple(queen for queen in self.placed if queen not in squares), stage=Stage.PLAYING)
