"""Where a tour does not exist, what is nearest to it."""

from collections.abc import Callable
from itertools import product
from math import dist

from solvers.board import Board, Square
from solvers.knight.existence import obstacle

_CHANGES = (0, 1, -1, 2, 3, 4, 5)  # to a side; enough to bring any board to 6×6 or beyond
_REACH = 12  # squares to look in each direction


def nearest_board(board: Board, closed: bool) -> Board:
    """One that has such a tour, with its sides changed as little as can be.

    A square board stays square. No side grows past the next even length, or 6, so the board stays within its limits.
    """
    short, long = board.sides
    lengths = range(3, max(6, long + long % 2) + 1)
    changes = sorted(product(_CHANGES, repeat=2), key=lambda change: sum(map(abs, change)))
    sides = [(board.files + across, board.ranks + up) for across, up in changes if short < long or across == up]
    boards = [board, *(Board(files, ranks) for files, ranks in sides if files in lengths and ranks in lengths)]
    return next(each for each in boards if not obstacle(each, 0, closed=closed))  # a corner works if any square does


def nearest_square(board: Board, square: Square, works: Callable[[Square], bool]) -> Square | None:
    file, rank = board.locate(square)
    around = product(range(file - _REACH, file + _REACH + 1), range(rank - _REACH, rank + _REACH + 1))
    places = sorted((place for place in around if board.holds(*place)), key=lambda place: dist(place, (file, rank)))
    return next(filter(works, (board.square(*place) for place in places)), None)
