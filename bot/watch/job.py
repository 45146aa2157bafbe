"""Tracing the real searches, and drawing their steps."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

from bot.tour.request import TourRequest
from render.film import Film, make_film
from render.search import Drawing, Mark, knight_step, queens_step
from render.tree import draw_tree
from solvers import knight, queens
from solvers.board import Board, Square
from solvers.knight import classic
from solvers.knight.moves import free_moves, move_table
from solvers.queens.conflicts import shared_line
from solvers.trace import Level, Pieces, Step, StepEvent, Trace, Watch, search_tree

MOST_STEPS = 20_000


@dataclass(frozen=True)
class SearchTotals:
    steps: int
    solved: bool
    gave_up: bool = False


class Search(Hashable, Protocol):
    def run(self, budget: int, watch: Watch | None = None) -> SearchTotals: ...

    def choices_after(self, placed: Pieces) -> Sequence[Square]: ...

    def draw(self, step: Step) -> Drawing: ...


@dataclass(frozen=True)
class QueensSearch:
    size: int

    def run(self, budget: int, watch: Watch | None = None) -> SearchTotals:
        outcome = queens.backtrack(self.size, watch=watch)
        return SearchTotals(outcome.placements + outcome.backtracks, bool(outcome.solution))

    def choices_after(self, placed: Pieces) -> Sequence[Square]:
        size = self.size
        if len(placed) == size:
            return []
        first = len(placed) * size
        next_rank = range(first, first + size)
        return [square for square in next_rank if not any(shared_line(size, queen, square) for queen in placed)]

    def draw(self, step: Step) -> Drawing:
        return queens_step(Board(self.size, self.size), step, step.stack(self.choices_after))


@dataclass(frozen=True)
class TourSearch:
    request: TourRequest

    def run(self, budget: int, watch: Watch | None = None) -> SearchTotals:
        asked = self.request
        outcome = knight.backtrack(
            asked.board,
            asked.start,
            asked.algorithm,
            closed=asked.closed,
            open=asked.open,
            end=asked.end,
            budget=budget,
            watch=watch,
        )
        return SearchTotals(outcome.placements + outcome.backtracks, bool(outcome.tour), outcome.gave_up)

    def choices_after(self, placed: Pieces) -> Sequence[Square]:
        if not placed:
            return [self.request.start]
        return classic.choices(self.request.board, self.request.algorithm, placed)

    def exits(self, placed: Pieces, choice: Square) -> int | None:
        """The number of exits by which the algorithm orders its choices, or None if it just goes clockwise."""
        match self.request.algorithm:
            case "edges":
                return len(move_table(self.request.board)[choice])
            case "warnsdorff":
                return len(free_moves(self.request.board, (*placed, choice)))
        return None

    def draw(self, step: Step) -> Drawing:
        def label(choice: Square) -> str:
            exits = self.exits(step.placed, choice)
            return self.request.board.name(choice) if exits is None else str(exits)

        return knight_step(self.request.board, step, step.top(self.choices_after), label)


@dataclass(frozen=True)
class SearchFilm:
    totals: SearchTotals  # for the whole search, including any steps that the film leaves out
    steps_shown: int
    first_dead_end: int | None
    film: Film


@dataclass(frozen=True)
class StepPicture:
    step: Step
    stack: list[Level]
    last: int  # the number of the last step that can be shown
    next_dead_end: int | None
    marks: set[Mark]
    data: bytes


def draw_film(search: Search) -> SearchFilm:
    steps = _steps(search)
    film = make_film(steps, search.draw)
    return SearchFilm(search.run(classic.BUDGET), len(steps), _next_dead_end(search, 0), film)


def draw_step(search: Search, number: int) -> StepPicture:
    step = _nearest_step(search, number)
    drawing = search.draw(step)
    return _step_picture(search, step, drawing.canvas.png(), drawing.marks)


def draw_tree_step(search: QueensSearch, number: int, zoom: int = 1) -> StepPicture:
    steps = _steps(search)
    step = _nearest_step(search, number)
    finished = search_tree(steps, search.choices_after)
    so_far = search_tree(steps[: step.number], search.choices_after)
    data, marks = draw_tree(search.size, finished, so_far, step.placed, zoom)
    return _step_picture(search, step, data, marks)


def _next_dead_end(search: Search, after: int) -> int | None:
    return next((step.number for step in _steps(search)[after:] if step.event is StepEvent.DEAD_END), None)


def _nearest_step(search: Search, number: int) -> Step:
    steps = _steps(search)
    return steps[max(1, min(number, len(steps))) - 1]


def _step_picture(search: Search, step: Step, data: bytes, marks: set[Mark]) -> StepPicture:
    stack = step.stack(search.choices_after)
    return StepPicture(step, stack, len(_steps(search)), _next_dead_end(search, step.number), marks, data)


@lru_cache(maxsize=1)  # for the next press of Forward. A trace may hold 8 MB, and takes only 30 ms to make again
def _steps(search: Search) -> list[Step]:
    trace = Trace()
    # The budget counts placements. All but at most 64 of them are taken back, and that is a second step each, so this
    # budget yields at least MOST_STEPS steps.
    if search.run(MOST_STEPS // 2 + 64, trace.see).solved:
        trace.mark_solved()
    return trace.steps[:MOST_STEPS]
