"""Replies as discord.py's objects."""

import re
from dataclasses import replace
from io import BytesIO
from typing import Any

import discord
from discord import ui

from bot.chat.reply import Button, Dialog, Menu, Reply


def plain(text: str) -> str:
    """Text that Discord shows as it is: no Markdown, links or mentions."""
    return re.sub(r"[\\*_~|`<>\[\]#@/]", r"\\\g<0>", text)


def without_upload(reply: Reply, why: str) -> Reply:
    alt = reply.upload.alt if reply.upload else None
    return replace(reply, upload=None, lines=[*reply.lines, alt or "", f"*{why}*"])


def message(reply: Reply) -> tuple[dict[str, Any], list[discord.File]]:
    """Keyword arguments, and the files. Made anew for each attempt: a File can be sent only once."""
    description = "\n".join(filter(None, reply.lines))
    embed = discord.Embed(title=reply.title, description=description, colour=reply.tone).set_footer(text=reply.footer)
    for heading, lines in reply.sections:
        embed.add_field(name=heading, value="\n".join(lines), inline=False)
    files = []
    if upload := reply.upload:
        files.append(discord.File(BytesIO(upload.data), upload.name, description=upload.alt))
        if upload.alt:
            embed.set_image(url=f"attachment://{upload.name}")

    view = ui.View(timeout=None)
    for row, controls in enumerate(reply.rows):
        for control in controls:
            view.add_item(_item(control, row))
    view.stop()  # clicks are routed by their ids, and discord.py does not keep a stopped view
    return {"embed": embed, "view": view}, files


def modal(dialog: Dialog) -> ui.Modal:
    form = ui.Modal(title=dialog.title, custom_id=dialog.custom_id)
    form.add_item(ui.Label(text=dialog.label, component=ui.TextInput(custom_id="text", max_length=30)))
    form.stop()
    return form


def _item(control: Button | Menu, row: int) -> ui.Item[ui.View]:
    if isinstance(control, Menu):
        options = [discord.SelectOption(label=c.label, value=c.value, description=c.note) for c in control.choices]
        return ui.Select(custom_id=control.custom_id, placeholder=control.placeholder, options=options, row=row)
    return ui.Button(
        label=control.label,
        custom_id=control.custom_id,
        style=control.style,
        disabled=not control.enabled,
        emoji=control.emoji,
        row=row,
    )
