"""Sentences about one answer, in the student's own terms: their rows and columns, and the lines that hold them."""

from collections.abc import Iterator, Sequence

from bot.check.job.fitting import Mismatch
from bot.check.job.judging import InHole, Misnumbered, Right, Unfinished
from bot.check.job.report import Judged
from bot.check.request import QueensTask, Task, TourTask
from bot.formatting import board_name, board_title, either
from bot.i18n import _, gettext_noop
from bot.reading import Answer, Form, PuzzleKind
from bot.reading.answer import Stray
from solvers.board import Square
from solvers.knight.checking import Flaw, is_move
from solvers.queens.conflicts import Conflict, Line

_FORMS = {
    Form.STEPS: gettext_noop("I read a grid of steps, counted from {first}. Row 1 is its first row."),
    Form.VISITS: gettext_noop("I read the squares in the order visited, numbered along the rows from {first}."),
    Form.NAMES: gettext_noop("I read a list of squares, on a board of {board}."),
    Form.PAIRS: gettext_noop("I read (row, column) pairs, counted from {first}, on a board of {board}."),
    Form.MARKS: gettext_noop("I read a board with its queens marked. Row 1 is its first row."),
    Form.COLUMNS: gettext_noop("I read the queen's column in each row. Both are counted from {first}."),
}
_CONFLICTS = {
    Line.ROW: gettext_noop("The queens on {one} and {other} share a row."),
    Line.COLUMN: gettext_noop("The queens on {one} and {other} share a column."),
    Line.DIAGONAL: gettext_noop("The queens on {one} and {other} share a diagonal."),
}


def how_read(answer: Answer) -> str:
    if answer.has_names and answer.form is not Form.NAMES:
        return _("I read the board as it is labelled.")
    return _(_FORMS[answer.form]).format(first=answer.first, board=board_name(answer.board))


def findings(judged: Judged, task: Task | None) -> list[str]:
    """What is wrong with the answer, or the one sentence that says that it is right."""
    differences = [_mismatch(each, judged.answer, task) for each in judged.mismatches] if task else []
    if differences and isinstance(judged.verdict, Right):
        return differences
    return [*differences, *_verdict(judged)]


def written_like(sample: Answer, solution: Sequence[Square]) -> str:
    """A solution of queens in the form of the sample, from the top row down."""
    size = sample.board.files
    queens = sorted(solution, reverse=True)
    columns = " ".join(str(queen % size + sample.first_row) for queen in queens)
    if sample.form is Form.COLUMNS:
        return columns
    if sample.form is Form.MARKS and not sample.has_names:
        return _("the board whose rows have their queens in columns {columns}").format(columns=columns)
    return " ".join(_place(sample, queen) for queen in queens)


def _place(answer: Answer, square: Square) -> str:
    board = answer.board
    if answer.has_names:
        return board.name(square)
    file, rank = board.locate(square)
    row, column = board.ranks - 1 - rank + answer.first_row, file + answer.first_row
    if answer.form is Form.PAIRS:
        return f"({row}, {column})"
    return _("row {row}, column {column}").format(row=row, column=column)


def _on_line(line: int, sentence: str) -> str:
    return _("Line {line:,}: {sentence}").format(line=line, sentence=sentence)


def _verdict(judged: Judged) -> Iterator[str]:
    answer = judged.answer
    board, squares = answer.board, answer.squares
    match judged.verdict:
        case Right() if answer.puzzle is PuzzleKind.QUEENS:
            yield _("No two queens attack each other.")
        case Right() if is_move(board, squares[-1], squares[0]):
            yield _("It is a closed tour, which visits every square once and ends a move from its start.")
        case Right():
            yield _("It is an open tour, which visits every square once.")
        case Unfinished() if not squares:
            yield _on_line(answer.line, _("The board is empty."))
        case Unfinished(can_go_on):
            text = _("Every move is legal, but it visits only {count:,} of {area:,} squares.")
            if answer.puzzle is PuzzleKind.QUEENS:
                text = _("No two queens attack each other, but only {count:,} of {size:,} are placed.")
            yield text.format(count=len(squares), area=board.area, size=board.files)
            if can_go_on is not None:
                yield _("It can still be finished.") if can_go_on else _("It cannot be finished from here.")
        case Flaw() as flaw:
            yield _on_line(answer.line_of(flaw.index), _flaw(answer, flaw))
        case Misnumbered() as fault:
            yield _on_line(answer.line_of(fault.index), _misnumbering(answer, fault))
        case InHole(index):
            text = _("Step {step} is on {square}, which is a hole.")
            sentence = text.format(step=_step(answer, index), square=_place(answer, squares[index]))
            yield _on_line(answer.line_of(index), sentence)
        case Stray(text, line):
            yield _on_line(line, _("{square} is off the board.").format(square=text))
        case Conflict() as conflict:
            yield _on_line(answer.line_of(squares.index(conflict.later)), _conflict(answer, conflict))


