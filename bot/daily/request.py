"""Requests about the daily puzzle's standings and its post."""

import re

from bot.errors import BadRequest
from bot.grammar import chinese
from bot.grammar.parser import Parser
from bot.grammar.tokens import normalise, quoted
from bot.i18n import _

_SPANS = {"today": "today", "yesterday": "yesterday", "week": "week", "lastweek": "last week"}
SPANS = tuple(_SPANS.values())

_TIME = re.compile(
    r"""(?:hour:?|at)? \s* (?P<chinese_half>上午|下午)? \s* (?P<hour>2[0-4]|[01]?\d) (?:[:.h]?(?P<minutes>[0-5]\d))?
        \s* (?P<half>am|pm)? [h点點时時]? \s* (?:utc|gmt)?""",
    re.VERBOSE,
)


def read_span(text: str) -> str:
    plain = re.sub(r"\b(this|period)\b|['’]s\b|(?<=week)ly\b", " ", normalise(text))
    parser = Parser(re.sub(r"last\s+week", "lastweek", plain), _SPANS)
    span = _SPANS[parser.word(_SPANS) or "today"]
    if any(token not in _SPANS for token in parser.tokens):
        parser.faults.append(_("Standings are for today, yesterday, this week or last week."))
    if parser.faults:
        raise parser.refusal("/standings", span)
    return span


def read_hour(text: str) -> int:
    """Read an hour, written as 9, 09:00, 9pm or 21点."""
    time = _TIME.fullmatch(chinese.spaced(normalise(text)).strip() or "0")
    half = time and (time["half"] or time["chinese_half"])
    if not time or (half and int(time["hour"]) > 12):
        raise BadRequest(_("{text} is not an hour from 0 to 23 (UTC).").format(text=quoted(text)))
    hour = int(time["hour"]) % (12 if half else 24) + (12 if half in ("pm", "下午") else 0)
    if int(time["minutes"] or 0):
        raise BadRequest(_("I can only post on the hour, without minutes."), f"/setup daily {hour}")
    return hour
