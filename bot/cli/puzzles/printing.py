"""What both puzzles print alike: squares as JSON, the lack of an answer, and a picture's file."""

import json
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from bot.cli import NO_ANSWER
from bot.cli.output import say, say_in_pieces, writing
from bot.errors import Refusal
from bot.i18n import _

WIDEST_GRID = 40


def say_json(facts: dict[str, object], names: Iterator[str]) -> None:
    """The facts and then the squares, of which there may be millions."""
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
