"""Draws the coloured regions of a new puzzle, by making small changes to a board that is trivial to solve.

At first each queen's region is only her own square, except for one background region that has all the other squares. A
few regions then become copies of a motif, a small shape that is repeated to give the board a look of its own. Finally
the other regions trade squares, as long as that does not make their shapes much uglier. A change is kept only if the
rules still solve the board.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from hashlib import sha256
from itertools import pairwise, product
from math import inf
from random import Random
from typing import TypeVar

from solvers.board import Board, Square
from solvers.colours.masks import Grid, Mask, grid_of, mask_of, squares_in
from solvers.colours.puzzle import Puzzle
from solvers.colours.rules import rules_solve

T = TypeVar("T")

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


class _StableRandom:
    """Random choices that are the same on every machine and in every version of Python.

    Python promises a stable sequence only for `Random.random`, not for `choice` or `shuffle`, so we use that alone.
    """

    def __init__(self, seed: str) -> None:
        digest = sha256(seed.encode()).digest()
        self.fraction = Random(int.from_bytes(digest)).random

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.fraction() * len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self.fraction())


def drafts(size: int, hardest_rule: int, miss: Callable[[Puzzle], int], seed: str) -> Iterator[Puzzle | None]:
    """Makes drafts without end. Yields each one's board with the lowest `miss`, or None if a colour is too large."""
    rng = _StableRandom(seed)
    while True:
        draft = _Draft(grid_of(size), rng)
        if not (draft.place_motifs(rng.pick(MOTIFS)) and draft.grow_single_squares()):
            continue
        for _ in range(_ROUGH_ROUNDS):
            draft.reshape(hardest_rule=2, tolerance=4)
        draft.steer(hardest_rule, miss)
        yield None if _excess(draft.regions) else Puzzle.of(draft.regions)


