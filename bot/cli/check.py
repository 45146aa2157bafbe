"""`knightqueen check`: a verdict on each file of homework, or a mark for each student."""

import csv
import io
import json
import locale
import re
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import NamedTuple
from unicodedata import category

from bot.check import words
from bot.check.job.decoding import NotUtf8, is_binary, picture_format, text_of
from bot.check.job.report import Mark, Report, Result, check_file, check_screenshot
from bot.check.request import Assignment, read_assignment
from bot.check.words.assignment import describe
from bot.cli import submissions
from bot.cli.folders import NotOutput
from bot.cli.output import ANSWERED, BAD_REQUEST, NO_ANSWER, say, writing
from bot.cli.submissions import BadClass, Output, Student
from bot.errors import Refusal
from bot.i18n import _, ngettext
from bot.reading import NoAnswer, PuzzleKind, is_source
from solvers.board import Board, Square

_STATUSES = {Mark.RIGHT: ANSWERED, Mark.UNFINISHED: NO_ANSWER, Mark.WRONG: NO_ANSWER, Mark.UNREADABLE: BAD_REQUEST}
_MOST_FILES_NAMED = 3  # in one student's message, which has to fit a spreadsheet's cell
_LONGEST_PICTURE_NAME = 50
_FORMULA = re.compile(
    r"""
    (?: ^ | (?<=;) )  # where Excel expects semicolons between cells, it starts a new cell after each one
    (?= [\s"]* [-=+@－＝＋＠] )
    """,
    re.VERBOSE,
)

Record = dict[str, object]


class Options(NamedTuple):
    encoding: str
    puzzle: PuzzleKind | None
    assignment: Assignment | None
    is_marking: bool  # a row for each student, not a line for each file
    as_json: bool
    pictures: Path | None  # the folder to save them in


class Row(NamedTuple):
    """What one file, or one student, gets."""

    verdict: Mark
    answers: int
    message: str


class Checked(NamedTuple):
    """One of a student's files."""

    name: str
    path: str
    row: Row
    refusal: type[Refusal] | None  # why there is no verdict
    records: list[str]  # as JSON, if that is what will be printed


def check(arguments: Namespace) -> int:
    options = _options(arguments)
    if options.assignment:
        _remark(*describe(options.assignment))
    with ExitStack() as opened:
        students = submissions.students(arguments.files, options.encoding, opened)
        if options.pictures:
            with writing(options.pictures):
                options.pictures.mkdir(parents=True, exist_ok=True)
        if options.is_marking:
            return _print_students(students, options, as_csv=arguments.csv)
        return _print_files(students, options)


def _options(arguments: Namespace) -> Options:
    encoding = locale.getencoding() if arguments.encoding is None else arguments.encoding
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        cause = _("{name} is not a text encoding that I know. Some that I do are gbk, big5 and cp1252.")
        raise Refusal(cause.format(name=_printable(encoding))) from None
    puzzle = PuzzleKind(arguments.puzzle) if arguments.puzzle else None
    assignment = None if arguments.expect is None else read_assignment(arguments.expect, in_terminal=True)
    if assignment and puzzle not in (None, assignment.puzzle):
        raise Refusal(_("--puzzle and --expect name different puzzles. Leave out --puzzle."))
    is_marking = assignment is not None or arguments.csv
    return Options(encoding, puzzle, assignment, is_marking, arguments.json, arguments.output)


def _print_files(students: list[Student], options: Options) -> int:
    status = ANSWERED
    separator = ""
    if options.as_json:
        say("[", end="")
    for student in students:
        counted, passed_over = _check_student(student, options)
        for file in counted:
            status = max(status, _STATUSES[file.row.verdict])
            if options.as_json:
                say(separator + ",\n ".join(file.records), end="")
                separator = ",\n "
            else:
                say(f"{_printable(file.path)}: {file.row.message}")
        if passed_over:
            _remark(" ".join([f"{_printable(student.path)}:", *_name_passed_over(passed_over)]))
    if options.as_json:
        say("]")
    return status


