"""Converts replies, dialogs and buttons to discord.py's objects, and reads back buttons and what was entered."""

import re
from collections.abc import Sequence
from dataclasses import replace
from io import BytesIO
from itertools import accumulate
from textwrap import wrap
from typing import Any, cast
from unicodedata import east_asian_width

import discord
from discord import ComponentType, TextStyle, ui

from bot.chat.reply import LONGEST_IN_DIALOG, Button, Dialog, FileField, Reply, Row, TextField

_STATUS_LINES = 3  # with more, the picture and five rows of buttons would not fit a phone together
_PHONE_COLUMNS = 40
_LONGEST_ON_ONE_LINE = 30  # characters in a dialog that asks for a number or a word


def rows_of(message: discord.Message) -> list[Row]:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    return [[_our_button(each) for each in row.children if isinstance(each, discord.Button)] for row in rows]


def without_upload(reply: Reply, why: str) -> Reply:
    """The reply with its picture's description in place of the picture."""
    alt = reply.upload.alt if reply.upload else None
    return replace(reply, upload=None, lines=[*reply.lines, alt or "", f"*{why}*"])


def message(reply: Reply) -> tuple[dict[str, Any], list[discord.File]]:
    """The keyword arguments and files of a message. Call it for each attempt: a File can be sent only once."""
    status, left_over = _fit_on_a_phone(reply.status)
    upload = reply.upload
    embed = discord.Embed()
    if upload and upload.alt:  # set_image takes no description
        embed = discord.Embed.from_dict({"image": {"url": f"attachment://{upload.name}", "description": upload.alt}})
    embed.title = reply.title
    embed.description = "\n".join(filter(None, [*reply.lines, *left_over]))
    embed.colour = reply.tone
    embed.set_footer(text=reply.footer)
    for heading, lines in reply.sections:
        embed.add_field(name=heading, value="\n".join(lines), inline=False)
    files = [discord.File(BytesIO(upload.data), upload.name, description=upload.alt)] if upload else []
    below = [discord.Embed(description="\n".join(status), colour=reply.tone)] if status else []
    return {"embeds": [embed, *below], "view": _Rows(reply.rows)}, files


def edit(reply: Reply) -> dict[str, Any]:
    """The keyword arguments of an edit. It clears the text above the embed, which is only ever a temporary note."""
    if reply.only_rows:
        return controls(reply.rows)
    parts, files = message(reply)
    return {**parts, "attachments": files, "content": None}


def controls(rows: Sequence[Row], note: str | None = None) -> dict[str, Any]:
    """Keyword arguments for an edit that leaves the embed and its picture alone."""
    return {"view": _Rows(rows), "content": note}


def modal(dialog: Dialog) -> ui.Modal:
    form = ui.Modal(title=dialog.title, custom_id=dialog.custom_id)
    text = ui.TextInput[ui.Modal](
        custom_id="text",
        style=TextStyle.paragraph if dialog.several_lines else TextStyle.short,
        default=dialog.value or None,
        max_length=LONGEST_IN_DIALOG if dialog.several_lines else _LONGEST_ON_ONE_LINE,
        required=not dialog.extra_fields,
    )
    form.add_item(ui.Label(text=dialog.label, component=text))
    for field in dialog.extra_fields:
        form.add_item(ui.Label(text=field.label, component=_extra_input(field)))
    form.stop()  # so that discord.py does not keep it. Its answer is routed by its id
    return form


def entered(interaction: discord.Interaction) -> dict[str, Any]:
    """What a dialog's fields hold, by name: a text or an attachment. It is empty for any other interaction."""
    data = cast(dict[str, Any], interaction.data)
    fields: dict[str, Any] = {}
    for label in data.get("components", ()):
        field = label["component"]
        if field["type"] == ComponentType.text_input.value:
            fields[field["custom_id"]] = field.get("value") or ""
        elif field.get("values"):
            file = data["resolved"]["attachments"][field["values"][0]]
            fields[field["custom_id"]] = discord.Attachment(data=file, state=interaction._state)
    return fields


def _extra_input(field: TextField | FileField) -> ui.Item[ui.Modal]:
    if isinstance(field, FileField):
        return ui.FileUpload(custom_id=field.name, required=False)
    return ui.TextInput(
        custom_id=field.name,
        placeholder=field.placeholder,
        default=field.value or None,
        max_length=field.max_length,
        required=False,
    )


def _fit_on_a_phone(status: Sequence[str]) -> tuple[list[str], list[str]]:
    """Splits the status into the lines that fit above the buttons, and the rest, which go above the picture."""
    lines = [line for line in status if line]
    heights = accumulate(map(_height_on_a_phone, lines))
    count = max(1, sum(height <= _STATUS_LINES for height in heights))
    return lines[:count], lines[count:]


def _height_on_a_phone(line: str) -> int:
    """An estimate. Chinese characters and emoji are twice as wide as letters, and a line may break after any."""
    shown = re.sub(r"[*`\\]", "", line)  # Markdown takes no room
    shown = re.sub(r"<t:\d+:\w>", "in 12 hours", shown)  # Discord shows a timestamp as words
    widened = "".join("x " if east_asian_width(char) in "WF" else char for char in shown)
    return len(wrap(widened, _PHONE_COLUMNS))


class _Rows(ui.View):
    """A view that only produces JSON. We route clicks by id, so we skip the cost of a discord.py item per button."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()  # discord.py does not keep a stopped view

    def to_components(self) -> list[dict[str, Any]]:
        return [
            {"type": ComponentType.action_row.value, "components": list(map(_button, row))} for row in self._rows if row
        ]


def _button(button: Button) -> dict[str, Any]:
    component: dict[str, Any] = {
        "type": ComponentType.button.value,
        "label": button.label,
        "custom_id": button.custom_id,
        "style": button.style.value,
        "disabled": not button.enabled,
    }
    if button.emoji:
        component["emoji"] = {"name": button.emoji}
    return component


def _our_button(button: discord.Button) -> Button:
    emoji = str(button.emoji) if button.emoji else None
    return Button(button.label or "", button.custom_id or "", button.style, not button.disabled, emoji)
