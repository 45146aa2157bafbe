"""People in a channel on SimCord, and the messages as they see them."""

import io
import re
from dataclasses import dataclass
from datetime import UTC, datetime

import discord
import yarl
from PIL import Image

from tests.support import referee
from tests.support.loopback import walk


def keep_on_this_machine():
    """Whatever SimCord does not catch goes to a closed port on loopback."""
    discord.http.Route.BASE = "http://127.0.0.1:9/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:9/")


def as_slash_command(bot, text):
    """A typed line as Discord would send it: all that follows the command goes into its first option."""
    for command in bot.tree.walk_commands():
        found = re.fullmatch(rf"/{command.qualified_name}(?:\s+(.*))?", text.strip(), re.IGNORECASE | re.DOTALL)
        if found and isinstance(command, discord.app_commands.Command):
            wanted = [option.name for option in command.parameters[:1] if found[1] or option.required]
            return command.qualified_name, dict.fromkeys(wanted, found[1] or " ")
    return None


class Clock:
    """Starts on a Monday at noon. Each look takes a moment, so that quick tests stay under the rate limit."""

    def __init__(self):
        self.now = datetime(2026, 3, 2, 12, tzinfo=UTC).timestamp()
        self.tick = 0.2

    def __call__(self):
        self.now += self.tick
        return self.now


@dataclass
class Seen:
    handle: object
    text: str
    private: bool
    controls: list
    name: str | None = None
    alt: str | None = None
    data: bytes | None = None

    @property
    def image(self):
        return Image.open(io.BytesIO(self.data))

    @property
    def queens(self):
        return set(re.findall(r"\b[a-z]{1,3}[1-9]\d*\b", self.alt))

    @property
    def labels(self):
        return [entry["label"] for control in self.controls for entry in control.get("options", [control])]


class Chat:
    def __init__(self, env, make_bot, clock):
        self.env, self.clock, self._make_bot = env, clock, make_bot
        self.guild = env.create_guild("club")
        self.channel = self.guild.create_text_channel("puzzles")
        self.ann, self.bob = (self.guild.add_member(env.create_user(name)) for name in ("ann", "bob"))

    async def restart(self):
        await self.env.restart_bot(self._make_bot())

    async def type(self, line, by=None, channel=None, **more):
        name, options = as_slash_command(self.env.bot, line)
        return await self.see(await (by or self.ann).slash(channel or self.channel, name, **options, **more))

    async def press(self, seen, *labels, by=None):
        for label in labels:
            seen = await self.see(await self.use(seen, label, by), seen)
        return seen

    async def use(self, seen, label, by=None):
        person = by or self.ann
        for control in seen.controls:
            if control.get("label") == label:
                return await self._as_it_was(seen, control, person.click(seen.handle, custom_id=control["custom_id"]))
            for option in control.get("options", []):
                if option["label"] == label:
                    pick = person.select(seen.handle, [option["value"]], custom_id=control["custom_id"])
                    return await self._as_it_was(seen, control, pick)
        raise AssertionError(f"no {label} among {seen.labels}")

    async def press_id(self, seen, custom_id):
        """Press a button with this id, as if the message had one."""
        button = {"type": 2, "style": 2, "label": "it", "custom_id": custom_id}
        return await self.press(Seen(seen.handle, "", seen.private, [button]), "it")

    async def _as_it_was(self, seen, control, action):
        """A person's screen may lag behind the message, so put back the control that they saw."""
        stored = self.env.backend.get_message(seen.handle.channel_id, seen.handle.id)
        stored.components = [{"type": 1, "components": [control]}]
        return await action

    async def see(self, result, source=None):
        assert result.acknowledged
        message = result.followups[-1] if result.followups else result.response or source.handle
        embed = message.embeds[0].to_dict()
        texts = [
            node[key]
            for node in walk(embed)
            for key in ("title", "description", "name", "value", "text")
            if key in node
        ]
        controls = [node for node in walk(message.components) if "custom_id" in node]
        seen = Seen(message, re.sub(r"(?<!\\)[*`]", "", "\n".join(texts)), message.ephemeral, controls)
        if message.attachments:
            (file,) = message.attachments
            seen.name, seen.alt, seen.data = file.filename, file.description, await file.read()
        return seen

    async def moves(self, seen):
        listing = await self.press(seen, "Moves")
        assert listing.private and listing.name == "tour.txt"
        return referee.points(listing.data.decode().splitlines()[-1])
