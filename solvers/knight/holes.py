"""The plain reasons why a board with holes has no tour. Where none of them holds, only a search can tell.

dead end   a square with one move. The knight cannot pass through it, so a tour starts or ends there
"""

from dataclasses import dataclass
from functools import lru_cache

from solvers.board import Board, Square
from solvers.knight.moves import MoveTable, move_table, reachable
from solvers.knight.reasons import Reason


@dataclass(frozen=True)
class BoardAnalysis:
    dark: int
    light: int
    isolated: tuple[Square, ...]  # squares with no move at all
    cut_off: tuple[Square, ...]  # squares that cannot be reached from the largest connected part of the board
    dead_ends: tuple[Square, ...]


@lru_cache(maxsize=8)
def analyse(board: Board) -> BoardAnalysis:
    moves = move_table(board)
    squares = board.squares
    dark = sum(map(board.is_dark, squares))
    largest = max(_parts(moves, set(squares)), key=len)
    return BoardAnalysis(
        dark,
        board.area - dark,
        isolated=tuple(square for square in squares if not moves[square] and board.area > 1),
        cut_off=tuple(square for square in squares if square not in largest),
        dead_ends=tuple(square for square in squares if len(moves[square]) == 1),
    )


def board_obstacle(board: Board, closed: bool) -> Reason | None:
    found = analyse(board)
    if found.isolated:
        return Reason.NO_WAY_IN
    if found.cut_off:
        return Reason.CUT_OFF
    if abs(found.dark - found.light) > 1:
        return Reason.COLOUR_COUNT
    if len(found.dead_ends) > 2:
        return Reason.DEAD_ENDS
    if closed and found.dark != found.light:
        return Reason.ODD_AREA
    if closed and found.dead_ends and board.area > 2:
        return Reason.DEAD_END_IN_LOOP
    if not colours_suit(board, *found.dead_ends):
        return Reason.DEAD_END_COLOUR
    return None


def start_obstacle(board: Board, start: Square) -> Reason | None:
    if not colours_suit(board, start):
        return Reason.START_SCARCE_COLOUR
    others = set(analyse(board).dead_ends) - {start}
    if len(others) > 1:
        return Reason.START_NO_DEAD_END
    return None if colours_suit(board, start, *others) else Reason.START_DEAD_END_COLOUR


def end_obstacle(board: Board, start: Square, end: Square) -> Reason | None:
    return Reason.END_NO_DEAD_END if set(analyse(board).dead_ends) - {start, end} else None


def squares_at_fault(board: Board, reason: Reason, start: Square) -> tuple[Square, ...]:
    """The squares that a reason speaks of, other than the start and the end."""
    match reason:
        case Reason.NO_WAY_IN:
            return analyse(board).isolated
        case Reason.CUT_OFF:
            return analyse(board).cut_off
        case Reason.DEAD_ENDS | Reason.DEAD_END_IN_LOOP | Reason.DEAD_END_COLOUR:
            return analyse(board).dead_ends
        case Reason.START_NO_DEAD_END | Reason.START_DEAD_END_COLOUR | Reason.END_NO_DEAD_END:
            return tuple(square for square in analyse(board).dead_ends if square != start)
    return ()


def colours_suit(board: Board, *ends: Square) -> bool:
    """Whether a tour could have its ends on these squares, judging by their colours.

    The knight alternates colours. So if one colour has more squares, both ends are on it; otherwise one end is on each.
    """
    found = analyse(board)
    dark_ends = sum(map(board.is_dark, ends))
    light_ends = len(ends) - dark_ends
    if found.dark > found.light:
        return light_ends == 0
    if found.light > found.dark:
        return dark_ends == 0
    return dark_ends <= 1 and light_ends <= 1


def _parts(moves: MoveTable, unseen: set[Square]) -> list[set[Square]]:
    """The connected parts of the board: the knight can travel within a part, but not from one to another."""
    parts = []
    while unseen:
        part = reachable(moves, min(unseen), through=unseen)
        parts.append(part)
        unseen = unseen - part
    return parts
