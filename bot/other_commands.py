"""The right words under the wrong command: `/tour puzzle` is offered as `/knight puzzle`."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from bot.errors import BadRequest
from bot.grammar.offers import offers
from bot.grammar.parser import UnusedWord

P = ParamSpec("P")
T = TypeVar("T")

_READERS: dict[str, Callable[[str], object]] = {}


def reader_of(command: str) -> Callable[[Callable[Concatenate[str, P], T]], Callable[Concatenate[str, P], T]]:
    """Where another command of the same puzzle reads a stray request without a fault, that is offered first."""

    def decorate(read: Callable[Concatenate[str, P], T]) -> Callable[Concatenate[str, P], T]:
        @wraps(read)
        def read_or_refer(text: str, /, *args: P.args, **kwargs: P.kwargs) -> T:
            try:
                return read(text, *args, **kwargs)
            except UnusedWord as stray:
                raise BadRequest(str(stray), *next(_elsewhere(command, text), ()), *stray.offers) from None

        _READERS[command] = read
        return read_or_refer

    return decorate


def _elsewhere(command: str, text: str) -> Iterator[list[str]]:
    for other, read in _READERS.items():
        if ("queens" in other) == ("queens" in command):
            with suppress(BadRequest):
                yield offers(other, read(text))
