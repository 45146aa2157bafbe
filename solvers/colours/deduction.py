"""Solves a puzzle as a person would: one deduction at a time, and only those that help to place the next queen."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from solvers.board import Square
from solvers.colours.masks import Mask, mask_of, squares_in
from solvers.colours.puzzle import Puzzle, Unit, UnitKind
from solvers.colours.rules import Finding, Rules, Units, rules_solve

_KINDS = list(UnitKind)  # in the order of `Rules.units`


@dataclass(frozen=True)
class Step:
    """One deduction. Rule 1 places `queen` on the last free square of `units[0]`. Rules 2 and 3 cross out `out`.

    If `within` is set, the free squares of `units` all lie in those other units, so the rest of those is out. If it is
    empty, a queen on any square in `out` would leave `units[0]` with no free square.
    """

    rule: int
    units: tuple[Unit, ...]
    within: tuple[Unit, ...] = ()
    queen: Square | None = None
    out: tuple[Square, ...] = ()


def deduce(puzzle: Puzzle) -> list[Step] | None:
    """The steps to the answer, or None where the rules stall."""
    steps = list(steps_of(puzzle))
    queens = sum(step.queen is not None for step in steps)
    return steps if queens == puzzle.size else None


def needs_a_guess(puzzle: Puzzle) -> bool:
    """Whether the rules stall. This is much quicker than `deduce`, which also looks for the shortest explanation."""
    return not rules_solve(puzzle.regions, hardest_rule=3)


def steps_of(puzzle: Puzzle) -> Iterator[Step]:
    """From the empty board, as far as the rules lead."""
    rules = Rules(puzzle.regions)
    free = rules.whole
    while step := _step(rules, free):
        yield step
        if step.queen is None:
            free &= ~mask_of(step.out)
        else:
            free = rules.place(step.queen, free)


def next_step(puzzle: Puzzle, queens: Iterable[Square], crossed: Iterable[Square]) -> Step | None:
    """The next deduction in a position without mistakes. None if it is solved or the rules can place no more queens."""
    rules = Rules(puzzle.regions)
    free = rules.whole & ~mask_of(crossed)
    for queen in queens:
        free = rules.place(queen, free)
    return _step(rules, free)


def _step(rules: Rules, free: Mask) -> Step | None:
    def named(units: Units) -> tuple[Unit, ...]:
        return tuple(Unit(_KINDS[unit // rules.size], unit % rules.size) for unit in units)

    if single := rules.single(free):
        unit, queen = single
        return Step(1, named((unit,)), queen=queen)
    if findings := _findings_to_next_queen(rules, free):
        first = findings[0]
        out = squares_in(rules.recheck(first, free))
        return Step(first.rule, named(first.units), named(first.within), out=out)
    return None


def _findings_to_next_queen(rules: Rules, free: Mask) -> list[Finding]:
    """Apply the easiest findings until rule 1 can place a queen, then drop the findings that were not needed."""
    findings = []
    left = free

    def merit(finding: Finding) -> tuple[bool, int]:
        leads_to_a_queen = rules.single(left & ~finding.out) is not None
        return leads_to_a_queen, finding.out.bit_count()

    while not rules.single(left):
        found = rules.easiest(left)
        if not found:
            return []
        best = max(found, key=merit)
        findings.append(best)
        left &= ~best.out
    for finding in findings[::-1]:
        shorter = [other for other in findings if other is not finding]
        if rules.single(_apply_findings(rules, shorter, free)):
            findings = shorter
    return [finding for finding in findings if rules.recheck(finding, free)]


def _apply_findings(rules: Rules, findings: list[Finding], free: Mask) -> Mask:
    for finding in findings:
        free &= ~rules.recheck(finding, free)
    return free
