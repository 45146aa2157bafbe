"""/daily: one puzzle a day, played in private."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import partial
from typing import Annotated, TypeVar

from discord import ButtonStyle, app_commands
from pydantic import Field

from bot import words
from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.reply import Button, Reply, Row, Tone
from bot.commands.shared import channel_game, queens_board
from bot.errors import Refusal
from bot.games import daily as rules
from bot.games.daily import Scored, Sitting
from bot.games.outcomes import Absent
from bot.games.play import Wish
from bot.i18n import _, later, ngettext
from bot.store import daily as store
from bot.store.transaction import Transaction
from solvers.queens.daily import puzzle

T = TypeVar("T")
Day = Annotated[date, Field(gt=date(2000, 1, 1))]

_MOST_IN_STANDINGS = 25


@app_commands.command(description=later("Today's queens puzzle, just for you"))
@answered(private=True)
async def daily(call: Call) -> Reply:
    return await resume(call)


async def resume(call: Call) -> Reply:
    """Today's puzzle, unless midnight has interrupted yesterday's."""
    today = _today(call)
    interrupted = await call.database.run(rules.is_interrupted, _sitting(call, today - rules.ONE_DAY))
    return await _open(call, today - rules.ONE_DAY if interrupted else today)


@control("daily.today")
async def todays(call: Call) -> Reply:
    return await _open(call, _today(call))


@control("daily.act")
async def act(call: Call, day: Day, action: str) -> Reply:
    if action == "again":
        return await _play(call, day, rules.replay, call.id)
    return await _play(call, day, rules.act, queens_board.intent(None, action))


@control("daily.share", in_place=False)
async def share(call: Call, day: Day) -> Reply:
    if not (result := await call.database.run(rules.result_of, _sitting(call, day))):
        raise _gone()
    lines = [_("{person} solved it!").format(person=f"<@{call.user_id}>"), *_score(result)]
    return Reply(_title(day), lines, tone=Tone.SUCCESS, footer=_("Try it yourself with /daily"))


@control("daily.standings", in_place=False)
async def standings(call: Call) -> Reply:
    if not call.guild_id:
        raise Refusal(_("Standings belong to a server. Open /daily in one to join them."))
    today = _today(call)
    solvers = await call.database.run(store.standings, call.guild_id, today)
    lines = [
        f"**{place}.** <@{user_id}> · {words.clock_time(result.seconds)} · {words.hints(result.hints)}"
        for place, (user_id, result) in enumerate(solvers, 1)
        if place <= _MOST_IN_STANDINGS or user_id == call.user_id
    ]
    footer = _("Solvers in this server: {count:,}. Fewest hints first, then the quickest.").format(count=len(solvers))
    title = _("Standings · {day}").format(day=today)
    return Reply(title, lines or [_("Nobody here has solved today's puzzle yet.")], footer=footer, private=True)


def _today(call: Call) -> date:
    return datetime.fromtimestamp(call.database.now(), UTC).date()


def _gone() -> Refusal:
    return Refusal(_("I no longer have that puzzle. Open today's with /daily."))


def _sitting(call: Call, day: date) -> Sitting:
    return Sitting(channel_game.player(call), day, call.guild_id)


async def _open(call: Call, day: date) -> Reply:
    return await _play(call, day, rules.open_puzzle, Wish(call.id, await call.recall(puzzle, day)))


async def _play(call: Call, day: date, work: Callable[[Transaction, Sitting, T], Scored], request: T) -> Reply:
    await call.take_turn("daily", call.user_id)
    try:
        outcome, result = await call.database.run(work, _sitting(call, day), request)
    except Absent:
        raise _gone() from None
    game, drawn = outcome.match.game, await queens_board.draw(call, outcome)

    extras = [Button(_("Today's puzzle"), todays.id())] if day != _today(call) else []
    rows: list[Row]
    if outcome.match.over and result:
        lines = [_("**Solved!**"), *_score(result)]
        buttons = [Button(_("Share"), share.id(day), ButtonStyle.success), Button(_("Standings"), standings.id())]
        rows = [[*buttons, Button(_("Play again"), act.id(day, "again")), *extras]]
    else:
        task = _("The gold queens are fixed. Exactly one way of adding the rest leaves no two in line.")
        replay = _("This is a replay: your first result stands.") if result else ""
        lines = [task, replay, *queens_board.describe(game, drawn)]
        rows = queens_board.rows(
            outcome.match, partial(act.id, day), extras or [Button(_("Standings"), standings.id())]
        )
    return Reply(_title(day), lines, queens_board.picture(game, drawn), rows, queens_board.tone(game), private=True)


def _title(day: date) -> str:
    return _("Daily queens · {day}").format(day=day)


def _score(result: store.Result) -> list[str]:
    streak = ngettext("Streak: {count:,} day", "Streak: {count:,} days", result.streak).format(count=result.streak)
    return [
        f"⏱️ {words.clock_time(result.seconds)} · {words.moves(result.moves)} · {words.hints(result.hints)}",
        f"🔥 {streak}",
    ]
