"""One interaction, from its arrival to its reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field, replace
from functools import partial, wraps
from time import perf_counter
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar, cast

import discord
from discord.app_commands import Command, CommandTree

from bot.chat.admission import Admission
from bot.chat.delivery import Delivery, Undelivered, transport
from bot.chat.old_messages import Edit, OldMessages
from bot.chat.payload import message
from bot.chat.posting import Channel
from bot.chat.refusals import explain, refused
from bot.chat.reply import Dialog, Reply
from bot.chat.uplink import Uplink
from bot.errors import Refusal
from bot.grammar.tokens import take_private
from bot.i18n import using_locale
from bot.store.database import Database, StoreUnavailable
from bot.workers import Lane, Workers

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Resources:
    database: Database
    workers: Workers
    admission: Admission
    defer_after: float  # seconds to wait for a result before deferring
    old_messages: OldMessages = field(default_factory=OldMessages)
    uplink: Uplink = field(default_factory=Uplink)


class _Bot(Protocol):
    resources: Resources
    tree: CommandTree


class Call:
    """What a handler knows about its interaction, and may use. Turns that it takes last until the reply is sent."""

    def __init__(
        self,
        interaction: discord.Interaction,
        resources: Resources,
        delivery: Delivery,
        held: AsyncExitStack,
        in_place: bool,
    ) -> None:
        self.id = interaction.id
        self.user_id = interaction.user.id
        self.user_name = interaction.user.display_name
        self.locale = interaction.locale.value
        self.guild_id = interaction.guild_id
        self.channel_id = interaction.channel_id or self.user_id
        self.channel = Channel(interaction)
        self.most_bytes = interaction.filesize_limit
        self.database = resources.database
        self.tree = cast(_Bot, interaction.client).tree

        pressed = interaction.message  # the message whose control was used, if any
        self.message_id = pressed.id if pressed else 0
        self.message_text = ""
        if pressed and pressed.embeds:
            self.message_text = pressed.embeds[0].description or ""
        self._edits_a_private_message = in_place and pressed is not None and pressed.flags.ephemeral

        self.asked_for_private = False
        self.waits_for_slow_job = False
        # A handler may set this to undo its change if the reply fails or turns out to be private.
        self.undo_if_not_public: Callable[[], Awaitable[None]] | None = None
        self.afterwards: list[Callable[[], Awaitable[None]]] = []  # to run once the reply is sent
        self._resources = resources
        self._delivery = delivery
        self._held = held

    @property
    def reply_id(self) -> int | None:
        return self._delivery.reply_id

    @property
    def is_private(self) -> bool:
        return self.asked_for_private or self._edits_a_private_message

    def take_private(self, text: str) -> str:
        """Returns a request without the word `private`. If it had that word, only this person will see the reply."""
        rest, self.asked_for_private = take_private(text)
        self._delivery.expects_private |= self.asked_for_private
        return rest

    async def run(self, lane: Lane, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a job in a worker. A slow lane may refuse it, so call this before changing anything."""
        self.waits_for_slow_job = lane is not Lane.QUICK
        with self._resources.admission.job(self.user_id, lane):
            return await self._resources.workers.run(lane, partial(function, *args, **kwargs))

    async def run_cached(self, lane: Lane, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Like `run`, for a job that always gives the same result. A job that is done or running is never refused."""
        self.waits_for_slow_job = lane is not Lane.QUICK
        workers = self._resources.workers
        job = partial(function, *args, **kwargs)
        if workers.is_cached(job):
            return await workers.run_cached(lane, job)
        with self._resources.admission.job(self.user_id, lane):
            return await workers.run_cached(lane, job)

    async def take_turn(self, *key: Hashable) -> None:
        """Wait until earlier calls with this key have replied, so that edits go out in the order of the moves."""
        await self._held.enter_async_context(self._resources.admission.turn(key))

    async def keep_editable(self, subject: Hashable) -> None:
        """Lets later calls edit the pressed message for a quarter of an hour, even where the bot is no member."""
        await self._delivery.keep_editable(subject)

    def edit_afterwards(self, subject: Hashable, message_id: int | None, build: Callable[[], Awaitable[Reply]]) -> None:
        """Once the reply is sent, brings another message of this channel up to date, if Discord still lets us."""

        async def update(edit: Edit | None) -> None:
            if edit:
                with suppress(Undelivered), transport():
                    parts, _files = message(await build())
                    await edit(**parts)
                    return
            if message_id and self.channel.has_bot:
                await self.channel.edit(message_id, await build())

        self.afterwards.append(partial(self._resources.old_messages.refresh, subject, update))


async def answer(
    interaction: discord.Interaction,
    handler: Callable[[Call], Awaitable[Reply | Dialog]],
    name: str,
    *,
    in_place: bool = False,
    private: bool = False,
    example: str = "",
) -> None:
    """Runs the handler and sends its reply, or a reply that explains its error.

    `name` is logged, so it must hold nothing that a person typed.
    """
    resources = cast(_Bot, interaction.client).resources
    delivery = Delivery(interaction, private, resources.old_messages, resources.uplink)
    began = perf_counter()
    outcome = "answered"

    def defer() -> None:
        acknowledging = asyncio.create_task(delivery.acknowledge_early(call.waits_for_slow_job))
        held.callback(acknowledging.cancel)

    # What is in `held` ends once the reply is sent. What is in `admitted` lasts through the edits that follow it.
    async with AsyncExitStack() as admitted, AsyncExitStack() as held:
        call = Call(interaction, resources, delivery, held, in_place)
        admitted.enter_context(using_locale(call.locale))
        timer = asyncio.get_running_loop().call_later(resources.defer_after, defer)
        held.callback(timer.cancel)
        try:
            admitted.enter_context(resources.admission.enter(call.user_id))
            reply = await handler(call)
            if call.asked_for_private and isinstance(reply, Reply):
                reply = replace(reply, private=True)
            await delivery.send(reply, in_place)
        except Refusal as refusal:
            outcome = "refused"
            await _tell(delivery, refused(refusal, example, call.asked_for_private))
        except Exception as error:
            outcome = "failed"
            if explanation := explain(error):
                await _tell(delivery, explanation)
        if call.undo_if_not_public and not delivery.seen_by_all:
            with suppress(StoreUnavailable):
                await call.undo_if_not_public()
        log.info("%s: %s in %.0f ms", name, outcome, (perf_counter() - began) * 1000)
        await held.aclose()  # release the turn first, so that the next move does not wait for these edits
        await delivery.tidy_up()
        for task in call.afterwards:
            with suppress(Undelivered, StoreUnavailable, Refusal):  # the next press on that message tries again
                await task()


async def _tell(delivery: Delivery, bad_news: Reply) -> None:
    try:
        await delivery.send(bad_news)
    except Undelivered as error:
        log.warning("Could not tell the person: %s", error)


Handler = Callable[Concatenate[Call, P], Awaitable[Reply | Dialog]]
_Callback = Callable[Concatenate[discord.Interaction, P], Coroutine[Any, Any, None]]


def answered(example: str = "", *, private: bool = False) -> Callable[[Handler[P]], _Callback[P]]:
    """Turns a function from a Call to a Reply into a command's callback. `example` is shown with refusals."""

    def decorate(handler: Handler[P]) -> _Callback[P]:
        @wraps(handler)
        async def callback(interaction: discord.Interaction, /, *args: P.args, **kwargs: P.kwargs) -> None:
            name = f"/{cast(Command[Any, ..., None], interaction.command).qualified_name}"
            await answer(
                interaction, lambda call: handler(call, *args, **kwargs), name, private=private, example=example
            )

        return callback

    return decorate
