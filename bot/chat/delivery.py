"""Getting one reply to Discord, whether or not the interaction had to be deferred."""

import asyncio
import logging
from contextlib import suppress

import discord

from bot.chat import payload
from bot.chat.reply import Dialog, Reply
from bot.i18n import _

log = logging.getLogger(__name__)

_MESSAGE_GONE, _TOO_LARGE, _MISSING_PERMISSION = 10008, 40005, 50013


class Delivery:
    def __init__(self, interaction: discord.Interaction, private: bool) -> None:
        """`private` is how a command expects to reply, which Discord must be told when it is deferred."""
        self._interaction = interaction
        self._private = private
        self._is_command = interaction.type is discord.InteractionType.application_command
        self._sending = asyncio.Lock()

    async def defer_after(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
        async with self._sending:
            if not self._interaction.response.is_done():
                try:
                    await self._interaction.response.defer(ephemeral=self._private, thinking=self._is_command)
                except Exception as error:  # the reply is still to come, and meets the same trouble or none
                    log.warning("Could not defer: %s", error)

    async def send(self, reply: Reply | Dialog, in_place: bool = False) -> None:
        """`in_place` edits the message whose control was used."""
        async with self._sending:
            if isinstance(reply, Dialog):
                await self._interaction.response.send_modal(payload.modal(reply))
                return
            too_large = _("The file is larger than this channel allows.")
            forbidden = _("To show pictures here I need the Attach Files permission.")
            if reply.upload and not self._interaction.app_permissions.attach_files:
                reply = payload.without_upload(reply, forbidden)
            if reply.upload and len(reply.upload.data) > self._interaction.filesize_limit:
                reply = payload.without_upload(reply, too_large)
            try:
                await self._attempt(reply, in_place)
            except discord.HTTPException as error:
                if error.code == _MESSAGE_GONE:
                    await self._post(reply)
                elif reply.upload and (error.code == _TOO_LARGE or error.status == 413):
                    await self._attempt(payload.without_upload(reply, too_large), in_place)
                elif reply.upload and error.code == _MISSING_PERMISSION:
                    await self._attempt(payload.without_upload(reply, forbidden), in_place)
                else:
                    raise

    async def _attempt(self, reply: Reply, in_place: bool) -> None:
        interaction = self._interaction
        deferred = interaction.response.is_done()
        thinking = deferred and self._is_command
        if thinking and reply.private != self._private:
            # A placeholder cannot change who sees it.
            with suppress(discord.NotFound):
                await interaction.delete_original_response()
            await self._post(reply)
        elif thinking or in_place:
            parts, files = payload.message(reply)
            edit = interaction.edit_original_response if deferred else interaction.response.edit_message
            await edit(attachments=files, **parts)
        else:
            await self._post(reply)

    async def _post(self, reply: Reply) -> None:
        interaction = self._interaction
        parts, files = payload.message(reply)
        send = interaction.followup.send if interaction.response.is_done() else interaction.response.send_message
        await send(files=files, ephemeral=reply.private, **parts)
