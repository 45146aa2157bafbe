"""/daily: one puzzle a day, played in private."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, TypeVar

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.reply import Button, Reply
from bot.daily import scores, words
from bot.daily.command import PLAY, Day, results
from bot.daily.puzzles import puzzle_for
from bot.daily.scores import ONE_DAY, DailyPlayer, Score, Scored
from bot.games.command.host import explaining_not_found, player
from bot.games.command.scene import Scene, Version, at_version, narrated, read_button
from bot.games.match import Event
from bot.games.play import ActionRequest, StartRequest
from bot.games.queens.command import DISPLAYS
from bot.i18n import _, gettext_noop
from bot.store.transaction import Transaction

T = TypeVar("T")


@app_commands.command(description=gettext_noop("Today's queens puzzle, just for you"))
@answered(private=True)
async def daily(call: Call) -> Reply:
    return await _open_today(call)


@control("daily.yesterday")
async def yesterdays(call: Call) -> Reply:
    return await _open(call, call.database.today() - ONE_DAY)


@control("daily.do")
async def press(call: Call, day: Day, match_id: int, version: Version, action: str) -> Reply:
    return await act(call, day, read_button(match_id, action, at_version(version)))


async def act(call: Call, day: date, request: ActionRequest[Any]) -> Reply:
    return await _play(call, day, scores.act, request)


async def replay(call: Call, day: Day) -> Reply:
    return await _play(call, day, scores.replay, call.id)


async def _open_today(call: Call) -> Reply:
    return await _open(call, call.database.today())


again = control("daily.again", in_place=False)(replay)
todays = control("daily.today")(_open_today)
control(PLAY, in_place=False, private=True)(_open_today)


async def _open(call: Call, day: date) -> Reply:
    kind, game = await puzzle_for(call.database, call.run_cached, day)
    return await _play(call, day, scores.open_puzzle, StartRequest(call.id, kind, game))


async def _play(call: Call, day: date, work: Callable[[Transaction, DailyPlayer, T], Scored], request: T) -> Reply:
    who = DailyPlayer(player(call), day, call.guild_id)
    await call.take_turn(who.key)
    with explaining_not_found("/daily"):
        played, score = await call.database.run(work, who, request)

    match, other_day, ranking = played.match, _other_day(day, score), results.standings_button(day)
    scene = Scene(played, partial(press.id, day, match.id))
    display = DISPLAYS[match.kind]
    board = await display.draw(call, scene, other_day or ranking)
    if match.over:
        sharing = Button(_("Share"), results.share.id(day), ButtonStyle.success)
        rows = [[sharing, ranking, Button(_("Play again"), again.id(day))], [other_day] if other_day else []]
        board = replace(board, lines=words.ending(day, score), rows=rows)
    else:
        opened = played.event in (Event.BEGAN, Event.BEGAN_AFRESH, Event.JOINED)
        board = replace(board, lines=[*board.lines, *words.status(day, score, opened)])
    # A new private game skips "… started the game", which leaves room for the rules.
    if played.event is not Event.BEGAN:
        board = narrated(call, scene, display.wording, board)
    return replace(board, title=words.title(day), private=True)


def _other_day(day: date, score: Score) -> Button | None:
    if day != score.today:
        return Button(_("Today's puzzle"), todays.id())
    return None if score.yesterday_solved else Button(_("Yesterday"), yesterdays.id())
