"""Posting in a channel without an interaction. Only this requires the bot to be a member of the server."""

import discord

from bot.chat import payload
from bot.chat.delivery import transport
from bot.chat.reply import Reply
from bot.i18n import _, gettext_noop

_NEEDED = {
    "view_channel": gettext_noop("View Channel"),
    "send_messages": gettext_noop("Send Messages"),
    "send_messages_in_threads": gettext_noop("Send Messages in Threads"),
    "embed_links": gettext_noop("Embed Links"),
}
_NO_ACCESS = {10003, 10004, 50001, 50013, 160005}  # no channel, no server, no access, no permission, a locked thread


class CannotPost(Exception):
    """The channel is gone or closed to us, so trying again cannot help."""


def invite_link(client: discord.Client) -> str:
    permissions = discord.Permissions(attach_files=True, **dict.fromkeys(_NEEDED, True))
    return discord.utils.oauth_url(client.application_id or 0, permissions=permissions)


async def post(client: discord.Client, channel_id: int, reply: Reply, nonce: str) -> None:
    """Raises CannotPost or Undelivered. Discord drops a post whose `nonce` it has seen in the last few minutes."""
    parts, files = payload.message(reply)
    with transport():
        try:
            await client.get_partial_messageable(channel_id).send(files=files, nonce=nonce, **parts)
        except discord.HTTPException as error:
            if error.code in _NO_ACCESS:
                raise CannotPost(error.text) from error
            raise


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

    async def post(self, reply: Reply) -> None:
        await post(self._interaction.client, self._interaction.channel_id or 0, reply, str(self._interaction.id))

    def advice(self) -> list[str]:
        """What would let the bot post here."""
        client = self._interaction.client
        # "Add App" can bring the commands without the bot. The gateway lists only the servers that the bot is in.
        if not client.get_guild(self._interaction.guild_id or 0):
            join = _("Only a member of this server can post. [Add me to this server]({link}), then try again.")
            return [join.format(link=invite_link(client))]
        grant = _("Give me these permissions under Edit Channel → Permissions, then try again:")
        lines = [grant, *(f"- {_(_NEEDED[name])}" for name in self._missing() or self._needed())]
        if not self._in_thread:
            return lines
        thread = _("If this thread is private, mention me in it to add me. If it is locked, unlock it.")
        parent = _("A thread takes its permissions from the channel that it is in.")
        return [thread, parent, *lines] if self._missing() else [thread]

    @property
    def _in_thread(self) -> bool:
        return isinstance(self._interaction.channel, discord.Thread)

    def _needed(self) -> list[str]:
        needless = "send_messages" if self._in_thread else "send_messages_in_threads"
        return [name for name in _NEEDED if name != needless]

    def _missing(self) -> list[str]:
        return [name for name in self._needed() if not getattr(self._interaction.app_permissions, name)]
