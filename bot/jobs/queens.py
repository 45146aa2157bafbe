"""Finding and drawing solutions of N queens."""

from dataclasses import dataclass

from bot.requests.queens import Given, Page, nearest_solvable
from render.queens import Position, queens_png
from solvers.board import Square
from solvers.queens import solution
from solvers.queens.completion import complete, completions
from solvers.queens.conflicts import conflicts
from solvers.queens.impasse import Bottleneck, bottleneck, keepable
from solvers.queens.sampling import sample
from solvers.queens.search import Solution, squares_of

_LARGEST_WITH_COMPLETIONS_COUNTED = 12


def files_of(page: Page) -> Solution:
    return sample(page.size, page.number) if page.is_sample else solution(page.size, page.number)


def draw_page(page: Page) -> tuple[Solution, bytes]:
    files = files_of(page)
    return files, queens_png(Position(page.size, squares_of(files, page.size)))


@dataclass(frozen=True)
class Completed:
    solution: tuple[Square, ...]
    count: int | None
    data: bytes


@dataclass(frozen=True)
class Stuck:
    bottleneck: Bottleneck | None  # None where the queens attack each other, or the size has no solution at all
    nearest: Given
    data: bytes


def draw_completion(given: Given) -> Completed | Stuck:
    size, queens = given.size, given.queens
    if not (found := complete(size, queens)):
        return _draw_stuck(size, queens)
    count = sum(1 for _ in completions(size, queens)) if size <= _LARGEST_WITH_COMPLETIONS_COUNTED else None
    return Completed(found, count, queens_png(Position(size, found, given=queens)))


def _draw_stuck(size: int, queens: tuple[Square, ...]) -> Stuck:
    solvable = nearest_solvable(size)
    tight = bottleneck(size, queens) if solvable == size and not conflicts(size, queens) else None
    shaded = tight.squares if tight else ()
    position = Position(size, queens, given=queens, show_conflicts=True, show_attacks=bool(tight), shaded=shaded)
    return Stuck(tight, Given(solvable, keepable(size, queens)), queens_png(position))
