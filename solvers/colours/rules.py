"""The three rules, from the easiest. Each is sound, so a puzzle that they solve has one answer.

1. A unit with one free square takes its queen there.
2. A square is out if a queen on it would leave some unit no free square. Most often that unit lies within another.
3. If two or three colours lie within as many ranks, the rest of those ranks is out. Likewise for files, and
   for ranks or files that lie within as many colours.
"""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from solvers.board import Square
from solvers.colours.masks import Mask, grid_of, squares_in

Units = tuple[int, ...]  # indexes into `Rules.units`


class Finding(NamedTuple):
    """A reason to cross out the squares `out`.

    Either the free squares of `units` all lie `within` the same number of other units or, if `within` is empty, every
    square in `out` attacks all the free squares of the one unit.
    """

    units: Units
    within: Units
    out: Mask

    @property
    def rule(self) -> int:
        return 2 if len(self.units) == 1 else 3


class Rules:
    """The rules on one board. A position is the mask of its free squares; a unit with none already has its queen."""

    def __init__(self, regions: Sequence[Mask]) -> None:
        self.size = len(regions)
        grid = grid_of(self.size)
        self.units = [*regions, *grid.ranks, *grid.files]
        self.attacks = grid.attacks.copy()
        for region in regions:
            for square in squares_in(region):
                self.attacks[square] |= region ^ 1 << square

    def place(self, queen: Square, free: Mask) -> Mask:
        return free & ~self.attacks[queen] & ~(1 << queen)

    def single(self, free: Mask) -> tuple[int, Square] | None:
        """Rule 1: a unit and its only free square."""
        for unit, squares in enumerate(self.units):
            if (squares & free).bit_count() == 1:
                return unit, (squares & free).bit_length() - 1
        return None

    def easiest(self, free: Mask) -> list[Finding]:
        """All the findings of the easiest kind that applies in this position."""
        sorts = self.confined(free, 1), self.blocking(free), self.confined(free, 2), self.confined(free, 3)
        return next(filter(None, map(list, sorts)), [])

    def undecided(self, hardest_rule: int) -> Mask:
        """The squares still free after applying the rules up to `hardest_rule`. 0 means that they solve the puzzle."""
        free, before = sum(self.units[: self.size]), 0
        while free != before:
            before = free
            for squares in self.units:
                if (left := squares & free).bit_count() == 1:
                    free = self.place(left.bit_length() - 1, free)
                elif left and hardest_rule > 1:
                    free &= ~self.attacking_all(left, free)
            if free == before and hardest_rule > 2 and (finding := next(self.confined(free, 2, 3), None)):
                free &= ~finding.out
        return free

    def blocking(self, free: Mask) -> Iterator[Finding]:
        """Rule 2: squares that attack all that is left of a unit."""
        for unit, squares in enumerate(self.units):
            if squares & free and (out := self.attacking_all(squares & free, free)):
                yield Finding((unit,), (), out)

    def attacking_all(self, squares: Mask, free: Mask) -> Mask:
        free &= ~squares
        while squares and free:
            highest = squares.bit_length() - 1
            free &= self.attacks[highest]
            squares ^= 1 << highest
        return free

    def confined(self, free: Mask, *counts: int) -> Iterator[Finding]:
        """Finds `count` units of one kind that lie within `count` of another: rule 2 if `count` is 1, else rule 3."""
        left = [squares & free for squares in self.units]
        colours, ranks, files = (
            [unit for unit in range(first, first + self.size) if left[unit]] for first in (0, self.size, 2 * self.size)
        )
        for inner, outer in (colours, ranks), (colours, files), (ranks, colours), (files, colours):
            meets = {unit: [other for other in outer if left[unit] & left[other]] for unit in inner}
            for count in counts:
                for units in combinations([unit for unit in inner if len(meets[unit]) <= count], count):
                    within = {other for unit in units for other in meets[unit]}
                    if len(within) == count and (out := sum(left[u] for u in within) - sum(left[u] for u in units)):
                        yield Finding(units, tuple(sorted(within)), out)

    def recheck(self, finding: Finding, free: Mask) -> Mask:
        """The squares that the finding crosses out in another position, or 0 if its reason does not hold there."""
        inner, outer = (sum(self.units[unit] for unit in units) & free for units in (finding.units, finding.within))
        if not finding.within:
            return self.attacking_all(inner, free)
        return 0 if inner & ~outer else outer & ~inner
