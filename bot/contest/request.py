"""Requests about the daily puzzle: which day to play, which days to rank, and when to post."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from enum import StrEnum

from bot.contest.zones import read_zone
from bot.errors import BadRequest
from bot.grammar import chinese
from bot.grammar.parser import Faults, tokens_of
from bot.grammar.tokens import normalise, quoted
from bot.i18n import _


class Span(StrEnum):
    """One day or several, counted from today."""

    TODAY = "today"
    YESTERDAY = "yesterday"
    WEEK = "week"
    LAST_WEEK = "last week"
    MONTH = "month"
    LAST_MONTH = "last month"


DAYS = (Span.TODAY, Span.YESTERDAY)
SPANS = tuple(Span)
FIRST_DAY = date(2000, 1, 1)

_DATE = re.compile(r"(?P<year>\d{4}) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?) ?[日号號]?")
# What a request for a day or a span may have besides: the option's name, "puzzle", "this", and the end of "weekly".
_DAY_FILLERS = re.compile(r"\bday\b:?|\bpuzzle\b")
_SPAN_FILLERS = re.compile(r"\b(?:this|period)\b:?|(?<=week)ly\b|(?<=month)ly\b")

_TIME = re.compile(
    r"""(?P<early>凌晨|早上|上午)? \s*        # before dawn, or in the morning
        (?P<late>中午|下午|晚上)? \s*         # around noon, in the afternoon, or at night
        (?<![-+\d:]) (?P<hour>\d\d?)         # a number after a sign belongs to a zone, as in UTC+8
        (?:
            (?: [:.h] | \s*[点點时時]\s* )?   # 9:30, 9.30, 9h30, 9点30 or 930
            (?P<minute>\d\d) \s*分?
        )?
        (?![\d:]) \s*
        (?:
            (?P<half>[ap])\.?m\b\.?          # am or p.m.
            | h\b | o['’]clock
            | [点點时時] (?P<half_past>半)?    # 9点, or 9点半 for half past nine
        )?""",
    re.VERBOSE,
)
_TIME_WORDS = {"noon": "12:00", "midday": "12:00", "midnight": "0:00"}
_SPACED_OFFSET = re.compile(r"(utc|gmt)\s*([-+])\s*")  # as in utc + 8
_POST_FILLERS = re.compile(r"\b(?:hour|at|in|time|every day|daily|ping|and)\b:?|每天|[时時]间|時間|[,，]")
_NO_ROLE = re.compile(r"\b(?:no|without)(?: an?)? (?:ping|role)s?\b|不要?(?:提醒|通知|提及)")
_OFF = re.compile("off|stop|end|cancel|[关關][闭閉掉]|停止|取消")
_PICKED_ROLE = re.compile(r"<@&(\d{1,19})>")


@dataclass(frozen=True)
class PostRequest:
    """The parts that were named. The others stay as they are."""

    time: tuple[int, int] | None = None
    zone: str | None = None
    role_id: int | None = None
    no_role: bool = False

    def __str__(self) -> str:
        parts = []
        if self.time:
            hour, minute = self.time
            parts.append(f"{hour}:{minute:02}")
        if self.zone:
            parts.append(self.zone)
        if self.role_id:
            parts.append(f"<@&{self.role_id}>")
        if self.no_role:
            parts.append("no ping")
        return " ".join(parts)


def read_day(text: str) -> Span | date:
    advice = _(
        "You can play today's puzzle, yesterday's, or an earlier one. Write its date with the year first: 2026-12-25."
    )
    text = _DAY_FILLERS.sub(" ", normalise(text))
    return _read_date(text) or _read_word(text, DAYS, "/daily", advice)


def read_span(text: str) -> Span | date:
    advice = _("Standings are for a day, a week or a month. Write a date with its year first: 2026-12-28.")
    text = _SPAN_FILLERS.sub(" ", normalise(text))
    return _read_date(text) or _read_word(text, SPANS, "/standings", advice)


def _read_date(text: str) -> date | None:
    found = _DATE.fullmatch(text.strip())
    if not found:
        return None
    try:
        day = date(int(found["year"]), int(found["month"]), int(found["day"]))
    except ValueError:  # such as 30 February
        return None
    if day < FIRST_DAY:
        raise BadRequest(_("The first daily puzzle is that of {day}.").format(day=FIRST_DAY))
    return day


def _read_word(text: str, allowed: Sequence[Span], command: str, advice: str) -> Span:
    # The parser takes one word at a time, so it knows "last week" as "lastweek".
    spans = {span.replace(" ", ""): span for span in allowed}
    joined = re.sub(r"last\s+(?=week|month)", "last", text)
    faults = Faults()
    tokens = tokens_of(joined, spans, spans, faults)
    has_other_words = any(token not in spans for token in tokens)
    if re.search(r"\d", text) or has_other_words or not faults.is_understood:
        raise BadRequest(advice)
    word = faults.only(tokens)
    span = spans[str(word)] if word else Span.TODAY
    if faults:  # a slip, or two spans, so we can offer what was probably meant
        raise BadRequest(advice, f"{command} {span}")
    return span


def days_of(span: Span | date, today: date) -> tuple[date, date]:
    """The first and the last day. A week begins on Monday."""
    if isinstance(span, date):
        return span, span
    one_day = timedelta(days=1)
    monday = today - today.weekday() * one_day
    first_of_month = today.replace(day=1)
    match span:
        case Span.TODAY:
            return today, today
        case Span.YESTERDAY:
            return today - one_day, today - one_day
        case Span.WEEK:
            return monday, today
        case Span.LAST_WEEK:
            return days_of(Span.WEEK, monday - one_day)
        case Span.MONTH:
            return first_of_month, today
        case Span.LAST_MONTH:
            return days_of(Span.MONTH, first_of_month - one_day)


def read_post(text: str, roles: Mapping[int, str] | None = None) -> PostRequest:
    """Reads a time, a zone and a role in any order, as in `9:30 Europe/Berlin @Puzzlers`. `roles` are the server's."""
    text, role_id = _take_role(normalise(text), roles or {})
    no_role = bool(_NO_ROLE.search(text))
    text = _NO_ROLE.sub(" ", text)
    if role_id and no_role:
        raise BadRequest(_("Name a role to ping or write “no ping”, but not both."))
    if _OFF.fullmatch(text.strip()):
        raise BadRequest(_("Ending the post is a command of its own."), "/setup off")
    if "#" in text:
        raise BadRequest(
            _("Leave out the channel, since I post where you send this. To post in another, send it in that channel.")
        )

    text = _in_figures(text)
    time = _TIME.search(text)
    # What is left without the time should be the zone.
    rest = _POST_FILLERS.sub(" ", _TIME.sub(" ", text, count=1))
    is_another_number = re.fullmatch(r"[-+]?[\d\s:.]+", rest.strip())
    is_hour_or_offset = re.fullmatch(r"\s*(utc|gmt)\s*\d+\s*", text)  # "UTC 8" could mean either
    if is_another_number or is_hour_or_offset:
        raise BadRequest(_("Write one time, and then its zone, such as 9:30 UTC+8 or 9pm Europe/Berlin."))
    zone = read_zone(rest) if rest.strip() else None
    return PostRequest(_on_24_hours(time) if time else None, zone, role_id, no_role)


def with_each_role(typed: str, roles: Mapping[int, str]) -> list[str]:
    """Completes the name after the last @, within Discord's limits for suggestions."""
    before, _at, begun = typed.rpartition("@")
    texts = [f"{before}@{name}" for name in roles.values() if name.casefold().startswith(begun.casefold())]
    return [text for text in texts if len(text) <= 100][:25]


def _in_figures(text: str) -> str:
    """Writes times such as `noon` and `九点` in figures, and closes up an offset such as `utc + 8`."""
    for word, figures in _TIME_WORDS.items():
        text = re.sub(rf"\b{word}\b", figures, text)
    text = chinese.with_digits(text).replace("−", "-")
    return _SPACED_OFFSET.sub(r"\1\2", text)


def _on_24_hours(time: re.Match[str]) -> tuple[int, int]:
    hour = int(time["hour"])
    minute = 30 if time["half_past"] else int(time["minute"] or 0)
    is_on_the_clock = minute < 60 and (hour, minute) <= (24, 0)
    if not is_on_the_clock or (time["half"] and hour > 12):
        raise BadRequest(_("{text} is not a time of day.").format(text=quoted(time[0].strip())))

    is_night = time["half"] == "a" or time["early"] == "凌晨" or time["late"] == "晚上"
    if hour == 24 or (hour == 12 and is_night):
        return 0, minute
    # "Around noon" begins at eleven, and "at night" lasts into the small hours.
    is_before_noon = (time["late"] == "中午" and hour == 11) or (time["late"] == "晚上" and hour < 5)
    is_after_noon = time["half"] == "p" or (time["late"] and not is_before_noon)
    if is_after_noon and hour < 12:
        return hour + 12, minute
    return hour, minute


def _take_role(text: str, roles: Mapping[int, str]) -> tuple[str, int | None]:
    """Returns the text without its role, and the role's id.

    Discord sends a role that was picked from its list as an id, and one that was only typed by its name.
    """
    # The longest name comes first, since it may begin with another role's name.
    for role_id in sorted(roles, key=lambda role_id: len(roles[role_id]), reverse=True):
        name = re.escape(normalise(roles[role_id]))
        text = re.sub(rf"(?<!<)@{name}(?!\w)", f"<@&{role_id}>", text)
    ids = {int(found) for found in _PICKED_ROLE.findall(text)}
    rest = _PICKED_ROLE.sub(" ", text)
    if len(ids) > 1 or re.search(r"<@|@(everyone|here)\b", rest):
        raise BadRequest(_("I ping one role, and never a person or everyone. Make a role for those who want the ping."))
    if unknown := re.search(r"@\S*", rest):
        cause = _("This server has no role called {name}. Type @ last, and pick the role from my suggestions.")
        raise BadRequest(cause.format(name=quoted(unknown[0])))
    if not ids:
        return rest, None
    (role_id,) = ids
    if role_id not in roles:
        raise BadRequest(_("That is not one of this server's roles."))
    return rest, role_id
