"""Turned and mirrored copies of a solution, which make its family.

A turn of the board may leave a solution as it is. No reflection does, for sizes above 1.
"""

from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import takewhile

from solvers.queens.search import Solution, mirrored, solutions


class Symmetry(Enum):
    HALF_TURN = 2  # the number of quarter turns
    QUARTER_TURN = 1


def _turned(size: int, file: int, rank: int, quarters: int) -> tuple[int, int]:
    for _ in range(quarters):
        file, rank = rank, size - 1 - file
    return file, rank


def symmetry(files: Sequence[int]) -> Symmetry | None:
    """The smallest turn that leaves the solution as it is, if any does."""
    queens = {(file, rank) for rank, file in enumerate(files)}
    for kind in (Symmetry.QUARTER_TURN, Symmetry.HALF_TURN):
        if all(_turned(len(files), file, rank, kind.value) in queens for file, rank in queens):
            return kind
    return None


def family(files: Solution) -> set[Solution]:
    """Every copy comes from combining three reflections: in the diagonal, left to right, and top to bottom."""
    size = len(files)
    copies = {files, tuple(files.index(file) for file in range(size))}
    copies |= {mirrored(copy, size) for copy in copies}
    return copies | {copy[::-1] for copy in copies}


def distinct_solutions(size: int) -> Iterator[Solution]:
    """The first solution of each family, in order. None starts on the right half: its mirror image comes earlier."""
    left_half = takewhile(lambda files: 2 * files[0] < size, solutions(size))
    return (files for files in left_half if files == min(family(files)))


def count_symmetric(size: int, kind: Symmetry) -> int:
    """Counts the solutions that this turn leaves unchanged, by placing each queen together with her turned copies."""

    def lines_of(file: int, rank: int) -> int:
        """One bit each for a square's rank, file and two diagonals. Each kind of line has its own range of bits."""
        bits = rank, size + file, 2 * size + file + rank, 5 * size + file - rank
        return sum(1 << bit for bit in bits)

    # For each rank, the lines that are taken by each way to place a queen there with her copies.
    groups: list[list[int]] = [[] for _ in range(size)]
    for rank in range(size):
        for file in range(size):
            together = {_turned(size, file, rank, quarters) for quarters in range(0, 4, kind.value)}
            lines = sum(lines_of(*queen) for queen in together)
            if lines.bit_count() == 4 * len(together):  # if two shared a line, the sum would have fewer bits
                groups[rank].append(lines)

    def fill(taken: int) -> int:
        if taken.bit_count() == 4 * size:
            return 1
        lowest_zero = ~taken & (taken + 1)
        rank = lowest_zero.bit_length() - 1  # the lowest without a queen
        return sum(fill(taken | lines) for lines in groups[rank] if not lines & taken)

    return fill(0)


def count_distinct(size: int, total: int) -> int:
    """Burnside's lemma: the average, over the square's eight symmetries, of the solutions that each leaves alone."""
    if size == 1:
        return 1
    half_turn = count_symmetric(size, Symmetry.HALF_TURN)
    quarter_turns = 2 * count_symmetric(size, Symmetry.QUARTER_TURN)  # to the left and to the right
    return (total + half_turn + quarter_turns) // 8
