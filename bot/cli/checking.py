"""`knightqueen check`: a verdict on each file of homework."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from bot.answers import Answer, Design, Puzzle, read_any, split_puzzle
from bot.cli import ANSWERED, BAD_REQUEST, NO_ANSWER
from bot.cli.output import say
from bot.errors import Refusal
from bot.i18n import _
from bot.jobs.appraising import Appraisal, appraise, chief_appraisal
from bot.jobs.checking import text_of
from bot.jobs.judging import Right, Verdict, chief_of, judge_all, tally
from bot.words import appraising
from bot.words import checking as words
from solvers.board import Board, Square

_MOST_BYTES = 24 << 20  # `knightqueen tour 1000 --json`, in UTF-16

Record = dict[str, object]
Outcome = tuple[bool, str, Iterator[Record]]  # whether all in a file is valid, its line, and its JSON


def check(arguments: Namespace) -> int:
    status, separator = ANSWERED, ""
    if arguments.json:
        say("[", end="")
    for name in _file_names(arguments.files):
        try:
            answers, designs = _read(name, arguments.puzzle)
        except Refusal as refusal:
            status, line = BAD_REQUEST, _("Unreadable. {cause}").format(cause=refusal)
            records: Iterator[Record] = iter([_record(name, None, None, (), False, str(refusal))])
        else:
            valid, line, records = _appraise(name, designs) if designs else _judge(name, answers, arguments.json)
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


def _read(name: str, puzzle: str | None) -> tuple[list[Answer], list[Design]]:
    try:
        with open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{error.strerror}.") from None
    if len(data) > _MOST_BYTES:
        raise Refusal(_("The file is over {most} MB.").format(most=_MOST_BYTES >> 20))
    named, rest = split_puzzle(text_of(data))
    return read_any(rest, Puzzle(puzzle) if puzzle else named)


def _judge(name: str, answers: list[Answer], as_json: bool) -> Outcome:
    verdicts = judge_all(answers)
    records = (
        _record(name, each.puzzle, each.board, each.squares, isinstance(verdict, Right), _message(each, verdict))
        for each, verdict in zip(answers, verdicts, strict=True)
    )
    line = "" if as_json else _line(answers, verdicts)  # its tally can take a search
    return isinstance(verdicts[chief_of(verdicts)], Right), line, records


def _appraise(name: str, designs: list[Design]) -> Outcome:
    """A board is valid if it has exactly one answer, and its squares are that answer's."""
    every = list(map(appraise, designs))
    chief = chief_appraisal(every)
    line = _appraisal(chief)
    if len(every) > 1:
        line = f"{appraising.summary(every)}. {appraising.which_of_several(chief)} {line}"
    records = (
        _record(name, Puzzle.COLOURS, each.design.puzzle.board, each.only_answer, each.is_valid, _appraisal(each))
        for each in every
    )
    return chief.is_valid, line, records


def _appraisal(appraisal: Appraisal) -> str:
    heading = f"{appraising.judgement(appraisal)}. {appraising.subject(appraisal)}."
    return " ".join([heading, *appraising.finding(appraisal), appraising.how_read()])


def _line(answers: list[Answer], verdicts: list[Verdict]) -> str:
    chief = chief_of(verdicts)
    answer, verdict = answers[chief], verdicts[chief]
    if len(answers) == 1:
        return _message(answer, verdict)
    sentences = words.summary(tally(answers, verdicts), answer)
    if not isinstance(verdict, Right):
        sentences = [
            *sentences[:1],
            words.first_not_right(chief + 1, answer),
            _message(answer, verdict),
            *sentences[1:],
        ]
    return " ".join(sentences)


def _message(answer: Answer, verdict: Verdict) -> str:
    heading = f"{words.judgement(verdict)}. {words.subject(answer)}."
    return " ".join([heading, *words.finding(answer, verdict), words.how_read(answer)])


def _record(
    name: str, puzzle: Puzzle | None, board: Board | None, squares: Sequence[Square], valid: bool, message: str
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
