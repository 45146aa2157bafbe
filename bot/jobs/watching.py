"""Tracing the real searches, and drawing their steps."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.jobs.tours import run_search
from bot.requests.knight import TourRequest
from render import search
from render.canvas import Canvas
from solvers.board import Board
from solvers.knight import classic
from solvers.queens.search import solutions, squares_of
from solvers.trace import Step, Trace

MOST_STEPS = 120

Subject = int | TourRequest  # a size of N queens, or a tour


@dataclass(frozen=True)
class Film:
    total: int  # steps in the whole search, shown or not
    gave_up: bool
    data: bytes


def board_of(subject: Subject) -> Board:
    return Board(subject, subject) if isinstance(subject, int) else subject.board


def draw_film(subject: Subject) -> Film:
    trace, gave_up = _trace(subject, classic.BUDGET)
    steps = (_draw(subject, step) for step in trace.steps)
    return Film(trace.total, gave_up, search.film(_draw(subject, trace.steps[-1]), steps, len(trace.steps)))


def draw_step(subject: Subject, number: int) -> tuple[Step, bytes]:
    """Step `number`, from 1."""
    step = _trace(subject, number)[0].steps[:number][-1]
    return step, _draw(subject, step).png()


def _trace(subject: Subject, budget: int) -> tuple[Trace, bool]:
    trace = Trace(MOST_STEPS)
    if isinstance(subject, int):

        def watch(files: Sequence[int]) -> None:
            trace.see(squares_of(files, subject))

        next(solutions(subject, watch=watch))
        return trace, False
    return trace, run_search(subject, budget=budget, watch=trace.see).gave_up


def _draw(subject: Subject, step: Step) -> Canvas:
    if isinstance(subject, int):
        return search.queens_step(board_of(subject), step)
    return search.knight_step(subject.board, step, count_exits=subject.algorithm == "warnsdorff")
