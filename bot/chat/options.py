"""Slash commands' options: their names in a line, and their autocomplete."""

import re
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

import discord
from discord import app_commands

from bot.grammar.offers import suggest
from bot.grammar.syntax import Syntax
from bot.grammar.tokens import take_private
from bot.i18n import using_locale

Choices = list[app_commands.Choice[str]]
Autocomplete = Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]


def split_options(text: str, names: Sequence[str]) -> tuple[str, dict[str, str]]:
    """Splits what follows a command into the text before any `name:`, and the text after each."""
    if not names:
        return text, {}
    any_name = "|".join(map(re.escape, names))
    unnamed, *parts = re.split(rf"\s({any_name}):", text)  # the parts are a name, its text, a name, and so on
    return unnamed, dict(zip(parts[::2], parts[1::2], strict=True))


def suggestions_for(syntax: Syntax, read: Callable[[str], object]) -> Autocomplete:
    """Suggests the command's examples, and then its words, except the default and those that need a square."""
    endings = [word for word in syntax.listed_words if word not in ("auto", "from", "to", "without")]
    return autocomplete(read, syntax.examples, endings)


def autocomplete(read: Callable[[str], object], examples: Sequence[str], endings: Sequence[str] = ()) -> Autocomplete:
    def read_with_private(text: str) -> str:
        rest, is_private = take_private(text)
        if not is_private or "private" not in endings:
            return str(read(text))
        return f"{read(rest)} private".strip() if rest else "private"

    async def choices(interaction: discord.Interaction, typed: str) -> Choices:
        with using_locale(interaction.locale.value):
            suggestions = suggest(typed, read_with_private, examples, endings)
        return [app_commands.Choice(name=name, value=text) for name, text in suggestions]

    return choices
