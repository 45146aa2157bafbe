"""Sentences about a search that is being watched."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from bot.formatting import queens_title, square_list
from bot.i18n import _, gettext_noop, ngettext
from bot.queens import words as queens_words
from bot.tour import words as tour_words
from bot.watch.job import QueensSearch, SearchFilm, TourSearch
from render.search import Mark
from solvers.board import Board
from solvers.trace import Level, Step, StepEvent

_LEVELS_SHOWN = 4

_FAILED = gettext_noop("A red cross marks a square that has failed.")
_QUEENS_KEY = {
    Mark.UNTRIED: gettext_noop("Rings are safe squares still to try."),
    Mark.ATTACKED: gettext_noop("× marks a square under attack."),
    Mark.FAILED: _FAILED,
    Mark.BLOCKED_RANK: gettext_noop("The red row has no safe square."),
}
_TREE_KEY = {
    Mark.PATH: gettext_noop("The gold line is the current path."),
    Mark.DEAD_END: gettext_noop("A red cross is a dead end."),
    Mark.FAILED: gettext_noop("Grey boxes have failed."),
    Mark.UNTRIED: gettext_noop("Hollow boxes are still to try."),
}
_CLOCKWISE = gettext_noop("Rings are the moves to try, clockwise from ten o'clock.")
_BY_EXITS = gettext_noop("Rings are the moves to try, each with its number of exits.")
_MOVES_KEY = {"dfs": _CLOCKWISE, "recursive": _CLOCKWISE, "edges": _BY_EXITS, "warnsdorff": _BY_EXITS}


@dataclass(frozen=True)
class QueensLesson:
    search: QueensSearch

    def __str__(self) -> str:
        return str(self.search.size)

    @property
    def board(self) -> Board:
        return Board(self.search.size, self.search.size)

    def title(self) -> str:
        return _("Backtracking · {puzzle}").format(puzzle=queens_title(self.search.size))

    def legend(self, marks: Collection[Mark]) -> str:
        return _explained(marks, _QUEENS_KEY)

    def sentence(self, step: Step, level: Level) -> str:
        """Explain the step. `level` is the stack's entry for the piece that the step places or takes back."""
        if step.event is StepEvent.SOLVE:
            text = _("Place {square}: every row has its queen, and that is a solution.")
        elif step.event is StepEvent.DEAD_END:
            text = _("Row {above} has no safe square, so take back {square}.")
        elif step.event is StepEvent.EXHAUSTED:
            text = _("Every safe square in row {above} has failed, so take back {square}.")
        elif level.tried:
            text = _("Place {square}, the next safe square in row {depth} now that {tried} has failed.")
        elif level.left:
            text = _("Place {square}, the leftmost safe square in row {depth}.")
        else:
            text = _("Place {square}, the only safe square in row {depth}.")
        depth = len(step.placed)
        tried = square_list(self.board, level.tried[-1:])
        return text.format(square=self.board.name(step.placed[-1]), depth=depth, above=depth + 1, tried=tried)

    def level(self, step: Step, depth: int, choices: str) -> str:
        return _("Row {row}: {choices}").format(row=depth + 1, choices=choices)

    def alt_text(self, step: Step) -> str:
        return queens_words.alt_text(self.search.size, step.placed)


class TreeLesson(QueensLesson):
    """The same steps, with the search tree in place of the board."""

    def __str__(self) -> str:
        return f"{self.search.size} tree"

    def legend(self, marks: Collection[Mark]) -> str:
        return _("Each box adds one queen.") + " " + _explained(marks, _TREE_KEY)

    def alt_text(self, step: Step) -> str:
        text = _("The search tree after step {number:,}. Its current path is {squares}.")
        return text.format(number=step.number, squares=square_list(self.board, step.placed))


