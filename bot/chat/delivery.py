"""Getting one reply to Discord, whether or not the interaction had to be deferred."""

import asyncio
import logging
from contextlib import suppress

import aiohttp
import discord

from bot.chat import payload
from bot.chat.copies import Copies, Edit
from bot.chat.reply import Dialog, Reply
from bot.i18n import _

log = logging.getLogger(__name__)

TRANSPORT_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
_MESSAGE_GONE, _TOO_LARGE, _MISSING_PERMISSION = 10008, 40005, 50013


class Delivery:
    def __init__(self, interaction: discord.Interaction, copies: Copies, private: bool) -> None:
        """`private` is how a command expects to reply, which Discord must be told when it is deferred."""
        self._interaction = interaction
        self._copies = copies
        self._private = private
        self._is_command = interaction.type is discord.InteractionType.application_command
        self._sending = asyncio.Lock()
        self._outdated: list[Edit] = []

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

    async def retire_earlier_copies(self) -> None:
        for retire in self._outdated:
            with suppress(*TRANSPORT_ERRORS):
                await retire()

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
            edit = interaction.edit_original_response if deferred else interaction.response.edit_message
            await edit(**payload.edit(reply))
            self._record(reply, interaction.edit_original_response, is_new=thinking)
            if interaction.message:
                self._copies.control_ids[interaction.message.id] = [
                    each.custom_id for row in reply.rows for each in row
                ]
        else:
            await self._post(reply)

    async def _post(self, reply: Reply) -> None:
        interaction = self._interaction
        parts, files = payload.message(reply)
        if interaction.response.is_done():
            posted = await interaction.followup.send(files=files, ephemeral=reply.private, wait=True, **parts)
            self._record(reply, posted.edit, is_new=True)
        else:
            await interaction.response.send_message(files=files, ephemeral=reply.private, **parts)
            self._record(reply, interaction.edit_original_response, is_new=True)

    def _record(self, reply: Reply, edit: Edit, is_new: bool) -> None:
        if is_new:
            self._outdated = self._copies.outdated_by(reply)
        self._copies.keep(reply, edit)
