"""Messages and their files."""

import copy
import mimetypes
from dataclasses import dataclass, field
from datetime import UTC, datetime
from urllib.parse import quote

from bot.demo.loopback.api import BOT_USER, Json, new_id, walk

EPHEMERAL, LOADING = 64, 128  # a message's flags


@dataclass
class File:
    name: str
    data: bytes = field(repr=False)
    alt: str = ""
    id: int = field(default_factory=new_id)

    @property
    def content_type(self) -> str:
        return mimetypes.guess_type(self.name)[0] or "application/octet-stream"

    def url(self, cdn: str) -> str:
        return f"{cdn}/attachments/{self.id}/{quote(self.name, safe='')}"

    def payload(self, cdn: str) -> Json:
        return {
            "id": str(self.id), "filename": self.name, "size": len(self.data), "description": self.alt,
            "content_type": self.content_type, "url": self.url(cdn), "proxy_url": self.url(cdn),
        }  # fmt: skip


@dataclass
class Message:
    id: int
    channel: int
    body: Json = field(default_factory=dict)
    files: list[File] = field(default_factory=list)
    cause: int = 0  # the interaction that it answers, if any
    person: int = 0  # whose interaction that was, or who wrote it
    author: Json | None = None  # the user who wrote it, unless the bot did
    deleted: bool = False
    created: datetime = field(default_factory=lambda: datetime.now(UTC))

    @property
    def private(self) -> bool:
        return bool(self.body.get("flags", 0) & EPHEMERAL)

    @property
    def thinking(self) -> bool:
        return bool(self.body.get("flags", 0) & LOADING)

    @property
    def controls(self) -> list[Json]:
        return [node for node in walk(self.body.get("components")) if "custom_id" in node]

    @property
    def working(self) -> bool:
        """All its buttons are off, so the answer is still to come."""
        return bool(self.controls) and all(control.get("disabled") for control in self.controls)

    def shows_to(self, person: int) -> bool:
        return not self.deleted and (person == self.person or not self.private)

    def edit(self, body: Json, uploads: list[File]) -> None:
        """Applies an edit. Fields missing from `body` are kept, and fields set to null are removed."""
        # `attachments` lists the files that stay by their ids, and the uploads by their places in the request.
        listed = {str(entry["id"]): entry for entry in body.get("attachments") or []}
        if "attachments" in body:
            self.files = [file for file in self.files if str(file.id) in listed]
        for index, file in enumerate(uploads):
            file.alt = listed.get(str(index), {}).get("description") or ""
        self.files = [*self.files, *uploads]
        changes = {key: body[key] for key in ("content", "embeds", "components") if key in body}
        self.body = {key: value for key, value in (self.body | changes).items() if value is not None}
        self.body["flags"] &= ~LOADING

    def payload(self, cdn: str) -> Json:
        """The message as Discord returns it. A file shown in an embed gets its URL there, and is not an attachment."""
        body = copy.deepcopy(self.body)
        urls = {f"attachment://{file.name}": file.url(cdn) for file in self.files}
        shown = set()
        for node in walk(body.get("embeds")):
            if node.get("url") in urls:
                node["url"] = urls[node["url"]]
                shown.add(node["url"])
        return {
            "id": str(self.id), "channel_id": str(self.channel), "type": 20 if self.cause else 0,
            "author": self.author or BOT_USER,
            "timestamp": self.created.isoformat(), "edited_timestamp": None, "tts": False, "pinned": False,
            "mention_everyone": False, "mentions": [], "mention_roles": [],
            "attachments": [file.payload(cdn) for file in self.files if file.url(cdn) not in shown],
            "content": "", "embeds": [], "components": [], **body,
        }  # fmt: skip
