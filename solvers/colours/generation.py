"""New puzzles, which the rules are sure to solve."""

from datetime import date
from random import Random

from solvers.colours.masks import Mask, grid_of, squares_in
from solvers.colours.puzzle import SIZES, Puzzle
from solvers.colours.rules import Rules

VERSION = 1
_SIZES_FROM_MONDAY = (6, 7, 7, 8, 8, 9, 10)


def generate(size: int, seed: int) -> Puzzle:
    """A puzzle with one answer, for a size from 5 to 10. The same seed gives the same one."""
    if size not in SIZES:
        raise ValueError(f"a board has {SIZES[0]} to {SIZES[-1]} ranks, not {size!r}")
    chance = Random(seed)
    while not (regions := _grow(size, chance)):
        pass
    return Puzzle.of(sorted(regions, key=lambda _: chance.random()))


def daily(day: date) -> Puzzle:
    return generate(_SIZES_FROM_MONDAY[day.weekday()], day.toordinal())


def _grow(size: int, chance: Random) -> list[Mask] | None:
    grid = grid_of(size)
    files = sorted(range(size), key=lambda _: chance.random())
    if any(abs(files[rank] - files[rank - 1]) == 1 for rank in range(1, size)):
        return None
    regions = [1 << rank * size + file for rank, file in enumerate(files)]
    while unowned := grid.whole - sum(regions):
        offers = [(c, square) for c in range(size) for square in squares_in(grid.beside(regions[c]) & unowned)]
        for colour, square in sorted(offers, key=lambda offer: chance.random() * regions[offer[0]].bit_count()):
            regions[colour] ^= 1 << square
            if _is_solved(regions):
                break
            regions[colour] ^= 1 << square
        else:
            return None
    return regions


def _is_solved(regions: list[Mask]) -> bool:
    rules, free = Rules(regions), sum(regions)
    while free:
        if single := rules.single(free):
            free = rules.place(single[1], free)
        elif found := rules.easiest(free):
            for finding in found:
                free &= ~finding.out
        else:
            return False
    return True
