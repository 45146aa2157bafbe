"""What people have achieved in the daily puzzle: Share, /stats and /standings."""

from dataclasses import replace
from datetime import date
from functools import partial
from typing import Annotated

from discord import ButtonStyle, app_commands
from pydantic import Field

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import autocomplete
from bot.chat.refusals import run_button
from bot.chat.reply import Button, Reply, Tone
from bot.contest import words
from bot.contest.request import DAYS, FIRST_DAY, SPANS, Span, days_of, read_span
from bot.contest.scores import Streak, streak_of
from bot.contest.timetable import today_in
from bot.errors import Refusal
from bot.formatting import person
from bot.i18n import _, gettext_noop
from bot.store import attempts
from bot.store.attempts import Attempt, Credit, Record, Standing
from bot.store.cleanup import IDLE_DAYS
from bot.store.transaction import Transaction

Day = Annotated[date, Field(ge=FIRST_DAY, lt=date(3000, 1, 1))]

PLAY = "daily.play"  # its handler is in play.py, which imports this module
_MOST_LISTED = 20


def play_button() -> Button:
    return Button(_("Play"), PLAY, ButtonStyle.primary)


def yesterday_button() -> Button:
    return run_button("/daily yesterday", _("Yesterday"), primary=False)


def standings_button(day: date) -> Button:
    return Button(_("Standings"), standings_of_day.id(day))


@control("daily.share", in_place=False)
async def share(call: Call, day: Day) -> Reply:
    """Posts a result, but only once in each server or private chat."""
    place_id = call.guild_id or call.channel_id

    def share_once(transaction: Transaction) -> Attempt:
        attempt = attempts.get(transaction, contest_id=day.toordinal(), user_id=call.user_id)
        if not attempt or not attempt.credit:
            raise Refusal(_("I no longer have that puzzle. Open today's with /daily."))
        # /forget deletes where a result was shared. Without this rule, solving again would allow any number of posts.
        if not attempt.is_fair:
            raise Refusal(_("You had seen this board before your clock started, so this result cannot be shared."))
        if not attempts.add_share(transaction, attempt, place_id):
            raise Refusal(_("You have shared this result here already."))
        return attempt

    await call.take_turn("sharing", call.user_id)
    attempt = await call.database.run(share_once)
    call.undo_if_not_public = partial(call.database.run, attempts.remove_share, attempt, place_id)
    solved = _("{person} solved it!") if attempt.credit is Credit.RANKED else _("{person} solved it, unranked.")
    streak = words.streak(attempt.streak) if attempt.streak else ""
    return Reply(
        _("Daily queens · {day}").format(day=day),
        [solved.format(person=person(call.user_name)), words.figures(attempt), streak],
        rows=[[play_button()]],
        tone=Tone.SUCCESS,
        footer=_("Play opens today's puzzle, just for you."),
        if_hidden=_(
            "Only you can see this, because this server keeps my replies private. Try Share in another server or in a "
            "DM."
        ),
    )


@app_commands.command(description=gettext_noop("Your daily puzzles: solves, best results and streaks"))
@answered(private=True)
async def stats(call: Call) -> Reply:
    return await call.database.run(_stats, call.user_id, call.guild_id)


def _stats(transaction: Transaction, user_id: int, guild_id: int | None) -> Reply:
    today = today_in(transaction, guild_id)
    record = attempts.get_record(transaction, user_id)
    streak = streak_of(transaction, user_id, today.day)
    attempt = attempts.get(transaction, contest_id=today.day.toordinal(), user_id=user_id)
    is_solved = attempt and attempt.credit
    lines = [
        *_totals(record, streak),
        words.streak_reminder(streak),
        words.next_puzzle(today) if is_solved else _("Today's puzzle is waiting for you."),
    ]
    buttons = [play_button()] if streak.yesterday_solved else [play_button(), yesterday_button()]
    return Reply(_("Your daily puzzles"), lines, rows=[buttons], private=True)


