"""Reads a typed line as a slash command, as Discord's message box would. The refusals raised here are Markdown."""

import difflib
import math
import re
from collections.abc import Iterable, Mapping

from bot.chat.options import split_options
from bot.demo.loopback.api import Json
from bot.demo.loopback.commands import Command
from bot.demo.loopback.interactions import Value
from bot.demo.loopback.messages import File
from bot.errors import Refusal
from bot.i18n import _

# Discord's types of options. Any other is read as text.
_INTEGER, _BOOLEAN, _NUMBER, _ATTACHMENT = 4, 5, 10, 11


class MissingOption(Refusal):
    def __init__(self, command: Command, option: str) -> None:
        super().__init__(_("Add **{option}** after /{command}.").format(option=option, command=command.name))
        self.command = command


def is_command(line: str) -> bool:
    """Any other line is a plain message."""
    return line.lstrip().startswith("/")


def read(line: str, commands: Mapping[str, Command], file: File | None = None) -> tuple[Command, dict[str, Value]]:
    """The command, and a value for each option that was given."""
    command, rest = find(line, commands)
    if not command:
        meant = quoted(_mended(line, commands))
        raise Refusal(_("There is no such command. Try {commands}.").format(commands=meant))
    if rest.strip() and not typed_options(command):
        raise Refusal(_("`/{command}` takes nothing after it.").format(command=command.name))
    values: dict[str, Value] = {}
    for name, text in split(command, rest).items():
        if text.strip():
            values[name] = _value(command.options[name], text.strip())
    if file:
        slots = [name for name, option in command.options.items() if option["type"] == _ATTACHMENT]
        if not slots:
            raise Refusal(_("`/{command}` takes no file.").format(command=command.name))
        values[slots[0]] = file
    for name, option in command.options.items():
        if option.get("required") and name not in values:
            raise MissingOption(command, name)
    return command, values


def find(line: str, commands: Mapping[str, Command]) -> tuple[Command | None, str]:
    """The command that the line starts with, if any, and what follows it."""
    for name, command in commands.items():
        words = r"\s+".join(map(re.escape, name.split()))
        if found := re.fullmatch(rf"\s*/{words}(\s.*)?", line, re.IGNORECASE | re.DOTALL):
            return command, found[1] or ""
    return None, ""


def resembling(line: str, commands: Mapping[str, Command]) -> list[Command]:
    """The commands whose name contains the line at the start of a word: `/to` finds `tour` and `watch tour`."""
    return [command for name, command in commands.items() if f" {_bare(line)}" in f" {name}"]


def quoted(lines: Iterable[str]) -> str:
    """The lines as Markdown that can be clicked. A backtick would end the quotation early, so it is left out."""
    return " ".join(f"`{line.replace('`', '')}`" for line in lines)


def typed_options(command: Command) -> list[str]:
    return [name for name, option in command.options.items() if option["type"] != _ATTACHMENT]


def split(command: Command, rest: str) -> dict[str, str]:
    """`name:text` fills that option. The text before any name fills the open option, or is dropped if none is open."""
    names = typed_options(command)
    unnamed, named = split_options(rest, names)
    if command.open_option not in names:
        return named
    return {command.open_option: unnamed, **named}


def _value(option: Json, text: str) -> str | float:
    invalid = Refusal(_("That is not a valid **{option}**.").format(option=option["name"]))
    try:
        value = _converted(option, text)
    except ValueError:
        raise invalid from None
    if not _is_within_limits(option, value):
        raise invalid
    return value


def _converted(option: Json, text: str) -> str | float:
    """Raises ValueError if the text is not of the option's type, or not one of its choices."""
    if option.get("choices"):
        for choice in option["choices"]:
            if text in (choice["name"], str(choice["value"])):
                value: str | float = choice["value"]
                return value
        raise ValueError(text)
    if option["type"] == _INTEGER:
        return int(text)
    if option["type"] == _NUMBER:
        return float(text)
    if option["type"] == _BOOLEAN:
        if text.lower() not in ("true", "false"):
            raise ValueError(text)
        return text.lower() == "true"
    return text


def _is_within_limits(option: Json, value: str | float) -> bool:
    if isinstance(value, str):
        return bool(option.get("min_length", 0) <= len(value) <= option.get("max_length", math.inf))
    return bool(option.get("min_value", -math.inf) <= value <= option.get("max_value", math.inf))


def _bare(line: str) -> str:
    return " ".join(line.lower().split()).removeprefix("/")


def _mended(line: str, commands: Mapping[str, Command]) -> list[str]:
    """The lines that may have been meant. Each keeps what followed the name: `/tuor 8 c3` gives `/tour 8 c3`."""
    words = line.split()
    # A command's name has one word or two. The likeliest readings come first.
    for search, length in ((resembling, 2), (_misspelt, 1), (_misspelt, 2), (resembling, 1)):
        found = search(" ".join(words[:length]), commands)
        if found:
            return [_line_for(command, words[length:]) for command in found]
    return ["/help"]


def _misspelt(line: str, commands: Mapping[str, Command]) -> list[Command]:
    # The cutoff lets `tuor` match `tour`, but does not let `queens 8` match `queens next`.
    return [commands[name] for name in difflib.get_close_matches(_bare(line), commands, n=1, cutoff=0.75)]


def _line_for(command: Command, rest: list[str]) -> str:
    name = f"/{command.name}"
    return " ".join([name, *rest]) if typed_options(command) else name
