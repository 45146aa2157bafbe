"""What a person does, as the event that tells the bot of it."""

import asyncio
import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Self

from bot.demo.loopback.api import APPLICATION, Json, new_id
from bot.demo.loopback.commands import Command
from bot.demo.loopback.messages import File, Message

ACK_SECONDS = 3  # the deadline for the bot's first response
TOKEN_SECONDS = 15 * 60  # and for any later one
GUILD = 1 << 30
ROLES = {GUILD + 1: "Puzzlers"}
FILE_UPLOAD = 19  # the type of a dialog's input for files
LONGEST_OPTION, LONGEST_INPUT = 6000, 4000  # characters

# Permissions.
MANAGE_SERVER = 1 << 5
VIEW = 1 << 10
SEND = 1 << 11
EMBED = 1 << 14
ATTACH = 1 << 15
CAN_POST = VIEW | SEND | EMBED | ATTACH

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
    """Discord shows "This interaction failed": the button has left its message, or is off for this person."""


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

    @property
    def user(self) -> Json:
        return {
            "id": str(self.id), "username": self.username, "global_name": self.global_name,
            "discriminator": "0", "avatar": None,
        }  # fmt: skip

    def payload(self) -> Json:
        if not self.guild:
            return {
                "user": self.user, "channel": {"id": str(self.channel), "type": 1},
                "context": 2, "authorizing_integration_owners": {"1": str(self.id)},
            }  # fmt: skip
        member: Json = {"user": self.user, "nick": self.nick, "roles": [], "joined_at": None, "flags": 0}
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
    target: Message | None = None  # the message on which a command was picked
    files: list[File] = field(default_factory=list)
    id: int = field(default_factory=new_id)  # also its token
    sent: float = field(default_factory=time.perf_counter)

    # How the bot has responded so far.
    kind: Callback | None = None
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
        options: list[Json] = []
        for name, value in values.items():
            option = {"name": name, "type": command.options[name]["type"], "value": _as_sent(value)}
            if name == focused:
                option["focused"] = True
            options.append(option)
        for part in reversed(subcommands):
            options = [{"name": part["name"], "type": part["type"], "options": options}]
        data = _identity(root) | {"options": options}
        files = [value for value in values.values() if isinstance(value, File)]
        return cls(Action.AUTOCOMPLETE if focused else Action.COMMAND, person, data, files=files)

    @classmethod
    def message_command(cls, person: Person, command: Command, target: Message) -> Self:
        data = _identity(command.path[0]) | {"target_id": str(target.id)}
        return cls(Action.COMMAND, person, data, target=target)

    @classmethod
    def click(cls, person: Person, message: Message, custom_id: str) -> Self:
        if not message.shows_to(person.id):
            raise ClickFailed("the message is gone, or is somebody else's")
        for control in message.controls:
            if control["custom_id"] == custom_id and not control.get("disabled"):
                data = {"custom_id": custom_id, "component_type": control["type"]}
                return cls(Action.CLICK, person, data, message)
        raise ClickFailed(f"{custom_id!r} has left its message, or is off")

    @classmethod
    def submit(cls, opener: "Interaction", entries: Mapping[str, str | File]) -> Self:
        """Submits the dialog that answered `opener`. `entries` maps an input's id to its text or file."""
        components = [_filled(node, entries) for node in opener.modal["components"]]
        data = {"custom_id": opener.modal["custom_id"], "components": components}
        files = [entry for entry in entries.values() if isinstance(entry, File)]
        return cls(Action.SUBMIT, opener.person, data, opener.source, files=files)

    @property
    def age(self) -> float:
        return time.perf_counter() - self.sent

    @property
    def is_pending(self) -> bool:
        """Whether Discord is still waiting for the bot's first response."""
        return not self.kind and self.age <= ACK_SECONDS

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
            attachments = {str(file.id): file.payload(cdn) for file in self.files}
            event["data"] = self.data | {"resolved": {"attachments": attachments}}
        if self.target:
            messages = {str(self.target.id): self.target.payload(cdn)}
            event["data"] = self.data | {"resolved": {"messages": messages}}
        if self.source:
            event["message"] = self.source.payload(cdn)
        return event | self.person.payload()


def _identity(command: Json) -> Json:
    return {key: command[key] for key in ("id", "name", "type", "guild_id") if key in command}


def _filled(node: Json, entries: Mapping[str, str | File]) -> Json:
    """A part of a dialog as it comes back to the bot, with what was entered in place of its labels."""
    filled: Json = {"type": node["type"]}
    if "component" in node:
        filled["component"] = _filled(node["component"], entries)
    elif "components" in node:
        filled["components"] = [_filled(child, entries) for child in node["components"]]
    elif "custom_id" in node:
        filled["custom_id"] = node["custom_id"]
        entry = entries.get(node["custom_id"], node.get("value") or "")
        if isinstance(entry, File) or node["type"] == FILE_UPLOAD:
            filled["values"] = [_as_sent(entry)] if entry else []
        else:
            longest = node.get("max_length") or LONGEST_INPUT
            filled["value"] = entry[:longest]
    return filled


def _as_sent(value: Value) -> str | float:
    """A file is sent as its id. An option's text is one line, and what does not fit is lost."""
    if isinstance(value, File):
        return str(value.id)
    return value.replace("\n", " ")[:LONGEST_OPTION] if isinstance(value, str) else value
