"""Slash commands' options: their names in a line, their autocomplete, and their descriptions in other languages."""

import re
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.grammar.offers import suggest
from bot.i18n import _, using_locale

Choices = list[app_commands.Choice[str]]


def split_options(text: str, names: Sequence[str]) -> tuple[str, dict[str, str]]:
    """Splits what follows a command into the text before any `name:`, and the text after each."""
    unnamed, *parts = re.split(rf"\s({'|'.join(map(re.escape, names))}):", text) if names else [text]
    return unnamed, dict(zip(parts[::2], parts[1::2], strict=True))


def autocomplete(
    read: Callable[[str], object], examples: Sequence[str], endings: Sequence[str] = ()
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, Choices]]:
    async def autocomplete(interaction: discord.Interaction, typed: str) -> Choices:
        with using_locale(interaction.locale.value):
            suggestions = suggest(typed, read, examples, endings)
        return [app_commands.Choice(name=name, value=text) for name, text in suggestions]

    return autocomplete


class Descriptions(app_commands.Translator):
    """Translates descriptions only. Names stay in English, so that a command is typed the same way everywhere."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        described = (Location.command_description, Location.group_description, Location.parameter_description)
        with using_locale(locale.value):
            text = _(string.message)
        return text if context.location in described and text != string.message else None
