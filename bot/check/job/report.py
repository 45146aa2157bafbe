"""Reads an output, judges it against the assignment if there is one, and returns one report.

Chat, text, CSV and JSON are all views of that report. Where no verdict would be certain, it raises a Refusal.
"""

import gc
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import groupby

from bot.check.job.decoding import NotUtf8, decode
from bot.check.job.fitting import Coverage, Mismatch, Way, coverage, identity, laid_on, mismatches, turned, way_up
from bot.check.job.grading import Grading, grade_all
from bot.check.job.judging import Right, Unfinished, Verdict, can_be_finished, judge
from bot.check.job.no_answer import has_answer, has_failed, refuse_if_a_test_report, says_none
from bot.check.request import Assignment, BadAssignment, QueensTask, Task
from bot.errors import Refusal
from bot.i18n import _, gettext_noop
from bot.reading import Answer, ColouredBoard, Form, NoAnswer, PuzzleKind, read_answers, read_any, split_puzzle
from solvers.board import Square
from solvers.queens import numbering

WAYS = {
    Way.FLIPPED: gettext_noop("if its first row is the bottom of the board"),
    Way.TRANSPOSED: gettext_noop("if its rows and columns are swapped"),
    Way.BOTH: gettext_noop("if its rows and columns are x and y, counted from the bottom left"),
}


class Mark(StrEnum):
    """They are in order from the worst, which is the one that counts when there are several."""

    WRONG = "wrong"
    UNREADABLE = "unreadable"
    UNFINISHED = "unfinished"
    RIGHT = "right"

    @property
    def merit(self) -> int:
        return list(Mark).index(self)


@dataclass(frozen=True)
class Judged:
    answer: Answer
    place: int  # among all the answers, from 1
    verdict: Verdict
    mismatches: tuple[Mismatch, ...]
    mark: Mark


@dataclass(frozen=True)
class Repeats:
    count: int
    earlier: Judged  # the first answer that is repeated
    later: Judged  # and its repeat


@dataclass(frozen=True)
class Report:
    mark: Mark
    task: Task | None
    judged: Sequence[Judged] = ()  # empty if the output only says that there is no answer
    count: int = 0  # of the answers. Chat drops `judged`, so its length will not do
    right: int = 0  # how many of them are right
    shown: Judged | None = None  # the first at fault, or else the first repeat, or else the first
    way: Way = Way.UPRIGHT
    repeats: Repeats | None = None
    coverage: Coverage | None = None  # where all the solutions were asked for, or most of them were printed
    is_impossible: bool = False  # the assignment has no answer

    @property
    def one_missing(self) -> tuple[Square, ...] | None:
        return self.coverage.one_missing if self.coverage else None

    @property
    def is_flawed(self) -> bool:
        """Whether the list has repeats or gaps, which are no fault unless all the solutions were asked for."""
        return bool(self.repeats or self.one_missing)


@dataclass(frozen=True)
class Graded:
    """The report on boards of coloured queens. One is right if it has exactly one answer."""

    gradings: list[Grading]

    @property
    def mark(self) -> Mark:
        return Mark.RIGHT if all(grading.is_valid for grading in self.gradings) else Mark.WRONG

    @property
    def count(self) -> int:
        return len(self.gradings)


Result = Report | Graded


def check_file(data: bytes, encoding: str, puzzle: PuzzleKind | None, assignment: Assignment | None) -> Result:
    text, is_unicode = decode(data, encoding)
    if not text.strip():
        raise NoAnswer(_("The file is empty."))
    try:
        return check_text(text, puzzle, assignment)
    except Refusal as refusal:
        if is_unicode or isinstance(refusal, BadAssignment):
            raise
        cause = _("{cause} The likely cause is that the file is not text in UTF-8.")
        raise NotUtf8(cause.format(cause=refusal)) from None


def check_screenshot(data: bytes) -> Graded:
    from bot.check.screenshot import read_screenshot  # imported late, so that checking a text never loads Pillow

    return Graded(grade_all([ColouredBoard(read_screenshot(data), line=0)]))


