"""Makes the knight puzzles. Each level has its own plan and seed, so it can be made alone, and alike everywhere."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from solvers.board import Board, Square
from solvers.knight import outlines
from solvers.knight.counting import tours_by_end
from solvers.knight.difficulty import Difficulty, finish, measure
from solvers.knight.levels import Level
from solvers.knight.moves import move_table

_MOST_SQUARES_BY_SIDE = {4: 12, 5: 18, 6: 25, 7: 32, 8: 36}
_CROWDED = 100  # tours from one start: such a board is slow to count, and seldom holds a puzzle


@dataclass(frozen=True)
class Plan:
    side: int
    area: int
    forks: int
    depths: range
    fewest_traps: int

    def fits(self, difficulty: Difficulty) -> bool:
        tricky = difficulty.traps >= self.fewest_traps
        return tricky and difficulty.forks == self.forks and difficulty.depth in self.depths


def plan(number: int) -> Plan:
    """Nothing falls from one level to the next, and the depth always rises."""

    def along(first: int, last: int) -> int:
        return first + ((last - first) * (number - 1) + 14) // 29

    def least_depth(number: int) -> int:
        return 1 + number + number * number // 10

    area = along(10, 36)
    side = min(side for side, most in _MOST_SQUARES_BY_SIDE.items() if area <= most)
    return Plan(side, area, along(2, 14), range(least_depth(number), least_depth(number + 1)), number // 13)


def compose(number: int) -> Level:
    wanted = plan(number)
    boards = outlines.boards(wanted.side, wanted.area, Random(number))
    candidates = ((board, tour) for board in boards for tour in _only_tours(board))
    return next(Level(board, tour[0], tour[-1]) for board, tour in candidates if wanted.fits(measure(board, tour)))


def _only_tours(board: Board) -> Iterator[tuple[Square, ...]]:
    """Those that are the only one between their ends."""
    dark = [square for square in board.squares if board.is_dark(square)]
    light = [square for square in board.squares if not board.is_dark(square)]
    for start in max(dark, light, key=len):  # every tour has an end on this colour
        tours, free = tours_by_end(board, start), frozenset(board.squares) - {start}
        if tours.total() > _CROWDED:
            return
        for flag in board.squares:
            if tours[flag] == 1 and (tour := finish(move_table(board), start, free, flag)):
                yield from (tour, tour[::-1])
