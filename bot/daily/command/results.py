"""What people have achieved: Share, /stats and /standings. /forget deletes it."""

import logging
from dataclasses import replace
from datetime import date
from functools import partial

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import autocomplete
from bot.chat.reply import Button, Dialog, Reply, Tone
from bot.daily import scores, words
from bot.daily.command import Day, play_button
from bot.daily.request import SPANS, read_span
from bot.daily.scores import ONE_DAY, Score, Standing
from bot.daily.words import day_count, timestamp
from bot.errors import Refusal
from bot.formatting import person
from bot.i18n import _, gettext_noop
from bot.store import cleanup
from bot.store import daily as store
from bot.store.daily import Credit, Record
from bot.store.database import StoreUnavailable
from bot.store.transaction import Transaction

_MOST_LISTED = 20

log = logging.getLogger(__name__)


@control("daily.share", in_place=False)
async def share(call: Call, day: Day) -> Reply:
    key = call.user_id, day, call.guild_id or call.channel_id

    def share_once(transaction: Transaction) -> Score:
        if not (score := scores.score(transaction, call.user_id, day)).result:
            raise Refusal(_("I no longer have that puzzle. Open today's with /daily."))
        if not store.add_share(transaction, *key):
            raise Refusal(_("You have shared this result here already."))
        return score

    await call.take_turn("sharing", call.user_id)
    score = await call.database.run(share_once)
    call.undo_if_not_public = partial(call.database.run, store.remove_share, *key)
    solved = _("{person} solved it!") if score.credit is Credit.RANKED else _("{person} solved it, unranked.")
    return Reply(
        words.title(day),
        [solved.format(person=person(call.user_name)), *words.result_lines(score)],
        rows=[[play_button()]],
        tone=Tone.SUCCESS,
        footer=_("Play opens today's puzzle, just for you."),
        if_hidden=_(
            "Only you can see this, because this server keeps my replies private. Try Share in another server or in a "
            "DM."
        ),
    )


@app_commands.command(description=gettext_noop("Your daily puzzles: solves, best result and streaks"))
@answered(private=True)
async def stats(call: Call) -> Reply:
    def get(transaction: Transaction) -> tuple[Record, Score, Score]:
        score = partial(scores.score, transaction, call.user_id)
        return store.get_record(transaction, call.user_id), score(transaction.today), score(transaction.today - ONE_DAY)

    record, today, yesterday = await call.database.run(get)
    lines = [_("You have not solved a daily puzzle yet.")]
    if record.solves:
        lines = [
            _("✅ Solved: {count:,}").format(count=record.solves),
            _("🏆 Best: {effort}").format(effort=words.time_and_hints(*record.best)) if record.best else "",
            words.streak(today.streak or yesterday.streak),
            _("📈 Longest streak: {days}").format(days=words.day_count(record.longest_streak)),
        ]
    lines += [
        words.streak_reminder(today),
        words.next_puzzle(today.today) if today.result else _("Today's puzzle is waiting for you."),
    ]
    return Reply(_("Your daily puzzles"), lines, rows=[[play_button()]], private=True)


@app_commands.command(description=gettext_noop("Post this server's standings in the daily puzzle"))
@app_commands.describe(period=gettext_noop("today, yesterday, week or last week. The default is today"))
@app_commands.autocomplete(period=autocomplete(read_span, SPANS))
@answered("/standings week")
async def standings(call: Call, period: str = "") -> Reply:
    today = call.database.today()
    monday = today - today.weekday() * ONE_DAY
    match read_span(period):
        case "week":
            reply = await _of_week(call, monday)
        case "last week":
            reply = await _of_week(call, monday - 7 * ONE_DAY)
        case "yesterday":
            reply = await _of_day(call, today - ONE_DAY)
        case _:
            reply = await _of_day(call, today)
    return replace(reply, rows=[[play_button()]])


