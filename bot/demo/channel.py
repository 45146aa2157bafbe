"""The demo's one channel, and its two people."""

import asyncio
from dataclasses import replace
from typing import Self

from bot.demo import lines, words
from bot.demo.loopback.commands import ON_MESSAGE, Command
from bot.demo.loopback.interactions import ACK_SECONDS, CAN_POST, GUILD, MANAGE_SERVER, Interaction, Person
from bot.demo.loopback.messages import File, Message
from bot.demo.loopback.server import Loopback
from bot.errors import Refusal
from bot.i18n import _

_SHOWN_CHANNEL = 1
_HIDDEN_CHANNEL = 2

_ANN = Person(101, "ann", "Ann", channel=_SHOWN_CHANNEL, permissions=CAN_POST | MANAGE_SERVER)
_BOB = replace(_ANN, id=102, username="bob", global_name="Bob")
PEOPLE = {_ANN.id: _ANN, _BOB.id: _BOB}


class Channel:
    poster: File  # the welcome's picture

    def __init__(self, loopback: Loopback) -> None:
        self.loopback = loopback
        self.chat = loopback.chat
        self.actions: dict[int, str] = {}  # by interaction: the line that was typed, or the label that was pressed

    @classmethod
    async def open(cls, loopback: Loopback) -> Self:
        """Opens the channel. The welcome picture is a real reply of the bot, requested in a hidden channel."""
        channel = cls(loopback)
        await loopback.invite_bot()
        command, values = lines.read(words.POSTER, channel.commands)
        request = Interaction.command(replace(_ANN, channel=_HIDDEN_CHANNEL), command, values)
        await channel.ask(request)
        assert request.original
        channel.poster = request.original.files[0]
        return channel

    @property
    def commands(self) -> dict[str, Command]:
        return self.loopback.registry.offered(GUILD)

    @property
    def message_commands(self) -> dict[str, Command]:
        return self.loopback.registry.offered(GUILD, ON_MESSAGE)

    def seen_by(self, person: Person) -> list[Message]:
        messages = self.chat.messages.values()
        return [message for message in messages if message.channel == person.channel and message.shows_to(person.id)]

    async def ask(self, interaction: Interaction) -> None:
        """Returns when the bot has answered."""
        await self.begin(interaction)
        await interaction.done.wait()

    async def begin(self, interaction: Interaction) -> None:
        """Returns at the bot's first response, which may only say that the answer is coming."""
        await self.loopback.send(interaction)
        try:
            await asyncio.wait_for(interaction.acknowledged.wait(), ACK_SECONDS)
        except TimeoutError:
            raise Refusal(_("The bot did not respond. Try again.")) from None
