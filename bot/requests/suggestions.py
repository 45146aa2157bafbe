"""Autocomplete: how the text so far is understood, and what can follow it.

Discord sends a pasted choice by its name, so every reading is itself a request that works.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress

from bot.errors import BadRequest

_MOST, _LONGEST = 25, 100


def suggest(
    typed: str, read: Callable[[str], object], examples: Sequence[str], endings: Sequence[str]
) -> list[tuple[str, str]]:
    """Pairs: the reading to show, and the text to send, which has no defaults for other options to contradict."""
    typed = typed.strip()
    stem, _space, last_word = typed.rpartition(" ")
    finished = [f"{stem} {ending}" for ending in endings if ending.startswith(last_word.lower())]
    extended = [f"{typed} {ending}" for ending in endings]

    def understood(texts: Sequence[str]) -> dict[str, str]:
        readings: dict[str, str] = {}
        for text in texts:
            with suppress(BadRequest):
                readings.setdefault(str(read(text)), text.strip())
        return readings

    # Enter picks the first suggestion, so text that cannot be read gets none: its refusal will say why.
    texts = examples if not typed else [typed, *extended] if understood([typed]) else finished
    return [pair for pair in understood(texts).items() if max(map(len, pair)) <= _LONGEST][:_MOST]
