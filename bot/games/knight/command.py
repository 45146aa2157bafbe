"""/knight: the tour as a game."""

from dataclasses import replace

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, answered
from bot.chat.options import autocomplete
from bot.chat.reply import Button, Reply, Row, Tone, Upload
from bot.games.command.host import Host
from bot.games.command.scene import Display, Scene
from bot.games.kinds import KNIGHT, KNIGHT_SLOT
from bot.games.knight import job, words
from bot.games.knight.request import PuzzleRequest, read_knight_game
from bot.games.match import Match
from bot.games.play import StartRequest, under_way
from bot.games.request import maybe_private
from bot.grammar.squares import Conversions
from bot.i18n import _, gettext_noop
from bot.store.games import GameKey, solved_levels
from bot.store.transaction import Transaction
from bot.tour.command import explain_no_tour, with_start
from bot.tour.job import solving
from bot.tour.words import holes
from bot.workers import Lane
from solvers.knight import levels
from solvers.knight.game import Advice, BackTo, Game, Ride
from solvers.play import Stage


@app_commands.command(description=gettext_noop("Ride a knight's tour yourselves, move by move"))
@app_commands.describe(
    board=gettext_noop("A board and a start, such as: 6 c3. Or: puzzle. Add private if you like. Empty resumes")
)
@app_commands.autocomplete(
    board=autocomplete(
        maybe_private(read_knight_game),
        ("5 a1", "puzzle", "6 a1", "8 a1", "4x3 a1", "5 a1 without c3", "5 a1 private"),
        ("random", "puzzle", "private"),
    )
)
@answered("/knight 5 a1")
async def knight(call: Call, board: str = "") -> Reply:
    return await HOST.open(call, board)


async def _set_up(call: Call, key: GameKey, typed: str) -> tuple[StartRequest[Game] | Reply, Conversions]:
    asked = read_knight_game(typed)
    if isinstance(asked, PuzzleRequest):
        level = asked.level or await call.database.run(_level_due, key)
        return StartRequest(call.id, KNIGHT, Game.puzzle(level)), ()
    request = await with_start(call, asked)
    if request.needs_search:
        failure = await call.run_cached(Lane.QUICK, solving.why_no_tour, request)
    else:  # a board without holes needs no search, and so no worker
        failure = solving.why_no_tour(request)
    if failure:
        return await explain_no_tour(call, request, failure, "/knight"), asked.conversions
    return StartRequest(call.id, KNIGHT, Game.along(request.board, request.start)), asked.conversions


def _level_due(transaction: Transaction, key: GameKey) -> int:
    """The level in progress, or else the next unsolved one. Once all are solved, they come round again in order."""
    match: Match[Game] | None = under_way(transaction, KNIGHT_SLOT, key)
    if match and (game := match.game).level and game != game.opening():
        return game.level
    solved, last = solved_levels(transaction, key)
    onward = [*levels.NUMBERS[max(solved, default=0) :], *levels.NUMBERS]
    return next((level for level in onward if level not in solved), last % len(levels.NUMBERS) + 1)


async def _draw(call: Call, scene: Scene[Game]) -> Reply:
    match, game = scene.match, scene.match.game
    rendered = await call.run_cached(Lane.QUICK, job.draw, game, match.hinted)
    advice, board = rendered.advice, Reply(words.title(game), [])
    if game.level and (scene.opens or match.over):
        solved, _last = await call.database.run(solved_levels, scene.key)
        board = replace(board, footer=words.levels_solved(solved))
    if match.over:
        film = Upload("knight.gif", rendered.data, holes.alt_text(_("A finished tour."), game.board))
        tone = Tone.SUCCESS if game.stage is Stage.SOLVED else Tone.PLAIN
        return replace(board, upload=film, status=words.ending(game, advice, match.hints), tone=tone)

    status = words.hint(game, advice) if advice else words.opening(game) if scene.opens else []
    picture = Upload("knight.png", rendered.data, words.alt_text(game))
    tone = Tone.PLAIN if game.choices else Tone.SETBACK
    return replace(
        board, lines=words.position(game), status=status, upload=picture, rows=_rows(scene, advice), tone=tone
    )


def _rows(scene: Scene[Game], advice: Advice | None) -> list[Row]:
    game, hinted = scene.match.game, advice and advice.square
    moves = [
        Button(
            game.board.name(square),
            scene.id(Ride(square)),
            ButtonStyle.primary,
            emoji="💡" if square == hinted else None,
        )
        for square in sorted(game.choices, key=game.board.locate)
    ]
    back = []
    if advice and advice.square in game.path:
        move = BackTo(advice.square)
        back = [Button(words.label(game, move), scene.id(move), ButtonStyle.success, emoji="💡")]
    return [row for row in (moves[:4], moves[4:], back, scene.last_row()) if row]


def _next_games(match: Match[Game]) -> dict[str, str]:
    game = match.game
    next_games = {_("Play again"): words.request(game)}
    if game.level and game.level + 1 in levels.NUMBERS:
        next_games[_("Next level")] = str(PuzzleRequest(game.level + 1))
    elif game.stage is Stage.SOLVED and not game.level:
        next_games[_("Try a puzzle")] = str(PuzzleRequest(None))
    return next_games


HOST = Host(KNIGHT_SLOT, "/knight", {KNIGHT: Display(words.WORDING, _draw)}, _set_up, _next_games)
