"""/daily: one puzzle a day, played in private."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, TypeVar

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.reply import Button, Reply, Row
from bot.daily import scores, words
from bot.daily.command import PLAY, Day, results
from bot.daily.puzzles import puzzle_for
from bot.daily.scores import ONE_DAY, DailyPlayer, Score, Scored
from bot.errors import Refusal
from bot.games.command.host import Remarks
from bot.games.command.scene import Scene, Version, back_button, board_reply, more_rows, player, read_press, rules_reply
from bot.games.match import Event, GameNotFound, Page
from bot.games.play import ActionRequest, StartRequest
from bot.games.queens.command import DISPLAYS
from bot.games.words import NOT_FOUND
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
    request: ActionRequest[Any] | None = await read_press(call, match_id, version, action)
    return await act(call, day, request) if request else await call.unchanged()


async def act(call: Call, day: date, request: ActionRequest[Any], remarks: Remarks = lambda played: ()) -> Reply:
    return await _play(call, day, scores.act, request, remarks)


async def replay(call: Call, day: Day) -> Reply:
    if call.is_double_tap(""):  # the second half of the winning tap
        return await call.unchanged()
    return await _play(call, day, scores.replay, call.id)


async def _open_today(call: Call) -> Reply:
    return await _open(call, call.database.today())


again = control("daily.again", in_place=False)(replay)
todays = control("daily.today")(_open_today)
control(PLAY, in_place=False, private=True)(_open_today)


async def _open(call: Call, day: date) -> Reply:
    kind, game = await puzzle_for(call.database, call.run_cached, day)
    return await _play(call, day, scores.open_puzzle, StartRequest(call.id, kind, game))


async def _play(
    call: Call,
    day: date,
    work: Callable[[Transaction, DailyPlayer, T], Scored],
    request: T,
    remarks: Remarks = lambda played: (),
) -> Reply:
    who = DailyPlayer(player(call), day, call.guild_id)
    await call.take_turn(who.key)
    try:
        played, score = await call.database.run(work, who, request)
    except GameNotFound as error:
        raise Refusal(_(NOT_FOUND[error.why]).format(command="/daily"), "/daily") from None

    match, display = played.match, DISPLAYS[played.match.kind]
    scene = Scene(who.key, played, partial(press.id, day, match.id))
    if played.event is Page.RULES:
        return rules_reply(scene, display)
    board = replace(await board_reply(call, scene, display, remarks(played)), title=words.title(day), private=True)
    other_day, ranking = _other_day(day, score), results.standings_button(day)
    if match.over:
        sharing = Button(_("Share"), results.share.id(day), ButtonStyle.success)
        rows = [[sharing, ranking, Button(_("Play again"), again.id(day))], other_day]
        return replace(board, status=words.ending(day, score), rows=rows)
    if played.event is Page.MORE:
        board = replace(
            board, rows=[*more_rows(scene, display, match.version, ranking), other_day, [back_button(scene)]]
        )
    opened = played.event in (Event.BEGAN, Event.BEGAN_AFRESH, Event.JOINED)
    if opened:
        board = replace(board, status=[*board.status[:1], words.clock_warning(score), *board.status[1:]])
    return replace(board, lines=words.status(day, score, opened))


def _other_day(day: date, score: Score) -> Row:
    if day != score.today:
        return [Button(_("Today's puzzle"), todays.id())]
    return [] if score.yesterday_solved else [Button(_("Yesterday"), yesterdays.id())]
