"""Draws the coloured regions of a new puzzle, by making small changes to a board that is trivial to solve.

At first each queen's region is only her own square, except for one background region that has all the other squares. A
few regions then become copies of a motif, a small shape that is repeated to give the board a look of its own. Finally
the other regions trade squares, as long as that does not make their shapes much uglier. A change is kept only if the
rules still solve the board.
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

_ROUGH_ROUNDS = 8  # the first rounds of reshaping leave out rule 3, which is slow on a board that it cannot solve
_PATIENCE = 8  # a draft is finished after this many rounds in a row that bring it no closer to the target

MOTIFS = (  # each word is one row of the shape, and # is a square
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


def attempts(size: int, hardest_rule: int, miss: Callable[[Puzzle], int], rng: StableRandom) -> Iterator[Puzzle | None]:
    """Makes drafts without end. Yields each one's board with the lowest `miss`, or None if a colour is too large."""
    while True:
        draft = _Draft(grid_of(size), rng)
        if not (draft.place_motifs(rng.pick(MOTIFS)) and draft.grow_single_squares()):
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
    """The number of squares by which the largest colour exceeds a third of the board."""
    return max(0, max(map(int.bit_count, regions)) - len(regions) ** 2 // 3)


class _Draft:
    def __init__(self, grid: Grid, rng: StableRandom) -> None:
        self.grid, self.rng = grid, rng
        self.regions = rng.shuffled(_queens(grid, rng))  # shuffled, or a colour would reveal its queen's rank
        self.queens = sum(self.regions)
        self.background = rng.pick(range(grid.size))
        self.regions[self.background] |= grid.whole - self.queens
        self.motifs = 0

    def place_motifs(self, motif: str) -> bool:
        """Turn some regions into copies of the motif, no two side by side. Returns whether enough copies fitted."""
        wanted = max(2, self.grid.size * 2 // (motif.count("#") + 1))
        for place in self.rng.shuffled(_motif_places(self.grid, motif)):
            if place & self.queens in self.regions and not (place | self.grid.beside(place)) & self.motifs:
                changed = [place if region == place & self.queens else region & ~place for region in self.regions]
                if self.grid.is_connected(changed[self.background]) and self._keep_if_solvable(changed, hardest_rule=2):
                    self.motifs |= place
                    if not (wanted := wanted - 1):
                        return True
        return False

    def grow_single_squares(self) -> bool:
        """Give each one-square colour a second square while there is still room. Returns whether that worked."""
        for colour, region in enumerate(self.regions):
            if region.bit_count() == 1:
                squares = self.rng.shuffled(squares_in(self.grid.beside(region) & self._movable))
                changes = filter(None, (self._give(square, colour) for square in squares))
                if not any(self._keep_if_solvable(changed, hardest_rule=2) for changed in changes):
                    return False
        return True

    def reshape(self, hardest_rule: int, tolerance: int) -> None:
        """Offer each square to a neighbouring colour. Slightly uglier shapes may be kept, as a way to better ones."""
        for square in self.rng.shuffled(squares_in(self._movable)):
            beside = self.grid.beside(1 << square) & ~self.motifs & ~self.regions[self._colour_of(square)]
            if beside and (changed := self._give(square, self._colour_of(self.rng.pick(list(squares_in(beside)))))):
                pairs = zip(self.regions, changed, strict=True)
                worse = sum(self._ugliness(new) - self._ugliness(old) for old, new in pairs if old != new)
                if worse < 100 * tolerance * self.rng.fraction():
                    self._keep_if_solvable(changed, hardest_rule)

    @property
    def _movable(self) -> Mask:
        return self.grid.whole & ~self.queens & ~self.motifs

    def _colour_of(self, square: Square) -> int:
        return next(colour for colour, region in enumerate(self.regions) if region >> square & 1)

    def _give(self, square: Square, taker: int) -> list[Mask] | None:
        """The regions after `square` passes to colour `taker`, or None if its old colour would have only one square.

        Any squares that this cuts off from the old colour's queen pass to `taker` too.
        """
        changed, giver = self.regions.copy(), self._colour_of(square)
        changed[giver] = self.grid.spread(changed[giver] & self.queens, within=changed[giver] ^ 1 << square)
        changed[taker] |= self.regions[giver] ^ changed[giver]
        return changed if changed[giver].bit_count() > 1 else None

    def _ugliness(self, region: Mask) -> int:
        """A penalty for a ragged outline, for being large and for being tiny. One corner of the outline costs 100."""
        area = region.bit_count()
        return 100 * self.grid.corners(region) + 2000 * area**2 // self.grid.size**2 + 1600 // area

    def _keep_if_solvable(self, changed: list[Mask], hardest_rule: int) -> bool:
        if is_solved := not Rules(changed).undecided(hardest_rule):
            self.regions = changed
        return is_solved


def _queens(grid: Grid, rng: StableRandom) -> list[Mask]:
    while True:
        files = rng.shuffled(range(grid.size))
        if all(abs(file - above) > 1 for file, above in pairwise(files)):
            return [grid.ranks[rank] & grid.files[file] for rank, file in enumerate(files)]


@cache
def _motif_places(grid: Grid, motif: str) -> list[Mask]:
    """Every position of the motif on the board, in every rotation and reflection."""
    return sorted(
        {
            mask_of((rank + up) * grid.size + file + across for across, up in squares)
            for squares in _orientations(motif)
            for file, rank in product(range(grid.size), repeat=2)
            if all(0 <= file + across < grid.size and 0 <= rank + up < grid.size for across, up in squares)
        }
    )


def _orientations(motif: str) -> Iterator[list[tuple[int, int]]]:
    squares = [(x, y) for y, row in enumerate(motif.split()) for x, mark in enumerate(row) if mark == "#"]
    for across, up in product((1, -1), repeat=2):
        yield [(x * across, y * up) for x, y in squares]
        yield [(y * up, x * across) for x, y in squares]
