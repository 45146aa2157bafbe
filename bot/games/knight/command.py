"""/knight: the tour as a game."""

from typing import Any

from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.options import suggestions_for
from bot.chat.reply import Reply
from bot.games import command as games
from bot.games.knight.kind import KNIGHT
from bot.games.knight.request import PuzzleRequest, read_knight_game
from bot.games.match import Match
from bot.grammar import syntax
from bot.grammar.squares import Conversions, describe_conversions
from bot.i18n import gettext_noop
from bot.store.matches import Family, Owner, solved_levels
from bot.tour.command import explain_no_tour, with_start
from bot.tour.job import solving
from bot.workers import Lane
from solvers.knight import levels
from solvers.knight.game import Game


@app_commands.command(description=gettext_noop("Ride a knight's tour yourselves, move by move"))
@app_commands.describe(
    board=gettext_noop("A board and a start, such as: 6 c3. Or: puzzle. Add private if you like. Empty resumes")
)
@app_commands.autocomplete(board=suggestions_for(syntax.KNIGHT, read_knight_game))
@answered("/knight 5 a1")
async def knight(call: Call, board: str = "") -> Reply:
    typed = call.take_private(board)
    asked = read_knight_game(typed)
    owner = games.owner_of(call, call.asked_for_private)
    match = await games.under_way(call, owner, Family.KNIGHT)
    if match and not typed:
        return await games.resume(call, match.id)
    if isinstance(asked, PuzzleRequest):
        level = asked.level or await _level_due(call, owner, match)
        return await _open(call, owner, match, Game.puzzle(level))

    request = await with_start(call, asked)
    if request.needs_search:
        failure = await call.run_cached(Lane.QUICK, solving.why_no_tour, request)
    else:  # a board without holes needs no search, and so no worker
        failure = solving.why_no_tour(request)
    if failure:
        reply = await explain_no_tour(call, request, failure, "/knight")
        return reply.with_first_line(describe_conversions(asked.conversions))
    return await _open(call, owner, match, Game.along(request.board, request.start), asked.conversions)


async def _open(
    call: Call, owner: Owner, under_way: Match[Any] | None, game: Game, conversions: Conversions = ()
) -> Reply:
    """Starts the game, or joins it if it is the one under way."""
    if under_way and under_way.game.opening() == game:
        return await games.resume(call, under_way.id, conversions)
    return await games.start(call, owner, KNIGHT, game, conversions)


async def _level_due(call: Call, owner: Owner, under_way: Match[Game] | None) -> int:
    """The level in progress, or else the next unsolved one. Once all are solved, they come round again in order."""
    if under_way and under_way.game.level and under_way.game != under_way.game.opening():
        return under_way.game.level
    solved, last = await call.database.run(solved_levels, owner)
    unsolved = [level for level in levels.NUMBERS if level not in solved]
    if not unsolved:
        return last % len(levels.NUMBERS) + 1
    highest = max(solved, default=0)
    higher = [level for level in unsolved if level > highest]
    return higher[0] if higher else unsolved[0]