@dataclass(frozen=True)
class TourLesson:
    search: TourSearch

    def __str__(self) -> str:
        return str(self.search.request)

    @property
    def board(self) -> Board:
        return self.search.request.board

    def title(self) -> str:
        return _("Backtracking · {puzzle}").format(puzzle=tour_words.asked(self.search.request))

    def legend(self, marks: Collection[Mark]) -> str:
        key = {Mark.UNTRIED: _MOVES_KEY[self.search.request.algorithm], Mark.FAILED: _FAILED}
        return _explained(marks, key)

    def sentence(self, step: Step, level: Level) -> str:
        """Explain the step. `level` is the stack's entry for the piece that the step places or takes back."""
        asked = self.search.request
        square = step.placed[-1]
        if step.number == 1:
            text = _("Start on {square}.")
        elif step.event is StepEvent.SOLVE:
            text = _("Move to {square}: every square is visited, and that is a tour.")
        elif step.event is StepEvent.PLACE:
            return self._why_chosen(step, level)
        elif step.event is StepEvent.EXHAUSTED:
            text = _("Every move from {square} has failed, so take it back.")
        elif len(step.placed) < self.board.area:
            text = _("No move from {square} reaches a free square, so take it back.")
        elif asked.end is None:
            text = _("The board is full, but {square} is no move from {goal}, so take it back.")
        else:
            text = _("The board is full, but the tour must end on {goal}, so take back {square}.")
        goal = asked.start if asked.end is None else asked.end
        return text.format(square=self.board.name(square), goal=self.board.name(goal))

    def level(self, step: Step, depth: int, choices: str) -> str:
        text = _("From {square}: {choices}") if depth else _("Start: {choices}")
        return text.format(square=self.board.name(step.placed[depth - 1]), choices=choices)

    def alt_text(self, step: Step) -> str:
        return _("The knight's path so far: {squares}").format(squares=square_list(self.board, step.placed))

    def _why_chosen(self, step: Step, level: Level) -> str:
        before, square = step.placed[:-1], step.placed[-1]
        exits = self.search.exits(before, square)
        is_tied = exits is not None and any(self.search.exits(before, other) == exits for other in level.left)
        if not level.left and not level.tried:
            text = _("Move to {square}, the only free square within reach of {origin}.")
        elif not level.left:
            text = _("Move to {square}, the last move left to try from {origin}.")
        elif exits is None and level.tried:
            text = _("{tried} failed, so try {square}, the next free square clockwise round {origin}.")
        elif exits is None:
            text = _("Move to {square}, the first free square clockwise round {origin}.")
        elif self.search.request.algorithm == "edges":
            text = _("Move to {square}: it has the fewest exits on an empty board, {exits}.")
        else:
            text = _("Move to {square}: it has the fewest exits to free squares, {exits}.")
        if is_tied:
            text += " " + _("Ties go clockwise.")
        return text.format(
            square=self.board.name(square),
            origin=self.board.name(before[-1]),
            tried=square_list(self.board, level.tried[-1:]),
            exits=exits,
        )


# A lesson puts one search into words. Its `str` names the search and the view of it, and button ids hold that.
Lesson = QueensLesson | TourLesson


def summary(result: SearchFilm) -> list[str]:
    """How much of the search a film shows."""
    total, shown = result.totals.steps, result.steps_shown
    if result.totals.gave_up:
        extent = _("The first {shown:,} steps. Another {rest:,} are left out, after which the search gave up.")
    elif shown < total:
        extent = _("The first {shown:,} steps. Another {rest:,} are left out.")
    else:
        extent = ngettext("The whole search, in {shown:,} step.", "The whole search, in {shown:,} steps.", shown)
    lines = [extent.format(shown=shown, rest=total - shown)]
    if result.film.steps_before_skipping < shown:
        lines.append(_("The film speeds up after step {number:,}.").format(number=result.film.steps_before_skipping))
    if not result.first_dead_end:
        lines.append(_("It never has to take a step back."))
    return lines


def progress(step: Step, total: int) -> str:
    return _("**Step {number:,} of {total:,}**").format(number=step.number, total=total)


def top_of_stack(lesson: Lesson, step: Step, stack: Sequence[Level]) -> list[str]:
    """Describe the top levels of the stack, the newest first."""
    if step.event is StepEvent.SOLVE:  # a solved board needs no level for a next piece
        stack = stack[:-1]
    depths = reversed(range(len(stack))[-_LEVELS_SHOWN:])
    return [lesson.level(step, depth, _choices(lesson.board, stack[depth])) for depth in depths]


def _choices(board: Board, level: Level) -> str:
    parts = []
    if level.tried:
        parts.append(_("tried {squares}").format(squares=square_list(board, level.tried)))
    if level.chosen is not None:
        parts.append(_("trying **{square}**").format(square=board.name(level.chosen)))
    if level.left:
        parts.append(_("still to try {squares}").format(squares=square_list(board, level.left)))
    return " · ".join(parts) or _("nothing to try")


def _explained(marks: Collection[Mark], key: Mapping[Mark, str]) -> str:
    return " ".join(_(meaning) for mark, meaning in key.items() if mark in marks)
