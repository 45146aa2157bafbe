"""Grading a puzzle of coloured queens: how many answers it has and, if just one, which deductions find it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice

from bot.check.reading import ColouredBoard
from render.colours import Marks, colours_png
from solvers import colours, queens
from solvers.board import Square
from solvers.colours.deduction import Step, steps_of

MOST_COUNTED = 100


@dataclass(frozen=True)
class Grading:
    coloured_board: ColouredBoard
    count: int  # how many answers it has; counting stops at MOST_COUNTED + 1
    # Chat never shows this, because the board might be today's daily puzzle, turned or slightly changed.
    only_answer: tuple[Square, ...] = ()
    differing: tuple[Square, ...] = ()  # where one of two answers has a queen and the other has none
    steps: tuple[Step, ...] = ()  # the deductions towards the only answer, until they finish or stall

    @property
    def is_valid(self) -> bool:
        return self.count == 1

    @property
    def deduced(self) -> int:
        """How many queens the rules place."""
        return sum(step.queen is not None for step in self.steps)

    @property
    def needs_no_guess(self) -> bool:
        return self.deduced == self.coloured_board.puzzle.size


def grade(coloured_board: ColouredBoard) -> Grading:
    solutions = islice(colours.solutions(coloured_board.puzzle), MOST_COUNTED + 1)
    found = [set(queens.squares_of(files)) for files in solutions]
    if not found:
        return Grading(coloured_board, 0)
    if len(found) == 1:
        return Grading(coloured_board, 1, tuple(sorted(found[0])), steps=tuple(steps_of(coloured_board.puzzle)))
    # The two that differ least show best where to mend the board.
    differing = min((first ^ second for first, second in combinations(found, 2)), key=len)
    return Grading(coloured_board, len(found), differing=tuple(sorted(differing)))


def grading_to_show(every: Sequence[Grading]) -> Grading:
    """Choose the board to show: the first that is not valid, or else the first."""
    return min(every, key=lambda grading: grading.is_valid)


def draw(grading: Grading) -> bytes:
    return colours_png(grading.coloured_board.puzzle, marks=Marks(reason=grading.differing))
