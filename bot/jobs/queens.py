"""Finding and drawing solutions of N queens."""

from dataclasses import dataclass

from bot.requests.queens import Given, Page
from render.queens import Position, queens_png
from solvers.board import Square
from solvers.queens import solution
from solvers.queens.completion import complete, completions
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
    solution: tuple[Square, ...] | None
    count: int | None
    data: bytes


def draw_completion(given: Given) -> Completed:
    size, queens = given.size, given.queens
    found = complete(size, queens)
    count = sum(1 for _ in completions(size, queens)) if size <= _LARGEST_WITH_COMPLETIONS_COUNTED else None
    position = Position(size, found or queens, given=queens, show_conflicts=True, show_attacks=not found)
    return Completed(found, count, queens_png(position))
