"""How many solutions there are, and any one of them by its number."""

from functools import cache, lru_cache
from itertools import islice

from solvers.queens import published, table
from solvers.queens.search import Solution, solutions
from solvers.queens.symmetry import count_distinct

LARGEST_NUMBERED = max(table.SIZES)
LARGEST_COUNTED = max(published.COUNTS)


@cache
def count(size: int) -> int:
    """All solutions: our own result to size 18, and the published one to 27."""
    if not 1 <= size <= LARGEST_COUNTED:
        raise ValueError(f"no count is known for size {size}")
    if size in published.COUNTS:
        return published.COUNTS[size][0]
    return table.load_totals(size)[0] if size in table.SIZES else sum(1 for _ in solutions(size))


@cache
def distinct(size: int) -> int:
    """The solutions that are left when turned and mirrored copies count as one."""
    if size in published.COUNTS:
        return published.COUNTS[size][1]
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
