"""The rules as a person would use them: one reason at a time, and only those that lead to a queen."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from solvers.board import Square
from solvers.colours.masks import Mask, grid_of, mask_of, squares_in
from solvers.colours.puzzle import Puzzle, Unit, UnitKind
from solvers.colours.rules import Finding, Rules, Units


@dataclass(frozen=True)
class Step:
    """By rule 1, `queen` has the last free square of `units[0]`. By the others, the squares `out` are out.

    That is because `units` fit only `within` as many others or, with no `within`, because a queen on any of those
    squares would leave `units[0]` no free square.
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
    """What follows from a position with no mistake. None if it is solved, or if the rules lead to no further queen."""
    rules = Rules(puzzle.regions)
    free = grid_of(puzzle.size).whole & ~mask_of(crossed)
    for queen in queens:
        free = rules.place(queen, free)

    def named(units: Units) -> tuple[Unit, ...]:
        return tuple(Unit(list(UnitKind)[unit // puzzle.size], unit % puzzle.size) for unit in units)

    if single := rules.single(free):
        unit, queen = single
        return Step(1, named((unit,)), queen=queen)
    if way := _way_to_a_queen(rules, free):
        first = way[0]
        out = tuple(squares_in(rules.recheck(first, free)))
        return Step(first.rule, named(first.units), named(first.within), out=out)
    return None


def _way_to_a_queen(rules: Rules, free: Mask) -> list[Finding]:
    """Take the easiest findings until rule 1 applies, then leave out each that it can do without."""
    way, left = [], free
    while not rules.single(left):
        found = rules.easiest(left)
        if not found:
            return []
        way.append(max(found, key=lambda each: (bool(rules.single(left & ~each.out)), each.out.bit_count())))
        left &= ~way[-1].out
    for finding in way[::-1]:
        shorter = [other for other in way if other is not finding]
        if rules.single(_follow(rules, shorter, free)):
            way = shorter
    return [finding for finding in way if rules.recheck(finding, free)]


def _follow(rules: Rules, way: list[Finding], free: Mask) -> Mask:
    for finding in way:
        free &= ~rules.recheck(finding, free)
    return free
