"""Writing to the terminal and to files. What cannot be written ends the command with one sentence."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from bot.i18n import _

_PIECES_AT_ONCE = 10_000


class CannotWrite(Exception):
    """The message says what and why."""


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
        except OSError:  # Python would try again on leaving, and complain
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise


def say_in_pieces(pieces: Iterable[str]) -> None:
    """For text that is too long to hold in memory. It adds no line break."""
    rest = iter(pieces)
    while batch := list(islice(rest, _PIECES_AT_ONCE)):
        say("".join(batch), end="")