def _print_students(students: list[Student], options: Options, *, as_csv: bool) -> int:
    if as_csv:
        # Without a byte order mark, Excel does not read the file as UTF-8.
        byte_order_mark = "" if sys.stdout.isatty() else "\ufeff"
        say(byte_order_mark + _csv_line("student", *Row._fields))
    tally: Counter[Mark] = Counter()
    namesakes: Counter[str] = Counter()
    records = []
    for student in students:
        name = _printable(student.name)
        namesakes[name] += 1
        if namesakes[name] > 1:  # their names differ only in bytes that we cannot show
            name = f"{name} #{namesakes[name]}"
        counted, passed_over = _check_student(student, options)
        row = _student_row(counted, passed_over)
        tally[row.verdict] += 1
        if counted[0].refusal is BadClass and (as_csv or options.as_json):
            _remark(f"{name}: {row.message}")
        if options.as_json:
            records.append(json.dumps({"student": name, **row._asdict()}))
        elif as_csv:
            say(_csv_line(name, *row))
        else:
            say(f"{name}: {row.message}")
    if options.as_json:
        say("[" + ",\n ".join(records) + "]")
    _remark(_tally_line(tally))
    return max(_STATUSES[mark] for mark in tally)


def _check_student(student: Student, options: Options) -> tuple[list[Checked], list[Checked]]:
    """The files that count, and the rest. One that holds no answer counts only if there is nothing else."""
    try:
        outputs = submissions.outputs(student, options.encoding)
    except Refusal as refusal:
        return [_refused("", student.path, refusal)], []
    files = [_check_output(student, output, options) for output in outputs]
    has_answers = any(file.row.answers for file in files)
    counted: list[Checked] = []
    passed_over: list[Checked] = []
    for file in files:
        is_no_answer = file.refusal is not None and issubclass(file.refusal, NoAnswer | NotUtf8 | NotOutput)
        # Beside a file with answers, "no solution" in another is probably a remark.
        is_remark = has_answers and not file.row.answers and file.row.verdict is not Mark.UNREADABLE
        if is_no_answer or is_remark:
            passed_over.append(file)
        else:
            counted.append(file)
    return (counted, passed_over) if counted else (passed_over, [])


def _check_output(student: Student, output: Output, options: Options) -> Checked:
    try:
        result = _result(output.read(), options)
    except Refusal as refusal:
        return _refused(output.name, output.path, refusal)
    message = ""
    records = []
    if options.as_json and not options.is_marking:  # the message would not be printed, and may need a search
        records = [json.dumps(record) for record in _records(output.path, result)]
    else:
        message = words.message(result)
    if options.pictures and result.mark is not Mark.RIGHT:
        picture = _save_picture(result, student.name, options.pictures)
        if picture:
            message = " ".join([message, _("The picture is {file}.").format(file=picture)])
    return Checked(output.name, output.path, Row(result.mark, result.count, message), None, records)


def _result(data: bytes, options: Options) -> Result:
    if not picture_format(data):
        return _text_result(data, options)
    if options.is_marking:
        raise NotOutput(_("I do not mark pictures. Save what the program printed as a plain text file."))
    try:
        return check_screenshot(data)
    except Refusal as refusal:  # most pictures in homework are no coloured boards, and must not spoil the rest
        raise NoAnswer(str(refusal)) from None


def _text_result(data: bytes, options: Options) -> Result:
    if is_binary(data, options.encoding):
        raise NotOutput(_("That file is not text. Save what the program printed as a plain text file."))
    try:
        return check_file(data, options.encoding, options.puzzle, options.assignment)
    except Refusal:
        if is_source(text_of(data, options.encoding)):  # under a name such as code.txt
            raise NotOutput(_("That is a program's source, not what it printed.")) from None
        raise


def _refused(name: str, path: str, refusal: Refusal) -> Checked:
    cause = str(refusal)
    if isinstance(refusal, NotUtf8):
        cause = " ".join([cause, _("Name its encoding, as in --encoding gbk.")])
    message = _printable(_("Unreadable. {cause}").format(cause=cause))  # it may quote a name from an archive
    record = _record(path, puzzle=None, board=None, squares=(), valid=False, message=cause)
    return Checked(name, path, Row(Mark.UNREADABLE, 0, message), type(refusal), [json.dumps(record)])


