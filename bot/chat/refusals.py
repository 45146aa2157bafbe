"""A refusal, as a reply, and the buttons that offer a way on."""

from dataclasses import replace
from textwrap import shorten

from discord import ButtonStyle

from bot.chat.payload import plain
from bot.chat.reply import Button, Reply, Row, Tone
from bot.errors import BadRequest, Refusal
from bot.i18n import _
from bot.requests.packing import spelled_out

RUN = "run"  # the control that runs a line as if it had been typed

_LONGEST_ID, _LONGEST_LABEL = 100, 38  # Discord's limit, and a phone's


def notice(*lines: str) -> Reply:
    return Reply(None, lines, tone=Tone.NOTICE, private=True)


def refused(refusal: Refusal, example: str) -> Reply:
    works = next(iter(refusal.offers), example if isinstance(refusal, BadRequest) else "")
    lines = [plain(str(refusal)), _("Try `{example}`.").format(example=spelled_out(works)) if works else ""]
    return replace(notice(*lines), rows=_offering(*refusal.offers))


def leading_on(reply: Reply, *offers: str) -> Reply:
    """A reply that says why something is impossible, with buttons for what is not."""
    return replace(reply, rows=_offering(*offers), footer=_("The nearest that works:"))


def running(line: str, label: str, primary: bool = True) -> Button:
    return Button(label, f"{RUN}:{line}", ButtonStyle.primary if primary else ButtonStyle.secondary)


def _offering(*lines: str) -> list[Row]:
    """A row for each line, the best first. A button's label is the line itself, which teaches what to type."""
    buttons = [
        running(line, shorten(spelled_out(line), _LONGEST_LABEL, placeholder=" …"), primary=line == lines[0])
        for line in lines
    ]
    return [[button] for button in buttons if len(button.custom_id) <= _LONGEST_ID]
