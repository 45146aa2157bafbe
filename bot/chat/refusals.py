"""A refusal, as a reply."""

from bot.chat.payload import plain
from bot.chat.reply import Reply, Tone
from bot.errors import BadRequest, Refusal
from bot.i18n import _


def notice(*lines: str) -> Reply:
    return Reply(None, lines, tone=Tone.NOTICE, private=True)


def refused(refusal: Refusal, example: str) -> Reply:
    works = isinstance(refusal, BadRequest) and example
    return notice(plain(str(refusal)), _("Try `{example}`.").format(example=example) if works else "")
