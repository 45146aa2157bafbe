"""Random solutions for boards too large to number, found by swapping queens until none clash (after Sosic and Gu)."""

from array import array
from collections.abc import Sequence
from math import floor
from random import Random

from solvers.queens.search import Solution

_TRIES = 40  # random files that a queen tries before she settles for an unsafe one


def sample(size: int, seed: int) -> Solution:
    """A solution for a size of 4 or more. The same seed gives the same one."""
    if size < 4:
        raise ValueError("samples start at size 4")
    rng = Random(seed)  # only random() is used: Python keeps its sequence the same in every version
    files = None
    while not files:
        files = _attempt(size, rng)
    return tuple(files)


def _attempt(size: int, rng: Random) -> Sequence[int] | None:
    # The files are a permutation, so queens can clash only on diagonals. Count the queens on each diagonal.
    # They are read in random order, so a large board is much quicker with arrays that fit the processor's cache.
    files = array("i", range(size))
    rising = bytearray(2 * size)  # a negative index counts from the end, where no other diagonal is
    falling = bytearray(2 * size)

    def put(rank: int, queens: int) -> None:
        """Puts the queen of this rank on her diagonals if `queens` is 1, and takes her off them if it is -1."""
        rising[files[rank] - rank] += queens
        falling[files[rank] + rank] += queens

    def in_conflict(rank: int) -> bool:
        return rising[files[rank] - rank] > 1 or falling[files[rank] + rank] > 1

    def swap(a: int, b: int) -> None:
        put(a, -1)
        put(b, -1)
        files[a], files[b] = files[b], files[a]
        put(a, 1)
        put(b, 1)

    # A few random tries find nearly every queen a safe file among those that are left.
    unlucky = []
    tries = range(_TRIES)
    for rank in range(size):
        files_left = size - rank
        for _ in tries:
            other = rank + floor(rng.random() * files_left)
            file = files[other]
            if not rising[file - rank] and not falling[file + rank]:
                break
        else:
            unlucky.append(rank)
        files[other] = files[rank]
        files[rank] = file
        put(rank, 1)

    # Each queen that found no safe file swaps files with a random queen, if that leaves both of them safe.
    for rank in unlucky:
        for _ in range(min(2 * size, 10_000)):
            if not in_conflict(rank):
                break
            other = floor(rng.random() * size)
            if other != rank:
                swap(rank, other)
                if in_conflict(rank) or in_conflict(other):
                    swap(rank, other)
        if in_conflict(rank):
            return None
    return files
