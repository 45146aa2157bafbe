"""/knight: the tour as the channel's game."""

from discord import ButtonStyle, app_commands

from bot import words
from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import completing
from bot.chat.reply import Button, Reply, Row, Tone, Upload
from bot.commands.shared import channel_game
from bot.commands.shared.tour_requests import explain_no_tour, with_start
from bot.games.actions import Order
from bot.games.kinds import KNIGHT
from bot.games.match import Match
from bot.games.outcomes import Outcome
from bot.games.play import Intent, Wish
from bot.i18n import _, later
from bot.jobs.games import draw_knight
from bot.jobs.solving import Impossible
from bot.requests.knight import TourRequest, read_knight_game
from bot.words.knight import orientation
from solvers.knight.existence import obstacle
from solvers.knight.game import Advice, Game, Ride
from solvers.play import Stage


@app_commands.command(description=later("Ride a knight's tour yourselves, move by move"))
@app_commands.describe(board=later("A board and a start, such as: 6 c3. Leave it out to resume"))
@app_commands.autocomplete(board=completing(read_knight_game, ("5 a1", "6 a1", "8 a1", "4x3 a1"), ("random",)))
@answered("/knight 5 a1")
async def knight(call: Call, board: str = "") -> Reply:
    return await begin(call, board)


async def begin(call: Call, typed: str, after: int | None = None) -> Reply:
    request = await with_start(call, read_knight_game(typed))
    if reason := obstacle(request.board, request.start):
        return await explain_no_tour(call, request, Impossible(reason))
    wish = Wish(call.id, Game.along(request.board, request.start), not typed.strip(), after)
    return await _show(call, await channel_game.start(call, KNIGHT, "/knight", wish))


@control("knight.again")
async def again(call: Call, game_id: int, typed: str) -> Reply:
    return await begin(call, typed, after=game_id)


@control("knight.move")
async def move(call: Call, game_id: int, origin: int, square: int) -> Reply:
    return await _act(call, Intent(game_id, lambda game: Ride(square), lambda match: match.game.path[-1] == origin))


@control("knight.undo")
async def undo(call: Call, game_id: int, square: int) -> Reply:
    return await _act(call, Intent(game_id, lambda game: Order.UNDO, lambda match: match.game.path[-1] == square))


@control("knight.act")
async def act(call: Call, game_id: int, order: Order) -> Reply:
    return await _act(call, Intent(game_id, lambda game: order))


async def _act(call: Call, intent: Intent[Game]) -> Reply:
    return await _show(call, await channel_game.move(call, KNIGHT, "/knight", intent))


async def _show(call: Call, outcome: Outcome[Game]) -> Reply:
    match, game, board = outcome.match, outcome.match.game, outcome.match.game.board
    drawn = await call.recall(draw_knight, game, match.hinted)
    facts = {"square": board.name(game.path[-1]), "visited": len(game.path), "area": board.area}
    status, tone = _("The knight is on {square} and has visited {visited} of {area} squares."), Tone.PLAIN
    alt = status.format(**facts)
    if game.stage is Stage.SOLVED:
        status, tone = _("**Solved!** All {area} squares, with {hints}."), Tone.SUCCESS
    elif game.stage is Stage.GIVEN_UP:
        status, alt = _("Given up. Here is a tour that keeps your route as far as {square}."), _("A finished tour.")
        facts["square"] = board.name(game.path[drawn.advice.kept - 1] if drawn.advice else game.path[0])
    elif not game.choices:
        status, tone = (
            _("**Stuck** on {square}, after {visited} of {area} squares. Undo, or ask for a hint."),
            Tone.SETBACK,
        )

    lines = [channel_game.notice(outcome), status.format(**facts, hints=words.hints(match.hints))]
    if len(game.path) == 1 and not match.over:
        lines += [_("Visit every square exactly once. Anyone here may take the next turn."), orientation(board)]
    if drawn.advice and not match.over:
        lines.append(_hint(game, drawn.advice))
    title = _("Knight's game · {board}").format(board=words.board_name(board))
    picture = Upload("knight.gif" if match.over else "knight.png", drawn.data, alt)
    return Reply(title, [*lines, channel_game.last_mover(match)], picture, _rows(match), tone)


def _hint(game: Game, advice: Advice) -> str:
    name, back = game.board.name, len(game.path) - advice.kept
    if not back:
        return _("💡 **{square}** still leads to a tour.").format(square=name(advice.tour.squares[advice.kept]))
    text = _("💡 No tour goes on from here. Take back {moves}, to **{square}**.")
    if not advice.certain:
        text = _("💡 I can't tell if a tour goes on from here. One does if you take back {moves}, to **{square}**.")
    return text.format(moves=words.moves(back), square=name(game.path[advice.kept - 1]))


def _rows(match: Match[Game]) -> list[Row]:
    game, game_id = match.game, match.id
    if match.over:
        return [
            [
                Button(
                    _("Play again"), again.id(game_id, str(TourRequest(game.board, game.path[0]))), ButtonStyle.primary
                )
            ]
        ]
    here, moved = game.path[-1], len(game.path) > 1
    squares = [
        Button(game.board.name(square), move.id(game_id, here, square), ButtonStyle.primary)
        for square in sorted(game.choices, key=game.board.locate)
    ]
    controls = [
        Button(_("Undo"), undo.id(game_id, here), enabled=moved),
        Button(_("Hint"), act.id(game_id, Order.HINT)),
        Button(_("Restart"), act.id(game_id, Order.RESTART), enabled=moved),
        Button(_("Give up"), act.id(game_id, Order.GIVE_UP)),
    ]
    return [row for row in (squares[:4], squares[4:], controls) if row]