def _step(answer: Answer, index: int) -> int:
    """A grid numbers its own steps. Those of a list are counted from 1."""
    return index + (answer.first if answer.steps else 1)


def _flaw(answer: Answer, flaw: Flaw) -> str:
    before, square = answer.squares[flaw.index - 1 : flaw.index + 1]
    text = _("Step {step}, on {square}, is not a knight's move from step {earlier}, on {before}.")
    earlier = flaw.index - 1
    if flaw.kind == "visited twice":
        text = _("Step {step} comes back to {square}, which was already visited at step {earlier}.")
        earlier = answer.squares.index(square)
    places = {"before": _place(answer, before), "square": _place(answer, square)}
    return text.format(step=_step(answer, flaw.index), earlier=_step(answer, earlier), **places)


def _misnumbering(answer: Answer, fault: Misnumbered) -> str:
    step = answer.steps[fault.index]
    square = _place(answer, answer.squares[fault.index])
    if not fault.twice:
        text = _("Step {missing} is missing. The next is {step}, on {square}.")
        return text.format(missing=fault.missing, step=step, square=square)
    text = _("Step {step} is there twice, on {square} and {other}.")
    if fault.missing is not None:
        text = _("Step {step} is there twice, on {square} and {other}, and {missing} is missing.")
    other = _place(answer, answer.squares[fault.index + 1])
    return text.format(step=step, square=square, other=other, missing=fault.missing)


def _conflict(answer: Answer, conflict: Conflict) -> str:
    one, other = _place(answer, conflict.earlier), _place(answer, conflict.later)
    if conflict.earlier == conflict.later:
        return _("There are two queens on {square}.").format(square=one)
    return _(_CONFLICTS[conflict.line]).format(one=one, other=other)


def _mismatch(mismatch: Mismatch, answer: Answer, task: Task) -> str:
    start, end = answer.squares[:1], answer.squares[-1:]
    match mismatch, task:
        case Mismatch.PUZZLE, TourTask():
            return _("It places queens, but a knight's tour was asked for.")
        case Mismatch.PUZZLE, _:
            return _("It is a knight's tour, but queens were asked for.")
        case Mismatch.START, TourTask(starts=starts):
            text = _("It starts on {start}, not on {asked}.")
            return text.format(start=_named(answer, start), asked=_named(answer, starts))
        case Mismatch.END, TourTask(ends=ends):
            return _("It ends on {end}, not on {asked}.").format(end=_named(answer, end), asked=_named(answer, ends))
        case Mismatch.NOT_CLOSED, _:
            text = _("It is not closed: its last square, {end}, is not a knight's move from {start}.")
            return text.format(start=_named(answer, start), end=_named(answer, end))
        case Mismatch.GIVEN, QueensTask(given=given):
            lacking = [queen for queen in given if queen not in answer.squares]
            return _("It has no queen on {squares}.").format(squares=_named(answer, lacking))
    text = _("Its board is {board}, not {asked}.")
    return text.format(board=board_title(answer.board), asked=board_title(task.board))


def _named(answer: Answer, squares: Sequence[Square]) -> str:
    """By the names that the assignment uses, and in the student's own terms if those differ."""
    names = []
    for square in squares:
        name = answer.board.name(square)
        own = _place(answer, square).strip("()")
        names.append(name if answer.has_names else f"{name} ({own})")
    return either(names)
