"""Sentences about a search that is being watched."""

from dataclasses import dataclass

from bot.i18n import _
from bot.jobs.watching import QueensSearch, TourSearch
from bot.words import knight, queens
from solvers.board import Board
from solvers.trace import Event, Step


@dataclass(frozen=True)
class QueensLesson:
    search: QueensSearch

    def __str__(self) -> str:
        return str(self.search.size)

    def title(self) -> str:
        return _("Backtracking · {puzzle}").format(puzzle=queens.puzzle(self.search.size))

    def key(self) -> str:
        return _("× marks a square under attack. Yellow is the latest queen, and red a rank that has failed.")

    def sentence(self, step: Step, last: bool) -> str:
        size, depth = self.search.size, len(step.placed)
        sentences = {
            Event.PLACE: _("Place {square}, the next safe square on rank {depth}."),
            Event.DEAD_END: _("Rank {above} has no safe square, so take back {square}."),
            Event.EXHAUSTED: _("Every safe square on rank {above} has failed, so take back {square}."),
        }
        done = _("Place {square}: every rank has its queen, and that is a solution.")
        text = done if last and depth == size else sentences[step.event]
        return text.format(square=Board(size, size).name(step.placed[-1]), depth=depth, above=depth + 1)

    def alt_text(self, step: Step, last: bool) -> str:
        return queens.alt_text(self.search.size, step.placed)


@dataclass(frozen=True)
class TourLesson:
    search: TourSearch

    def __str__(self) -> str:
        return str(self.search.request)

    def title(self) -> str:
        return _("Backtracking · {puzzle}").format(puzzle=knight.asked(self.search.request))

    def key(self) -> str:
        if self.search.request.algorithm != "warnsdorff":
            return _("The numbers give the order of the squares.")
        return _("Each ring shows how many onward moves that square has. The fewest goes first.")

    def sentence(self, step: Step, last: bool) -> str:
        board, depth = self.search.request.board, len(step.placed)
        dead_end = _("No move from {square} reaches a free square, so take it back.")
        if depth == board.area:
            dead_end = _("The board is full, but the tour must not end on {square}, so take it back.")
        sentences = {
            Event.PLACE: _("Move to {square}, square number {depth}.") if depth > 1 else _("Start on {square}."),
            Event.DEAD_END: dead_end,
            Event.EXHAUSTED: _("Every move from {square} has failed, so take it back."),
        }
        done = _("Move to {square}: every square is visited, and that is a tour.")
        text = done if last and depth == board.area else sentences[step.event]
        return text.format(square=board.name(step.placed[-1]), depth=depth)

    def alt_text(self, step: Step, last: bool) -> str:
        return self.sentence(step, last)


# Its `str` reads back as the same request.
Lesson = QueensLesson | TourLesson
