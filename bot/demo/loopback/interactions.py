"""What a person does, as the event that tells the bot of it."""

import asyncio
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Self

from bot.demo.loopback.api import APPLICATION, Json, new_id
from bot.demo.loopback.commands import Command
from bot.demo.loopback.messages import File, Message

ACK_SECONDS, TOKEN_SECONDS = 3, 15 * 60
GUILD = 1 << 30
CAN_POST = 0xCC00  # view, send, embed links, attach files
MANAGE_SERVER = 1 << 5

Value = str | float | File


class Action(IntEnum):
    COMMAND = 2
    CLICK = 3
    AUTOCOMPLETE = 4
    SUBMIT = 5


class Callback(IntEnum):
    """The bot's first response."""

    MESSAGE = 4
    THINK = 5
    DEFER = 6
    UPDATE = 7
    CHOICES = 8
    DIALOG = 9


class ClickFailed(Exception):
    """Discord shows "This interaction failed": the control has left its message, or is off."""


@dataclass(frozen=True)
class Person:
    """Who acts, and where. Outside any server, `guild` is 0 and the bot is the person's own app."""

    id: int
    username: str
    global_name: str | None = None
    nick: str | None = None  # in this server only
    locale: str = "en-US"
    channel: int = 1
    guild: int = GUILD
    permissions: int = CAN_POST

    def payload(self) -> Json:
        user = {
            "id": str(self.id), "username": self.username, "global_name": self.global_name,
            "discriminator": "0", "avatar": None,
        }  # fmt: skip
        if not self.guild:
            return {
                "user": user, "channel": {"id": str(self.channel), "type": 1},
                "context": 2, "authorizing_integration_owners": {"1": str(self.id)},
            }  # fmt: skip
        member: Json = {"user": user, "nick": self.nick, "roles": [], "joined_at": None, "flags": 0}
        return {
            "member": member | {"permissions": str(self.permissions)},
            "channel": {"id": str(self.channel), "type": 0, "name": "puzzles", "position": 0},
            "guild_id": str(self.guild), "guild_locale": self.locale,
            "context": 0, "authorizing_integration_owners": {"0": str(self.guild)},
        }  # fmt: skip


@dataclass(eq=False)
class Interaction:
    action: Action
    person: Person
    data: Json
    source: Message | None = None  # the message whose control was used
    files: list[File] = field(default_factory=list)
    id: int = field(default_factory=new_id)  # also its token
    sent: float = field(default_factory=time.perf_counter)

    # How the bot has responded so far.
    kind: int = 0  # a Callback
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    done: asyncio.Event = field(default_factory=asyncio.Event)  # set once the final answer has arrived
    original: Message | None = None
    follow_ups: int = 0
    modal: Json = field(default_factory=dict)
    choices: list[Json] = field(default_factory=list)

    @classmethod
    def command(cls, person: Person, command: Command, values: Mapping[str, Value], focused: str = "") -> Self:
        """A slash command, or an autocomplete request if `focused` names an option."""
        root, *subcommands = command.path
        options = [
            {"name": name, "type": command.options[name]["type"], "value": str(v.id) if isinstance(v, File) else v}
            | ({"focused": True} if name == focused else {})
            for name, v in values.items()
        ]
        for part in reversed(subcommands):
            options = [{"name": part["name"], "type": part["type"], "options": options}]
        data = {key: root[key] for key in ("id", "name", "type", "guild_id") if key in root} | {"options": options}
        files = [value for value in values.values() if isinstance(value, File)]
        return cls(Action.AUTOCOMPLETE if focused else Action.COMMAND, person, data, files=files)

    @classmethod
    def click(cls, person: Person, message: Message, custom_id: str, values: Sequence[str] = ()) -> Self:
        if not message.shows_to(person.id):
            raise ClickFailed("the message is gone, or is somebody else's")
        for control in message.controls:
            if control["custom_id"] == custom_id and not control.get("disabled"):
                data = {"custom_id": custom_id, "component_type": control["type"], "values": list(values)}
                return cls(Action.CLICK, person, data, message)
        raise ClickFailed(f"{custom_id!r} has left its message, or is off")

    @classmethod
    def submit(cls, opener: "Interaction", texts: Mapping[str, str]) -> Self:
        """Submits the dialog that answered `opener`. `texts` maps each input's id to its text."""

        def filled(node: Json) -> Json:
            if "component" in node:
                return {"type": node["type"], "component": filled(node["component"])}
            if "components" in node:
                return {"type": node["type"], "components": [filled(child) for child in node["components"]]}
            if "custom_id" in node:
                return {"type": node["type"], "custom_id": node["custom_id"], "value": texts.get(node["custom_id"], "")}
            return {"type": node["type"]}

        data = {"custom_id": opener.modal["custom_id"], "components": list(map(filled, opener.modal["components"]))}
        return cls(Action.SUBMIT, opener.person, data, opener.source)

    @property
    def age(self) -> float:
        return time.perf_counter() - self.sent

    def allows(self, kind: Callback) -> bool:
        match kind:
            case Callback.CHOICES:
                return self.action is Action.AUTOCOMPLETE
            case Callback.DIALOG:
                return self.action in (Action.COMMAND, Action.CLICK)
            case Callback.DEFER:
                return self.action in (Action.CLICK, Action.SUBMIT)
            case Callback.UPDATE:
                return self.source is not None
        return self.action is not Action.AUTOCOMPLETE

    def wrote(self, message: Message) -> None:
        if not (self.done.is_set() or message.working):
            self.finish()

    def finish(self) -> None:
        self.done.set()

    def payload(self, cdn: str) -> Json:
        event = {
            "id": str(self.id), "token": str(self.id), "application_id": APPLICATION, "version": 1, "type": self.action,
            "data": self.data, "locale": self.person.locale, "channel_id": str(self.person.channel), "entitlements": [],
        }  # fmt: skip
        if self.files:
            event["data"] = self.data | {"resolved": {"attachments": {str(f.id): f.payload(cdn) for f in self.files}}}
        if self.source:
            event["message"] = self.source.payload(cdn)
        return event | self.person.payload()
