"""/daily: one puzzle a day, played in private."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from functools import partial
from typing import Annotated

from discord import ButtonStyle, app_commands
from pydantic import Field

from bot import words
from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.reply import Button, Reply, Row, Tone
from bot.commands.shared import queens_board
from bot.errors import Refusal
from bot.i18n import _, later, ngettext
from bot.jobs.games import draw_queens
from bot.store import daily as store
from solvers.queens.daily import puzzle
from solvers.queens.game import Game

Day = Annotated[date, Field(gt=date(2000, 1, 1))]

_MOST_IN_STANDINGS = 25


@app_commands.command(description=later("Today's queens puzzle, just for you"))
@answered(private=True)
async def daily(call: Call) -> Reply:
    return await resume(call)


async def resume(call: Call) -> Reply:
    """Today's puzzle, unless midnight has interrupted yesterday's."""
    today = _today(call)
    yesterday = today - store.ONE_DAY
    attempts = await call.database.run(store.attempts, call.user_id, yesterday, today)
    earlier = attempts.get(yesterday)
    interrupted = today not in attempts and earlier and earlier.game and earlier.game.turns and not earlier.result
    return await _open(call, yesterday if interrupted else today)


@control("daily.today")
async def todays(call: Call) -> Reply:
    return await _open(call, _today(call))


@control("daily.act")
async def act(call: Call, day: Day, action: str) -> Reply:
    def change(game: Game | None) -> Game:
        if game is None:
            raise _gone()
        if action == "again":
            return Game(game.size, fixed=game.fixed) if game.over else game
        return queens_board.apply(game, action)

    return await _play(call, day, change)


@control("daily.share", in_place=False)
async def share(call: Call, day: Day) -> Reply:
    attempt = (await call.database.run(store.attempts, call.user_id, day)).get(day)
    if not attempt or not attempt.result:
        raise _gone()
    lines = [_("{person} solved it!").format(person=f"<@{call.user_id}>"), *_score(attempt.result)]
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


async def _open(call: Call, day: date) -> Reply:
    fresh = await call.recall(puzzle, day)
    return await _play(call, day, lambda game: game or fresh)


async def _play(call: Call, day: date, change: Callable[[Game | None], Game]) -> Reply:
    await call.take_turn("daily", call.user_id)
    game, result = await call.database.run(store.play, call.user_id, call.guild_id, day, change)
    drawn = await call.recall(draw_queens, game)

    extras = [Button(_("Today's puzzle"), todays.id())] if day != _today(call) else []
    rows: list[Row]
    if game.over and result:
        lines = [_("**Solved!**"), *_score(result)]
        buttons = [Button(_("Share"), share.id(day), ButtonStyle.success), Button(_("Standings"), standings.id())]
        rows = [[*buttons, Button(_("Play again"), act.id(day, "again")), *extras]]
    else:
        rules = _("The gold queens are fixed. Exactly one way of adding the rest leaves no two in line.")
        replay = _("This is a replay: your first result stands.") if result else ""
        lines = [rules, replay, *queens_board.describe(game, drawn)]
        rows = queens_board.rows(game, partial(act.id, day), extras or [Button(_("Standings"), standings.id())])
    return Reply(_title(day), lines, queens_board.picture(game, drawn), rows, queens_board.tone(game), private=True)


def _title(day: date) -> str:
    return _("Daily queens · {day}").format(day=day)


def _score(result: store.Result) -> list[str]:
    streak = ngettext("Streak: {count:,} day", "Streak: {count:,} days", result.streak).format(count=result.streak)
    return [
        f"⏱️ {words.clock_time(result.seconds)} · {words.moves(result.moves)} · {words.hints(result.hints)}",
        f"🔥 {streak}",
    ]
