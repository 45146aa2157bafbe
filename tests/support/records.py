"""What the loopback remembers for tests: each message's states, and each interaction's requests and answer."""

import re
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bot.demo.loopback import chat, interactions, messages
from bot.demo.loopback.api import walk
from tests.support import rules


@dataclass
class Message(messages.Message):
    states: list["Message"] = field(default_factory=list, repr=False)  # after each write, oldest first
    pinged: list[int] = field(default_factory=list)  # the roles

    @property
    def text(self):
        """Content and embed text, without Markdown emphasis."""
        embeds = [node for node in walk(self.body.get("embeds")) if "url" not in node or "type" in node]
        keys = ("content", "title", "description", "name", "value", "text")
        return re.sub(r"[*`]", "", "\n".join(node[k] for node in [self.body, *embeds] for k in keys if node.get(k)))

    def snapshot(self):
        return replace(self, body=dict(self.body), files=list(self.files), states=list(self.states))


class Request(NamedTuple):
    method: str
    kind: str  # a callback: message, think, defer, update, choices, dialog. Later: original, followup
    upload_bytes: int


@dataclass(eq=False)
class Reply(interactions.Interaction):
    """One interaction. `message` is what its user then sees, as it was at that moment."""

    message: Message = field(default_factory=lambda: Message(0, 0))
    requests: list[Request] = field(default_factory=list)  # in order of arrival, refused ones included
    states: list[Message] = field(default_factory=list)  # of each message that it wrote, in order
    ack_seconds: float = 0
    seconds: float = 0

    @property
    def channel(self):
        return self.person.channel

    def wrote(self, message):
        self.states.append(message.snapshot())
        super().wrote(message)

    def finish(self):
        self.message, self.seconds = self.states[-1] if self.states else self.message, self.age
        super().finish()


class RecordingChat(chat.Chat):
    message_type = Message

    def __init__(self):
        super().__init__()
        self.faults = []

    def acknowledge(self, reply, kind, body, uploads):
        super().acknowledge(reply, kind, body, uploads)
        reply.ack_seconds = reply.age
        self.faults += rules.in_choices(reply.choices) + (rules.in_dialog(reply.modal) if reply.modal else [])

    def write(self, message, body, uploads):
        self.faults += rules.in_mentions(body, is_new=not message.body.keys() - {"flags"})
        message.pinged += map(int, (body.get("allowed_mentions") or {}).get("roles", []))
        super().write(message, body, uploads)
        self.faults += rules.in_message(message)
        message.states.append(replace(message.snapshot(), states=[]))
        return message

    def delete(self, message):
        super().delete(message)
        message.body = message.body | {"content": "(deleted)"}
