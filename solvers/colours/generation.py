"""Grades a puzzle by the steps that solve it, and generates puzzles of a set difficulty that the rules can solve."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from enum import Enum
from functools import lru_cache
from itertools import pairwise

from solvers.colours.deduction import Step, deduce
from solvers.colours.puzzle import Puzzle
from solvers.colours.regions import drafts

GENERATED_SIZES = range(5, 11)
VERSION = 1  # raise this whenever a change to this package makes a seed or a date give a different puzzle
_STRICT_WORK = 4000  # for this much work, `_make` accepts only a puzzle that is exactly on target
_WORK_PER_POINT = 1000  # after that, it allows one more point of `Target.miss` for each such amount of work
_MOST_EASY_EFFORT = 7


class Difficulty(Enum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"
    NEEDS_A_GUESS = "needs a guess"


@dataclass(frozen=True)
class Grade:
    rule: int  # the hardest that is needed
    effort: int


def grade(steps: Sequence[Step]) -> Grade:
    """The effort is the sum over all steps, plus 2 each time that a queen is followed by a step of rule 2 or 3."""
    pauses = sum(before.rule == 1 and step.rule > 1 for before, step in pairwise(steps))
    hardest_rule = max(step.rule for step in steps)
    return Grade(hardest_rule, effort=sum(map(_effort, steps)) + 2 * pauses)


def _effort(step: Step) -> int:
    """A step costs 0 for rule 1, 1 if one unit lies within another, and otherwise 2 for each of its `units`."""
    if step.rule == 1:
        return 0
    return 1 if len(step.within) == 1 else 2 * len(step.units)


@lru_cache(maxsize=256)
def difficulty(puzzle: Puzzle) -> Difficulty:
    """How hard a puzzle with one answer is. The letters that its colours happen to have make no difference."""
    # Equally easy deductions are taken in the order of the colours, which can change the effort. So we fix the order.
    steps = deduce(Puzzle.of(sorted(puzzle.regions)))
    if steps is None:
        return Difficulty.NEEDS_A_GUESS
    found = grade(steps)
    if found.rule == 3:
        return Difficulty.HARD
    return Difficulty.EASY if found.effort <= _MOST_EASY_EFFORT else Difficulty.MEDIUM


@dataclass(frozen=True)
class Target:
    size: int
    rule: int  # the hardest that is needed
    least_effort: int
    most_effort: int

    def miss(self, puzzle: Puzzle) -> int:
        """How far the puzzle's grade is from this target. 0 means that it is on target."""
        found = _grade(puzzle)
        too_little = max(0, self.least_effort - found.effort)
        too_much = max(0, found.effort - self.most_effort)
        return self.rule - found.rule + too_little + too_much

    def drafts(self, name: str) -> Iterator[Puzzle | None]:
        """Endless boards that were steered towards this target. The same name always gives the same ones."""
        return drafts(self.size, self.rule, self.miss, seed=f"{VERSION} {self.size} {name}")


_BY_WEEKDAY = (  # from Monday
    Target(6, 2, 2, 4),
    Target(7, 2, 5, 7),
    Target(7, 2, 8, 11),
    Target(8, 2, 12, 15),
    Target(8, 3, 15, 18),
    Target(9, 3, 18, 22),
    Target(10, 3, 23, 36),
)
_BY_SIZE = {
    target.size: target
    for target in (
        Target(5, 2, 2, 6),
        Target(6, 2, 4, 9),
        Target(7, 2, 7, 13),
        Target(8, 2, 10, 17),
        Target(9, 3, 13, 24),
        Target(10, 3, 16, 30),
    )
}
# The hardest rule, the least effort and the most effort that drafts are steered towards, at any size.
_BY_DIFFICULTY = {
    Difficulty.EASY: (2, 2, _MOST_EASY_EFFORT),
    Difficulty.MEDIUM: (2, _MOST_EASY_EFFORT + 1, 17),
    Difficulty.HARD: (3, 12, 36),
}
GENERATED_DIFFICULTIES = tuple(_BY_DIFFICULTY)


def generate(size: int, seed: int, grade: Difficulty | None = None) -> Puzzle:
    """A puzzle for a size from 5 to 10. The same arguments always give the same one.

    With a `grade`, that is the puzzle's `difficulty`. Without one, the larger puzzles are harder.
    """
    if size not in GENERATED_SIZES:
        raise ValueError(f"a generated board has {GENERATED_SIZES[0]} to {GENERATED_SIZES[-1]} ranks, not {size!r}")
    if grade is None:
        return _make(_BY_SIZE[size], f"seed {seed}")
    if grade not in GENERATED_DIFFICULTIES:
        raise ValueError(f"a generated puzzle is Difficulty.EASY, MEDIUM or HARD, not {grade!r}")
    return _make_graded(size, grade, f"{grade.value} seed {seed}")


def daily(day: date) -> Puzzle:
    """The puzzle of a date. The week rises from a gentle Monday to a Sunday that needs all three rules."""
    return _make(_BY_WEEKDAY[day.weekday()], f"day {day.toordinal()}")


def _make(target: Target, name: str) -> Puzzle:
    """The effort may stray from the target once many drafts have failed, so that no puzzle takes long to make."""
    puzzles = target.drafts(name)
    misses: dict[Puzzle, int] = {}
    work = 0
    while True:
        puzzle = next(puzzles)
        if puzzle and _grade(puzzle).rule == target.rule:
            misses[puzzle] = target.miss(puzzle)
        work += target.size**3  # about the time that a draft takes
        allowed_miss = max(0, work - _STRICT_WORK) // _WORK_PER_POINT
        if misses and min(misses.values()) <= allowed_miss:
            return min(misses, key=lambda draft: misses[draft])


def _make_graded(size: int, wanted: Difficulty, name: str) -> Puzzle:
    """Unlike `_make`, this never settles for a near miss, since the player was promised this difficulty."""
    target = Target(size, *_BY_DIFFICULTY[wanted])
    return next(puzzle for puzzle in target.drafts(name) if puzzle and difficulty(puzzle) is wanted)


@lru_cache(maxsize=256)  # a round of reshaping often leaves a draft as it was
def _grade(puzzle: Puzzle) -> Grade:
    steps = deduce(puzzle)
    assert steps, "every draft is one that the rules solve"
    return grade(steps)
