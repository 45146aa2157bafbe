"""N queens for other people's programs: a position goes in as squares, and a solution comes out as files."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from solvers.board import Board, Files, Square
from solvers.queens import classic, completion, numbering, restarts, search
from solvers.queens.conflicts import Conflict, conflicts
from solvers.trace import Watch


@dataclass(frozen=True)
class Outcome:
    solution: Files | None
    placements: int
    backtracks: int


def count(size: int, *, distinct: bool = False) -> int:
    """How many solutions there are, for sizes to 27. With `distinct`, turned and mirrored copies count as one."""
    return numbering.distinct(size) if distinct else numbering.count(size)


def solution(size: int, number: int) -> Files:
    """Solution `number`, from 1, for sizes to 18."""
    return Files(numbering.solution(size, number))


def solutions(size: int) -> Iterator[Files]:
    """Every solution, in the order of their numbers."""
    return map(Files, search.all_solutions(_checked(size)))


def completions(size: int, queens: Iterable[Square]) -> Iterator[Files]:
    """Every solution with queens on these squares, in no particular order. Above size 20 it may raise Undecided."""
    size = _checked(size)
    method = completion if size <= completion.LARGEST_SEARCHED_WHOLE else restarts
    found = method.completions(size, Board(size, size).distinct(queens))
    return (Files(search.files_of(squares)) for squares in found)


def complete(size: int, queens: Iterable[Square], holes: Iterable[Square] = ()) -> Files | None:
    """One solution with queens on these squares and none on a hole, or None if it is proved that there is none.

    A queen attacks across a hole. Raises Undecided if the search runs out of budget.
    """
    size = _checked(size)
    board = Board(size, size, holes=frozenset(holes))
    found = restarts.complete(size, board.distinct(queens), board.holes)
    return Files(search.files_of(found)) if found else None


def find_conflicts(size: int, queens: Iterable[Square]) -> list[Conflict]:
    """Each pair of these queens that shares a line, even with a third between them."""
    return conflicts(size, Board(size, size).distinct(queens))


def squares_of(solution: Sequence[int]) -> tuple[Square, ...]:
    """The queens' squares, given the file of the queen on each rank. The queens may attack each other."""
    board = Board(len(solution), len(solution))
    return tuple(board.square(file, rank) for rank, file in enumerate(solution))


def backtrack(size: int, *, watch: Watch | None = None) -> Outcome:
    """The classic search up to its first solution. `watch` is given the queens' squares after each placement."""
    placements = 0

    def see(files: Sequence[int]) -> None:
        nonlocal placements
        placements += 1
        if watch:
            watch(search.squares_of(files, size))

    found = next(classic.solutions(_checked(size), see), None)
    if not found:
        return Outcome(None, placements, backtracks=placements)
    return Outcome(Files(found), placements, backtracks=placements - len(found))


def _checked(size: int) -> int:
    """Checks the size and returns it as a plain `int`, since the bit masks would overflow a NumPy integer."""
    return int(Board(size, size).files)
