"""How hard it is to find the only tour between two squares.

fork         a place on the tour where the knight has more than one move
wrong turn   any move there but the tour's
depth        how many moves a wrong turn can last before the mistake shows, as a square with no way in or out
"""

from collections.abc import Sequence
from dataclasses import dataclass

from solvers.board import Board, Square
from solvers.knight.moves import MoveTable, move_table

Free = frozenset[Square]


@dataclass(frozen=True)
class Difficulty:
    forks: int
    depth: int  # summed over all wrong turns
    traps: int  # forks where "take the square with the fewest onward moves" leads astray, however it breaks ties


def measure(board: Board, tour: Sequence[Square]) -> Difficulty:
    """Moving onto the flag (the last square) too early is not counted as a wrong turn, since no player would try it."""
    moves = move_table(board)
    flag = tour[-1]
    forks = depth = traps = 0
    for step in range(1, len(tour) - 1):
        here, right = tour[step - 1], tour[step]
        free = frozenset(tour[step:])
        wrong = [turn for turn in moves[here] if turn in free and turn not in (right, flag)]
        if not wrong:
            continue
        forks += 1
        depth += sum(_depth(moves, turn, free - {turn}, flag) for turn in wrong)
        # A trap must work whether or not the player counts the flag as an onward move.
        if _misleads(moves, right, wrong, free) and _misleads(moves, right, wrong, free - {flag}):
            traps += 1
    return Difficulty(forks, depth, traps)


def finish(moves: MoveTable, here: Square, free: Free, flag: Square) -> tuple[Square, ...] | None:
    """A path from here over all the free squares to the flag."""
    if not free:
        return (here,)
    if not _has_stranded_square(moves, here, free, flag):
        for onward in _choices(moves, here, free, flag):
            if rest := finish(moves, onward, free - {onward}, flag):
                return here, *rest
    return None


def _misleads(moves: MoveTable, right: Square, wrong: list[Square], free: Free) -> bool:
    """Whether some wrong turn has fewer onward moves than the right one."""
    return min(_usable_moves(moves, turn, free) for turn in wrong) < _usable_moves(moves, right, free)


def _depth(moves: MoveTable, here: Square, free: Free, flag: Square) -> int:
    if _has_stranded_square(moves, here, free, flag):
        return 1
    choices = _choices(moves, here, free, flag)
    return 1 + max((_depth(moves, onward, free - {onward}, flag) for onward in choices), default=0)


def _choices(moves: MoveTable, here: Square, free: Free, flag: Square) -> list[Square]:
    allowed = free if len(free) == 1 else free - {flag}  # the flag must come last
    return [onward for onward in moves[here] if onward in allowed]


def _has_stranded_square(moves: MoveTable, here: Square, free: Free, flag: Square) -> bool:
    """The flag needs a way in, and every other free square needs a way out as well."""
    usable = free | {here}
    return any(_usable_moves(moves, square, usable) < (1 if square == flag else 2) for square in free)


def _usable_moves(moves: MoveTable, square: Square, usable: Free) -> int:
    return len(usable.intersection(moves[square]))
