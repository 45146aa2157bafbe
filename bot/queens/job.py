"""Finding and drawing solutions of N queens."""

from dataclasses import dataclass
from itertools import chain, islice

from bot.queens.request import LARGEST_LISTED_WHOLE, MOST_COMPLETIONS, GivenQueens, Page, nearest_solvable
from render.queens import Position, queens_png
from solvers.queens import completions, solution
from solvers.queens.conflicts import conflicts
from solvers.queens.no_completion import Bottleneck, bottleneck, queens_to_keep
from solvers.queens.sampling import sample
from solvers.queens.search import Solution, squares_of
from solvers.queens.symmetry import distinct_solutions


@dataclass(frozen=True)
class SolutionList:
    """Solutions packed into one string of bytes, a byte for each queen, since the cache may hold thousands of them."""

    size: int
    files: bytes

    def __len__(self) -> int:
        return len(self.files) // self.size

    def solution(self, number: int) -> Solution:
        return tuple(self.files[(number - 1) * self.size : number * self.size])


@dataclass(frozen=True)
class NoCompletion:
    bottleneck: Bottleneck | None  # None where the queens attack each other, or the size has no solution at all
    nearest: GivenQueens
    data: bytes


def list_distinct(size: int) -> SolutionList:
    return SolutionList(size, bytes(chain.from_iterable(distinct_solutions(size))))


def list_completions(given: GivenQueens) -> SolutionList:
    """On a large board, stop at MOST_COMPLETIONS + 1. The extra one tells the caller that the list is cut short."""
    most = None if given.size <= LARGEST_LISTED_WHOLE else MOST_COMPLETIONS + 1
    return SolutionList(given.size, bytes(chain.from_iterable(islice(completions(given.size, given.queens), most))))


def files_of(page: Page) -> Solution:
    if page.is_listed:
        listing = list_distinct(page.size) if page.distinct else list_completions(GivenQueens(page.size, page.given))
        return listing.solution(page.number)
    return sample(page.size, page.number) if page.is_sample else solution(page.size, page.number)


def draw_page(page: Page, known: Solution | None = None) -> tuple[Solution, bytes]:
    files = known or files_of(page)
    return files, queens_png(Position(page.size, squares_of(files, page.size), given=page.given))


def draw_no_completion(given: GivenQueens) -> NoCompletion:
    size, queens = given.size, given.queens
    solvable = nearest_solvable(size)
    blocked_line = bottleneck(size, queens) if solvable == size and not conflicts(size, queens) else None
    shaded = blocked_line.squares if blocked_line else ()
    position = Position(size, queens, given=queens, show_conflicts=True, show_attacks=bool(blocked_line), shaded=shaded)
    return NoCompletion(blocked_line, GivenQueens(solvable, queens_to_keep(size, queens)), queens_png(position))
