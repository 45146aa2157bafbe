"""A quick, seeded search for a tour that looks natural. It may fail; `construction` never does."""

from math import dist
from random import Random

from solvers.board import Board, Square
from solvers.knight.moves import move_table

_MAX_ROTATIONS = 1500


def guided_walk(board: Board, start: Square, closed: bool, seed: int) -> list[Square] | None:
    """Warnsdorff's rule, with Pósa's rotation in place of backtracking.

    A stuck knight is a move away from some earlier square of its path. Ride to that square, jump to the stuck one
    and ride the rest in reverse: the same squares are covered, but the path has a new end to go on from.
    """
    moves = move_table(board)
    rng = Random(seed)  # only random() is used: Python keeps its sequence the same in every version
    points = [board.locate(square) for square in board.indexes]
    centre = ((board.files - 1) / 2, (board.ranks - 1) / 2)
    # Ties go to the square farthest from the centre, which leaves the fewest squares stranded.
    tie_break = [dist(point, centre) + 4 * rng.random() for point in points]
    exits = [len(onward) for onward in moves]  # how many free squares are a move away from each square
    free = set(board.indexes)
    path: list[Square] = []

    for _ in range(_MAX_ROTATIONS):
        choices = [square for square in moves[path[-1]] if square in free] if path else [start]
        while choices:
            here = min(choices, key=lambda square: (exits[square], -tie_break[square]))
            path.append(here)
            free.remove(here)
            for square in moves[here]:
                exits[square] -= 1
            choices = [square for square in moves[here] if square in free]
        is_closed = start in moves[path[-1]]
        if not free and is_closed == closed:
            return path

        # Rotate so that the end heads for a square that is still free or, if there is none, for the start.
        goal = points[min(free, default=start)]
        pivots = [square for square in moves[path[-1]] if square != path[-2]]
        pivot = min(pivots, key=lambda square: dist(points[square], goal) + 10 * rng.random())
        turn = path.index(pivot) + 1
        path[turn:] = reversed(path[turn:])
    return None
