"""Messages and dialogs as the page draws them. Whatever is under a key that ends in `html` is safe to insert."""

from contextlib import suppress
from io import BytesIO

from PIL import Image

from bot.demo import markdown
from bot.demo.channel import PEOPLE
from bot.demo.loopback.api import Json, walk
from bot.demo.loopback.interactions import FILE_UPLOAD, LONGEST_INPUT
from bot.demo.loopback.messages import File, Message

_STYLES = {1: "primary", 2: "secondary", 3: "success", 4: "danger", 5: "secondary"}
_PARAGRAPH = 2  # the style of a dialog's input that has several lines


def message(shown: Message, action: str) -> Json:
    """`action` is the line that was typed, or the label that was pressed, to get this message."""
    files = {f"attachment://{file.name}": file for file in shown.files}
    embeds = shown.body.get("embeds", [])
    embedded = {node.get("url") for node in walk(embeds)}
    person = PEOPLE.get(shown.person)
    who = {"person": person.id, "name": person.global_name} if person else None
    return {
        "id": shown.id,
        "seconds": shown.created.timestamp(),
        "author": who if shown.author else None,
        "cause": who | {"deed": action} if who and shown.cause else None,
        "private": shown.private,
        "thinking": shown.thinking,
        "html": markdown.block(shown.body.get("content", "")),
        "embeds": [_embed(embed, files) for embed in embeds],
        "files": [attachment(file) for url, file in files.items() if url not in embedded],
        "rows": [_row(row) for row in shown.body.get("components", [])],
    }


def attachment(file: File) -> Json:
    view: Json = {"url": file.url(""), "name": file.name, "bytes": len(file.data), "alt": file.alt}
    if file.content_type in ("image/png", "image/gif", "image/jpeg", "image/webp"):
        # The size lets the page reserve space for the picture before it loads. A broken picture is shown as a file.
        with suppress(OSError, Image.DecompressionBombError):
            view["width"], view["height"] = Image.open(BytesIO(file.data)).size
    return view


def dialog(modal: Json) -> Json:
    labels = {node["component"]["custom_id"]: node["label"] for node in walk(modal) if "component" in node}
    inputs = [
        {
            "name": node["custom_id"],
            "label": node.get("label") or labels[node["custom_id"]],
            "tall": node.get("style") == _PARAGRAPH,
            "upload": node["type"] == FILE_UPLOAD,
            "value": node.get("value") or "",
            "placeholder": node.get("placeholder"),
            "required": node.get("required", True),
            "minlength": node.get("min_length"),
            "maxlength": node.get("max_length") or LONGEST_INPUT,
        }
        for node in walk(modal["components"])
        if "custom_id" in node
    ]
    return {"title": modal["title"], "inputs": inputs}


def _embed(embed: Json, files: dict[str, File]) -> Json:
    return {
        "colour": f"#{embed['color']:06x}" if embed.get("color") else None,
        "title_html": markdown.inline(embed.get("title", "")),
        "html": markdown.block(embed.get("description", "")),
        "fields": [
            {"name_html": markdown.inline(field["name"]), "html": markdown.block(field["value"])}
            for field in embed.get("fields", [])
        ],
        "picture": _picture(embed.get("image", {}), files),
        "footer": embed.get("footer", {}).get("text", ""),
    }


def _picture(image: Json, files: dict[str, File]) -> Json | None:
    file = files.get(image.get("url", ""))
    if not file:
        return None
    return attachment(file) | {"alt": image.get("description") or file.alt}


def _row(row: Json) -> list[Json]:
    return [_control(control) for control in row["components"]]


def _control(control: Json) -> Json:
    emoji = control.get("emoji") or {}
    caption = [part for part in (emoji.get("name"), control.get("label")) if part]
    return {
        "id": control.get("custom_id"),
        "url": control.get("url"),
        "label": " ".join(caption),
        "style": _STYLES[control["style"]],
        "off": control.get("disabled", False),
    }
