"""What a command answers, as plain values."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Self

from discord import ButtonStyle

# Discord's limits, in characters.
LONGEST_ID = 100  # of a button or a dialog
LONGEST_IN_DIALOG = 4000
LONGEST_IN_OPTION = 6000  # of a slash command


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
    # What just happened, the most important line first. It stands directly above the buttons, where people look.
    status: Sequence[str] = ()
    only_rows: bool = False  # edit only the buttons, because the rest of the message is unchanged
    subject: Hashable = None  # identifies what is shown, such as a race, so that a later call can edit this message
    if_hidden: str = ""  # a note to add where a server forces this reply to be private

    def with_first_line(self, line: str) -> Self:
        return replace(self, lines=[line, *self.lines])

    @property
    def upload_size(self) -> int:
        return len(self.upload.data) if self.upload and not self.only_rows else 0


@dataclass(frozen=True)
class TextField:
    name: str
    label: str
    placeholder: str
    value: str
    max_length: int


@dataclass(frozen=True)
class FileField:
    name: str
    label: str


@dataclass(frozen=True)
class Dialog:
    """A form that asks for text. The text is passed to the handler in place of the last part of `custom_id`.

    Each extra field that is filled in is passed as a keyword argument. A dialog that has any may be sent with every
    field empty, because Discord cannot require one field or another.
    """

    title: str
    label: str
    custom_id: str
    several_lines: bool = False
    extra_fields: Sequence[TextField | FileField] = ()
    value: str = ""  # the text that it opens with
