"""The picture of a report, and the job that makes both for chat."""

from dataclasses import dataclass, replace

from bot.check.job.decoding import encoding_of
from bot.check.job.grading import Grading, grading_to_show
from bot.check.job.judging import InHole, Misnumbered, Right, Verdict
from bot.check.job.report import Graded, Mark, Report, Result, check_file, check_screenshot, check_text
from bot.check.request import LARGEST_IN_CHAT, Assignment
from bot.errors import Refusal
from bot.i18n import _, using_locale
from bot.reading import Answer, PuzzleKind
from render.canvas import RowsFromTop
from render.colours import Marks, colours_png
from render.faults import fault_window, path_fault_png, queens_fault_png
from render.queens import Position, queens_png
from render.tour import tour_png
from solvers.knight import Tour
from solvers.knight.checking import Flaw
from solvers.queens.conflicts import Conflict


@dataclass(frozen=True)
class Picture:
    data: bytes
    is_close_up: bool = False  # it shows only the part of a large board where a tour goes wrong or stops
    is_of_missing: bool = False  # it shows a solution that the output lacks


def check_output(
    output: str | bytes, puzzle: PuzzleKind | None, assignment: Assignment | None, locale: str
) -> tuple[Result, Picture | None]:
    with using_locale(locale):
        if isinstance(output, str):
            result = check_text(output, puzzle, assignment)
        else:
            result = check_file(output, encoding_of(locale), puzzle, assignment)
        if isinstance(result, Report):
            if not assignment:  # an assignment's own board is never too large, and any other is simply wrong
                _refuse_if_too_large(result)
            result = replace(result, judged=())  # chat shows one answer, and the rest would be slow to send back
    return result, draw(result)


def _refuse_if_too_large(report: Report) -> None:
    side = max(max(each.answer.board.sides) for each in report.judged)
    if side > LARGEST_IN_CHAT:
        cause = _("That needs a board with a side of {side:,}. In chat I check sides up to {most}.")
        raise Refusal(cause.format(side=side, most=LARGEST_IN_CHAT))


def check_picture(data: bytes, locale: str) -> tuple[Result, Picture | None]:
    with using_locale(locale):
        result = check_screenshot(data)
    return result, draw(result)


def draw(result: Result) -> Picture | None:
    """The first fault, or else a solution that is missing, or else the first answer."""
    if isinstance(result, Graded):
        return _of_grading(grading_to_show(result.gradings))
    shown = result.shown
    if not shown or max(shown.answer.board.sides) > LARGEST_IN_CHAT:
        return None
    if shown.mark is Mark.RIGHT and result.one_missing:
        missing = Position(shown.answer.board.files, result.one_missing, counting=_counting(shown.answer))
        return Picture(queens_png(missing), is_of_missing=True)
    return _of_answer(shown.answer, shown.verdict)


def _of_grading(grading: Grading) -> Picture:
    return Picture(colours_png(grading.coloured_board.puzzle, marks=Marks(reason=grading.differing)))


def _of_answer(answer: Answer, verdict: Verdict) -> Picture | None:
    board, squares = answer.board, answer.squares
    if not squares:
        return None
    if isinstance(verdict, Conflict):
        return Picture(queens_fault_png(board.files, squares, verdict.earlier, verdict.later, _counting(answer)))
    if answer.puzzle is PuzzleKind.QUEENS:
        return Picture(queens_png(Position(board.files, squares, counting=_counting(answer))))
    if isinstance(verdict, Right):
        return Picture(tour_png(Tour(board, squares)))
    return _of_faulty_tour(answer, verdict)


def _of_faulty_tour(answer: Answer, verdict: Verdict) -> Picture:
    board, squares = answer.board, answer.squares
    # How many squares come before the fault.
    sound = verdict.index if isinstance(verdict, Flaw | Misnumbered | InHole) else len(squares)
    blamed, joined = _blamed(verdict)
    window = fault_window(board, squares[min(sound, len(squares) - 1)])
    steps = answer.steps or range(1, len(squares) + 1)
    data = path_fault_png(window, squares, steps, sound, blamed, joined, _counting(answer))
    return Picture(data, is_close_up=not window.is_whole)


def _counting(answer: Answer) -> RowsFromTop | None:
    """A fault is told in the student's own rows and columns, so the picture's edges must have the same labels."""
    return None if answer.has_names else RowsFromTop(answer.board.ranks, answer.first_row)


def _blamed(verdict: Verdict) -> tuple[list[int], bool]:
    """The indexes of the squares at fault, and whether the knight went from one to the other."""
    match verdict:
        case Flaw(_kind, index):
            return [index - 1, index], True
        case Misnumbered(index, twice):
            return ([index, index + 1] if twice else [index]), False
        case InHole(index):
            return [index], False
    return [], False
