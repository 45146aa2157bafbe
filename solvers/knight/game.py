"""The tour as a game: players choose each move."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from solvers.board import Board, Square
from solvers.knight.auto import find_tour
from solvers.knight.finishing import finish_tour
from solvers.knight.hamilton import Undecided
from solvers.knight.moves import check_path, free_moves
from solvers.knight.tour import Tour


@dataclass(frozen=True)
class Advice:
    tour: Tour
    kept: int  # how many squares of the players' path the tour opens with
    certain: bool  # False if keeping more might have worked too


@dataclass(frozen=True)
class Game:
    """A move that the position does not allow returns the game unchanged."""

    board: Board
    path: tuple[Square, ...]
    hints: int = 0
    hinted: bool = False  # asking twice about one position is one hint
    given_up: bool = False

    def __post_init__(self) -> None:
        check_path(self.board, self.path)

    @property
    def solved(self) -> bool:
        return len(self.path) == self.board.area

    @property
    def over(self) -> bool:
        return self.solved or self.given_up

    @property
    def choices(self) -> list[Square]:
        return [] if self.over else free_moves(self.board, self.path)

    def move(self, square: Square) -> Self:
        return replace(self, path=(*self.path, square), hinted=False) if square in self.choices else self

    def back_to(self, length: int) -> Self:
        if self.over or not 0 < length < len(self.path):
            return self
        return replace(self, path=self.path[:length], hinted=False)

    def restart(self) -> Self:
        return self.back_to(1)

    def take_hint(self) -> Self:
        return self if self.over or self.hinted else replace(self, hints=self.hints + 1, hinted=True)

    def give_up(self) -> Self:
        return self if self.over else replace(self, given_up=True)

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
        return Advice(tour, good, certain)
