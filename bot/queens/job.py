"""Finding and drawing solutions of N queens."""

from dataclasses import dataclass
from itertools import chain, islice

from bot.queens.request import LARGEST_LISTED_WHOLE, MOST_COMPLETIONS, GivenQueens, Page, nearest_solvable
from render.canvas import RowsFromTop
from render.queens import Position, conflict_png, conflict_window, queens_png, shows_pieces, stars_png
from render.window import Window
from solvers.queens import Conflict, restarts, solution
from solvers.queens.completion import complete, completions, completions_in_order
from solvers.queens.conflicts import conflicts, first_conflicts
from solvers.queens.no_completion import Bottleneck, bottleneck, queens_to_keep
from solvers.queens.sampling import sample
from solvers.queens.search import Solution, files_of, squares_of
from solvers.queens.symmetry import distinct_solutions


@dataclass(frozen=True)
class Found:
    """One solution of a series, and how many the series has. `files` is empty if none has the number asked for."""

    files: Solution
    count: int


@dataclass(frozen=True)
class SolutionList:
    """Solutions packed into one string of bytes, a byte for each queen, since the cache may hold thousands of them."""

    size: int
    files: bytes

    @property
    def count(self) -> int:
        return len(self.files) // self.size

    def find(self, number: int) -> Found:
        first = (number - 1) * self.size
        return Found(tuple(self.files[first : first + self.size]), self.count)


@dataclass(frozen=True)
class NoCompletion:
    conflicts: list[Conflict]
    bottleneck: Bottleneck | None  # None where the queens attack each other, or the size has no solution at all
    nearest: GivenQueens
    data: bytes
    window: Window | None  # the part of the board in the picture, or None if that has only dots, and explains nothing


def list_distinct(size: int) -> SolutionList:
    return SolutionList(size, bytes(chain.from_iterable(distinct_solutions(size))))


def list_completions(given: GivenQueens) -> SolutionList:
    """On a large board, stop at MOST_COMPLETIONS + 1. The extra one tells the caller that the list is cut short."""
    size, queens, holes = given.size, given.queens, given.holes
    # With holes, solutions are numbered in the same order as without. Other completions keep the search's order.
    # A stored bookmark holds only the number, so a change to either order would move it to another solution.
    if holes:
        found = completions_in_order(size, queens, holes)
    else:
        most = None if size <= LARGEST_LISTED_WHOLE else MOST_COMPLETIONS + 1
        found = map(files_of, islice(completions(size, queens), most))
    return SolutionList(size, bytes(chain.from_iterable(found)))


def find_completion(given: GivenQueens, number: int) -> Found:
    """Where a large position has too many completions to list, the number is the seed of a search. May be Undecided."""
    if not given.is_large:
        return list_completions(given).find(number)
    few = restarts.all_if_few(given.size, given.queens)
    if few is not None:
        files = files_of(few[number - 1]) if number <= len(few) else ()
        return Found(files, len(few))
    squares = restarts.complete(given.size, given.queens, seed=number)
    return Found(files_of(squares), MOST_COMPLETIONS + 1) if squares else Found((), 0)


def solution_on(page: Page) -> Solution:
    """The solution on a page of all solutions, or of the distinct ones. For completions, see `find_completion`."""
    if page.distinct:
        return list_distinct(page.size).find(page.number).files
    return sample(page.size, page.number) if page.is_sample else solution(page.size, page.number)


def draw_page(page: Page, known: Solution | None = None) -> tuple[Solution, bytes]:
    files = known or solution_on(page)
    return files, queens_png(Position(page.size, squares_of(files, page.size), given=page.given, holes=page.holes))


def draw_no_completion(given: GivenQueens, counting: RowsFromTop | None = None) -> NoCompletion:
    size, queens, holes = given.size, given.queens, given.holes
    clashes = list(first_conflicts(size, queens)) if given.is_large else conflicts(size, queens)
    solvable = nearest_solvable(size)
    blocked_line = bottleneck(size, queens, holes) if solvable == size and not clashes else None
    position = Position(
        size,
        queens,
        given=queens,
        show_conflicts=True,
        show_attacks=bool(blocked_line),
        shaded=blocked_line.squares if blocked_line else (),
        holes=holes,
        counting=counting,
    )
    if holes and not complete(size, (), holes):  # then no choice of queens would help
        holes = ()
    nearest = GivenQueens(solvable, queens_to_keep(size, queens, holes), holes)
    if given.is_large and clashes:
        window = conflict_window(given.board, clashes[0])
        data = conflict_png(position, window) if window else stars_png(position)
    else:
        window = Window(given.board, range(size), range(size)) if shows_pieces(size, queens) else None
        data = queens_png(position)
    return NoCompletion(clashes, blocked_line, nearest, data, window)
