"""Generates the levels of the knight puzzle.

Each level has its own plan and seed, so it can be generated on its own and is the same on every machine. The boards are
meant to look good: they are in one piece, have a short outline and, where possible, are symmetric.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import count
from random import Random

from solvers.board import Board, Square
from solvers.colours.masks import grid_of, mask_of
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
        tricky = difficulty.traps >= self.fewest_traps
        return tricky and difficulty.forks == self.forks and difficulty.depth in self.depths


def plan(number: int) -> Plan:
    """The targets for a level. Nothing gets easier from one level to the next, and the depth always rises."""

    def interpolate(first: int, last: int) -> int:
        return first + ((last - first) * (number - 1) + 14) // 29

    def least_depth(number: int) -> int:
        return 1 + number + number * number // 10

    area = interpolate(10, 36)
    side = min(side for side, most in _MOST_SQUARES_BY_SIDE.items() if area <= most)
    return Plan(side, area, interpolate(2, 14), range(least_depth(number), least_depth(number + 1)), number // 13)


def generate_level(number: int) -> Level:
    wanted = plan(number)
    boards = _boards(wanted.side, wanted.area, Random(number))
    candidates = ((board, tour) for board in boards for tour in _unique_tours(board))
    return next(Level(board, tour[0], tour[-1]) for board, tour in candidates if wanted.fits(measure(board, tour)))


def _unique_tours(board: Board) -> Iterator[tuple[Square, ...]]:
    """The tours that are the only tour between their two end squares."""
    dark = [square for square in board.squares if board.is_dark(square)]
    light = [square for square in board.squares if not board.is_dark(square)]
    for start in max(dark, light, key=len):  # every tour has an end on this colour
        tours, free = tours_by_end(board, start), frozenset(board.squares) - {start}
        if tours.total() > _TOO_MANY_TOURS:
            return
        for flag in board.squares:
            if tours[flag] == 1 and (tour := finish(move_table(board), start, free, flag)):
                yield from (tour, tour[::-1])


def _boards(side: int, area: int, rng: Random) -> Iterator[Board]:
    """An endless supply of boards with holes, all different."""
    whole, seen = Board(side, side), []
    for attempt in count():
        symmetry = _SYMMETRIES[attempt % len(_SYMMETRIES)] if attempt < _SYMMETRIC_ATTEMPTS else _no_symmetry
        squares = _shape(whole, area, symmetry, rng)
        if squares not in seen and not _flaws(whole, squares, area) and grid_of(side).is_connected(mask_of(squares)):
            seen.append(squares)
            yield Board(side, side, holes=frozenset(whole.indexes) - squares)


def _shape(whole: Board, area: int, symmetry: Symmetry, rng: Random) -> set[Square]:
    """Adds and removes random squares, each with its mirror image, and keeps a change unless it raises the cost."""
    twins = [{square, whole.square(*symmetry(*whole.locate(square), whole.files - 1))} for square in whole.indexes]
    noise = [_random_below(2, rng) for _square in whole.indexes]  # without noise, the same few shapes would always win
    beside = _beside(whole)

    def cost(squares: set[Square]) -> int:
        outline_and_noise = sum(4 - len(squares & beside[square]) + noise[square] for square in squares)
        return outline_and_noise + 4 * _flaws(whole, squares, area)

    best: set[Square] = set()
    least = cost(best)
    for _change in range(_CHANGES):
        changed = best ^ twins[_random_below(whole.area, rng)]
        if len(changed) != area:
            changed ^= twins[_random_below(whole.area, rng)]
        if (price := cost(changed)) <= least:
            best, least = changed, price
    return best


def _no_symmetry(file: int, rank: int, last: int) -> tuple[int, int]:
    return file, rank


def _random_below(limit: int, rng: Random) -> int:
    return int(rng.random() * limit)  # only `random` promises the same numbers in every Python


def _flaws(whole: Board, squares: set[Square], area: int) -> int:
    """A penalty that is 0 if the shape has the right area, spans the board, and is likely to have just a few tours."""
    moves, side = move_table(whole), whole.files
    ways = [len(squares.intersection(moves[square])) for square in squares]
    files, ranks = {square % side for square in squares}, {square // side for square in squares}
    light = sum((square % side + square // side) % 2 for square in squares)
    return (
        2 * abs(len(squares) - area)
        + (2 * side - len(files) - len(ranks))  # empty lines
        + abs(2 * light - len(squares)) // 2  # a tour alternates colours
        + 2 * ways.count(0)  # squares that are cut off
        + max(0, ways.count(1) - 1)  # dead ends, of which one is allowed
        + max(0, sum(ways) // 2 - area * 8 // 5)  # so many moves that tours would abound
    )


@cache
def _beside(board: Board) -> list[set[Square]]:
    steps = (0, 1), (1, 0), (0, -1), (-1, 0)
    return [
        {board.square(file + right, rank + up) for right, up in steps if board.holds(file + right, rank + up)}
        for file, rank in map(board.locate, board.indexes)
    ]
