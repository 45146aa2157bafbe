"""`knightqueen check`: a verdict on each file of homework."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from bot.check import words as check_words
from bot.check.job import text_of
from bot.check.job.grading import Grading, grade, grading_to_show
from bot.check.job.judging import Right, Verdict, index_to_show, judge_all, tally
from bot.check.reading import Answer, ColouredBoard, PuzzleKind, read_any, split_puzzle
from bot.check.words import grading as grading_words
from bot.cli.output import ANSWERED, BAD_REQUEST, NO_ANSWER, say
from bot.errors import Refusal
from bot.i18n import _
from solvers.board import Board, Square

_MOST_BYTES = 24 << 20  # enough for the output of `knightqueen tour 1000 --json`, even in UTF-16

Record = dict[str, object]
FileResult = tuple[bool, str, Iterator[Record]]  # whether everything is valid, the line to print, and the JSON records


def check(arguments: Namespace) -> int:
    status, separator = ANSWERED, ""
    if arguments.json:
        say("[", end="")
    for name in _file_names(arguments.files):
        try:
            answers, coloured_boards = _read(name, arguments.puzzle)
        except Refusal as refusal:
            status, line = BAD_REQUEST, _("Unreadable. {cause}").format(cause=refusal)
            records: Iterator[Record] = iter([_record(name, None, None, (), False, str(refusal))])
        else:
            valid, line, records = (
                _grade(name, coloured_boards) if coloured_boards else _judge(name, answers, arguments.json)
            )
            status = max(status, ANSWERED if valid else NO_ANSWER)
        if not arguments.json:
            say(f"{name}: {line}")
            continue
        for record in records:
            say(separator + json.dumps(record), end="")
            separator = ",\n "
    if arguments.json:
        say("]")
    return status


def _file_names(given: list[str]) -> Iterator[str]:
    """A folder stands for the files in it, since not every shell expands a star."""
    for name in given:
        inside = sorted(Path(name).glob("[!.]*")) if name != "-" else []
        yield from [str(path) for path in inside if path.is_file()] or [name]


def _read(name: str, puzzle: str | None) -> tuple[list[Answer], list[ColouredBoard]]:
    try:
        with open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{error.strerror}.") from None
    if len(data) > _MOST_BYTES:
        raise Refusal(_("The file is over {most} MB.").format(most=_MOST_BYTES >> 20))
    named, rest = split_puzzle(text_of(data))
    found = read_any(rest, PuzzleKind(puzzle) if puzzle else named)
    return found.answers, found.coloured_boards


def _judge(name: str, answers: list[Answer], as_json: bool) -> FileResult:
    verdicts = judge_all(answers)
    records = (
        _record(name, each.puzzle, each.board, each.squares, isinstance(verdict, Right), _message(each, verdict))
        for each, verdict in zip(answers, verdicts, strict=True)
    )
    line = "" if as_json else _line(answers, verdicts)  # skipped for JSON, since the tally may run a search
    return isinstance(verdicts[index_to_show(verdicts)], Right), line, records


def _grade(name: str, coloured_boards: list[ColouredBoard]) -> FileResult:
    """A coloured board is valid if it has exactly one answer. The record's `squares` are then that answer."""
    every = list(map(grade, coloured_boards))
    shown = grading_to_show(every)
    line = _grading_line(shown)
    if len(every) > 1:
        line = f"{grading_words.summary(every)}. {grading_words.which_of_several(shown)} {line}"
    records = (
        _record(
            name,
            PuzzleKind.COLOURS,
            each.coloured_board.puzzle.board,
            each.only_answer,
            each.is_valid,
            _grading_line(each),
        )
        for each in every
    )
    return shown.is_valid, line, records


def _grading_line(grading: Grading) -> str:
    heading = f"{grading_words.judgement(grading)}. {grading_words.subject(grading)}."
    return " ".join([heading, *grading_words.finding(grading), grading_words.how_read()])


def _line(answers: list[Answer], verdicts: list[Verdict]) -> str:
    shown = index_to_show(verdicts)
    answer, verdict = answers[shown], verdicts[shown]
    if len(answers) == 1:
        return _message(answer, verdict)
    sentences = check_words.summary(tally(answers, verdicts), answer)
    if not isinstance(verdict, Right):
        sentences = [
            *sentences[:1],
            check_words.first_not_right(shown + 1, answer),
            _message(answer, verdict),
            *sentences[1:],
        ]
    return " ".join(sentences)


def _message(answer: Answer, verdict: Verdict) -> str:
    heading = f"{check_words.judgement(verdict)}. {check_words.subject(answer)}."
    return " ".join([heading, *check_words.finding(answer, verdict), check_words.how_read(answer)])


def _record(
    name: str, puzzle: PuzzleKind | None, board: Board | None, squares: Sequence[Square], valid: bool, message: str
) -> Record:
    holes = {"holes": list(map(board.name, sorted(board.holes)))} if board and board.holes else {}
    return {
        "file": name,
        "puzzle": puzzle,
        "files": board and board.files,
        "ranks": board and board.ranks,
        **holes,
        "squares": list(map(board.name, squares)) if board else [],
        "valid": valid,
        "message": message,
    }
