"""Grading a puzzle of coloured queens: how many answers it has and, if just one, which deductions find it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from math import comb, inf

from bot.errors import Refusal
from bot.i18n import _
from bot.reading import ColouredBoard
from solvers import colours, queens
from solvers.board import Square
from solvers.colours.deduction import steps_of
from solvers.colours.generation import Difficulty, difficulty
from solvers.colours.puzzle import Puzzle
from solvers.colours.search import OverBudget

MOST_COUNTED = 100

# Work is counted and not timed, so a request gets the same reply on a busy machine. The unit is the time that the
# search takes to try one queen, about 5 µs.
_BUDGET = 20_000  # for the search on one board; those that players make need under 1,000
_REQUEST_BUDGET = 120_000  # for everything, on all the boards of a request
_SMALL_ALLOWANCES = (50, 200, 500, 1500, 5000)  # the first is enough for the search on most boards
_PAIRS_PER_UNIT = 10  # how many pairs of answers are compared in one unit of work


@dataclass(frozen=True)
class Grading:
    coloured_board: ColouredBoard
    count: int  # how many answers it has; counting stops at MOST_COUNTED + 1
    only_answer: tuple[Square, ...] = ()  # chat does not show it, since people will want to play the board
    differing: tuple[Square, ...] = ()  # where one of two answers has a queen and the other has none
    difficulty: Difficulty = Difficulty.NEEDS_A_GUESS  # meaningful only for a board with one answer
    deduced: int = 0  # how many queens of the only answer the rules place
    is_cut_short: bool = False  # the search used up its budget, so there may be more answers than `count`

    @property
    def is_valid(self) -> bool:
        return self.count == 1 and not self.is_cut_short

    @property
    def needs_no_guess(self) -> bool:
        return self.difficulty is not Difficulty.NEEDS_A_GUESS


@dataclass
class _Budget:
    left: float

    def spend(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise Refusal(_("Those boards take too long to check together. Send fewer at a time."))


def grade_all(boards: Sequence[ColouredBoard]) -> list[Grading]:
    """Grade the boards of one request. One board alone is never refused, since its search has a limit of its own."""
    budget = _Budget(_REQUEST_BUDGET if len(boards) > 1 else inf)
    return [_grade(board, budget) for board in boards]


def _grade(coloured_board: ColouredBoard, budget: _Budget) -> Grading:
    found, is_cut_short = _search(coloured_board.puzzle, budget)
    if len(found) == 1 and not is_cut_short:
        return _with_one_answer(coloured_board, tuple(sorted(found[0])), budget)
    budget.spend(comb(len(found), 2) // _PAIRS_PER_UNIT)
    # The two that differ least show best where to mend the board.
    differences = (first ^ second for first, second in combinations(found, 2))
    differing = min(differences, key=len, default=set())
    return Grading(coloured_board, len(found), differing=tuple(sorted(differing)), is_cut_short=is_cut_short)


def _search(puzzle: Puzzle, budget: _Budget) -> tuple[list[set[Square]], bool]:
    """The answers that were found, and whether the search was cut short.

    A search does not say how many queens it tried. So it is given a small allowance first, and a larger one each time
    that it runs out, and the request pays for each allowance in full.
    """
    smaller = [allowance for allowance in _SMALL_ALLOWANCES if allowance < _BUDGET]
    for allowance in (*smaller, _BUDGET):
        budget.spend(allowance)
        found, is_cut_short = _answers_within(puzzle, allowance)
        if not is_cut_short:
            break
    return found, is_cut_short


def _answers_within(puzzle: Puzzle, allowance: int) -> tuple[list[set[Square]], bool]:
    found = []
    try:
        for files in islice(colours.solutions(puzzle, allowance), MOST_COUNTED + 1):
            found.append(set(queens.squares_of(files)))
    except OverBudget:
        return found, True
    return found, False


def _with_one_answer(coloured_board: ColouredBoard, answer: tuple[Square, ...], budget: _Budget) -> Grading:
    puzzle = coloured_board.puzzle
    deduced = _deduce(puzzle, budget)
    found = difficulty(puzzle) if deduced == puzzle.size else Difficulty.NEEDS_A_GUESS
    return Grading(coloured_board, 1, answer, difficulty=found, deduced=deduced)


def _deduce(puzzle: Puzzle, budget: _Budget) -> int:
    """How many queens the rules place. The price also covers `difficulty`, which takes much the same steps."""
    placed = 0
    since_queen = 0
    for step in steps_of(puzzle):
        if step.queen is None:
            # Each step looks ahead to the next queen, so a chain of steps costs the square of its length.
            since_queen += 1
            budget.spend(since_queen * puzzle.size**2)
        else:
            placed += 1
            since_queen = 0
    return placed


def grading_to_show(every: Sequence[Grading]) -> Grading:
    """Choose the board to show: the first that is not valid, or else the first."""
    return min(every, key=lambda grading: grading.is_valid)