def _excess(regions: list[Mask]) -> int:
    """The number of squares by which the largest colour exceeds a third of the board."""
    largest = max(region.bit_count() for region in regions)
    return max(0, largest - len(regions) ** 2 // 3)


class _Draft:
    def __init__(self, grid: Grid, rng: _StableRandom) -> None:
        self.grid = grid
        self.rng = rng
        self.regions = rng.shuffled(_queens(grid, rng))  # shuffled, or a colour would reveal its queen's rank
        self.queens = sum(self.regions)
        self.background = rng.pick(range(grid.size))
        self.regions[self.background] |= grid.whole - self.queens
        self.motifs = 0  # the squares of all the copies of the motif

    def place_motifs(self, motif: str) -> bool:
        """Turn some regions into copies of the motif, no two side by side. Returns whether enough copies fitted."""
        wanted = max(2, self.grid.size * 2 // (motif.count("#") + 1))
        for place in self.rng.shuffled(_motif_places(self.grid, motif)):
            queen = place & self.queens
            if queen not in self.regions:  # a copy must cover just one queen, whose region is still a single square
                continue
            if (place | self.grid.beside(place)) & self.motifs:
                continue
            changed = [place if region == queen else region & ~place for region in self.regions]
            if self.grid.is_connected(changed[self.background]) and self._keep_if_solvable(changed, hardest_rule=2):
                self.motifs |= place
                wanted -= 1
                if not wanted:
                    return True
        return False

    def grow_single_squares(self) -> bool:
        """Give each one-square colour a second square while there is still room. Returns whether that worked."""
        singles = [(colour, region) for colour, region in enumerate(self.regions) if region.bit_count() == 1]
        return all(self._grow(colour, region) for colour, region in singles)

    def steer(self, hardest_rule: int, miss: Callable[[Puzzle], int]) -> None:
        """Reshape again and again, and undo each round that leaves the board further from the target."""
        least_missed = inf
        patience = _PATIENCE
        while patience and least_missed:
            before = self.regions
            self.reshape(hardest_rule, tolerance=3)
            missed = miss(Puzzle.of(self.regions)) + _excess(self.regions)
            patience = _PATIENCE if missed < least_missed else patience - 1
            if missed <= least_missed:
                least_missed = missed
            else:
                self.regions = before

    def reshape(self, hardest_rule: int, tolerance: int) -> None:
        """Offer each square to a neighbouring colour. Slightly uglier shapes may be kept, as a way to better ones."""
        for square in self.rng.shuffled(squares_in(self._movable)):
            own_region = self.regions[self._colour_of(square)]
            neighbours = self.grid.neighbours[square] & ~self.motifs & ~own_region
            if not neighbours:
                continue
            taker = self._colour_of(self.rng.pick(squares_in(neighbours)))
            changed = self._give(square, taker)
            if changed and self._uglier_by(changed) < 100 * tolerance * self.rng.fraction():
                self._keep_if_solvable(changed, hardest_rule)

    def _grow(self, colour: int, region: Mask) -> bool:
        for square in self.rng.shuffled(squares_in(self.grid.beside(region) & self._movable)):
            changed = self._give(square, colour)
            if changed and self._keep_if_solvable(changed, hardest_rule=2):
                return True
        return False

    @property
    def _movable(self) -> Mask:
        return self.grid.whole & ~self.queens & ~self.motifs

    def _colour_of(self, square: Square) -> int:
        for colour, region in enumerate(self.regions):
            if region >> square & 1:
                return colour
        raise AssertionError("every square has a colour")

    def _give(self, square: Square, taker: int) -> list[Mask] | None:
        """The regions after `square` passes to colour `taker`, or None if its old colour would have only one square.

        Any squares that this cuts off from the old colour's queen pass to `taker` too.
        """
        giver = self._colour_of(square)
        region = self.regions[giver]
        kept = self.grid.spread(region & self.queens, within=region & ~(1 << square))
        if kept.bit_count() == 1:
            return None
        changed = self.regions.copy()
        changed[giver] = kept
        changed[taker] |= region & ~kept
        return changed

    def _uglier_by(self, changed: list[Mask]) -> int:
        pairs = zip(self.regions, changed, strict=True)
        return sum(_ugliness(self.grid, new) - _ugliness(self.grid, old) for old, new in pairs if old != new)

    def _keep_if_solvable(self, changed: list[Mask], hardest_rule: int) -> bool:
        if not rules_solve(tuple(changed), hardest_rule):
            return False
        self.regions = changed
        return True


@lru_cache(maxsize=1024)
def _ugliness(grid: Grid, region: Mask) -> int:
    """A penalty for a ragged outline, for being large and for being tiny. One corner of the outline costs 100."""
    area = region.bit_count()
    return 100 * grid.corners(region) + 2000 * area**2 // grid.size**2 + 1600 // area


def _queens(grid: Grid, rng: _StableRandom) -> list[Mask]:
    """One random square in each rank and file, no two touching."""
    while True:
        files = rng.shuffled(range(grid.size))
        if all(abs(file - above) > 1 for file, above in pairwise(files)):
            return [grid.ranks[rank] & grid.files[file] for rank, file in enumerate(files)]


@cache
def _motif_places(grid: Grid, motif: str) -> list[Mask]:
    """Every position of the motif on the board, in every rotation and reflection."""
    board = Board(grid.size, grid.size)
    places = set()
    for offsets in _orientations(motif):
        for file, rank in product(range(grid.size), repeat=2):
            points = [(file + across, rank + up) for across, up in offsets]
            if all(board.holds(*point) for point in points):
                places.add(mask_of(board.square(*point) for point in points))
    return sorted(places)


def _orientations(motif: str) -> Iterator[list[tuple[int, int]]]:
    squares = []
    for y, row in enumerate(motif.split()):
        squares += [(x, y) for x, mark in enumerate(row) if mark == "#"]
    for across, up in product((1, -1), repeat=2):
        yield [(x * across, y * up) for x, y in squares]
        yield [(y * up, x * across) for x, y in squares]
