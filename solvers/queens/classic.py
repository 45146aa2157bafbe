"""The classic search: put a queen on each safe square of a rank in turn, fill the ranks above, and take her back.

Along a rising diagonal file - rank stays the same, and along a falling one file + rank. So three sets of numbers say
which squares are attacked. `search` finds the same solutions in the same order, but more quickly.
"""

from collections.abc import Iterator

from solvers.queens.search import Solution
from solvers.trace import Watch


def solutions(size: int, watch: Watch | None = None) -> Iterator[Solution]:
    """Every solution, in order. `watch` is shown the queens' files after each placement."""
    queens: list[int] = []  # the file of the queen on each rank so far
    files: set[int] = set()
    rising: set[int] = set()
    falling: set[int] = set()

    def fill(rank: int) -> Iterator[Solution]:
        if rank == size:
            yield tuple(queens)
            return
        for file in range(size):
            if file in files or file - rank in rising or file + rank in falling:
                continue

            queens.append(file)
            files.add(file)
            rising.add(file - rank)
            falling.add(file + rank)
            if watch:
                watch(queens)

            yield from fill(rank + 1)

            queens.pop()
            files.remove(file)
            rising.remove(file - rank)
            falling.remove(file + rank)

    return fill(0)
