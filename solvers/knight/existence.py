"""Decides without searching whether a tour exists and why not, and finds the nearest board or square that has one."""

from collections.abc import Callable
from itertools import product
from math import dist

from solvers.board import Board, Square
from solvers.knight import holes
from solvers.knight.moves import moves_from
from solvers.knight.reasons import Reason

# By (short side, long side): places along the middle line of a strip where no tour starts.
_IMPOSSIBLE_STARTS = {(3, 7): {3}, (3, 8): {2, 5}}

# Pairs of (place along, line across) near the end of a long strip of 3, between which every route closes too early.
_IMPOSSIBLE_ENDS = ({(2, 0), (2, 2)}, {(2, 0), (3, 1)}, {(2, 2), (3, 1)})
LONGEST_SEARCHED = 30  # up to this side, a search for a tour between two squares takes a fraction of a second

_SIDE_CHANGES = (0, 1, -1, 2, 3, 4, 5)  # amounts to add to a side; enough to bring any board to 6×6 or beyond
_REACH = 12  # how many squares `nearest_square` looks in each direction


def obstacle(
    board: Board, start: Square, *, closed: bool = False, end: Square | None = None, open: bool = False
) -> Reason | None:
    """The reason why there is no such tour, or None if there is one.

    If the request `needs_search`, None means only that there may be one.
    """
    board.check(start)
    if end in board.holes:
        board.check(end)
    if board.holes:
        reason = holes.board_obstacle(board, closed) or holes.start_obstacle(board, start)
    else:
        reason = _whole_board_obstacle(board, start, closed, open)
    if reason or end is None:
        return reason
    if open and end in moves_from(board, start):
        return Reason.END_TOO_NEAR
    return _end_obstacle(board, start, end, closed)


def needs_search(board: Board, end: Square | None) -> bool:
    """Whether a tour may be missing for a reason that `obstacle` does not know.

    Where both sides are at least 6, the colours decide which squares a tour can join. Conrad, Hindrichs, Morsy and
    Wegener (1994) proved that for square boards. For oblongs and long strips, we rely on the pairs that we have tried.
    """
    short, long = board.sides
    return bool(board.holes) or (end is not None and short < 6 and long <= LONGEST_SEARCHED)


def _whole_board_obstacle(board: Board, start: Square, closed: bool, open: bool) -> Reason | None:
    if reason := _board_obstacle(board):
        return reason
    reason = _closed_obstacle(board) if closed else _start_obstacle(board, start)
    if reason:
        return reason
    # A tour can leave its start for only one of two corners beside it, so it has to stop on the other.
    if open and len(_corners_beside(board, start)) == 2:
        return Reason.ALWAYS_CLOSED
    return None


def _board_obstacle(board: Board) -> Reason | None:
    match board.sides:
        case (1, 1):
            return None
        case (1 | 2, _):
            return Reason.TOO_NARROW
        case (3, 3):
            return Reason.CENTRE_CUT_OFF
        case (3, 5) | (3, 6) | (4, 4):
            return Reason.TOO_SMALL
    return None


def _closed_obstacle(board: Board) -> Reason | None:
    """Schwenk's theorem (1991)."""
    if board.area % 2:
        return Reason.ODD_AREA
    if 4 in board.sides:
        return Reason.FOUR_WIDE
    if board.sides == (3, 8):
        return Reason.SHORT_STRIP
    return None


def _start_obstacle(board: Board, start: Square) -> Reason | None:
    # The knight alternates colours, and an odd board has one dark square more than it has light ones.
    if board.area % 2 and not board.is_dark(start):
        return Reason.START_COLOUR
    if _on_inner_line(board, start):
        return Reason.START_INNER_LINE
    along, across = _on_its_long_side(board, start)
    if across == 1 and along in _IMPOSSIBLE_STARTS.get(board.sides, ()):
        return Reason.START_TRAPPED
    return None


def _end_obstacle(board: Board, start: Square, end: Square, closed: bool) -> Reason | None:
    # The knight alternates colours, so the ends match just when the number of squares is odd.
    ends_match = board.is_dark(start) == board.is_dark(end)
    is_odd = board.area % 2 == 1
    if ends_match != is_odd:
        return Reason.END_COLOUR
    if board.holes:
        if reason := holes.end_obstacle(board, start, end):
            return reason
    elif _on_inner_line(board, end):
        return Reason.END_INNER_LINE
    if closed and end not in moves_from(board, start):
        return Reason.END_TOO_FAR
    if start == end and board.area > 1:
        return Reason.END_UNREACHABLE
    if not needs_search(board, end) and _is_cramped(board, start, end):
        return Reason.END_UNREACHABLE
    return None


def _is_cramped(board: Board, start: Square, end: Square) -> bool:
    """Whether a tour between these squares would leave part of a strip's narrow end out."""
    # A tour that passes through a corner uses both of its moves. On strips of 3 and 5, two corners share a neighbour.
    # If the tour stops there, only one of them gets that move, and the tour has to stop on the other as well.
    for one, other in ((start, end), (end, start)):
        beside = _corners_beside(board, one)
        if len(beside) == 2 and other not in beside:
            return True
    short, long = board.sides
    places = {_on_its_long_side(board, square) for square in (start, end)}
    mirrored = {(long - 1 - along, across) for along, across in places}
    return short == 3 and (places in _IMPOSSIBLE_ENDS or mirrored in _IMPOSSIBLE_ENDS)


def _corners_beside(board: Board, square: Square) -> set[Square]:
    corners = {0, board.files - 1, board.area - board.files, board.area - 1}
    return corners.intersection(moves_from(board, square))


def _on_its_long_side(board: Board, square: Square) -> tuple[int, int]:
    """How far the square lies along the board's longer side, and how far across it."""
    file, rank = board.locate(square)
    return (file, rank) if board.files > board.ranks else (rank, file)


def _on_inner_line(board: Board, square: Square) -> bool:
    """Whether the square is on one of the two middle lines of a board 4 wide, where no tour can start or end.

    From an outer line the knight can move only to an inner one, and there are as many outer squares as inner. A tour
    that starts on an inner square would therefore have to alternate between the two. The knight also alternates
    colours, so all outer squares would be of one colour, and they are not.
    """
    file, rank = board.locate(square)
    return (board.files == 4 and file in (1, 2)) or (board.ranks == 4 and rank in (1, 2))


def nearest_board(board: Board, closed: bool) -> Board:
    """The most similar board that has a tour, or a closed tour if `closed` is set.

    A square board stays square. No side grows past the next even length, or 6, so the board stays within its limits.
    """
    short, long = board.sides
    lengths = range(3, max(6, long + long % 2) + 1)
    changes = sorted(product(_SIDE_CHANGES, repeat=2), key=lambda change: abs(change[0]) + abs(change[1]))
    boards = [board]
    for more_files, more_ranks in changes:
        files, ranks = board.files + more_files, board.ranks + more_ranks
        keeps_shape = short < long or files == ranks
        if keeps_shape and files in lengths and ranks in lengths:
            boards.append(Board(files, ranks))
    return next(each for each in boards if not obstacle(each, 0, closed=closed))  # a corner works if any square does


def nearest_square(board: Board, square: Square, works: Callable[[Square], bool]) -> Square | None:
    """The closest square that `works`, or None if there is none nearby."""
    file, rank = board.locate(square)
    around = product(range(file - _REACH, file + _REACH + 1), range(rank - _REACH, rank + _REACH + 1))
    for place in sorted(around, key=lambda place: dist(place, (file, rank))):
        if board.holds(*place) and works(board.square(*place)):
            return board.square(*place)
    return None
