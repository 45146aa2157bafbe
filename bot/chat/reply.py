"""What a command answers, as plain values."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Self

from discord import ButtonStyle


class Tone(IntEnum):
    """The colour of the embed's edge."""

    PLAIN = 0x6448CC
    SUCCESS = 0x148C54
    SETBACK = 0xD02C34
    NOTICE = 0xF4BC3C


@dataclass(frozen=True)
class Button:
    label: str
    custom_id: str
    style: ButtonStyle = ButtonStyle.secondary
    enabled: bool = True
    emoji: str | None = None


Row = Sequence[Button]


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    alt: str | None = None  # pictures have one, and are shown in the embed


@dataclass(frozen=True)
class Reply:
    title: str | None
    lines: Sequence[str]  # Markdown; empty ones are left out
    upload: Upload | None = None
    rows: Sequence[Row] = ()
    tone: Tone = Tone.PLAIN
    footer: str | None = None
    private: bool = False
    sections: Sequence[tuple[str, Sequence[str]]] = ()  # each a heading and its lines
    only_rows: bool = False  # the message to be edited already shows all the rest
    subject: Hashable = None  # what this is a copy of, so that a later message can take over from it
    takes_over: Mapping[Hashable, str] = field(default_factory=dict)  # subjects, each with a note for its last copy
    if_hidden: str = ""  # a note to add where a server forces this reply to be private

    def with_first_line(self, line: str) -> Self:
        return replace(self, lines=[line, *self.lines])

    @property
    def upload_size(self) -> int:
        return len(self.upload.data) if self.upload and not self.only_rows else 0


@dataclass(frozen=True)
class Dialog:
    """Asks for text, which takes the place of the id's last part."""

    title: str
    label: str
    custom_id: str
    several_lines: bool = False
