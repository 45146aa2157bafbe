"""N queens as a game."""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Self

from solvers.board import Board, Square
from solvers.play import Illegal, Stage
from solvers.queens.completion import complete, keep_greedily
from solvers.queens.conflicts import Conflict, attacked, conflicts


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
    """Lifts the queens on some squares and places queens on others, as one move."""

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


def name_squares(board: Board, squares: tuple[Square, ...]) -> str:
    return ",".join(map(board.name, squares))


def parse_squares(board: Board, names: str) -> tuple[Square, ...]:
    return tuple(map(board.parse, names.split(",")))


def name_queens_move(board: Board, move: Place | Lift | Shift) -> str:
    """`+b1` places a queen, `-b1,d2` lifts two, and `c2>d2` moves one."""
    squares = name_squares(board, move.squares)
    if isinstance(move, Shift):
        return f"{name_squares(board, move.origins)}>{squares}"
    return f"-{squares}" if isinstance(move, Lift) else f"+{squares}"


def parse_queens_move(board: Board, name: str) -> Place | Lift | Shift:
    if name.startswith("+"):
        return Place(parse_squares(board, name[1:]))
    if name.startswith("-"):
        return Lift(parse_squares(board, name[1:]))
    origins, squares = name.split(">")
    return Shift(parse_squares(board, origins), parse_squares(board, squares))


class Fault(Enum):
    TAKEN = auto()
    VACANT = auto()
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
    placed: tuple[Square, ...] = ()  # in the order in which they came
    stage: Stage = Stage.PLAYING

    def __post_init__(self) -> None:
        if not all(queen in self.board.indexes for queen in self.placed):
            raise ValueError("a queen is off the board")

    @property
    def board(self) -> Board:
        return Board(self.size, self.size)

    @property
    def conflicts(self) -> list[Conflict]:
        return conflicts(self.size, self.placed)

    @property
    def progress(self) -> int:
        """The number of queens, unless some are in conflict. The classic game may not give that away."""
        return -1 if self.coach and self.conflicts else len(self.placed)

    @property
    def safe(self) -> set[Square]:
        """The empty squares that no queen attacks."""
        return set(self.board.indexes).difference(self.placed, attacked(self.size, self.placed))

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
                if len(self.placed) < self.size:
                    raise Illegal(Fault.TOO_FEW)
                return replace(self, stage=Stage.LOST if self.conflicts else Stage.SOLVED)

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
        queens = self.placed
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
        solution = complete(self.size, keep_greedily(self.size, self.placed))
        assert solution, "games are played on sizes that have solutions"
        return solution

    def _place(self, squares: tuple[Square, ...]) -> Self:
        game = replace(self, placed=self.placed + squares, stage=Stage.PLAYING)
        if len(set(game.placed)) < len(game.placed):
            raise Illegal(Fault.TAKEN)
        if len(game.placed) > self.size:
            raise Illegal(Fault.TOO_MANY)
        solved = self.coach and len(game.placed) == self.size and not game.conflicts
        return replace(game, stage=Stage.SOLVED) if solved else game

    def _lift(self, squares: tuple[Square, ...]) -> Self:
        if not set(squares) <= set(self.placed):
            raise Illegal(Fault.VACANT)
        kept = tuple(queen for queen in self.placed if queen not in squares)
        return replace(self, placed=kept, stage=Stage.PLAYING)
