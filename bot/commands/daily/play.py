"""/daily: one puzzle a day, played in private."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import TypeVar

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.reply import Button, Reply
from bot.commands.daily import days, results, standings
from bot.commands.daily.days import Day
from bot.commands.shared import any_queens
from bot.commands.shared.host import player
from bot.commands.shared.narration import absence_explained, narrated
from bot.commands.shared.scene import Scene, Stamp, read_button, stamped
from bot.games import daily as rules
from bot.games.daily import Score, Scored, Sitting
from bot.games.kinds import AnyQueens
from bot.games.outcomes import Event
from bot.games.play import Intent, Wish
from bot.games.streaks import ONE_DAY
from bot.i18n import _, later
from bot.store.daily import Credit
from bot.store.transaction import Transaction
from bot.words.any_queens import WORDING

T = TypeVar("T")

_STAKES = {
    Credit.LATE: later(
        "📅 This is yesterday's puzzle. It counts for your streak, and takes no place in the standings."
    ),
    Credit.NONE: later("📅 This day is over, so its puzzle counts for nothing."),
    Credit.SEEN: later("You saw this puzzle before /forget, so it counts for your streak but is unranked."),
}


@app_commands.command(description=later("Today's queens puzzle, just for you"))
@answered(private=True)
async def daily(call: Call) -> Reply:
    return await _open_today(call)


@control("daily.yesterday")
async def yesterdays(call: Call) -> Reply:
    return await _open(call, call.database.today() - ONE_DAY)


@control("daily.do")
async def press(call: Call, day: Day, match_id: int, stamp: Stamp, action: str) -> Reply:
    return await act(call, day, read_button(match_id, action, stamped(stamp)))


async def act(call: Call, day: date, intent: Intent[AnyQueens]) -> Reply:
    return await _play(call, day, rules.act, intent)


async def replay(call: Call, day: Day) -> Reply:
    return await _play(call, day, rules.replay, call.id)


async def _open_today(call: Call) -> Reply:
    return await _open(call, call.database.today())


again = control("daily.again", in_place=False)(replay)
todays = control("daily.today")(_open_today)
control(days.PLAY, in_place=False, private=True)(_open_today)


async def _open(call: Call, day: date) -> Reply:
    return await _play(call, day, rules.open_puzzle, Wish(call.id, await days.puzzle_for(call, day)))


async def _play(call: Call, day: date, work: Callable[[Transaction, Sitting, T], Scored], request: T) -> Reply:
    sitting = Sitting(player(call), day, call.guild_id)
    await call.take_turn(sitting.home)
    with absence_explained("/daily"):
        outcome, score = await call.database.run(work, sitting, request)

    match, onward, ranking = outcome.match, _other_day(day, score), standings.button(day)
    scene = Scene(outcome, partial(press.id, day, match.id))
    board = await any_queens.draw(call, scene, onward or ranking)
    if match.over:
        sharing = Button(_("Share"), results.share.id(day), ButtonStyle.success)
        rows = [[sharing, ranking, Button(_("Play again"), again.id(day))], [onward] if onward else []]
        board = replace(board, lines=_ending(day, score), rows=rows)
    else:
        opened = outcome.event in (Event.BEGAN, Event.BEGAN_AFRESH, Event.JOINED)
        board = replace(board, lines=[*board.lines, *_terms(day, score, opened)])
    if outcome.event is not Event.BEGAN:  # nobody else could have begun it, and the rules need the room
        board = narrated(call, scene, WORDING, board)
    return replace(board, title=days.title(day), private=True)


def _other_day(day: date, score: Score) -> Button | None:
    if day != score.today:
        return Button(_("Today's puzzle"), todays.id())
    return None if score.yesterday_solved else Button(_("Yesterday"), yesterdays.id())


def _terms(day: date, score: Score, opened: bool) -> list[str]:
    """What is at stake on a board that is being played."""
    if score.result:
        return [_("This is a replay: your first result stands.")]
    if not opened:
        return [_stakes(score)]
    if score.credit is not Credit.RANKED:
        return [_stakes(score), *_outlook(day, score)]
    clock = _("⏱️ Your clock is running. Fewest hints wins, then the quickest, until the next puzzle at {time}.")
    return [clock.format(time=days.moment(day + ONE_DAY, 0, "t")), results.rescue(score)]


def _ending(day: date, score: Score) -> list[str]:
    heading = _("**Solved!**") if score.just_solved else _("**Solved.** Your first result is the one that stands:")
    return [heading, *results.figures(score), _stakes(score), *_outlook(day, score)]


def _stakes(score: Score) -> str:
    """Nothing for a solve that is ranked."""
    return _(_STAKES[score.credit]) if score.credit in _STAKES else ""


def _outlook(day: date, score: Score) -> list[str]:
    return [results.rescue(score), days.next_one(day)] if day == score.today else []
