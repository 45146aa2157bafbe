"""Posting and editing in a channel without an interaction. Only this requires the bot to be a member of the server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.chat import payload
from bot.chat.delivery import MESSAGE_GONE, transport
from bot.chat.reply import Reply
from bot.i18n import _, gettext_noop

_NEEDED = {
    "view_channel": gettext_noop("View Channel"),
    "send_messages": gettext_noop("Send Messages"),
    "send_messages_in_threads": gettext_noop("Send Messages in Threads"),
    "embed_links": gettext_noop("Embed Links"),
}
_NO_ACCESS = {10003, 10004, 50001, 50013, 160005}  # no channel, no server, no access, no permission, a locked thread
# Left to itself, discord.py waits five minutes for an answer, and tries a 500 again after 1, 4, 9 and 16 seconds.
_DEADLINE_SECONDS = 8


class CannotPost(Exception):
    """The channel is gone or closed to us, so trying again cannot help."""


def invite_link(client: discord.Client) -> str:
    permissions = discord.Permissions(attach_files=True, **dict.fromkeys(_NEEDED, True))
    return discord.utils.oauth_url(client.application_id or 0, permissions=permissions)


async def post(client: discord.Client, channel_id: int, reply: Reply, nonce: str, role_id: int | None) -> int:
    """Returns the message's id, or raises CannotPost or Undelivered. It pings this role, and nobody else.

    Discord drops a post whose `nonce` it has seen in the last few minutes.
    """
    parts, files = payload.message(reply)
    if role_id:
        only_that_role = discord.AllowedMentions(everyone=False, users=False, roles=[discord.Object(role_id)])
        parts |= {"content": f"<@&{role_id}>", "allowed_mentions": only_that_role}
    async with _in_time(client):
        try:
            posted = await client.get_partial_messageable(channel_id).send(files=files, nonce=nonce, **parts)
        except discord.HTTPException as error:
            if error.code in _NO_ACCESS:
                raise CannotPost(error.text) from error
            raise
    return posted.id


async def edit(client: discord.Client, channel_id: int, message_id: int, reply: Reply) -> bool:
    """Changes the embeds and buttons of one of our messages. Returns False if it is deleted or out of our reach."""
    parts, _files = payload.message(reply)
    async with _in_time(client):
        try:
            await client.get_partial_messageable(channel_id).get_partial_message(message_id).edit(**parts)
        except discord.HTTPException as error:
            if error.code in (MESSAGE_GONE, *_NO_ACCESS):
                return False
            raise
    return True


@asynccontextmanager
async def _in_time(client: discord.Client) -> AsyncIterator[None]:
    """Raises Undelivered for a request that fails, or that has had no answer by the deadline."""
    with transport():
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                yield
        except TimeoutError:
            # After a global 429, discord.py holds back all requests until the one that met it has finished waiting.
            # We may just have cancelled that one, so we let the others go ourselves.
            client.http._global_over.set()
            raise TimeoutError(f"no answer in {_DEADLINE_SECONDS} seconds") from None


class Channel:
    """Where an interaction came from."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction

    @property
    def caller_manages_server(self) -> bool:
        permissions = self._interaction.permissions
        return permissions.manage_guild or permissions.administrator

    def check_permissions(self) -> None:
        """Raises CannotPost if the bot lacks a permission that it needs to post here."""
        if self._missing():
            raise CannotPost

    @property
    def has_bot(self) -> bool:
        """Whether the bot is a member of this server. "Add App" can bring the commands without the bot."""
        return self._guild is not None

    @property
    def roles(self) -> dict[int, str]:
        """The name of each role that could be pinged, by its id."""
        roles = self._guild.roles if self._guild else ()
        return {role.id: role.name for role in roles if not role.is_default()}

    def can_ping(self, role_id: int) -> bool:
        role = self._guild and self._guild.get_role(role_id)
        return bool(role and role.mentionable) or self._interaction.app_permissions.mention_everyone

    async def post(self, reply: Reply, role_id: int | None) -> int:
        interaction = self._interaction
        return await post(interaction.client, interaction.channel_id or 0, reply, str(interaction.id), role_id)

    async def edit(self, message_id: int, reply: Reply) -> bool:
        return await edit(self._interaction.client, self._interaction.channel_id or 0, message_id, reply)

    def advice(self) -> list[str]:
        """What would let the bot post here."""
        if not self.has_bot:
            join = _("Only a member of this server can post. [Add me to this server]({link}), then try again.")
            return [join.format(link=invite_link(self._interaction.client))]
        grant = _("Give me these permissions under Edit Channel → Permissions, then try again:")
        missing = self._missing()
        lines = [grant, *(f"- {_(_NEEDED[name])}" for name in missing or self._needed())]
        if not self._in_thread:
            return lines
        thread = _("If this thread is private, mention me in it to add me. If it is locked, unlock it.")
        parent = _("A thread takes its permissions from the channel that it is in.")
        return [thread, parent, *lines] if missing else [thread]

    @property
    def _guild(self) -> discord.Guild | None:
        """The gateway lists only the servers that the bot is in."""
        return self._interaction.client.get_guild(self._interaction.guild_id or 0)

    @property
    def _in_thread(self) -> bool:
        return isinstance(self._interaction.channel, discord.Thread)

    def _needed(self) -> list[str]:
        needless = "send_messages" if self._in_thread else "send_messages_in_threads"
        return [name for name in _NEEDED if name != needless]

    def _missing(self) -> list[str]:
        return [name for name in self._needed() if not getattr(self._interaction.app_permissions, name)]
