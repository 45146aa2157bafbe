"""How many solutions there are, a solution by its number, and the number of a solution."""

from functools import cache, lru_cache
from itertools import islice

from solvers.queens import table
from solvers.queens.search import Solution, solutions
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
    return table.load_totals(size)[0] if size in table.SIZES else sum(1 for _ in solutions(size))


@cache
def distinct(size: int) -> int:
    """The solutions that are left when turned and mirrored copies count as one."""
    if size in PUBLISHED_COUNTS:
        return PUBLISHED_COUNTS[size][1]
    return table.load_totals(size)[1] if size in table.SIZES else count_distinct(size, count(size))


@lru_cache(maxsize=1024)
def solution(size: int, number: int) -> Solution:
    """Solution `number`, from 1, for sizes to 18."""
    if size > LARGEST_NUMBERED or not 1 <= number <= count(size):
        raise ValueError(f"size {size} has no solution numbered {number}")

    # Skip whole prefixes by their counts, then search inside the one that holds the solution.
    prefix: list[int] = []
    before, inside = number - 1, count(size)
    for _ in range(table.depth(size) if size in table.SIZES else 0):
        prefix.append(0)
        while before >= (inside := table.load(size).under(prefix)):
            before -= inside
            prefix[-1] += 1

    if before <= inside // 2:
        return next(islice(solutions(size, prefix), before, None))
    # The mirror reverses the order, so a late solution is an early one of the mirrored prefix.
    mirrored = solutions(size, [size - 1 - file for file in prefix])
    return tuple(size - 1 - file for file in next(islice(mirrored, inside - 1 - before, None)))


def number_of(files: Solution) -> int:
    """The inverse of `solution`."""
    size = len(files)
    prefix = files[: table.depth(size) if size in table.SIZES else 0]
    before = sum(
        table.load(size).under([*prefix[:rank], left]) for rank, file in enumerate(prefix) for left in range(file)
    )
    return before + next(number for number, found in enumerate(solutions(size, prefix), 1) if found == files)
