"""`knightqueen check`: a verdict on each file of homework."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from bot.answers import Answer, Puzzle, read_answers, split_puzzle
from bot.cli import ANSWERED, BAD_REQUEST, NO_ANSWER
from bot.cli.output import say
from bot.errors import Refusal
from bot.i18n import _
from bot.jobs.checking import text_of
from bot.jobs.judging import Right, Verdict, chief_of, judge_all, tally
from bot.words import checking as words

_MOST_BYTES = 24 << 20  # `knightqueen tour 1000 --json`, in UTF-16


def check(arguments: Namespace) -> int:
    status, separator = ANSWERED, ""
    if arguments.json:
        say("[", end="")
    for name in _file_names(arguments.files):
        try:
            answers = _read(name, arguments.puzzle)
        except Refusal as refusal:
            status, line = BAD_REQUEST, _("Unreadable. {cause}").format(cause=refusal)
            records: Iterator[dict[str, object]] = iter([_unread(name, str(refusal))])
        else:
            verdicts = judge_all(answers)
            status = max(status, ANSWERED if isinstance(verdicts[chief_of(verdicts)], Right) else NO_ANSWER)
            line = "" if arguments.json else _line(answers, verdicts)  # its tally can take a search
            records = (_record(name, *judged) for judged in zip(answers, verdicts, strict=True))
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


def _read(name: str, puzzle: str | None) -> list[Answer]:
    try:
        with open(sys.stdin.fileno() if name == "-" else name, "rb", closefd=name != "-") as file:
            data = file.read(_MOST_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{error.strerror}.") from None
    if len(data) > _MOST_BYTES:
        raise Refusal(_("The file is over {most} MB.").format(most=_MOST_BYTES >> 20))
    named, rest = split_puzzle(text_of(data))
    return read_answers(rest, Puzzle(puzzle) if puzzle else named)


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


def _record(name: str, answer: Answer, verdict: Verdict) -> dict[str, object]:
    board = answer.board
    facts = {"puzzle": answer.puzzle, "files": board.files, "ranks": board.ranks}
    squares = list(map(board.name, answer.squares))
    return {
        "file": name,
        **facts,
        "squares": squares,
        "valid": isinstance(verdict, Right),
        "message": _message(answer, verdict),
    }


def _unread(name: str, cause: str) -> dict[str, object]:
    return {"file": name, "puzzle": None, "files": None, "ranks": None, "squares": [], "valid": False, "message": cause}
