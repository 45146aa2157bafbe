"""/queens play and place."""

from dataclasses import replace

from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.options import completing
from bot.chat.reply import Reply
from bot.commands.shared import any_queens
from bot.commands.shared.host import Host
from bot.commands.shared.scene import Scene
from bot.games.kinds import QUEENS, AnyQueens
from bot.games.outcomes import Event
from bot.games.play import Intent
from bot.i18n import _, later
from bot.requests.games import maybe_private, read_game_request
from bot.requests.queens_game import GAME_SIZES, NewGame, read_new_game, read_squares
from bot.store.games import Home
from bot.words import queens
from bot.words.any_queens import WORDING
from bot.workers import Lane
from solvers.colours import game as colours
from solvers.colours import generate
from solvers.play import Stage
from solvers.queens.game import Game, Lift


@app_commands.command(description=later("Play N queens, together or in private"))
@app_commands.describe(
    game=later("A size from 4 to 10, coach, classic or colours, and private if you like. Empty resumes")
)
@app_commands.autocomplete(
    game=completing(
        maybe_private(read_new_game),
        ("4", "6", "8", "7 colours", "8 classic", "8 private"),
        ("coach", "classic", "colours", "private"),
    )
)
@answered("/queens play 8")
async def play(call: Call, game: str = "") -> Reply:
    return await HOST.open(call, game)


@app_commands.command(description=later("Place queens in the game, or lift them"))
@app_commands.describe(
    square=later("One square or several, such as: b1 d2. Add private for your own game. Not for the daily")
)
@app_commands.autocomplete(square=completing(maybe_private(read_squares), ("b1", "b1 d2"), ("private",)))
@answered("/queens place b1")
async def place(call: Call, square: str) -> Reply:
    request = read_game_request(square)
    squares = read_squares(request.rest)
    shared, own = await HOST.under_way(call)
    private = request.private or (own and not shared)
    intent = Intent[AnyQueens](None, lambda game: game.choose(*squares.on(game.board)))
    outcome = await HOST.act(call, private, intent)

    # Whoever types a square may not have seen that somebody else got there first.
    remarks = []
    if outcome.event is Event.CHANGED and outcome.match.last and isinstance(outcome.match.last.action, Lift):
        remarks.append(later("Naming a queen's square lifts her. If that was not meant, press Undo."))
    if own and not private:
        remarks.append(later("This is the channel's game. To move in your own, add the word private."))
    return await HOST.show(call, private, outcome, remarks)


async def _set_up(call: Call, home: Home, typed: str) -> AnyQueens:
    request = read_new_game(typed)
    if isinstance(request, NewGame):
        return Game(request.size, request.coach)
    call.use_lane(Lane.LONG)
    puzzle = await call.run(generate, request.size, call.id)
    call.use_lane(Lane.QUICK)
    return colours.Game(puzzle)


async def _draw(call: Call, scene: Scene[AnyQueens]) -> Reply:
    return await any_queens.draw(call, scene, scene.give_up())


def _sequels(game: AnyQueens) -> dict[str, str]:
    request = read_new_game(WORDING.request(game))
    sequels = {_("Play again"): str(request)}
    if game.stage is Stage.SOLVED and (larger := game.size + 1) in GAME_SIZES:
        sequels[_("Try {puzzle}").format(puzzle=queens.puzzle(larger))] = str(replace(request, size=larger))
    return sequels


HOST = Host[AnyQueens](QUEENS, "/queens play", WORDING, _set_up, _draw, _sequels, lambda text: str(read_new_game(text)))
