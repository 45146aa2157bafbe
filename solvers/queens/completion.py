"""Finds the solutions that include some queens that are already on the board, and that avoid its holes."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from math import inf
from typing import TypeVar

from solvers.board import Square
from solvers.queens.conflicts import any_conflict
from solvers.queens.search import Solution, solutions_on

T = TypeVar("T")

LARGEST_SEARCHED_WHOLE = 20  # on larger boards an early wrong choice can take too long to undo, so use `restarts`


class Undecided(Exception):
    """The search used up its budget: there may be a solution or there may not."""


class SafeSquares:
    """Where one more queen may stand. A line is a rank or a file, as the range of its squares.

    The squares of a line are a bit mask, with bit 0 for its first. The diagonals that queens hold are masks too, and
    shifting one of those brings it level with a line.
    """

    def __init__(self, size: int, queens: Iterable[Square], holes: Iterable[Square] = ()) -> None:
        self.size = size
        self.ranks = [range(rank * size, (rank + 1) * size) for rank in range(size)]
        self.files = [range(file, size * size, size) for file in range(size)]
        self._empty_ranks = self._empty_files = (1 << size) - 1
        self._falling = self._rising = 0
        self._rising_reversed = 0  # the same diagonals, in the order in which they cross a file
        self._holes: dict[range, int] = defaultdict(int)
        for hole in holes:
            rank, file = divmod(hole, size)
            self._holes[self.ranks[rank]] |= 1 << file
            self._holes[self.files[file]] |= 1 << rank
        for queen in queens:
            self.add(queen)

    def add(self, queen: Square) -> None:
        rank, file = divmod(queen, self.size)
        self._empty_ranks &= ~(1 << rank)
        self._empty_files &= ~(1 << file)
        self._falling |= 1 << (file + rank)
        self._rising |= 1 << (self.size + file - rank)
        self._rising_reversed |= 1 << (self.size + rank - file)

    def empty_lines(self) -> list[range]:
        """The ranks, and then the files, that have no queen."""
        return [*_chosen(self.ranks, self._empty_ranks), *_chosen(self.files, self._empty_files)]

    def mask(self, line: range) -> int:
        """The safe squares of a line."""
        is_rank = line.step == 1
        if is_rank:
            index = line.start // self.size
            parallel, crossing = self._empty_ranks, self._empty_files
            rising = self._rising
        else:
            index = line.start
            parallel, crossing = self._empty_files, self._empty_ranks
            rising = self._rising_reversed
        is_empty = parallel >> index & 1
        if not is_empty:
            return 0
        on_diagonals = (self._falling >> index) | (rising >> (self.size - index))
        return crossing & ~on_diagonals & ~self._holes[line]

    def count(self, line: range) -> int:
        return self.mask(line).bit_count()

    def on(self, line: range) -> list[Square]:
        return list(_chosen(line, self.mask(line)))

    def all(self) -> list[Square]:
        return [square for rank in self.ranks for square in self.on(rank)]


def _chosen(items: Sequence[T], mask: int) -> Iterator[T]:
    """The items whose bits are set in the mask."""
    while mask:
        lowest = mask & -mask
        yield items[lowest.bit_length() - 1]
        mask ^= lowest


def completions(size: int, given: Sequence[Square], holes: Collection[Square] = ()) -> Iterator[tuple[Square, ...]]:
    """The squares, in order, of every solution that holds the given queens."""
    if not any_conflict(size, given):
        yield from search(size, given, SafeSquares(size, given, holes).all())


def completions_in_order(size: int, given: Sequence[Square], holes: Collection[Square] = ()) -> Iterator[Solution]:
    """The files of the same solutions, in the order of their numbers. It is much quicker where few queens are given."""
    if not any_conflict(size, given):
        yield from solutions_on(size, [*given, *SafeSquares(size, given, holes).all()])


def search(
    size: int, given: Sequence[Square], squares: Sequence[Square], placements: float = inf
) -> Iterator[tuple[Square, ...]]:
    """Every way to complete the position with queens on `squares`, which are safe, and are tried in their order.

    Each rank and each file needs a queen, so always fill the one with the fewest safe squares left. A set of squares is
    an integer, with bit 0 for the first of `squares`. Raises Undecided if it needs more than this many `placements`.
    """
    # The set of squares on each rank, file and diagonal.
    ranks, files, rising, falling = (defaultdict[int, int](int) for _ in range(4))
    for index, square in enumerate(squares):
        bit = 1 << index
        rank, file = divmod(square, size)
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
            placements -= 1
            if placements < 0:
                raise Undecided
            bit = options & -options
            options ^= bit
            queen = squares[bit.bit_length() - 1]
            rank, file = divmod(queen, size)
            attacked = ranks[rank] | files[file] | rising[file - rank] | falling[file + rank]
            still_empty = [line for line in empty_lines if not line & bit]
            yield from fill((*queens, queen), safe & ~attacked, still_empty)

    if len(ranks) == len(files) == size - len(given):  # otherwise some empty line has no safe square at all
        lines = [ranks[rank] for rank in sorted(ranks)] + [files[file] for file in sorted(files)]
        yield from fill((), safe=(1 << len(squares)) - 1, empty_lines=lines)


def complete(size: int, given: Sequence[Square], holes: Collection[Square] = ()) -> tuple[Square, ...] | None:
    return next(completions(size, given, holes), None)


def keep_greedily(size: int, queens: Sequence[Square], holes: Collection[Square] = ()) -> tuple[Square, ...]:
    """Goes through the queens in order, and keeps each one if some solution has her and all those kept so far."""
    kept: tuple[Square, ...] = ()
    for queen in queens:
        if complete(size, (*kept, queen), holes):
            kept += (queen,)
    return kept
