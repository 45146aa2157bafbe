"""Tracing the real searches, and drawing their steps."""

from dataclasses import dataclass
from typing import Protocol

from bot.requests.knight import TourRequest
from render import search
from render.canvas import Canvas
from solvers.board import Board
from solvers.knight import classic
from solvers.queens.classic import solutions
from solvers.queens.search import squares_of
from solvers.trace import Step, Trace

MOST_STEPS = 120


class Search(Protocol):
    def run(self, trace: Trace, budget: int) -> bool:
        """Show each placement to the trace, and say whether the search gave up."""

    def draw(self, step: Step) -> Canvas: ...


@dataclass(frozen=True)
class QueensSearch:
    size: int

    def run(self, trace: Trace, budget: int) -> bool:
        next(solutions(self.size, watch=lambda files: trace.see(squares_of(files, self.size))))
        return False

    def draw(self, step: Step) -> Canvas:
        return search.queens_step(Board(self.size, self.size), step)


@dataclass(frozen=True)
class TourSearch:
    request: TourRequest

    def run(self, trace: Trace, budget: int) -> bool:
        asked = self.request
        return classic.search(
            asked.board,
            asked.start,
            asked.algorithm,
            closed=asked.closed,
            end=asked.end,
            budget=budget,
            watch=trace.see,
        ).gave_up

    def draw(self, step: Step) -> Canvas:
        return search.knight_step(self.request.board, step, count_exits=self.request.algorithm == "warnsdorff")


@dataclass(frozen=True)
class Film:
    total: int  # steps in the whole search, shown or not
    gave_up: bool
    data: bytes


def draw_film(watched: Search) -> Film:
    trace = Trace(MOST_STEPS)
    gave_up = watched.run(trace, classic.BUDGET)
    cover, steps = watched.draw(trace.steps[-1]), map(watched.draw, trace.steps)
    return Film(trace.total, gave_up, search.film(cover, steps, len(trace.steps)))


def draw_step(watched: Search, number: int) -> tuple[Step, bytes]:
    """Step `number`, from 1."""
    trace = Trace(number)
    watched.run(trace, number)
    return trace.steps[-1], watched.draw(trace.steps[-1]).png()
