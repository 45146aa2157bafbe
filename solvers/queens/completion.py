"""Finds the solutions that include some queens that are already on the board, and that avoid its holes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from math import inf

from solvers.board import Square
from solvers.queens.conflicts import any_conflict


class Undecided(Exception):
    """The search used up its budget: there may be a solution or there may not."""


class Attacks:
    """The lines that some queens hold. A rising diagonal is named by file - rank, and a falling one by file + rank."""

    def __init__(self, size: int, queens: Iterable[Square]) -> None:
        self.size = size
        self.empty_ranks, self.empty_files = set(range(size)), set(range(size))
        self._rising: set[int] = set()
        self._falling: set[int] = set()
        for queen in queens:
            self.add(queen)

    def add(self, queen: Square) -> None:
        rank, file = divmod(queen, self.size)
        self.empty_ranks.remove(rank)
        self.empty_files.remove(file)
        self._rising.add(file - rank)
        self._falling.add(file + rank)

    def safe(self, ranks: Iterable[int], files: Collection[int], holes: Collection[Square]) -> list[Square]:
        """The squares where these empty ranks and files cross, without the holes and those on a queen's diagonal."""
        squares = [
            rank * self.size + file
            for rank in ranks
            for file in files
            if file - rank not in self._rising and file + rank not in self._falling
        ]
        return [square for square in squares if square not in holes] if holes else squares

    def all_safe(self, holes: Collection[Square]) -> list[Square]:
        return self.safe(sorted(self.empty_ranks), sorted(self.empty_files), holes)


def completions(size: int, given: Sequence[Square], holes: Collection[Square] = ()) -> Iterator[tuple[Square, ...]]:
    """The squares, in order, of every solution that holds the given queens."""
    if not any_conflict(size, given):
        yield from search(size, given, Attacks(size, given).all_safe(holes))


def search(
    size: int, given: Sequence[Square], squares: Sequence[Square], placements: float = inf
) -> Iterator[tuple[Square, ...]]:
    """Every way to complete the position with queens on `squares`, which are safe, and are tried in their order.

    Each rank and each file needs a queen, so always fill the one with the fewest safe squares left. A set of squares is
    an integer, with bit 0 for the first of `squares`. Raises Undecided if it needs more than this many `placements`.
    """
    ranks, files, rising, falling = (defaultdict[int, int](int) for _ in range(4))
    for index, square in enumerate(squares):
        bit, (rank, file) = 1 << index, divmod(square, size)
        ranks[rank] |= bit
        files[file] |= bit
        rising[file - rank] |= bit
        falling[file + rank] |= bit

    def fill(queens: tuple[Square, ...], safe: int, empty_lines: list[int]) -> Iterator[tuple[Square, ...]]:
        nonlocal placements
        if not empty_lines:
            yield tuple(sorted((*given, *queens)))
            return
        options = min([line & safe for line in empty_lines], key=int.bit_count)
        while options:
            if (placements := placements - 1) < 0:
                raise Undecided
            bit = options & -options
            options ^= bit
            queen = squares[bit.bit_length() - 1]
            rank, file = divmod(queen, size)
            attacked = ranks[rank] | files[file] | rising[file - rank] | falling[file + rank]
            yield from fill((*queens, queen), safe & ~attacked, [line for line in empty_lines if not line & bit])

    if len(ranks) == len(files) == size - len(given):  # otherwise some empty line has no safe square at all
        yield from fill((), -1, [lines[key] for lines in (ranks, files) for key in sorted(lines)])


def complete(size: int, given: Sequence[Square], holes: Collection[Square] = ()) -> tuple[Square, ...] | None:
    """The first completion. On boards much larger than 20 this search can take very long."""
    return next(completions(size, given, holes), None)


def keep_greedily(size: int, queens: Sequence[Square], holes: Collection[Square] = ()) -> tuple[Square, ...]:
    """Goes through the queens in order, and keeps each one if some solution has her and all those kept so far."""
    kept: tuple[Square, ...] = ()
    for queen in queens:
        if complete(size, (*kept, queen), holes):
            kept += (queen,)
    return kept
