"""What a person has achieved: Share and /stats."""

from functools import partial

from discord import app_commands

from bot import words
from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.reply import Reply, Tone
from bot.commands.daily import days
from bot.commands.daily.days import Day
from bot.commands.shared.narration import person
from bot.errors import Refusal
from bot.games import daily as rules
from bot.games.daily import Score
from bot.games.streaks import ONE_DAY
from bot.i18n import _, later, ngettext
from bot.store import daily as store
from bot.store import records
from bot.store.daily import Credit
from bot.store.records import Record
from bot.store.transaction import Transaction


@control("daily.share", in_place=False)
async def share(call: Call, day: Day) -> Reply:
    key = call.user_id, day, call.guild_id or call.channel_id

    def share_once(transaction: Transaction) -> Score:
        if not (score := rules.score(transaction, call.user_id, day)).result:
            raise Refusal(_("I no longer have that puzzle. Open today's with /daily."))
        if not store.add_share(transaction, *key):
            raise Refusal(_("You have shared this result here already."))
        return score

    await call.take_turn("sharing", call.user_id)
    score = await call.database.run(share_once)
    call.if_unseen = partial(call.database.run, store.remove_share, *key)
    solved = _("{person} solved it!") if score.credit is Credit.RANKED else _("{person} solved it, unranked.")
    return Reply(
        days.title(day),
        [solved.format(person=person(call.user_name)), *figures(score)],
        rows=[[days.play_button()]],
        tone=Tone.SUCCESS,
        footer=_("Play opens today's puzzle, just for you."),
        if_hidden=_("Only you can see this: this server keeps my replies private. Try Share in another, or in a DM."),
    )


@app_commands.command(description=later("Your daily puzzles: solves, best result and streaks"))
@answered(private=True)
async def stats(call: Call) -> Reply:
    def look(transaction: Transaction) -> tuple[Record, Score, Score]:
        score = partial(rules.score, transaction, call.user_id)
        return records.look(transaction, call.user_id), score(transaction.today), score(transaction.today - ONE_DAY)

    record, today, yesterday = await call.database.run(look)
    lines = [_("You have not solved a daily puzzle yet.")]
    if record.solves:
        lines = [
            _("✅ Solved: {count:,}").format(count=record.solves),
            _("🏆 Best: {effort}").format(effort=effort(*record.best)) if record.best else "",
            _streak(today.streak or yesterday.streak),
            _("📈 Longest streak: {days}").format(days=day_count(record.longest_streak)),
        ]
    lines += [rescue(today), days.next_one(today.today) if today.result else _("Today's puzzle is waiting for you.")]
    return Reply(_("Your daily puzzles"), lines, rows=[[days.play_button()]], private=True)


def figures(score: Score) -> list[str]:
    if not (result := score.result):
        return []
    spent = f"⏱️ {words.clock_time(result.seconds)} · {words.moves(result.moves)} · {words.hints(result.hints)}"
    return [spent, _streak(score.streak) if score.streak else ""]


def rescue(score: Score) -> str:
    text = _("Solve **Yesterday** too, to keep your streak of {days}.")
    return text.format(days=day_count(score.at_stake)) if score.at_stake else ""


def effort(hints: int, seconds: int) -> str:
    return f"{words.clock_time(seconds)} · {words.hints(hints)}"


def day_count(count: int) -> str:
    return ngettext("{count:,} day", "{count:,} days", count).format(count=count)


def _streak(count: int) -> str:
    return _("🔥 Streak: {days}").format(days=day_count(count))
