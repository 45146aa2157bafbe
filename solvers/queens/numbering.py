"""How many solutions there are, a solution by its number, and the number of a solution."""

from functools import cache, lru_cache
from itertools import islice

from solvers.queens import table
from solvers.queens.search import Solution, all_solutions, mirrored, solutions
from solvers.queens.symmetry import count_distinct

# Counts beyond those that we computed, as published in the On-Line Encyclopedia of Integer Sequences (OEIS).
# size: (all solutions, OEIS A000170; distinct solutions, OEIS A002562)
PUBLISHED_COUNTS = {
    19: (4_968_057_848, 621_012_754),
    20: (39_029_188_884, 4_878_666_808),
    21: (314_666_222_712, 39_333_324_973),
    22: (2_691_008_701_644, 336_376_244_042),
    23: (24_233_937_684_440, 3_029_242_658_210),
    24: (227_514_171_973_736, 28_439_272_956_934),
    25: (2_207_893_435_808_352, 275_986_683_743_434),
    26: (22_317_699_616_364_044, 2_789_712_466_510_289),
    27: (234_907_967_154_122_528, 29_363_495_934_315_694),
}

LARGEST_NUMBERED = max(table.SIZES)
LARGEST_COUNTED = max(PUBLISHED_COUNTS)


@cache
def count(size: int) -> int:
    """All solutions: our own result to size 18, and the published one to 27."""
    if not 1 <= size <= LARGEST_COUNTED:
        raise ValueError(f"no count is known for size {size}")
    if size in PUBLISHED_COUNTS:
        return PUBLISHED_COUNTS[size][0]
    if size in table.SIZES:
        return table.load_totals(size)["all"]
    return sum(1 for _ in all_solutions(size))


@cache
def distinct(size: int) -> int:
    """The solutions that are left when turned and mirrored copies count as one."""
    if size in PUBLISHED_COUNTS:
        return PUBLISHED_COUNTS[size][1]
    if size in table.SIZES:
        return table.load_totals(size)["distinct"]
    return count_distinct(size, count(size))


@lru_cache(maxsize=1024)
def solution(size: int, number: int) -> Solution:
    """Solution `number`, from 1, for sizes to 18."""
    if size > LARGEST_NUMBERED:
        raise ValueError(f"solutions are numbered up to size {LARGEST_NUMBERED}, not {size}")
    if not 1 <= number <= count(size):
        raise ValueError(f"size {size} has {count(size)} solutions, and none numbered {number}")

    # Skip whole prefixes by their counts, then search inside the one that holds the solution.
    prefix: list[int] = []
    before = number - 1  # how many of the prefix's solutions come before the one that we want
    inside = count(size)  # how many it has in all
    for _ in range(_tabled_depth(size)):
        for file in range(size):
            inside = table.load(size).under([*prefix, file])
            if before < inside:
                break
            before -= inside
        prefix.append(file)

    if before <= inside // 2:
        return next(islice(solutions(size, prefix), before, None))
    # The mirror reverses the order, so a late solution is an early one of the mirrored prefix.
    after = inside - 1 - before
    mirror_image = next(islice(solutions(size, mirrored(prefix, size)), after, None))
    return mirrored(mirror_image, size)


def number_of(files: Solution) -> int:
    """The inverse of `solution`."""
    size = len(files)
    prefix = files[: _tabled_depth(size)]
    before = 0
    for rank, file in enumerate(prefix):
        before += sum(table.load(size).under([*prefix[:rank], earlier]) for earlier in range(file))
    return before + next(number for number, found in enumerate(solutions(size, prefix), 1) if found == files)


def _tabled_depth(size: int) -> int:
    """The length of the prefixes whose counts are in a table. Small sizes need no table."""
    return table.depth(size) if size in table.SIZES else 0
