"""Sentences about a whole report: what matters most first, and then the details."""

from bot.check.job.fitting import Coverage, Way
from bot.check.job.grading import Grading, grading_to_show
from bot.check.job.report import WAYS, Graded, Judged, Mark, Repeats, Report, Result
from bot.check.words import faults, grading
from bot.check.words.assignment import impossible
from bot.formatting import board_title, queens_title
from bot.i18n import _, gettext_noop, ngettext
from bot.reading import Answer, PuzzleKind
from solvers.board import Board

_MARKS = {
    Mark.RIGHT: gettext_noop("Right"),
    Mark.WRONG: gettext_noop("Wrong"),
    Mark.UNFINISHED: gettext_noop("Unfinished"),
}


def title(report: Report) -> str:
    headlines = _headlines(report)
    outcome = headlines[0] if headlines else _(_MARKS[report.mark])
    return f"{_subject(report)} · {outcome}"


def details(report: Report) -> list[str]:
    """What follows the title."""
    shown = report.shown
    if not shown:
        if report.is_impossible:
            return [_("It says that there is no answer, and there is none.")]
        return [_("It says that there is no answer, but there is one.")]
    headlines = _headlines(report)
    lines = [_sentence(headline) for headline in headlines[1:]]
    if shown.mark is not Mark.RIGHT and report.count > 1:
        lines.append(_("Look at answer {place:,}, on line {line:,}.").format(place=shown.place, line=shown.answer.line))
    if shown.mark is not Mark.RIGHT or not headlines:
        lines += faults.findings(shown, report.task)
    if report.coverage and report.coverage.one_missing:
        lines.append(_one_missing(report.coverage, shown.answer))
    if report.repeats:
        lines.append(_first_repeat(report.repeats))
    if report.is_impossible:
        lines.append(impossible())
    return lines


def how_read(report: Report) -> str:
    """Only a fault, or an unusual way up, needs this."""
    if report.way is not Way.UPRIGHT:
        return _("It fits the assignment {way}.").format(way=_(WAYS[report.way]))
    if report.shown and report.shown.mark is not Mark.RIGHT:
        return faults.how_read(report.shown.answer)
    return ""


def message(result: Result) -> str:
    """The whole of a result on one line, for the terminal."""
    sentences = _of_graded(result) if isinstance(result, Graded) else _of_report(result)
    return " ".join(filter(None, sentences))


def _of_graded(graded: Graded) -> list[str]:
    shown = grading_to_show(graded.gradings)
    if graded.count == 1:
        return [about(shown)]
    return [_sentence(grading.summary(graded.gradings)), grading.which_of_several(shown), about(shown)]


def _of_report(report: Report) -> list[str]:
    headings = []
    # Without an assignment, we cannot tell whether a list with gaps or repeats is what was wanted.
    is_in_doubt = report.mark is Mark.RIGHT and report.is_flawed and not report.task
    if not is_in_doubt:
        headings.append(_(_MARKS[report.mark]))
    if not report.task:
        headings.append(_subject(report))
    headings += _headlines(report)[:1]
    return [*map(_sentence, headings), *details(report), how_read(report)]


def about(one: Judged | Grading) -> str:
    """One answer or one coloured board, without its fellows."""
    if isinstance(one, Grading):
        heading = [_sentence(grading.judgement(one)), _sentence(grading.subject(one))]
        return " ".join([*heading, *grading.finding(one), grading.how_read(one)])
    return message(Report(one.mark, None, [one], count=1, right=int(one.mark is Mark.RIGHT), shown=one))


def _sentence(heading: str) -> str:
    return _("{heading}.").format(heading=heading)


def _subject(report: Report) -> str:
    if report.task:
        return _puzzle_on(report.task.puzzle, report.task.board)
    assert report.shown, "only an output with an assignment can be judged without an answer"
    return _puzzle_on(report.shown.answer.puzzle, report.shown.answer.board)


def _puzzle_on(puzzle: PuzzleKind, board: Board) -> str:
    if puzzle is PuzzleKind.QUEENS:
        return queens_title(board.files)
    return _("Tour of {board}").format(board=board_title(board))


def _headlines(report: Report) -> list[str]:
    """What matters about a list of answers, the most important first. Empty for a lone answer."""
    headlines = []
    covered = report.coverage
    faulty = report.count - report.right
    if faulty and report.count > 1:
        text = ngettext(
            "{count:,} of {total:,} answers is not right", "{count:,} of {total:,} answers are not right", faulty
        )
        headlines.append(text.format(count=faulty, total=report.count))
    if covered and covered.one_missing:
        missing = covered.total - covered.found
        text = ngettext("{count:,} of the {total:,} is missing", "{count:,} of the {total:,} are missing", missing)
        headlines.append(text.format(count=missing, total=covered.total))
    if report.repeats:
        text = ngettext("{count:,} answer is a repeat", "{count:,} answers are repeats", report.repeats.count)
        headlines.append(text.format(count=report.repeats.count))
    if headlines or report.count < 2:
        return headlines
    text = _("All {count:,} solutions are there") if covered else _("All {count:,} answers are right")
    return [text.format(count=report.count)]


def _one_missing(covered: Coverage, sample: Answer) -> str:
    is_only_one = covered.total - covered.found == 1
    text = _("The missing one is {queens}.") if is_only_one else _("One that is missing is {queens}.")
    return text.format(queens=faults.written_like(sample, covered.one_missing or ()))


def _first_repeat(repeats: Repeats) -> str:
    earlier, later = repeats.earlier, repeats.later
    text = _("Answer {later:,}, on line {line:,}, repeats answer {earlier:,}.")
    if set(earlier.answer.squares) != set(later.answer.squares):
        text = _("Answer {later:,}, on line {line:,}, is a turned or mirrored copy of answer {earlier:,}.")
    return text.format(later=later.place, line=later.answer.line, earlier=earlier.place)
