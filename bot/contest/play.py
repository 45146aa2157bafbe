"""A contest's private board: opening it with /daily or a race's Play, and every tap and typed move on it."""

from dataclasses import replace
from datetime import date
from typing import Any

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import autocomplete
from bot.chat.refusals import run_button
from bot.chat.reply import Button, Reply, Row
from bot.contest import race, results, scores, words
from bot.contest.puzzles import daily_for
from bot.contest.request import DAYS, Span, days_of, read_day
from bot.contest.scores import Score
from bot.contest.timetable import today_in
from bot.errors import Refusal
from bot.games.colours.kind import COLOURS
from bot.games.command import board_reply, player
from bot.games.match import Outcome
from bot.games.play import Request
from bot.games.scene import ForPosition, MatchId, Press, Scene
from bot.grammar.squares import Conversions
from bot.i18n import _, gettext_noop
from bot.store.contests import Contest


@app_commands.command(description=gettext_noop("Today's queens puzzle, just for you"))
@app_commands.describe(day=gettext_noop("yesterday, to save a streak after a missed day. Or a date such as 2026-12-25"))
@app_commands.autocomplete(day=autocomplete(read_day, DAYS, DAYS))
@answered("/daily yesterday", private=True)
async def daily(call: Call, day: str = "") -> Reply:
    return await _open_daily(call, read_day(call.take_private(day)))


@control(results.PLAY, in_place=False, private=True)
async def play_today(call: Call) -> Reply:
    return await _open_daily(call, Span.TODAY)


@control(race.PLAY, in_place=False, private=True)
async def enter_race(call: Call, race_id: race.RaceId) -> Reply:
    contest = await race.pressed(call, race_id)
    return await _open(call, contest)


@control("contest.tap")
async def tap(call: Call, match_id: MatchId, position: ForPosition, keypad: str, act: str) -> Reply:
    """Like the `tap` of other games, except that the same transaction also keeps the score."""
    press = Press(position, keypad, act)
    outcome, score = await _act(call, match_id, press)
    scene = Scene.after_press(press, outcome, tap.id)
    return await _show(call, scene, score)


async def place(call: Call, match_id: int, move: Request, conversions: Conversions) -> Reply:
    outcome, score = await _act(call, match_id, move)
    return await _show(call, Scene.following(outcome, tap.id), score, conversions)


async def _open_daily(call: Call, asked: Span | date) -> Reply:
    today = await call.database.run(today_in, call.guild_id)
    day, _last = days_of(asked, today.day)
    if day > today.day:
        raise Refusal(words.not_yet(today.day), "/daily")
    contest = await daily_for(call.database, call.run_cached, day)
    return await _open(call, contest)


async def _open(call: Call, contest: Contest) -> Reply:
    await call.take_turn("opening", call.user_id)  # or two quick presses could each begin a match
    outcome, score = await call.database.run(scores.open_contest, player(call), call.guild_id, contest)
    return await _show(call, Scene.following(outcome, tap.id), score)


async def _act(call: Call, match_id: int, request: Request) -> tuple[Outcome[Any], Score]:
    await call.take_turn("match", match_id)
    return await call.database.run(scores.act, player(call), call.guild_id, match_id, request)


async def _show(call: Call, scene: Scene[Any], score: Score, conversions: Conversions = ()) -> Reply:
    contest = score.contest
    if score.just_solved and not contest.day:
        race.edit_afterwards(call, contest.id, contest.message_id)
    standings = results.standings_button(contest.day) if contest.day else race.results_button(contest.id)
    other_day = _other_day(score)
    board = await board_reply(call, scene, conversions, more=[standings, *other_day])
    board = replace(board, title=words.title(contest))
    if scene.match.is_over:
        return replace(board, status=words.ending(score), rows=[[*_way_on(scene, score), standings], other_day])
    if not scene.outcome.is_opening:
        return replace(board, lines=[words.what_counts(score)])
    # A phone shows only three lines above the buttons, and the rule of the game nearly fills them. So the stakes go
    # above the picture, and only a word about them, such as "Timed", goes in front of the rule.
    first, *rest = filter(None, board.status)
    return replace(board, lines=words.stakes(score), status=[f"{words.tag(score)} {first}", *rest])


def _way_on(scene: Scene[Any], score: Score) -> Row:
    """What to do after solving: share a daily, or start another race."""
    day = score.contest.day
    if not day:
        another = replace(COLOURS.request(scene.match.game), race=True)
        return [run_button(f"/queens play {another}", _("New race"))]
    if not score.attempt.is_fair:
        return []
    return [Button(_("Share"), results.share.id(day), ButtonStyle.success)]


def _other_day(score: Score) -> Row:
    """Another day's board leads to today's, and today's leads to yesterday's until that is solved."""
    if not score.streak:  # a race
        return []
    if score.contest.day != score.today.day:
        return [Button(_("Today's puzzle"), play_today.id())]
    return [] if score.streak.yesterday_solved else [results.yesterday_button()]