@contextmanager
def _without_collecting() -> Iterator[None]:
    """A long text becomes many objects that all stay in use, and the collector would walk them again and again."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


@_without_collecting()
def check_text(text: str, puzzle: PuzzleKind | None, assignment: Assignment | None) -> Result:
    named, text = split_puzzle(text)
    if assignment:
        return _mark(text, assignment)
    found = read_any(text, puzzle or named)
    if found.coloured_boards:
        return Graded(grade_all(found.coloured_boards))
    refuse_if_a_test_report(text, found.answers)
    return _report(found.answers, None)


def _mark(text: str, assignment: Assignment) -> Report:
    answers = _answers_to(assignment.task, text)
    refuse_if_a_test_report(text, answers)
    tasks = _tasks_meant(assignment, answers)
    report, *others = (_mark_task(text, answers, task, assignment.any_way_up) for task in tasks)
    if any(other.mark is not report.mark for other in others):
        raise BadAssignment(
            _("The verdict depends on how the assignment counts its rows and columns. Add “from 0” or “from 1” to it.")
        )
    if report.mark is Mark.RIGHT and report.way is not Way.UPRIGHT and not assignment.any_way_up:
        cause = _("It fits the assignment only {way}. To accept that, add “any way up” to the assignment.")
        raise BadAssignment(cause.format(way=_(WAYS[report.way])))
    return report


def _tasks_meant(assignment: Assignment, answers: Sequence[Answer]) -> list[Task]:
    """The assignment's rows and columns count as the output's own pairs do. Without pairs, they count either way."""
    if not assignment.task_from_0:
        return [assignment.task]
    pairs = next((answer for answer in answers if answer.form is Form.PAIRS), None)
    if not pairs:
        return [assignment.task, assignment.task_from_0]
    return [assignment.task if pairs.first == 1 else assignment.task_from_0]


def _answers_to(task: Task, text: str) -> list[Answer]:
    """Empty if the text says that there are none."""
    answers = []
    try:
        answers = read_answers(text, task.puzzle, task.board)
    except NoAnswer:
        if says_none(text, task.board):
            return []
        if not has_failed(text):
            raise
    except Refusal:
        # What could not be read may be a right answer, unless there is none.
        if says_none(text, task.board) and has_answer(task) is False:
            return []
        raise
    if has_failed(text) and all(answer.is_blank for answer in answers):
        raise Refusal(_("The program crashed or gave up before it printed an answer."))
    # A search that fails often prints the board on which it stopped. A whole tour around holes may look like one.
    are_left_over = not task.board.holes and not any(answer.is_complete for answer in answers)
    return [] if are_left_over and says_none(text, task.board) else answers


def _mark_task(text: str, answers: Sequence[Answer], task: Task, any_way_up: bool) -> Report:
    if answers:
        return _report(answers, task, way_up(answers, task, any_way_up))
    exists = has_answer(task)
    if exists is None:
        raise Refusal(_("It says that there is no answer, and my search could not tell whether that is true."))
    return Report(Mark.WRONG if exists else Mark.RIGHT, task, is_impossible=not exists)


def _report(answers: Sequence[Answer], task: Task | None, way: Way = Way.UPRIGHT) -> Report:
    on_page = turned(task, way) if task else None
    all_asked_for = on_page if isinstance(on_page, QueensTask) and on_page.wants_all else None
    judged = [_judge(answer, place, place == len(answers), on_page) for place, answer in enumerate(answers, 1)]
    _refuse_if_a_list_breaks_off(judged)
    _refuse_if_boards_differ(judged)
    _refuse_if_steps_of_a_search(judged, wants_all=bool(all_asked_for))
    right = [each for each in judged if each.mark is Mark.RIGHT]
    shown = min(judged, key=lambda each: each.mark.merit)

    whole_list = all_asked_for or _list_meant(answers)
    repeats = _repeats(right, whole_list)
    covered = coverage((each.answer for each in right), whole_list) if whole_list and right else None
    mark = shown.mark
    # If the last answer was cut short, the list is unfinished rather than wrong.
    has_gaps = mark is Mark.RIGHT and covered and covered.one_missing
    if all_asked_for and (repeats or has_gaps):
        mark = Mark.WRONG

    if repeats and shown.mark is Mark.RIGHT:
        shown = repeats.later
    if not task and isinstance(shown.verdict, Unfinished):  # with a task, this would ignore what it asks for
        shown = replace(shown, verdict=Unfinished(can_be_finished(shown.answer)))
        judged[shown.place - 1] = shown
    is_impossible = task is not None and not right and has_answer(task) is False
    return Report(mark, task, judged, len(judged), len(right), shown, way, repeats, covered, is_impossible)


def _judge(answer: Answer, place: int, is_last: bool, task: Task | None) -> Judged:
    """Only the last answer can have been cut short. One that another follows was handed in as finished."""
    differences: tuple[Mismatch, ...] = ()
    if task:
        answer = laid_on(task.board, answer)
        differences = mismatches(answer, task)
    verdict = judge(answer)
    mark = Mark.WRONG
    if isinstance(verdict, Right) and not differences:
        mark = Mark.RIGHT
    elif isinstance(verdict, Unfinished) and not differences and is_last and not answer.is_blank_solution:
        mark = Mark.UNFINISHED
    return Judged(answer, place, verdict, differences, mark)


def _refuse_if_a_list_breaks_off(judged: Sequence[Judged]) -> None:
    """It may be one tour with a remark in the middle."""
    for each in judged[:-1]:
        answer = each.answer
        is_listed_tour = answer.puzzle is PuzzleKind.TOUR and answer.form in (Form.NAMES, Form.PAIRS)
        if is_listed_tour and len(answer.squares) < answer.board.area * 3 / 4:
            cause = _("The list on line {line} breaks off, and another follows. Print only the finished answers.")
            raise Refusal(cause.format(line=answer.line))


def _refuse_if_boards_differ(judged: Sequence[Judged]) -> None:
    """A right answer for another board may be a test, or a solution that has lost a queen."""
    faulty = [each for each in judged if each.mark is not Mark.RIGHT]
    boards = [board for board, _run in groupby(each.answer.board for each in judged)]
    comes_back_to_a_board = len(boards) > len(set(boards))
    if comes_back_to_a_board and not faulty:
        raise _for_another_board(next(each for each in judged if each.answer.board == boards[1]))
    only_boards_are_wrong = all(
        isinstance(each.verdict, Right) and Mismatch.BOARD in each.mismatches for each in faulty
    )
    if only_boards_are_wrong and 0 < len(faulty) < len(judged):
        raise _for_another_board(faulty[0])


def _refuse_if_steps_of_a_search(judged: Sequence[Judged], wants_all: bool) -> None:
    """Before a right answer, what looks like a fault may never have been meant as an answer."""
    judged = [each for each in judged if not each.answer.is_blank_solution]
    right = [each for each in judged if each.mark is Mark.RIGHT]
    if len(right) in (0, len(judged)):
        return
    last_right = right[-1]
    builds_up = any(isinstance(each.verdict, Unfinished) for each in judged if each.place < last_right.place)
    only_the_last_is_right = len(right) == 1 and last_right is judged[-1]
    if builds_up or (only_the_last_is_right and not wants_all):
        cause = _("What comes before line {line} may be only the steps of a search. Print only the finished answers.")
        raise Refusal(cause.format(line=last_right.answer.line))


def _for_another_board(odd: Judged) -> Refusal:
    cause = _("Line {line} has an answer for another board than the rest. I can't tell if that was meant.")
    return Refusal(cause.format(line=odd.answer.line))


def _list_meant(answers: Sequence[Answer]) -> QueensTask | None:
    """A program that prints half of all the solutions, or more, probably meant to print them all."""
    board = answers[0].board
    is_one_size = all(answer.puzzle is PuzzleKind.QUEENS and answer.board == board for answer in answers)
    if not is_one_size or len(answers) < 2 or board.files > numbering.LARGEST_COUNTED:
        return None
    return QueensTask(board, wants_all=True) if 2 * len(answers) >= numbering.count(board.files) else None


def _repeats(right: Sequence[Judged], whole_list: QueensTask | None) -> Repeats | None:
    if len(right) < 2:
        return None
    earliest: dict[Hashable, Judged] = {}
    found = []
    for each in right:
        answer = each.answer
        key = identity(answer.squares, whole_list) if whole_list else (answer.board, next(answer.fingerprints()))
        earlier = earliest.setdefault(key, each)
        if earlier is not each:
            found.append((earlier, each))
    return Repeats(len(found), *found[0]) if found else None
