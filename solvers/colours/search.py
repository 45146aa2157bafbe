"""Every answer of a puzzle, found by backtracking, whether or not the rules would find it."""

from collections.abc import Iterator
from math import inf

from solvers.board import Files, Square
from solvers.colours.masks import Mask, squares_in
from solvers.colours.puzzle import Puzzle
from solvers.colours.rules import Rules


class OverBudget(Exception):
    """The search was stopped, so there may be more answers than it gave."""


def solutions(puzzle: Puzzle, budget: float = inf) -> Iterator[Files]:
    """Each answer as the file of the queen on each rank, from rank 1 upward. They come in no particular order.

    The search raises OverBudget rather than try more than `budget` queens.
    """
    rules = Rules(puzzle.regions)
    tries = 0

    def extend(queens: list[Square], free: Mask, waiting: list[Mask]) -> Iterator[Files]:
        """`waiting` holds the units without a queen. The one with the fewest free squares gets the next."""
        nonlocal tries
        if not waiting:
            yield Files(queen % puzzle.size for queen in sorted(queens))
            return
        tightest = min((unit & free for unit in waiting), key=int.bit_count)
        for queen in squares_in(tightest):
            tries += 1
            if tries > budget:
                raise OverBudget
            still_waiting = [unit for unit in waiting if not unit >> queen & 1]
            yield from extend([*queens, queen], rules.place(queen, free), still_waiting)

    return extend([], rules.whole, rules.units)
