"""How hard a puzzle is, judged by the steps that solve it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from solvers.colours.deduction import Step


@dataclass(frozen=True)
class Grade:
    rule: int  # the hardest that is needed
    effort: int


def grade(steps: Sequence[Step]) -> Grade:
    """Effort counts the reasons, and 2 for each time that a run of queens ends and thinking has to begin again."""
    pauses = sum(before.rule == 1 and step.rule > 1 for before, step in pairwise(steps))
    return Grade(max(step.rule for step in steps), sum(map(_effort, steps)) + 2 * pauses)


def _effort(step: Step) -> int:
    """Nothing for a last free square, 1 for one unit within another, and otherwise 2 for each unit of the reason."""
    if step.rule == 1:
        return 0
    return 1 if len(step.within) == 1 else 2 * len(step.units)
