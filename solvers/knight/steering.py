"""Moves the end of a tour to a chosen square, by Pósa's rotations.

The last square of a tour is a move away from some earlier square, the pivot. Ride as far as the pivot, jump to the
last square, and ride the rest in reverse. That is again a tour from the same start, but it has a new end:

        1 2 3 4 5 6 7 8     becomes     1 2 3 8 7 6 5 4     if 8 is a move away from 3.

The new end is at most two moves from the old one, so a few hundred rotations carry it across the largest board.
"""

from array import array
from collections import Counter
from collections.abc import Sequence
from random import Random

from solvers.board import Board, Square
from solvers.knight.hamilton import Undecided
from solvers.knight.moves import Tour, moves_from

_MOST_ROTATIONS = 4000  # enough to cross 4000×4000; each takes longer than the one before, and these take seconds
_MOST_RETURNS = 8  # an end that comes back to one square this often is trapped, and a fresh tour does better


class _Path:
    """A tour, stored as runs of the original tour's steps, each forwards or backwards.

    A rotation only has to split one run and reverse the list of those after it, so it copies no squares.
    """

    def __init__(self, original: Sequence[Square]) -> None:
        self._original = array("I", original)
        self._step_of = array("I", [0]) * len(original)
        for step, square in enumerate(original):
            self._step_of[square] = step
        self._runs = [range(len(original))]

    @property
    def end(self) -> Square:
        return self._original[self._runs[-1][-1]]

    def after(self, pivot: Square) -> Square:
        """The next square of the tour, which a rotation at this pivot would make the end."""
        index, _, rest = self._split(pivot)
        following = rest or self._runs[index + 1]
        return self._original[following[0]]

    def rotate(self, pivot: Square) -> None:
        index, kept, rest = self._split(pivot)
        tail = [rest, *self._runs[index + 1 :]]
        self._runs[index:] = [kept, *(run[::-1] for run in reversed(tail) if run)]

    def squares(self) -> Sequence[Square]:
        squares = array("I")
        for run in self._runs:
            lowest = min(run[0], run[-1])
            squares += self._original[lowest : lowest + len(run)][:: run.step]
        return squares

    def _split(self, pivot: Square) -> tuple[int, range, range]:
        """Which run holds the pivot, its part up to and including the pivot, and the rest of it."""
        step = self._step_of[pivot]
        index, run = next((index, run) for index, run in enumerate(self._runs) if step in run)
        length = run.index(step) + 1
        return index, run[:length], run[length:]


def steer(tour: Tour, goal: Square, seed: int) -> Tour | None:
    """A tour from the same start to `goal`, or None if the end gets trapped on its way. The board has no holes.

    Raises Undecided if the way is too long.
    """
    board = tour.board
    path = _Path(tour.squares)
    rng = Random(seed)  # only random() is used: Python keeps its sequence the same in every version
    visits: Counter[Square] = Counter()

    def cost(pivot: Square) -> float:
        """Head for the goal, but avoid the ends already tried. A little chance keeps us from going in circles."""
        end = path.after(pivot)
        if end == goal:
            return 0
        return _distance(board, end, goal) + 3 * visits[end] + 3 * rng.random()

    for _ in range(_MOST_ROTATIONS):
        if path.end == goal:
            return Tour(board, path.squares())
        visits[path.end] += 1
        if visits[path.end] > _MOST_RETURNS:
            return None
        path.rotate(min(moves_from(board, path.end), key=cost))
    raise Undecided


def _distance(board: Board, square: Square, other: Square) -> int:
    file, rank = board.locate(square)
    other_file, other_rank = board.locate(other)
    return abs(file - other_file) + abs(rank - other_rank)
