"""Every answer of a puzzle, found by backtracking, whether or not the rules would find it."""

from collections.abc import Iterator

from solvers.board import Square
from solvers.colours.masks import Mask, grid_of, squares_in
from solvers.colours.puzzle import Puzzle
from solvers.colours.rules import Rules


def solutions(puzzle: Puzzle) -> Iterator[tuple[int, ...]]:
    """Each answer as the file of the queen on each rank, from rank 1 upward. They come in no particular order."""
    rules = Rules(puzzle.regions)

    def extend(queens: list[Square], free: Mask, waiting: list[Mask]) -> Iterator[tuple[int, ...]]:
        if not waiting:
            yield tuple(queen % puzzle.size for queen in sorted(queens))
            return
        tightest = min((unit & free for unit in waiting), key=int.bit_count)
        for queen in squares_in(tightest):
            still_waiting = [unit for unit in waiting if not unit >> queen & 1]
            yield from extend([*queens, queen], rules.place(queen, free), still_waiting)

    return extend([], grid_of(puzzle.size).whole, rules.units)
