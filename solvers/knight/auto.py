"""The solver that always answers."""

from solvers.board import Board, Square
from solvers.knight.construction import construct
from solvers.knight.existence import obstacle
from solvers.knight.finishing import tour_to
from solvers.knight.reasons import NoTour, Reason
from solvers.knight.tour import Tour
from solvers.knight.wandering import wander

# Constructed tours look tiled, which matters only while people can follow the line.
_NATURAL_AREA = 100 * 100


def find_tour(board: Board, start: Square, closed: bool = False, *, end: Square | None = None, seed: int = 0) -> Tour:
    """A tour from `start`, or NoTour with the reason. The same arguments give the same tour.

    With `end` it has to search, which suits sides to about 12 and may raise Undecided.
    """
    if reason := obstacle(board, start, closed=closed, end=end):
        raise NoTour(reason)
    if end is not None:
        if tour := tour_to(board, [start], [end], seed=seed):
            return tour
        raise NoTour(Reason.END_UNREACHABLE)
    natural = wander(board, start, closed, seed) if board.area <= _NATURAL_AREA else None
    return Tour(board, tuple(natural) if natural else construct(board, start, closed, seed))
