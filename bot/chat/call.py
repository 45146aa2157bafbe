"""One interaction from arrival to reply, and the one path by which every failure becomes words."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

import discord

from bot.chat.admission import Admission
from bot.chat.copies import Copies
from bot.chat.delivery import TRANSPORT_ERRORS, Delivery
from bot.chat.payload import control_ids
from bot.chat.refusals import notice, refused
from bot.chat.reply import Dialog, Manner, Reply
from bot.errors import Refusal
from bot.i18n import _, speaking
from bot.store.database import CommitInDoubt, Database, StoreUnavailable
from bot.workers import Lane, Workers

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

# Answered too late, token expired or unknown, answered twice: nothing more can be sent.
_INTERACTION_GONE = {10062, 50027, 10015, 40060}


@dataclass(frozen=True)
class Resources:
    database: Database
    workers: Workers
    admission: Admission
    patience: float  # seconds to wait for a result before deferring
    copies: Copies = field(default_factory=Copies)


class _HasResources(Protocol):
    resources: Resources


class Call:
    """What a command may use. All that it takes hold of is released once the reply has gone out."""

    def __init__(self, interaction: discord.Interaction, resources: Resources, held: AsyncExitStack) -> None:
        self.id, self.user_id, self.guild_id = interaction.id, interaction.user.id, interaction.guild_id
        self.channel_id = interaction.channel_id or self.user_id
        self.user_name, self.locale = interaction.user.display_name, interaction.locale.value
        self.shown_ids = control_ids(interaction.message)  # on the message that was pressed, as it stands now
        self._message_id = interaction.message.id if interaction.message else 0
        self.most_bytes = interaction.filesize_limit
        self.database = resources.database
        self._resources, self._held, self._lane = resources, held, Lane.QUICK

    def use_lane(self, lane: Lane) -> None:
        """For the jobs from here on. It may refuse, so call it before changing anything."""
        if self._lane is Lane.QUICK:
            self._held.enter_context(self._resources.admission.long_job(self.user_id, lane))
        self._lane = lane

    async def run(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        return await self._resources.workers.run(self._lane, job, *args, **kwargs)

    async def recall(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`run`, for a job that always gives the same result."""
        return await self._resources.workers.recall(self._lane, job, *args, **kwargs)

    async def take_turn(self, *key: Hashable) -> None:
        """Wait until earlier calls with this key have replied, so that edits go out in the order of the moves."""
        await self._held.enter_async_context(self._resources.admission.turn(key))

    async def settled_ids(self) -> list[str]:
        """`shown_ids`, once earlier presses on the same message have had their effect."""
        await self.take_turn("message", self._message_id)
        return self._resources.copies.control_ids.get(self._message_id, self.shown_ids)


async def answer(
    interaction: discord.Interaction,
    handler: Callable[[Call], Awaitable[Reply | Dialog]],
    manner: Manner,
    example: str = "",
) -> None:
    resources = cast(_HasResources, interaction.client).resources
    delivery = Delivery(interaction, resources.copies, manner.private)
    async with AsyncExitStack() as held:
        held.enter_context(speaking(interaction.locale.value))
        held.callback(asyncio.create_task(delivery.defer_after(resources.patience)).cancel)
        try:
            held.enter_context(resources.admission.enter(interaction.user.id))
            await delivery.send(await handler(Call(interaction, resources, held)), manner.in_place)
        except Exception as error:
            try:
                if explanation := _explain(error, example):
                    await delivery.send(explanation)
            except TRANSPORT_ERRORS as second_error:
                log.warning("Could not tell the person: %s", second_error)
    await delivery.retire_earlier_copies()  # after the turn is given up, so that no move waits for it


def _explain(error: Exception, example: str) -> Reply | None:
    if isinstance(error, Refusal):
        return refused(error, example)
    if isinstance(error, StoreUnavailable):
        log.error("The database is unavailable: %s", error)
        if isinstance(error, CommitInDoubt):
            return notice(
                _("My storage did not answer in time, so I can't tell if that was saved. Look again in a moment.")
            )
        return notice(_("I can't reach my storage right now, so that was not saved. Try again in a moment."))
    if isinstance(error, TRANSPORT_ERRORS):
        log.warning("Discord did not take a reply: %s", error)
        gone = isinstance(error, discord.HTTPException) and error.code in _INTERACTION_GONE
        return None if gone else notice(_("Discord did not take my reply. If that was a move, it is saved."))
    log.error("An interaction failed", exc_info=error)
    return notice(_("Sorry, something went wrong on my side. Please try again."))


def answered(
    example: str = "", *, private: bool = False
) -> Callable[
    [Callable[Concatenate[Call, P], Awaitable[Reply]]],
    Callable[Concatenate[discord.Interaction, P], Coroutine[Any, Any, None]],
]:
    """Turns a function from a Call to a Reply into a slash command's callback. `example` is shown with refusals."""

    def decorate(
        handler: Callable[Concatenate[Call, P], Awaitable[Reply]],
    ) -> Callable[Concatenate[discord.Interaction, P], Coroutine[Any, Any, None]]:
        @wraps(handler)
        async def callback(interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
            await answer(interaction, lambda call: handler(call, *args, **kwargs), Manner(private=private), example)

        return callback

    return decorate
