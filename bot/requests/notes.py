"""How rows and columns were read, on its way from any reader to the reply.

The notes travel beside a request, as the language does. So a request is the same value however it was typed, and no
command has to pass them on.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from bot.i18n import _

_MOST_TOLD = 12  # enough to show how all were read


@dataclass(frozen=True)
class Note:
    row: int
    column: int
    first: int  # the number of the top row and of the left column
    square: str


_notes: ContextVar[list[Note]] = ContextVar("notes")


@contextmanager
def taking_notes() -> Iterator[list[Note]]:
    token = _notes.set([])
    try:
        yield _notes.get()
    finally:
        _notes.reset(token)


def take(note: Note) -> None:
    _notes.get([]).append(note)


def read_as(notes: Sequence[Note]) -> str:
    each = [_("row {row}, column {column} is {square}").format_map(vars(note)) for note in dict.fromkeys(notes)]
    told = [*each[:_MOST_TOLD], "…"] if len(each) > _MOST_TOLD else each
    sentence = _("Counting from {first} at the top left: {squares}.")
    return sentence.format(first=notes[0].first, squares="; ".join(told))
