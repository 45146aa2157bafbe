"""Requests that the bot suggests: in place of a refused one, and as autocomplete while a person types."""

import re
from collections.abc import Callable, Sequence

from bot.errors import BadRequest
from bot.grammar.holes import unpacked
from bot.grammar.syntax import COMMANDS
from bot.i18n import _, gettext_noop

LONGEST_LABEL = 38  # characters that a phone shows on a button

_GAMES = [syntax.name for syntax in COMMANDS if syntax.is_game]
_COMMAND_NAME = re.compile(r"/(?:queens|watch) \w+|/\w+")
# Discord's limits on autocomplete.
_MOST_CHOICES = 25
_LONGEST_CHOICE = 100
# The words that are translated in a suggestion's label and in a list of the words that work.
# The parser accepts the translations too.
_WORDS = (
    gettext_noop("from random"),
    gettext_noop("from"),
    gettext_noop("to"),
    gettext_noop("closed"),
    gettext_noop("random"),
    gettext_noop("queens, solution"),
    gettext_noop("queens, sample"),
    gettext_noop("coach"),
    gettext_noop("classic"),
    gettext_noop("private"),
    gettext_noop("row"),
    gettext_noop("col"),
    gettext_noop("without"),
    gettext_noop("distinct"),
    gettext_noop("colours"),
    gettext_noop("easy"),
    gettext_noop("medium"),
    gettext_noop("hard"),
    gettext_noop("count"),
    gettext_noop("puzzle"),
    gettext_noop("open"),
    gettext_noop("level"),
    gettext_noop("next"),
    gettext_noop("today"),
    gettext_noop("yesterday"),
    gettext_noop("week"),
    gettext_noop("last week"),
    gettext_noop("month"),
    gettext_noop("last month"),
    gettext_noop("race"),
    gettext_noop("lift"),
    gettext_noop("last"),
    gettext_noop("tree"),
    gettext_noop("still"),
)
_WORD = re.compile(rf"\b({'|'.join(_WORDS)})\b")


def offers(command: str, *requests: object) -> list[str]:
    """The lines that ask for these requests. A game can be shared or private, so it is offered both ways."""
    lines = []
    for request in requests:
        line = f"{command} {request}"
        lines.append(line)
        if command in _GAMES and in_private(line) != line:
            lines.append(in_private(line))
    return lines


def in_private(line: str) -> str:
    """The line with the word `private`. A race is always posted, so its line stays as it is."""
    if "private" in line.split() or line.endswith("race"):
        return line
    if len(unpacked(f"{line} private")) <= LONGEST_LABEL:
        return f"{line} private"
    # A long label is cut off at the end, so the word goes right after the command.
    return _COMMAND_NAME.sub(r"\g<0> private", line, count=1)


def suggest(
    typed: str, read: Callable[[str], object], examples: Sequence[str], endings: Sequence[str]
) -> list[tuple[str, str]]:
    """Autocomplete choices, as pairs of a label and the text to send.

    The label shows how the text is understood, with defaults filled in. The text leaves the defaults out, because they
    could contradict the command's other options.
    """
    typed = typed.strip()
    if not typed:
        choices = _choices(examples, read)
    elif _choices([typed], read):
        choices = _choices([typed, *(f"{typed} {ending}" for ending in endings)], read)
    else:
        # Enter picks the first choice, so unreadable text is only completed, never corrected. The refusal explains it.
        choices = _choices(_completions(typed, endings), read)
    fitting = [(label, text) for label, text in choices.items() if max(len(label), len(text)) <= _LONGEST_CHOICE]
    return fitting[:_MOST_CHOICES]


def _completions(typed: str, endings: Sequence[str]) -> list[str]:
    """The text with its last word finished, in English or in the reader's language."""
    stem, _space, last_word = typed.rpartition(" ")
    words = [*endings, *map(translated, endings)]
    return [f"{stem} {word}" for word in words if word.startswith(last_word.lower())]


def _choices(texts: Sequence[str], read: Callable[[str], object]) -> dict[str, str]:
    """The texts that can be read, by their labels. Of several that mean the same, the first is kept."""
    choices: dict[str, str] = {}
    for text in texts:
        try:
            reading = str(read(text))
        except BadRequest:
            continue
        label = translated(unpacked(reading))
        if len(label) > _LONGEST_CHOICE:
            label = translated(reading)
        choices.setdefault(label, text.strip())
    return choices


def translated(reading: str) -> str:
    return _WORD.sub(lambda word: _(word[0]), reading)
