"""Autocomplete: how the text so far is understood, and what can follow it.

Discord sends a pasted choice by its name, so every reading is itself a request that works.
"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.errors import BadRequest
from bot.i18n import _, later
from bot.requests.packing import spelled_out

_MOST, _LONGEST = 25, 100
# The words in a reading that have a translation. The grammar knows each of those too.
_WORDS = (
    *(later("from random"), later("from"), later("to"), later("closed"), later("random")),
    *(later("queens, solution"), later("queens, sample"), later("coach"), later("classic"), later("private")),
    *(later("row"), later("col"), later("without"), later("distinct"), later("colours")),
    *(later("count"), later("puzzle")),
)
_WORD = re.compile(rf"\b({'|'.join(_WORDS)})\b")


def suggest(
    typed: str, read: Callable[[str], object], examples: Sequence[str], endings: Sequence[str]
) -> list[tuple[str, str]]:
    """Pairs: the reading to show, and the text to send, which has no defaults for other options to contradict."""
    typed = typed.strip()
    stem, _space, last_word = typed.rpartition(" ")
    finished = [
        f"{stem} {ending}" for ending in (*endings, *map(_spoken, endings)) if ending.startswith(last_word.lower())
    ]
    extended = [f"{typed} {ending}" for ending in endings]

    def understood(texts: Sequence[str]) -> dict[str, str]:
        readings: dict[str, str] = {}
        for text in texts:
            with suppress(BadRequest):
                reading = str(read(text))
                in_full = _spoken(spelled_out(reading))
                readings.setdefault(in_full if len(in_full) <= _LONGEST else _spoken(reading), text.strip())
        return readings

    # Enter picks the first suggestion, so text that cannot be read gets none: its refusal will say why.
    texts = examples if not typed else [typed, *extended] if understood([typed]) else finished
    return [pair for pair in understood(texts).items() if max(map(len, pair)) <= _LONGEST][:_MOST]


def _spoken(reading: str) -> str:
    return _WORD.sub(lambda word: _(word[0]), reading)
