"""Getting one reply to Discord, which wants some first response within three seconds."""

import asyncio
import logging
from collections.abc import Awaitable, Hashable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import replace
from functools import partial
from math import ceil
from typing import TypeVar

import aiohttp
import discord

from bot.chat import payload
from bot.chat.old_messages import Edit, OldMessages
from bot.chat.reply import Dialog, Reply, Row
from bot.chat.uplink import Uplink
from bot.i18n import _

T = TypeVar("T")

log = logging.getLogger(__name__)

# Discord's error codes.
MESSAGE_GONE = 10008
_TOO_LARGE = 40005
_ANSWERED_ALREADY = 40060
_MISSING_PERMISSION = 50013
_INTERACTION_GONE = {10062, 50027, 10015}  # answered too late, token expired, token unknown


class Undelivered(Exception):
    """Discord refused a request, or could not be reached."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(cause)
        refusal = cause if isinstance(cause, discord.HTTPException) else None
        self.final = bool(refusal and refusal.code in _INTERACTION_GONE)
        self.transient = not refusal or refusal.status == 429 or refusal.status >= 500  # a retry may succeed
        self.retry_after = ceil(cause.retry_after) if isinstance(cause, discord.RateLimited) else 0  # in seconds


class Delivery:
    def __init__(
        self, interaction: discord.Interaction, private: bool, old_messages: OldMessages, uplink: Uplink
    ) -> None:
        """`private` is how a command expects to reply, which Discord must be told when it is deferred."""
        self._interaction = interaction
        self._old_messages = old_messages
        self._uplink = uplink
        self.expects_private = private
        self._has_no_message = interaction.message is None  # a command, or a dialog that a command opened
        self._sending = asyncio.Lock()
        self._overdue = False  # whether the time for a first response is nearly up
        self._acknowledged = False  # whether Discord has had that first response
        # Whether the "thinking…" placeholder is private. None if there is no placeholder for the reply to replace.
        self._placeholder_private: bool | None = None
        self._paused: Sequence[Row] = ()  # the buttons that we have turned off
        self._afterwards: list[Edit] = []
        self.seen_by_all = False
        self.reply_id: int | None = None  # of the new message, once it is posted

    async def acknowledge_early(self, slow_job: bool) -> None:
        """Acknowledge now, since the reply is not ready."""
        async with self._sending:
            if self._acknowledged:
                return
            self._overdue = True
            try:
                with transport():
                    message = self._interaction.message
                    if message and slow_job:
                        await self._pause(message)
                    else:
                        await self._defer(self._has_no_message, self.expects_private)
            except Undelivered as error:  # not fatal: sending the reply will try again
                log.warning("Could not defer: %s", error)

    async def send(self, reply: Reply | Dialog, in_place: bool = False) -> None:
        """`in_place` edits the message whose control was used."""
        async with self._sending:
            with transport():
                if isinstance(reply, Dialog):
                    await self._acknowledge(self._interaction.response.send_modal(payload.modal(reply)))
                else:
                    await self._send(reply, in_place)

    async def keep_editable(self, subject: Hashable) -> None:
        """Acknowledges a press so that its token can edit the pressed message. The reply is then a follow-up."""
        async with self._sending:
            with transport():
                if not self._acknowledged:
                    await self._defer(with_placeholder=False, private=self.expects_private)
        self._old_messages.keep(subject, self._interaction.edit_original_response)

    async def tidy_up(self) -> None:
        """Makes the edits that can wait until after the reply, such as turning paused buttons back on."""
        message = self._interaction.message
        if message and self._paused:
            rows = self._old_messages.rows.get(message.id, self._paused)  # somebody else's click may have changed them
            self._afterwards.append(partial(self._interaction.edit_original_response, **payload.controls(rows)))
        for edit in self._afterwards:
            with suppress(Undelivered), transport():
                await edit()

    async def _send(self, reply: Reply, in_place: bool) -> None:
        too_large = _("The file is larger than this channel allows.")
        if reply.upload_size > self._interaction.filesize_limit:
            reply = payload.without_upload(reply, too_large)
        try:
            await self._attempt(reply, in_place)
        except discord.HTTPException as error:
            if error.code == MESSAGE_GONE:
                self._placeholder_private = None
                await self._attempt(reply, in_place=False)
            elif reply.upload and (error.code == _TOO_LARGE or error.status == 413):
                await self._attempt(payload.without_upload(reply, too_large), in_place)
            elif reply.upload and error.code == _MISSING_PERMISSION:
                forbidden = _("To show pictures here I need the Attach Files permission.")
                await self._attempt(payload.without_upload(reply, forbidden), in_place)
            else:
                raise

    async def _attempt(self, reply: Reply, in_place: bool) -> None:
        size = reply.upload_size
        if self._overdue and not self._acknowledged:
            await self._defer(self._has_no_message, self.expects_private)  # retry, since the early deferral failed
        elif not self._acknowledged and not self._uplink.has_room(size):
            await self._defer(with_placeholder=not in_place, private=reply.private)

        # A placeholder cannot switch between private and public, so one of the wrong kind is deleted.
        if self._placeholder_private is not None and self._placeholder_private != reply.private:
            self._placeholder_private = None
            with suppress(discord.NotFound):
                await self._interaction.delete_original_response()

        uploading = self._uplink.carrying(size, urgent=not self._acknowledged) if size else nullcontext()
        async with uploading:
            if in_place:
                await self._edit(reply)
            else:
                await self._post(reply)

    async def _edit(self, reply: Reply) -> None:
        interaction = self._interaction
        if self._acknowledged:
            await interaction.edit_original_response(**payload.edit(reply))
        else:
            await self._acknowledge(interaction.response.edit_message(**payload.edit(reply)))
        self._paused = ()
        if interaction.message:
            self._old_messages.rows[interaction.message.id] = reply.rows

    async def _post(self, reply: Reply) -> None:
        interaction = self._interaction
        edit: Edit = interaction.edit_original_response
        parts, files = payload.message(reply)
        if self._placeholder_private is not None:
            original = await interaction.edit_original_response(attachments=files, **parts)
            self.reply_id = original.id
            hidden = original.flags.ephemeral
            self._placeholder_private = None
        elif self._acknowledged:
            posted = await interaction.followup.send(files=files, ephemeral=reply.private, wait=True, **parts)
            self.reply_id = posted.id
            hidden = posted.flags.ephemeral
            edit = posted.edit
        else:
            sending = interaction.response.send_message(files=files, ephemeral=reply.private, **parts)
            response = await self._acknowledge(sending)
            self.reply_id = response.message_id if response else None
            hidden = response is not None and response.is_ephemeral()
        self.seen_by_all = not hidden  # a server may force a reply to be private
        self._old_messages.keep(reply.subject, edit)
        if hidden and reply.if_hidden:
            self._afterwards.append(partial(edit, content=reply.if_hidden))

    async def _defer(self, with_placeholder: bool, private: bool) -> None:
        self._placeholder_private = private if with_placeholder else None
        await self._acknowledge(self._interaction.response.defer(thinking=with_placeholder, ephemeral=private))

    async def _pause(self, message: discord.Message) -> None:
        """Shows "Working on it…" and turns the buttons off, since Discord shows nothing for a deferred click."""
        self._paused = self._old_messages.rows.get(message.id) or payload.rows_of(message)
        off = [[replace(button, enabled=False) for button in row] for row in self._paused]
        paused = payload.controls(off, _("⏳ Working on it…"))
        await self._acknowledge(self._interaction.response.edit_message(**paused))

    async def _acknowledge(self, first_response: Awaitable[T]) -> T | None:
        answer = None
        try:
            answer = await first_response
        except discord.HTTPException as error:
            if error.code != _ANSWERED_ALREADY:  # a retry gets this error if the first try did reach Discord
                raise
            log.warning("Discord already had a response to an interaction (40060)")
        self._acknowledged = True
        return answer


@contextmanager
def transport() -> Iterator[None]:
    """Wraps requests to Discord, and turns every way in which they can fail into Undelivered."""
    try:
        yield
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
        raise Undelivered(error) from error
