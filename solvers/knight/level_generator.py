"""Generates the levels of the knight puzzle.

Each level has its own plan and seed, so it can be generated on its own and is the same on every machine. The boards are
meant to look good: they are in one piece, have a short outline and, where possible, are symmetric.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from random import Random

from solvers.board import Board, Square
from solvers.colours.masks import grid_of, mask_of, squares_in
from solvers.knight.counting import tours_by_end
from solvers.knight.difficulty import Difficulty, finish, measure
from solvers.knight.levels import Level
from solvers.knight.moves import move_table

_MOST_SQUARES_BY_SIDE = {4: 12, 5: 18, 6: 25, 7: 32, 8: 36}
_TOO_MANY_TOURS = 100  # a board with more tours from one start is slow to count, and seldom makes a puzzle

_CHANGES = 300  # how many random changes `_shape` tries
_SYMMETRIC_ATTEMPTS = 400  # by then a small board has run out of symmetric shapes

# Maps (file, rank, last) to the mirrored file and rank. `last` is the index of the board's last file and rank.
Symmetry = Callable[[int, int, int], tuple[int, int]]
_SYMMETRIES: tuple[Symmetry, ...] = (
    lambda file, rank, last: (last - file, rank),
    lambda file, rank, last: (last - file, last - rank),
    lambda file, rank, last: (rank, file),
    lambda file, rank, last: (last - rank, last - file),
)


@dataclass(frozen=True)
class Plan:
    side: int
    area: int
    forks: int
    depths: range
    fewest_traps: int

    def fits(self, difficulty: Difficulty) -> bool:
        has_enough_traps = difficulty.traps >= self.fewest_traps
        return has_enough_traps and difficulty.forks == self.forks and difficulty.depth in self.depths


def plan(number: int) -> Plan:
    """The targets for a level. Nothing gets easier from one level to the next, and the depth always rises."""

    def interpolate(first: int, last: int) -> int:
        """From `first` at level 1 to `last` at level 30, rounded to the nearest whole number."""
        return first + round((last - first) * (number - 1) / 29)

    def least_depth(number: int) -> int:
        return 1 + number + number * number // 10

    area = interpolate(10, 36)
    side = min(side for side, most in _MOST_SQUARES_BY_SIDE.items() if area <= most)
    depths = range(least_depth(number), least_depth(number + 1))
    return Plan(side, area, forks=interpolate(2, 14), depths=depths, fewest_traps=number // 13)


def generate_level(number: int) -> Level:
    wanted = plan(number)
    boards = _boards(wanted.side, wanted.area, Random(number))
    while True:
        board = next(boards)
        for tour in _unique_tours(board):
            if wanted.fits(measure(board, tour)):
                return Level(board, start=tour[0], flag=tour[-1])


def _unique_tours(board: Board) -> Iterator[tuple[Square, ...]]:
    """The tours that are the only tour between their two end squares."""
    dark = [square for square in board.squares if board.is_dark(square)]
    light = [square for square in board.squares if not board.is_dark(square)]
    for start in max(dark, light, key=len):  # every tour has an end on this colour
        tours = tours_by_end(board, start)
        if tours.total() > _TOO_MANY_TOURS:
            return
        free = frozenset(board.squares) - {start}
        for flag in board.squares:
            tour = finish(move_table(board), start, free, flag) if tours[flag] == 1 else None
            if tour:
                yield tour
                yield tour[::-1]


def _boards(side: int, area: int, rng: Random) -> Iterator[Board]:
    """An endless supply of boards with holes, all different."""
    whole = Board(side, side)
    seen = []
    for attempt in count():
        symmetry = _SYMMETRIES[attempt % len(_SYMMETRIES)] if attempt < _SYMMETRIC_ATTEMPTS else _no_symmetry
        squares = _shape(whole, area, symmetry, rng)
        if squares not in seen and not _flaws(whole, squares, area) and grid_of(side).is_connected(mask_of(squares)):
            seen.append(squares)
            yield Board(side, side, holes=frozenset(whole.indexes) - squares)


def _shape(whole: Board, area: int, symmetry: Symmetry, rng: Random) -> set[Square]:
    """Adds and removes random squares, each with its mirror image, and keeps a change unless it raises the cost."""
    twins = []
    for square in whole.indexes:
        file, rank = whole.locate(square)
        twins.append({square, whole.square(*symmetry(file, rank, whole.files - 1))})
    noise = [_random_below(2, rng) for _square in whole.indexes]  # without noise, the same few shapes would always win
    beside = [set(squares_in(neighbours)) for neighbours in grid_of(whole.files).neighbours]

    def cost(squares: set[Square]) -> int:
        outline_and_noise = sum(4 - len(squares & beside[square]) + noise[square] for square in squares)
        return outline_and_noise + 4 * _flaws(whole, squares, area)

    best: set[Square] = set()
    least = cost(best)
    for _change in range(_CHANGES):
        changed = best ^ twins[_random_below(whole.area, rng)]
        if len(changed) != area:
            changed ^= twins[_random_below(whole.area, rng)]
        changed_cost = cost(changed)
        if changed_cost <= least:
            best, least = changed, changed_cost
    return best


def _no_symmetry(file: int, rank: int, last: int) -> tuple[int, int]:
    return file, rank


def _random_below(limit: int, rng: Random) -> int:
    return int(rng.random() * limit)  # only `random` promises the same numbers in every Python


def _flaws(whole: Board, squares: set[Square], area: int) -> int:
    """A penalty that is 0 if the shape has the right area, spans the board, and is likely to have just a few tours."""
    moves = move_table(whole)
    side = whole.files
    ways = [len(squares.intersection(moves[square])) for square in squares]  # how many moves each square has
    files = {square % side for square in squares}
    ranks = {square // side for square in squares}
    light = sum((square % side + square // side) % 2 for square in squares)
    return (
        2 * abs(len(squares) - area)
        + (2 * side - len(files) - len(ranks))  # empty lines
        + abs(2 * light - len(squares)) // 2  # a tour alternates colours
        + 2 * ways.count(0)  # squares that are cut off
        + max(0, ways.count(1) - 1)  # dead ends, of which one is allowed
        + max(0, sum(ways) // 2 - area * 8 // 5)  # so many moves that tours would abound
    )