def _totals(record: Record, streak: Streak) -> list[str]:
    if not record.solves:
        return [_("You have not solved a daily puzzle yet.")]
    can_be_saved = streak.at_stake and not streak.length  # then the reminder names it, and "0 days" would mislead
    lines = [
        _("✅ Solved: {count:,}").format(count=record.solves),
        "" if can_be_saved else words.streak(streak.length),
        _("📈 Longest streak: {days}").format(days=words.day_count(record.longest_streak)),
    ]
    for size in sorted(record.bests, key=int):
        # The size is 0 for a result from before sizes were stored.
        text = _("🏆 An earlier best: {effort}") if size == "0" else _("🏆 Best {size}×{size}: {effort}")
        hints, seconds = record.bests[size]
        lines.append(text.format(size=size, effort=words.time_and_hints(hints, seconds)))
    return lines


@app_commands.command(description=gettext_noop("Post this server's standings in the daily puzzle"))
@app_commands.describe(
    period=gettext_noop("today, yesterday, week, last week, month, last month, or a date such as 2026-12-28")
)
@app_commands.autocomplete(period=autocomplete(read_span, SPANS, (*SPANS, "private")))
@answered("/standings week")
async def standings(call: Call, period: str = "") -> Reply:
    span = read_span(call.take_private(period))
    reply = await _standings(call, span)
    return replace(reply, rows=[[play_button()]])


@control("daily.table", in_place=False, private=True)
async def standings_of_day(call: Call, day: Day) -> Reply:
    reply = await _standings(call, day)
    return replace(reply, private=True)


async def _standings(call: Call, span: Span | date) -> Reply:
    if not call.guild_id:
        raise Refusal(_("Standings exist only in servers. Open /daily in a server to join its standings."))
    today = (await call.database.run(today_in, call.guild_id)).day
    first, last = days_of(span, today)
    if first > today:
        raise Refusal(words.not_yet(today), "/standings")
    # We ask for everybody, so that the query is the same for all who want it at once, and they can share it.
    ranking = await call.database.read(attempts.daily_ranking, call.guild_id, first, last)
    is_one_day = isinstance(span, date) or span in DAYS
    if not ranking.count:
        return Reply(_title(span, first), [_nobody(first, today, is_one_day)])

    own = [standing for standing in ranking.listed[_MOST_LISTED:] if standing.user_id == call.user_id]
    lines = [_line(standing, with_days=not is_one_day) for standing in [*ranking.listed[:_MOST_LISTED], *own]]
    if is_one_day:
        footer = _("Solvers in this server: {count:,}. Ranked by fewest hints, then by time.")
    else:
        footer = _(
            "Solvers in this server: {count:,}. Ranked by days solved, then by fewest hints, then by total time."
        )
    return Reply(_title(span, first), lines, footer=footer.format(count=ranking.count))


def _title(span: Span | date, first: date) -> str:
    if span in (Span.WEEK, Span.LAST_WEEK):
        return _("Standings · week of {day}").format(day=first)
    if span in (Span.MONTH, Span.LAST_MONTH):
        return _("Standings · {day}").format(day=f"{first:%Y-%m}")
    return _("Standings · {day}").format(day=first)


def _nobody(first: date, today: date, is_one_day: bool) -> str:
    if not is_one_day:
        return _("Nobody here is in the standings for those days.")
    if (today - first).days > IDLE_DAYS:
        return _("I keep results for only {days}.").format(days=words.day_count(IDLE_DAYS))
    if first < today:
        return _("Nobody here has a ranked result for that day.")
    return _("Nobody here has a ranked result for today's puzzle yet.")


def _line(standing: Standing, with_days: bool) -> str:
    parts = [person(standing.name)]
    if with_days:
        parts.append(_("{count:,} solved").format(count=standing.solves))
    parts.append(words.time_and_hints(standing.hints, standing.seconds))
    return f"**{standing.place}.** {' · '.join(parts)}"
