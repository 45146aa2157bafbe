"""Boards that the rules solve, reached by small changes from one that they solve at a glance.

At first each queen has a colour of one square, except for one whose colour has all the rest. A few colours become
copies of a motif. Then squares pass between the others, wherever that leaves them about as shapely or more so. No
change is kept unless the rules still solve the board.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise, product
from math import inf

from solvers.board import Square
from solvers.colours.masks import Grid, Mask, grid_of, mask_of, squares_in
from solvers.colours.puzzle import Puzzle
from solvers.colours.rules import Rules
from solvers.colours.stable_random import StableRandom

_ROUGH_ROUNDS = 8  # without rule 3, which is slow to fail
_PATIENCE = 8  # rounds that come no nearer to what is wanted

MOTIFS = (  # a word a row
    "###",
    "####",
    "#. ##",
    "## ##",
    "### .#.",
    "#.. ###",
    "##. .##",
    "#.# ###",
    ".#. ### .#.",
    "#.. #.. ###",
    "### .#. .#.",
    "#.. ##. .##",
    "##. .#. .##",
)


def attempts(
    size: int, hardest_rule: int, miss: Callable[[Puzzle], int], chance: StableRandom
) -> Iterator[Puzzle | None]:
    """For each new draft, its board with the least `miss`, or None if a colour stayed too large."""
    while True:
        draft = _Draft(grid_of(size), chance)
        if not (draft.stamp(chance.pick(MOTIFS)) and draft.sprout()):
            continue
        for _ in range(_ROUGH_ROUNDS):
            draft.reshape(hardest_rule=2, tolerance=4)
        best, least, patience = draft.regions, inf, _PATIENCE
        while patience and least:
            draft.reshape(hardest_rule, tolerance=3)
            missed = miss(Puzzle.of(draft.regions)) + _excess(draft.regions)
            patience = _PATIENCE if missed < least else patience - 1
            if missed <= least:
                best, least = draft.regions, missed
            draft.regions = best
        yield None if _excess(best) else Puzzle.of(best)


def _excess(regions: list[Mask]) -> int:
    """By how many squares the largest colour has more than a third of the board."""
    return max(0, max(map(int.bit_count, regions)) - len(regions) ** 2 // 3)


class _Draft:
    def __init__(self, grid: Grid, chance: StableRandom) -> None:
        self.grid, self.chance = grid, chance
        self.regions = chance.shuffled(_queens(grid, chance))  # so that a colour's number tells nothing
        self.queens = sum(self.regions)
        self.background = chance.pick(range(grid.size))
        self.regions[self.background] |= grid.whole - self.queens
        self.motifs = 0

    def stamp(self, motif: str) -> bool:
        """Whether enough copies found room, no two side by side."""
        wanted = max(2, self.grid.size * 2 // (motif.count("#") + 1))
        for place in self.chance.shuffled(_motif_places(self.grid, motif)):
            if place & self.queens in self.regions and not (place | self.grid.beside(place)) & self.motifs:
                changed = [place if region == place & self.queens else region & ~place for region in self.regions]
                if self.grid.is_connected(changed[self.background]) and self._keep(changed, hardest_rule=2):
                    self.motifs |= place
                    if not (wanted := wanted - 1):
                        return True
        return False

    def sprout(self) -> bool:
        """Whether every colour of one square could take a second, which is best done while there is room."""
        for colour, region in enumerate(self.regions):
            if region.bit_count() == 1:
                squares = self.chance.shuffled(squares_in(self.grid.beside(region) & self._loose))
                changes = filter(None, (self._give(square, colour) for square in squares))
                if not any(self._keep(changed, hardest_rule=2) for changed in changes):
                    return False
        return True

    def reshape(self, hardest_rule: int, tolerance: int) -> None:
        """Offer each square to a colour beside it. Some changes for the worse are taken, since they open the way."""
        for square in self.chance.shuffled(squares_in(self._loose)):
            beside = self.grid.beside(1 << square) & ~self.motifs & ~self.regions[self._colour_of(square)]
            if beside and (changed := self._give(square, self._colour_of(self.chance.pick(list(squares_in(beside)))))):
                pairs = zip(self.regions, changed, strict=True)
                worse = sum(self._ugliness(new) - self._ugliness(old) for old, new in pairs if old != new)
                if worse < 100 * tolerance * self.chance.fraction():
                    self._keep(changed, hardest_rule)

    @property
    def _loose(self) -> Mask:
        return self.grid.whole & ~self.queens & ~self.motifs

    def _colour_of(self, square: Square) -> int:
        return next(colour for colour, region in enumerate(self.regions) if region >> square & 1)

    def _give(self, square: Square, taker: int) -> list[Mask] | None:
        """What this cuts off from the giver's queen goes along with it. None if only that queen's square is left."""
        changed, giver = self.regions.copy(), self._colour_of(square)
        changed[giver] = self.grid.spread(changed[giver] & self.queens, within=changed[giver] ^ 1 << square)
        changed[taker] |= self.regions[giver] ^ changed[giver]
        return changed if changed[giver].bit_count() > 1 else None

    def _ugliness(self, region: Mask) -> int:
        """In hundredths of a corner: for a ragged outline, for being large and for being tiny."""
        area = region.bit_count()
        return 100 * self.grid.corners(region) + 2000 * area**2 // self.grid.size**2 + 1600 // area

    def _keep(self, changed: list[Mask], hardest_rule: int) -> bool:
        if is_solved := not Rules(changed).undecided(hardest_rule):
            self.regions = changed
        return is_solved


def _queens(grid: Grid, chance: StableRandom) -> list[Mask]:
    while True:
        files = chance.shuffled(range(grid.size))
        if all(abs(file - above) > 1 for file, above in pairwise(files)):
            return [grid.ranks[rank] & grid.files[file] for rank, file in enumerate(files)]


@cache
def _motif_places(grid: Grid, motif: str) -> list[Mask]:
    """Everywhere that it fits, any way round."""
    return sorted(
        {
            mask_of((rank + up) * grid.size + file + across for across, up in squares)
            for squares in _turns(motif)
            for file, rank in product(range(grid.size), repeat=2)
            if all(0 <= file + across < grid.size and 0 <= rank + up < grid.size for across, up in squares)
        }
    )


def _turns(motif: str) -> Iterator[list[tuple[int, int]]]:
    squares = [(x, y) for y, row in enumerate(motif.split()) for x, mark in enumerate(row) if mark == "#"]
    for across, up in product((1, -1), repeat=2):
        yield [(x * across, y * up) for x, y in squares]
        yield [(y * up, x * across) for x, y in squares]
