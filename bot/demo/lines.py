"""Reads a typed line as a slash command, as Discord's message box would. The refusals raised here are Markdown."""

import difflib
import math
import re
from collections.abc import Callable, Iterable, Mapping

from bot.chat.options import split_options
from bot.demo.loopback.api import Json
from bot.demo.loopback.commands import Command
from bot.demo.loopback.interactions import Value
from bot.demo.loopback.messages import File
from bot.errors import Refusal
from bot.i18n import _

_INTEGER, _BOOLEAN, _NUMBER, _ATTACHMENT = 4, 5, 10, 11
_READERS: dict[int, Callable[[str], str | float]] = {
    _INTEGER: int,
    _BOOLEAN: lambda text: bool(["false", "true"].index(text.lower())),
    _NUMBER: float,
}


class MissingOption(Refusal):
    def __init__(self, command: Command, option: str) -> None:
        super().__init__(_("Add **{option}** after /{command}.").format(option=option, command=command.name))
        self.command = command


def is_command(line: str) -> bool:
    """Any other line is a plain message."""
    return line.lstrip().startswith("/")


def read(line: str, commands: Mapping[str, Command], file: File | None = None) -> tuple[Command, dict[str, Value]]:
    """The command, and a value for each option that was given."""
    if not (found := find(line, commands)):
        raise Refusal(_("There is no such command. Try {commands}.").format(commands=quoted(_mended(line, commands))))
    command, rest = found
    texts = {name: text.strip() for name, text in split(command, rest).items() if text.strip()}
    if rest.strip() and not typed_options(command):
        raise Refusal(_("`/{command}` takes nothing after it.").format(command=command.name))
    values: dict[str, Value] = {name: _value(command.options[name], text) for name, text in texts.items()}
    if file:
        slots = [name for name, option in command.options.items() if option["type"] == _ATTACHMENT]
        if not slots:
            raise Refusal(_("`/{command}` takes no file.").format(command=command.name))
        values[slots[0]] = file
    for name, option in command.options.items():
        if option.get("required") and name not in values:
            raise MissingOption(command, name)
    return command, values


def find(line: str, commands: Mapping[str, Command]) -> tuple[Command, str] | None:
    """The command that the line starts with, and what follows it."""
    for name, command in commands.items():
        words = r"\s+".join(map(re.escape, name.split()))
        if found := re.fullmatch(rf"\s*/{words}(\s.*)?", line, re.IGNORECASE | re.DOTALL):
            return command, found[1] or ""
    return None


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
    return {name: unnamed for name in names if name == command.open_option} | named


def _value(option: Json, text: str) -> str | float:
    choices = {str(choice[key]): choice["value"] for choice in option.get("choices", []) for key in ("name", "value")}
    try:
        value: str | float = choices[text] if choices else _READERS.get(option["type"], str)(text)
        size, limit = (len(value), "length") if isinstance(value, str) else (value, "value")
        if option.get(f"min_{limit}", -math.inf) <= size <= option.get(f"max_{limit}", math.inf):
            return value
    except (KeyError, ValueError):
        pass
    raise Refusal(_("That is not a valid **{option}**.").format(option=option["name"]))


def _bare(line: str) -> str:
    return " ".join(line.lower().split()).removeprefix("/")


def _mended(line: str, commands: Mapping[str, Command]) -> list[str]:
    """The lines that may have been meant. Each keeps what followed the name: `/tuor 8 c3` gives `/tour 8 c3`."""

    def misspelt(name: str, commands: Mapping[str, Command]) -> list[Command]:
        # The cutoff lets `tuor` match `tour`, but does not let `queens 8` match `queens next`.
        return [commands[close] for close in difflib.get_close_matches(_bare(name), commands, n=1, cutoff=0.75)]

    words = line.split()
    for match, count in ((resembling, 2), (misspelt, 1), (misspelt, 2), (resembling, 1)):
        if found := match(" ".join(words[:count]), commands):
            return [" ".join([f"/{each.name}", *(words[count:] if typed_options(each) else [])]) for each in found]
    return ["/help"]
