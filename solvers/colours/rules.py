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

Units = tuple[int, ...]  # places in `Rules.units`


class Finding(NamedTuple):
    """Why squares are out: the queens of `units` stand `within` as many others or, failing that, attack them."""

    units: Units
    within: Units
    out: Mask

    @property
    def rule(self) -> int:
        return 2 if len(self.units) == 1 else 3


class Rules:
    """The rules on one board. A position is the mask of its free squares; a unit with none has its queen."""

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
        """All findings of the plainest sort that has any."""
        sorts = self.confined(free, 1), self.smothering(free), self.confined(free, 2), self.confined(free, 3)
        return next(filter(None, map(list, sorts)), [])

    def undecided(self, hardest_rule: int) -> Mask:
        """The squares still free when the rules up to this one have done all they can. None are, if they solve it."""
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

    def smothering(self, free: Mask) -> Iterator[Finding]:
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
        """So many units of one kind within as many of another: the usual case of rule 2 for one, else rule 3."""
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
        """What the same reason puts out in another position, which is nothing if it does not hold there."""
        inner, outer = (sum(self.units[unit] for unit in units) & free for units in (finding.units, finding.within))
        if not finding.within:
            return self.attacking_all(inner, free)
        return 0 if inner & ~outer else outer & ~inner