@control("daily.table", in_place=False, private=True)
async def of_puzzle(call: Call, day: Day) -> Reply:
    return replace(await _of_day(call, day), private=True)


# Only messages sent by release 1.0 have this button. Its id has no date, so we take one from a button beside it.
@control("daily.standings", in_place=False, private=True)
async def of_puzzle_above(call: Call) -> Reply | Dialog:
    dates = [shown.split(":")[1] for shown in call.shown_ids if shown.startswith("daily.") and ":" in shown]
    return await of_puzzle.handle(call, dates[:1] or [str(call.database.today())])


@app_commands.command(description=gettext_noop("Delete all that is stored about you, your streak included"))
@answered(private=True)
async def forget(call: Call) -> Reply:
    what = _(
        "Your own games, daily puzzles, results and streak will be deleted for good. Games shared in a channel "
        "will stay."
    )
    kept = _(
        "If you have seen today's puzzle, I remember that until the day ends, so solving it will not count in the "
        "standings."
    )
    buttons = [Button(_("Delete"), delete.id(), ButtonStyle.danger), Button(_("Cancel"), cancel.id())]
    return Reply(_("Delete what is stored about you?"), [what, kept], rows=[buttons], tone=Tone.NOTICE, private=True)


@control("forget.cancel")
async def cancel(call: Call) -> Reply:
    return Reply(_("Nothing was deleted"), [], private=True)


@control("forget.delete")
async def delete(call: Call) -> Reply:
    seen = await call.database.run(cleanup.forget, call.user_id)
    try:
        await call.database.run(cleanup.empty_log)
    except StoreUnavailable as error:  # the deletion is committed, so the person must not hear that it failed
        log.warning("SQLite's log keeps copies of what /forget deleted until it is next emptied: %s", error)
    gone = _("Your own games, daily puzzles, results and streak are deleted, and no stored game names you any more.")
    kept = _(
        "Until the day ends at {time}, I remember only that you have seen today's puzzle. Solving it will not "
        "count in the standings."
    )
    midnight = timestamp(call.database.today() + ONE_DAY, 0, "t")
    return Reply(_("Forgotten"), [gone, kept.format(time=midnight) if seen else ""], private=True)


def standings_button(day: date) -> Button:
    return Button(_("Standings"), of_puzzle.id(day))


async def _of_day(call: Call, day: date) -> Reply:
    solvers = await _solvers(call, day, day)
    lines = [f"**{each.place}.** {words.standing_line(each)}" for each in _listed(call, solvers)]
    nobody = _("Nobody here has solved today's puzzle yet.")
    if day < call.database.today():
        nobody = _("Nobody here solved this puzzle on its day.")
    footer = _("Solvers in this server: {count:,}. Ranked by fewest hints, then by time.").format(count=len(solvers))
    return Reply(_("Standings · {day}").format(day=day), lines or [nobody], footer=footer if solvers else None)


async def _of_week(call: Call, monday: date) -> Reply:
    solvers = await _solvers(call, monday, monday + 6 * ONE_DAY)
    lines = [
        f"**{each.place}.** {words.standing_line(each)} · {day_count(each.solves)}" for each in _listed(call, solvers)
    ]
    footer = _("Solvers in this server: {count:,}. Ranked by days solved, then by fewest hints, then by total time.")
    return Reply(
        _("Standings · week of {day}").format(day=monday),
        lines or [_("Nobody here is in the standings for that week.")],
        footer=footer.format(count=len(solvers)) if solvers else None,
    )


async def _solvers(call: Call, first: date, last: date) -> list[Standing]:
    if not call.guild_id:
        raise Refusal(_("Standings exist only in servers. Open /daily in a server to join its standings."))
    return await call.database.run(scores.standings, call.guild_id, first, last)


def _listed(call: Call, solvers: list[Standing]) -> list[Standing]:
    return solvers[:_MOST_LISTED] + [each for each in solvers[_MOST_LISTED:] if each.user_id == call.user_id]
