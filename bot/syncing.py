"""Keeps Discord's lists of commands the same as ours, with their translations.

Discord has a global list, and one for each server.
"""

import logging
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.http import Route

from bot.errors import CannotStart
from bot.i18n import _, using_locale
from bot.store import scopes
from bot.store.database import Database

Json = dict[str, Any]

log = logging.getLogger(__name__)

_ENTRY_POINT = 4  # the type of the command that Discord adds when an app turns Activities on
# The fields that we can set, and so compare. Discord adds others, such as ids and versions.
_SERVER_FIELDS = {
    "type", "name", "name_localizations", "description", "description_localizations", "nsfw",
    "default_member_permissions", "options", "required", "autocomplete", "choices", "value", "channel_types",
    "min_value", "max_value", "min_length", "max_length",
}  # fmt: skip
_GLOBAL_FIELDS = _SERVER_FIELDS | {"contexts", "integration_types"}
_DESCRIPTIONS = (Location.command_description, Location.group_description, Location.parameter_description)
_ADVICE = {
    50035: "At https://discord.com/developers/applications, under Installation, tick Guild Install and User Install.",
    50240: "The app's Entry Point command changed meanwhile. Start the bot again.",
}


class Descriptions(app_commands.Translator):
    """Translates what is only read: descriptions, and the entries of a message's menu.

    The names of slash commands and their options stay in English, so that they are typed the same way everywhere.
    """

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        is_menu_entry = isinstance(context.data, app_commands.ContextMenu)
        if context.location not in _DESCRIPTIONS and not is_menu_entry:
            return None
        with using_locale(locale.value):
            text = _(string.message)
        return None if text == string.message else text


async def sync_commands(client: discord.Client, database: Database, commands: list[Json], guild_id: int | None) -> None:
    """Registers the commands in the given server, or globally if there is none, and removes them everywhere else."""
    application_id = client.application_id or 0
    if guild_id:
        await database.run(scopes.remember, application_id, guild_id)
    await _sync_list(client, guild_id, commands)
    # The other lists are cleared last, so that a wrong DEV_GUILD_ID fails before any command is removed.
    if guild_id:
        await _sync_list(client, None, [])
    for former in await database.run(scopes.servers, application_id) - {guild_id}:
        with suppress(discord.Forbidden, discord.NotFound):  # the bot has left that server, and its commands with it
            await _sync_list(client, former, [])
        await database.run(scopes.forget, application_id, former)


async def _sync_list(client: discord.Client, guild_id: int | None, ours: list[Json]) -> None:
    """Writes the list only if it differs: Discord limits command creation, and a crash loop would hit the limit."""
    scope = f"/guilds/{guild_id}" if guild_id else ""
    path = f"/applications/{client.application_id}{scope}/commands"
    # We call the API directly, because discord.py neither fetches translations nor sends an Entry Point command.
    theirs = await client.http.request(Route("GET", path), params={"with_localizations": "true"})
    wanted = ours + [command for command in theirs if command["type"] == _ENTRY_POINT]
    fields = _SERVER_FIELDS if guild_id else _GLOBAL_FIELDS
    if _comparable(wanted, fields) == _comparable(theirs, fields):
        return
    try:
        await client.http.request(Route("PUT", path), json=wanted)
    except discord.HTTPException as error:
        if error.status != 400:
            raise
        advice = _ADVICE.get(error.code, "Put that right, then start the bot again.")
        raise CannotStart(f"Discord refused the slash commands ({error.code}): {error.text}\n{advice}") from None
    log.info("Discord now lists %d commands %s", len(ours), f"in server {guild_id}" if guild_id else "everywhere")


def _comparable(commands: list[Json], fields: set[str]) -> dict[tuple[int, str], Json]:
    return {(command["type"], command["name"]): _normalised(command, fields) for command in commands}


def _normalised(node: Json, fields: set[str]) -> Json:
    """Keeps only `fields`, and drops false or empty values, which Discord treats as absent."""
    if permissions := node.get("default_member_permissions"):  # discord.py sends a number, and Discord gives back text
        node = node | {"default_member_permissions": int(permissions)}
    kept = {}
    for field, value in node.items():
        is_absent = value is False or value in (None, "", [], {})
        if field not in fields or is_absent:
            continue
        has_children = field in ("options", "choices")
        kept[field] = [_normalised(child, fields) for child in value] if has_children else value
    return kept
