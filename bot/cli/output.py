"""Writing to the terminal and to files. A failed write ends the command with a one-line message."""

import io
import json
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from bot.errors import Refusal
from bot.grammar.squares import Conversions, describe_conversions
from bot.i18n import _

ANSWERED, NO_ANSWER, BAD_REQUEST, INTERRUPTED = 0, 1, 2, 130  # exit statuses
WIDEST_GRID = 40

_PIECES_AT_ONCE = 10_000


class CannotWrite(Exception):
    """The message says what could not be written, and why."""


def choose_encoding() -> None:
    """UTF-8 for files and pipes. A terminal keeps its own, and gets escapes for the characters that it lacks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="backslashreplace")


@contextmanager
def writing(path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        sentence = _("Cannot write {path}: {error}").format(path=error.filename or path, error=error.strerror)
        raise CannotWrite(sentence) from error


def say(*lines: object, end: str = "\n") -> None:
    with writing("stdout"):
        try:
            print(*lines, sep="\n", end=end, flush=True)
        except OSError:  # discard the rest, or Python would flush it again at exit and print a second error
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise


def say_in_pieces(pieces: Iterable[str]) -> None:
    """For text that is too long to hold in memory. It adds no line break."""
    rest = iter(pieces)
    while batch := list(islice(rest, _PIECES_AT_ONCE)):
        say("".join(batch), end="")


def say_json(facts: dict[str, object], names: Iterator[str]) -> None:
    """Prints `facts` as JSON with `names` under "squares". The names are streamed, since there may be millions."""
    closing = "]}"
    say(json.dumps(facts | {"squares": [next(names)]}).removesuffix(closing), end="")
    say_in_pieces(f', "{name}"' for name in names)
    say(closing)


def no_answer(arguments: Namespace, outcome: str, *sentences: str) -> int:
    message = "\n".join(sentences)
    say(json.dumps({"outcome": outcome, "message": message}) if arguments.json else message)
    return NO_ANSWER


def picture_suffix(path: Path | None, allowed: tuple[str, ...]) -> str | None:
    if path and path.suffix.lower() not in allowed:
        raise Refusal(_("This picture's file name must end in {endings}.").format(endings=" / ".join(allowed)))
    return path.suffix.lower() if path else None


def write_picture(path: Path, data: bytes) -> None:
    with writing(path):
        path.write_bytes(data)


def say_how_read(conversions: Conversions) -> None:
    if conversions:  # not on stdout, which a program may be reading
        print(describe_conversions(conversions), file=sys.stderr)
