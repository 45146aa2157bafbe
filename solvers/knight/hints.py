"""Reasons that a player can see on the board for why a move is right, or why a path cannot become a tour.

way in     a move that leads to an unvisited square from another, or from the knight's square
dead end   an unvisited square with only one way in: the knight could never leave it, so it must come last
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from solvers.board import Board, Square
from solvers.knight.moves import free_moves, move_table, reachable


class Why(Enum):
    # Why a path cannot be finished:
    CUT_OFF = auto()
    DEAD_END = auto()  # and it is not the flag, which must come last
    TWO_DEAD_ENDS = auto()
    EVERY_MOVE_FAILS = auto()  # each would lead to one of those three
    # Why a move is right:
    ONLY_MOVE = auto()
    NOW_OR_NEVER = auto()  # any other move would leave its square cut off, or a dead end that cannot come last
    FEWEST_EXITS = auto()  # only a rule of thumb


@dataclass(frozen=True)
class Explanation:
    why: Why
    squares: tuple[Square, ...] = ()  # those that are in trouble


def why_doomed(board: Board, path: Sequence[Square], flag: Square | None) -> Explanation | None:
    """None does not mean that the path can be finished, only that no plain reason rules it out."""
    if stranded := _stranded(board, path, flag):
        return stranded
    in_trouble: set[Square] = set()
    for move in free_moves(board, path):
        if move == flag:
            continue
        failure = _stranded(board, [*path, move], flag)
        if not failure:
            return None
        in_trouble.update(failure.squares[:2])
    return Explanation(Why.EVERY_MOVE_FAILS, tuple(sorted(in_trouble))) if in_trouble else None


def why_right(board: Board, path: Sequence[Square], flag: Square | None, move: Square) -> Explanation | None:
    """A reason for a move that is known to lead to a tour, or None if there is no plain one."""
    others = [square for square in free_moves(board, path) if square not in (move, flag)]
    if not others:
        return Explanation(Why.ONLY_MOVE)
    failures = (_stranded(board, [*path, other], flag) for other in others)
    if all(failure and move in failure.squares for failure in failures):
        return Explanation(Why.NOW_OR_NEVER)
    exits = {square: len(free_moves(board, [*path, square])) for square in (move, *others)}
    # With a tie, the same reason would speak for another move, which may lose.
    return Explanation(Why.FEWEST_EXITS) if all(exits[move] < exits[other] for other in others) else None


def _stranded(board: Board, path: Sequence[Square], flag: Square | None) -> Explanation | None:
    """Looks for unvisited squares that the knight cannot reach, or could not leave again."""
    moves = move_table(board)
    knight = path[-1]
    unvisited = set(board.squares).difference(path)
    on_the_way = unvisited - {flag}  # the knight may not pass over the flag
    cut_off = unvisited - reachable(moves, knight, through=on_the_way)
    if cut_off:
        return Explanation(Why.CUT_OFF, tuple(sorted(cut_off)))

    usable = unvisited | {knight}
    dead_ends = tuple(square for square in sorted(on_the_way) if len(usable.intersection(moves[square])) == 1)
    if dead_ends and flag is not None:
        return Explanation(Why.DEAD_END, dead_ends[:1])
    if len(dead_ends) > 1:
        return Explanation(Why.TWO_DEAD_ENDS, dead_ends[:2])
    return None