def _save_picture(result: Result, student: str, folder: Path) -> str | None:
    """Returns the name, which is made of the student's letters and digits and a number that is not yet taken."""
    from bot.check.job.pictures import draw  # imported late, because it loads Pillow

    picture = draw(result)
    if picture is None:
        return None
    joined = "-".join(re.findall(r"\w+", student))
    stem = joined[-_LONGEST_PICTURE_NAME:].lstrip("-") or "student"
    with writing(folder):
        for number in count(1):
            path = folder / f"{stem}-{number}.png"
            try:
                with path.open("xb") as file:  # "x" neither overwrites a file nor follows a link
                    file.write(picture.data)
                break
            except FileExistsError:
                continue
    return path.name


def _student_row(counted: list[Checked], passed_over: list[Checked]) -> Row:
    """The student gets the worst verdict."""
    files = sorted(counted, key=lambda file: file.row.verdict.merit)
    sentences = [
        f"{_printable(file.name)}: {file.row.message}" if file.name else file.row.message
        for file in files[:_MOST_FILES_NAMED]
    ]
    if len(files) > _MOST_FILES_NAMED:
        sentences.append(_("Other files, none of them worse: {count}.").format(count=len(files) - _MOST_FILES_NAMED))
    sentences += _name_passed_over(passed_over)
    return Row(files[0].row.verdict, sum(file.row.answers for file in files), " ".join(sentences))


def _name_passed_over(files: list[Checked]) -> Iterator[str]:
    read = [file.name for file in files if file.refusal is not NotOutput]
    unread = [file.name for file in files if file.refusal is NotOutput]
    if read:
        yield _("I found no answer in {files}.").format(files=_some_of(read))
    if unread:
        yield _("I did not read {files}.").format(files=_some_of(unread))


def _some_of(names: list[str]) -> str:
    listed = _printable(", ".join(names[:_MOST_FILES_NAMED]))
    if len(names) <= _MOST_FILES_NAMED:
        return listed
    return _("{files} and {count:,} more").format(files=listed, count=len(names) - _MOST_FILES_NAMED)


def _tally_line(tally: Counter[Mark]) -> str:
    students = ngettext("{count:,} student", "{count:,} students", tally.total()).format(count=tally.total())
    line = _("{students}: {right:,} right, {unfinished:,} unfinished, {wrong:,} wrong, {unreadable:,} unreadable.")
    return line.format(students=students, **{mark.name.lower(): tally[mark] for mark in Mark})


def _remark(*lines: str) -> None:
    print(*lines, sep="\n", file=sys.stderr)  # not on stdout, which a program may be reading


def _printable(name: str) -> str:
    """On one line, and without the codes that would steer a terminal."""
    return "".join(char if char.isprintable() or category(char) == "Zs" else "?" for char in name)


def _csv_line(*cells: object) -> str:
    """An apostrophe goes before anything that a spreadsheet would run as a formula."""
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(_FORMULA.sub("'", str(cell)) for cell in cells)
    return line.getvalue()


def _records(path: str, result: Result) -> Iterator[Record]:
    if isinstance(result, Report):
        for each in result.judged:
            answer = each.answer
            yield _record(path, answer.puzzle, answer.board, answer.squares, each.mark is Mark.RIGHT, words.about(each))
        return
    # A coloured board is valid if it has exactly one answer. The record's `squares` are then that answer.
    for grading in result.gradings:
        puzzle = grading.coloured_board.puzzle
        message = words.about(grading)
        record = _record(path, PuzzleKind.COLOURS, puzzle.board, grading.only_answer, grading.is_valid, message)
        yield record | {"board": puzzle.letters}


def _record(
    path: str, puzzle: PuzzleKind | None, board: Board | None, squares: Sequence[Square], valid: bool, message: str
) -> Record:
    holes = {"holes": list(map(board.name, sorted(board.holes)))} if board and board.holes else {}
    return {
        "file": path,
        "puzzle": puzzle,
        "files": board and board.files,
        "ranks": board and board.ranks,
        **holes,
        "squares": list(map(board.name, squares)) if board else [],
        "valid": valid,
        "message": message,
    }
