"""Picks a method and finds a tour. It always has an answer if the board has no holes and no end square is given."""

from solvers.board import Board, Square, check_board
from solvers.knight import holes
from solvers.knight.construction import construct
from solvers.knight.existence import LONGEST_SEARCHED, obstacle
from solvers.knight.finishing import tour_between, tour_to
from solvers.knight.guided_walk import guided_walk
from solvers.knight.hamilton import Undecided
from solvers.knight.moves import Tour, moves_from
from solvers.knight.reasons import NoTour, Reason
from solvers.knight.steering import steer

# Constructed tours look tiled. Up to this area people can follow the line and would notice, so we try a walk first.
_NATURAL_AREA = 100 * 100
_MAX_AREA_WITH_HOLES = 30 * 30  # only a search can answer, and its time grows with the square of the area
_LARGEST_SEARCHED_OPEN = 12 * 12  # on a larger board, a tour that must be open is made by steering a closed one
_MOST_STEERED = 64  # first tours to try; nearly always one is enough, but the ends of a strip of 3 can take a dozen


def find_tour(
    board: Board, start: Square | None = None, closed: bool = False, *, end: Square | None = None, seed: int = 0
) -> Tour:
    """A tour from `start`, or from any square if that is None. Raises NoTour, with the reason, if there is no tour.

    The same arguments always give the same tour. With holes, or with `end` on a narrow strip, it may raise Undecided.
    """
    check_board(board)
    if board.holes and board.area > _MAX_AREA_WITH_HOLES:
        raise ValueError(f"a board with holes is searched on up to {_MAX_AREA_WITH_HOLES} squares, not {board.area}")
    if start is None:
        return _from_anywhere(board, closed, end, seed)
    if reason := obstacle(board, start, closed=closed, end=end):
        raise NoTour(reason)
    if end is not None:
        return _between(board, start, end, seed)
    if board.holes and closed:
        return _tour_or_raise(tour_to(board, [start], moves_from(board, start), seed=seed), Reason.ALL_SEARCHED)
    if board.holes:
        return _tour_or_raise(tour_to(board, [start], board.squares, seed=seed), Reason.START_SEARCHED)
    if board.area <= _NATURAL_AREA:
        walk = guided_walk(board, start, closed, seed)
        if walk:
            return Tour(board, tuple(walk))
    return Tour(board, construct(board, start, closed, seed))


def find_open_tour(board: Board, start: Square | None = None, *, end: Square | None = None, seed: int = 0) -> Tour:
    """Like `find_tour`, for a tour whose ends are not a move apart."""
    if start is None and end is not None:
        return _backwards(find_open_tour(board, end, seed=seed))
    reason = None if start is None else obstacle(board, start, end=end, open=True)
    if reason:
        raise NoTour(reason)
    tour = find_tour(board, start, end=end, seed=seed)
    if not tour.closed:
        return tour
    if not board.holes and board.area > _LARGEST_SEARCHED_OPEN:
        return _opened(tour, seed)
    starts = board.squares if start is None else [start]
    for first in starts:
        open_ends = set(board.squares).difference(moves_from(board, first))
        found = tour_to(board, [first], open_ends, seed=seed)
        if found:
            return found
    raise NoTour(Reason.ALWAYS_CLOSED)


def _opened(closed: Tour, seed: int) -> Tour:
    """Moves the end of a closed tour to a square nearby that is not a move away from the start."""
    board = closed.board
    two_moves_away = {far for near in moves_from(board, closed.end) for far in moves_from(board, near)}
    for end in sorted(two_moves_away):
        if obstacle(board, closed.start, end=end, open=True):
            continue
        if tour := steer(closed, end, seed):
            return tour
    raise Undecided


def _between(board: Board, start: Square, end: Square, seed: int) -> Tour:
    """Search where that is practical, since a search can also show that there is no tour. Otherwise steer a tour."""
    if board.holes or max(board.sides) <= LONGEST_SEARCHED:
        try:
            return _tour_or_raise(tour_to(board, [start], [end], seed=seed), Reason.END_UNREACHABLE)
        except Undecided:
            if board.holes:
                raise
    # A square in a tight spot is hard to steer to but easy to start on, so we try both directions.
    for attempt in range(seed * _MOST_STEERED, (seed + 1) * _MOST_STEERED, 2):
        if tour := steer(find_tour(board, start, seed=attempt), end, attempt):
            return tour
        if tour := steer(find_tour(board, end, seed=attempt), start, attempt):
            return _backwards(tour)
    raise Undecided


def _from_anywhere(board: Board, closed: bool, end: Square | None, seed: int) -> Tour:
    """A tour to `end` is found as a tour from `end` and reversed, so a NoTour's reason may call `end` the start."""
    if end is not None:
        return _backwards(find_tour(board, end, closed, seed=seed))
    # A closed tour can start anywhere, and a board without holes that has any tour has one from a corner.
    if closed or not board.holes:
        return find_tour(board, board.squares[0], closed, seed=seed)
    if reason := holes.board_obstacle(board, closed):
        raise NoTour(reason)
    # A tour can be ridden backwards, so it is enough to try the starts of one colour.
    starts = [square for square in board.squares if not obstacle(board, square)]
    starts = [square for square in starts if board.is_dark(square) == board.is_dark(starts[0])]
    ends = {square for square in board.squares if holes.colours_suit(board, starts[0], square)}
    return _tour_or_raise(tour_between(board, starts, ends, seed=seed), Reason.ALL_SEARCHED)


def _backwards(tour: Tour) -> Tour:
    return Tour(tour.board, tour.squares[::-1])


def _tour_or_raise(tour: Tour | None, otherwise: Reason) -> Tour:
    if not tour:
        raise NoTour(otherwise)
    return tour
