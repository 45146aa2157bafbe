"""The three rules, from the easiest. Each is sound, so a puzzle that they solve has one answer.

1. A unit with one free square takes its queen there.
2. A square is out if a queen on it would leave some unit no free square. Most often that unit lies within another.
3. If two or three colours lie within as many ranks, the rest of those ranks is out. Likewise for files, and
   for ranks or files that lie within as many colours.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from solvers.board import Square
from solvers.colours.masks import Mask, grid_of, squares_in

Units = tuple[int, ...]  # indexes into `Rules.units`
Group = tuple[Units, set[int]]  # some units of one kind, and the units of another kind that they meet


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
        self.whole = grid.whole
        self.units = [*regions, *grid.ranks, *grid.files]
        self.attacks = grid.attacks.copy()  # for each square, the other squares that a queen there rules out
        for region in regions:
            for square, rest in _rest_of_region(region):
                self.attacks[square] |= rest
        self._easiest: dict[Mask, list[Finding]] = {}

    def place(self, queen: Square, free: Mask) -> Mask:
        return free & ~self.attacks[queen] & ~(1 << queen)

    def single(self, free: Mask) -> tuple[int, Square] | None:
        """Rule 1: a unit and its only free square."""
        for unit, squares in enumerate(self.units):
            left = squares & free
            if left.bit_count() == 1:
                return unit, left.bit_length() - 1
        return None

    def easiest(self, free: Mask) -> list[Finding]:
        """All the findings of the easiest kind that applies in this position."""
        if free not in self._easiest:  # each step of a deduction looks ahead, at positions that later steps reach
            self._easiest[free] = (
                list(self.confined(free, 1))
                or list(self.blocking(free))
                or list(self.confined(free, 2))
                or list(self.confined(free, 3))
            )
        return self._easiest[free]

    def undecided(self, hardest_rule: int) -> Mask:
        """The squares still free after applying the rules up to `hardest_rule`. 0 means that they solve the puzzle."""
        free = self.whole
        examined = {0}  # what is left of a unit can tell us nothing new until it has shrunk
        while free:
            before = free
            for squares in self.units:
                left = squares & free
                if left in examined:
                    continue
                examined.add(left)
                if left.bit_count() == 1:
                    free = self.place(left.bit_length() - 1, free)
                elif hardest_rule > 1:
                    free ^= self.attacking_all(left, free)
            if free == before:
                finding = next(self.confined(free, 2, 3), None) if hardest_rule > 2 else None
                if not finding:
                    break
                free &= ~finding.out
        return free

    def blocking(self, free: Mask) -> Iterator[Finding]:
        """Rule 2: squares that attack all that is left of a unit."""
        for unit, squares in enumerate(self.units):
            left = squares & free
            out = self.attacking_all(left, free) if left else 0
            if out:
                yield Finding((unit,), (), out)

    def attacking_all(self, squares: Mask, free: Mask) -> Mask:
        """The free squares from which a queen would rule out every one of `squares`."""
        free &= ~squares
        while squares and free:
            highest = squares.bit_length() - 1
            free &= self.attacks[highest]
            squares ^= 1 << highest
        return free

    def confined(self, free: Mask, *counts: int) -> Iterator[Finding]:
        """Finds `count` units of one kind that lie within `count` of another: rule 2 if `count` is 1, else rule 3."""
        colours, ranks, files = (self._unfilled(kind, free) for kind in range(3))
        for inner, outer in (colours, ranks), (colours, files), (ranks, colours), (files, colours):
            meetings = _meetings(inner, outer, most=max(counts))
            for count in counts:
                for units, met in _groups(meetings, count):
                    out = sum(outer[unit] for unit in met) - sum(inner[unit] for unit in units)
                    if out:
                        yield Finding(units, tuple(sorted(met)), out)

    def recheck(self, finding: Finding, free: Mask) -> Mask:
        """The squares that the finding crosses out in another position, or 0 if its reason does not hold there."""
        inner = self._squares_of(finding.units) & free
        if not finding.within:
            return self.attacking_all(inner, free)
        outer = self._squares_of(finding.within) & free
        return 0 if inner & ~outer else outer & ~inner

    def _squares_of(self, units: Units) -> Mask:
        return sum(self.units[unit] for unit in units)

    def _unfilled(self, kind: int, free: Mask) -> dict[int, Mask]:
        """The free squares of each unit that still needs a queen. The kinds are colours, ranks and files, from 0."""
        units = range(kind * self.size, (kind + 1) * self.size)
        return {unit: self.units[unit] & free for unit in units if self.units[unit] & free}


@lru_cache(maxsize=1024)
def rules_solve(regions: tuple[Mask, ...], hardest_rule: int) -> bool:
    """Cached, since the generator often tries the same change to a board again."""
    return not Rules(regions).undecided(hardest_rule)


def _meetings(inner: dict[int, Mask], outer: dict[int, Mask], most: int) -> list[Group]:
    """Each inner unit, with the outer units that it shares a square with. One that meets over `most` is left out."""
    meetings: list[Group] = []
    for unit, squares in inner.items():
        met = set()
        for other, other_squares in outer.items():
            if squares & other_squares:
                met.add(other)
                if len(met) > most:
                    break
        else:
            meetings.append(((unit,), met))
    return meetings


def _groups(meetings: list[Group], count: int) -> list[Group]:
    """The groups of `count` inner units that meet just `count` outer ones between them."""
    groups = meetings
    for _ in range(count - 1):
        larger = []
        for units, met in groups:
            for unit, also_met in meetings:
                if unit[0] > units[-1] and len(met | also_met) <= count:
                    larger.append((units + unit, met | also_met))
        groups = larger
    return [(units, met) for units, met in groups if len(met) == count]


@lru_cache(maxsize=256)
def _rest_of_region(region: Mask) -> list[tuple[Square, Mask]]:
    """Each square of a region, with the region's other squares. One draft of a board shares most with the next."""
    return [(square, region & ~(1 << square)) for square in squares_in(region)]
