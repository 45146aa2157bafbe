"""N queens as a game."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from solvers.board import Square
from solvers.queens.completion import complete
from solvers.queens.conflicts import Conflict, conflicts


class Stage(StrEnum):
    PLAYING = "playing"
    SOLVED = "solved"
    LOST = "lost"
    GIVEN_UP = "given up"


class BoardFull(Exception):
    """All N queens are on the board already."""


@dataclass(frozen=True)
class Hint:
    square: Square
    lift: bool  # whether to lift the queen there, or to place one


@dataclass(frozen=True)
class Game:
    """A move that is already made, or comes after the end, returns the game unchanged."""

    size: int
    coach: bool = True  # every move is judged at once; otherwise nothing is until `check`
    fixed: tuple[Square, ...] = ()
    moves: tuple[Square, ...] = ()  # each puts a queen on its square, or lifts the one that is there
    turns: int = 0  # all moves ever made, undone ones too
    hints: int = 0
    hinted: bool = False  # asking twice about one position is one hint
    stage: Stage = Stage.PLAYING

    def __post_init__(self) -> None:
        if not all(0 <= square < self.size**2 for square in self.fixed + self.moves):
            raise ValueError("a queen is off the board")

    @property
    def queens(self) -> tuple[Square, ...]:
        """In the order in which they came."""
        standing = list(self.fixed)
        for square in self.moves:
            if square in standing:
                standing.remove(square)
            else:
                standing.append(square)
        return tuple(standing)

    @property
    def conflicts(self) -> list[Conflict]:
        return conflicts(self.size, self.queens)

    @property
    def over(self) -> bool:
        return self.stage is not Stage.PLAYING

    def place(self, square: Square) -> Self:
        if self.over or square in self.queens:
            return self
        if len(self.queens) == self.size:
            raise BoardFull
        game = self._after(square)
        return game.check() if self.coach and not game.conflicts else game

    def lift(self, square: Square) -> Self:
        return self if self.over or square in self.fixed or square not in self.queens else self._after(square)

    def undo(self) -> Self:
        return self if self.over else replace(self, moves=self.moves[:-1], hinted=False)

    def restart(self) -> Self:
        return self if self.over else replace(self, moves=(), hinted=False)

    def check(self) -> Self:
        if self.over or len(self.queens) < self.size:
            return self
        return replace(self, stage=Stage.LOST if self.conflicts else Stage.SOLVED)

    def give_up(self) -> Self:
        return self if self.over else replace(self, stage=Stage.GIVEN_UP)

    def take_hint(self) -> Self:
        return self if self.over or self.hinted else replace(self, hints=self.hints + 1, hinted=True)

    def hint(self) -> Hint:
        """For a game that is not solved: a square that leads to a solution, or else a queen that is in the way."""
        queens = self.queens
        if solution := complete(self.size, queens):
            return Hint(next(square for square in solution if square not in queens), lift=False)
        latest_first = [queen for queen in reversed(queens) if queen not in self.fixed]
        for queen in latest_first:
            if complete(self.size, [other for other in queens if other != queen]):
                return Hint(queen, lift=True)
        solution = self.nearest_solution()
        return Hint(next(queen for queen in latest_first if queen not in solution), lift=True)

    def nearest_solution(self) -> tuple[Square, ...]:
        """A solution that keeps each queen in turn if it can."""
        kept: list[Square] = []
        solution = complete(self.size, kept)
        for queen in self.queens:
            if with_her := complete(self.size, [*kept, queen]):
                kept.append(queen)
                solution = with_her
        assert solution, "games are played on sizes that have solutions"
        return solution

    def _after(self, square: Square) -> Self:
        return replace(self, moves=(*self.moves, square), turns=self.turns + 1, hinted=False)
