"""/daily: one puzzle a day, played in private."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, date, datetime
from functools import partial
from typing import Annotated, TypeVar

from discord import ButtonStyle, app_commands
from pydantic import Field

from bot import words
from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.reply import Button, Reply, Tone
from bot.commands.shared import queens_board
from bot.commands.shared.host import player
from bot.commands.shared.narration import absence_explained, narrated, person
from bot.commands.shared.scene import Scene, Stamp, read_button, stamped
from bot.errors import Refusal
from bot.games import daily as rules
from bot.games.daily import Scored, Sitting
from bot.games.play import Intent, Wish
from bot.i18n import _, later, ngettext
from bot.store import daily as store
from bot.store.transaction import Transaction
from bot.words.queens_game import WORDING
from solvers.queens.daily import puzzle
from solvers.queens.game import Game

T = TypeVar("T")
Day = Annotated[date, Field(gt=date(2000, 1, 1))]

_MOST_IN_STANDINGS = 25


@app_commands.command(description=later("Today's queens puzzle, just for you"))
@answered(private=True)
async def daily(call: Call) -> Reply:
    """Today's puzzle, unless midnight has interrupted yesterday's."""
    today = _today(call)
    interrupted = await call.database.run(rules.is_interrupted, _sitting(call, today - rules.ONE_DAY))
    return await _open(call, today - rules.ONE_DAY if interrupted else today)


@control("daily.today")
async def todays(call: Call) -> Reply:
    return await _open(call, _today(call))


@control("daily.do")
async def press(call: Call, day: Day, match_id: int, stamp: Stamp, action: str) -> Reply:
    return await act(call, day, read_button(match_id, action, stamped(stamp)))


async def act(call: Call, day: date, intent: Intent[Game]) -> Reply:
    return await _play(call, day, rules.act, intent)


async def replay(call: Call, day: Day) -> Reply:
    return await _play(call, day, rules.replay, call.id)


again = control("daily.again", in_place=False)(replay)


@control("daily.share", in_place=False)
async def share(call: Call, day: Day) -> Reply:
    if not (result := await call.database.run(rules.result_of, _sitting(call, day))):
        raise Refusal(_("I no longer have that puzzle. Open today's with /daily."))
    lines = [_("{person} solved it!").format(person=person(call.user_name)), *_score(result)]
    unshared = _("Only you can see this: this server keeps my replies private. Try Share in another, or in a DM.")
    return Reply(_title(day), lines, tone=Tone.SUCCESS, footer=_("Try it yourself with /daily"), if_hidden=unshared)


@control("daily.standings", in_place=False)
async def standings(call: Call) -> Reply:
    if not call.guild_id:
        raise Refusal(_("Standings belong to a server. Open /daily in one to join them."))
    today = _today(call)
    solvers = await call.database.run(store.standings, call.guild_id, today)
    lines = [
        f"**{place}.** {person(each.name)} · {words.clock_time(each.result.seconds)} · {words.hints(each.result.hints)}"
        for place, each in enumerate(solvers, 1)
        if place <= _MOST_IN_STANDINGS or each.user_id == call.user_id
    ]
    footer = _("Solvers in this server: {count:,}. Fewest hints first, then the quickest.").format(count=len(solvers))
    title = _("Standings · {day}").format(day=today)
    return Reply(title, lines or [_("Nobody here has solved today's puzzle yet.")], footer=footer, private=True)


def _today(call: Call) -> date:
    return datetime.fromtimestamp(call.database.now(), UTC).date()


def _sitting(call: Call, day: date) -> Sitting:
    return Sitting(player(call), day, call.guild_id)


async def _open(call: Call, day: date) -> Reply:
    return await _play(call, day, rules.open_puzzle, Wish(call.id, await call.recall(puzzle, day)))


async def _play(call: Call, day: date, work: Callable[[Transaction, Sitting, T], Scored], request: T) -> Reply:
    sitting = _sitting(call, day)
    await call.take_turn(sitting.home)
    with absence_explained("/daily"):
        outcome, result = await call.database.run(work, sitting, request)

    scene = Scene(outcome, partial(press.id, day, outcome.match.id))
    ranking = Button(_("Standings"), standings.id())
    onward = [Button(_("Today's puzzle"), todays.id())] if day != _today(call) else []
    task = _("The gold queens are fixed. Add the rest so that no two share a row, a column or a diagonal.")
    board = await queens_board.draw(call, scene, task, onward[0] if onward else ranking)
    if outcome.match.over and result:
        buttons = [
            Button(_("Share"), share.id(day), ButtonStyle.success),
            ranking,
            Button(_("Play again"), again.id(day)),
        ]
        board = replace(board, lines=[_("**Solved!**"), *_score(result)], rows=[[*buttons, *onward]])
    elif result:
        board = replace(board, lines=[_("This is a replay: your first result stands."), *board.lines])
    return replace(narrated(call, scene, WORDING, board), title=_title(day), private=True)


def _title(day: date) -> str:
    return _("Daily queens · {day}").format(day=day)


def _score(result: store.Result) -> list[str]:
    streak = ngettext("Streak: {count:,} day", "Streak: {count:,} days", result.streak).format(count=result.streak)
    return [
        f"⏱️ {words.clock_time(result.seconds)} · {words.moves(result.moves)} · {words.hints(result.hints)}",
        f"🔥 {streak}",
    ]
