"""Autocomplete: how the text so far is understood, and what can follow it.

Discord sends a pasted choice by its name, so every suggestion is itself a request that works.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.errors import BadRequest

_MOST, _LONGEST = 25, 100


def suggest(typed: str, read: Callable[[str], object], examples: Sequence[str], endings: Sequence[str]) -> list[str]:
    typed = typed.strip()
    stem, _space, last_word = typed.rpartition(" ")
    finished = [f"{stem} {ending}" for ending in endings if ending.startswith(last_word.lower())]
    extended = [f"{typed} {ending}" for ending in endings]

    def understood(texts: Sequence[str]) -> list[str]:
        readings = []
        for text in texts:
            with suppress(BadRequest):
                readings.append(str(read(text)))
        return readings

    # Enter picks the first suggestion, so text that cannot be read gets none: its refusal will say why.
    readings = understood([typed]) if typed else understood(examples)
    if typed:
        readings += understood(extended if readings else finished)
    return [reading for reading in dict.fromkeys(readings) if len(reading) <= _LONGEST][:_MOST]
