"""Solves a puzzle as a person would: one deduction at a time, and only those that help to place the next queen."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from solvers.board import Square
from solvers.colours.masks import Mask, grid_of, mask_of, squares_in
from solvers.colours.puzzle import Puzzle, Unit, UnitKind
from solvers.colours.rules import Finding, Rules, Units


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
    return steps if sum(step.queen is not None for step in steps) == puzzle.size else None


def needs_a_guess(puzzle: Puzzle) -> bool:
    """Whether the rules stall. This is much quicker than `deduce`, which also looks for the shortest explanation."""
    return bool(Rules(puzzle.regions).undecided(hardest_rule=3))


def steps_of(puzzle: Puzzle) -> Iterator[Step]:
    """From the empty board, as far as the rules lead."""
    queens: list[Square] = []
    crossed: list[Square] = []
    while step := next_step(puzzle, queens, crossed):
        yield step
        crossed += step.out
        if step.queen is not None:
            queens.append(step.queen)


def next_step(puzzle: Puzzle, queens: Iterable[Square], crossed: Iterable[Square]) -> Step | None:
    """The next deduction in a position without mistakes. None if it is solved or the rules can place no more queens."""
    rules = Rules(puzzle.regions)
    free = grid_of(puzzle.size).whole & ~mask_of(crossed)
    for queen in queens:
        free = rules.place(queen, free)

    def named(units: Units) -> tuple[Unit, ...]:
        return tuple(Unit(list(UnitKind)[unit // puzzle.size], unit % puzzle.size) for unit in units)

    if single := rules.single(free):
        unit, queen = single
        return Step(1, named((unit,)), queen=queen)
    if findings := _findings_to_next_queen(rules, free):
        first = findings[0]
        out = tuple(squares_in(rules.recheck(first, free)))
        return Step(first.rule, named(first.units), named(first.within), out=out)
    return None


def _findings_to_next_queen(rules: Rules, free: Mask) -> list[Finding]:
    """Apply the easiest findings until rule 1 can place a queen, then drop the findings that were not needed."""
    findings, left = [], free
    while not rules.single(left):
        found = rules.easiest(left)
        if not found:
            return []
        findings.append(max(found, key=lambda each: (bool(rules.single(left & ~each.out)), each.out.bit_count())))
        left &= ~findings[-1].out
    for finding in findings[::-1]:
        shorter = [other for other in findings if other is not finding]
        if rules.single(_apply_findings(rules, shorter, free)):
            findings = shorter
    return [finding for finding in findings if rules.recheck(finding, free)]


def _apply_findings(rules: Rules, findings: list[Finding], free: Mask) -> Mask:
    for finding in findings:
        free &= ~rules.recheck(finding, free)
    return free
