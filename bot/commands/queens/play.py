"""/queens play and place."""

from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.options import completing
from bot.chat.reply import Reply
from bot.commands.shared import queens_board
from bot.commands.shared.host import Host
from bot.commands.shared.scene import Scene
from bot.games.kinds import QUEENS
from bot.games.outcomes import Event
from bot.games.play import Intent
from bot.i18n import _, later
from bot.requests.games import maybe_private, read_game_request
from bot.requests.queens_game import GAME_SIZES, NewGame, read_new_game, read_squares
from bot.words import queens, queens_game
from solvers.play import Stage
from solvers.queens.game import Game, Lift


@app_commands.command(description=later("Play N queens, together or in private"))
@app_commands.describe(game=later("A size from 4 to 10, coach or classic, and private if you like. Empty resumes"))
@app_commands.autocomplete(
    game=completing(
        maybe_private(read_new_game), ("4", "6", "8", "8 classic", "8 private"), ("coach", "classic", "private")
    )
)
@answered("/queens play 8")
async def play(call: Call, game: str = "") -> Reply:
    return await HOST.open(call, game)


@app_commands.command(description=later("Place queens in the game, or lift them"))
@app_commands.describe(square=later("One square or several, such as: b1 d2. Add private for your own game"))
@app_commands.autocomplete(square=completing(maybe_private(read_squares), ("b1", "b1 d2"), ("private",)))
@answered("/queens place b1")
async def place(call: Call, square: str) -> Reply:
    request = read_game_request(square)
    squares = read_squares(request.rest)
    shared, own = await HOST.under_way(call)
    private = request.private or (own and not shared)
    intent = Intent[Game](None, lambda game: game.choose(*squares.on(game.board)))
    outcome = await HOST.act(call, private, intent)

    # Whoever types a square may not have seen that somebody else got there first.
    remarks = []
    if outcome.event is Event.CHANGED and outcome.match.last and isinstance(outcome.match.last.action, Lift):
        remarks.append(later("Naming a queen's square lifts her. If that was not meant, press Undo."))
    if own and not private:
        remarks.append(later("This is the channel's game. To move in your own, add the word private."))
    return await HOST.show(call, private, outcome, remarks)


async def _set_up(call: Call, typed: str) -> Game:
    request = read_new_game(typed)
    return Game(request.size, request.coach)


async def _draw(call: Call, scene: Scene[Game]) -> Reply:
    return await queens_board.draw(call, scene, queens_game.rules(scene.match.game), scene.give_up())


def _sequels(game: Game) -> dict[str, str]:
    sequels = {_("Play again"): queens_game.request(game)}
    if game.stage is Stage.SOLVED and (larger := game.size + 1) in GAME_SIZES:
        sequels[_("Try {puzzle}").format(puzzle=queens.puzzle(larger))] = str(NewGame(larger, game.coach))
    return sequels


HOST = Host(QUEENS, "/queens play", queens_game.WORDING, _set_up, _draw, _sequels)
