"""/queens play and place: the channel's game."""

from functools import partial

from discord import ButtonStyle, app_commands

from bot import words
from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import completing
from bot.chat.reply import Button, Reply, Row
from bot.commands.shared import channel_game, queens_board
from bot.games.kinds import QUEENS
from bot.games.match import Match
from bot.games.outcomes import Outcome
from bot.games.play import Intent, Wish
from bot.i18n import _, later
from bot.requests.queens import GAME_SIZES, NewGame, read_new_game, read_square
from bot.words import queens as queens_words
from solvers.play import Stage
from solvers.queens.game import Game


@app_commands.command(description=later("Play N queens in this channel"))
@app_commands.describe(game=later("A size from 4 to 10, and coach or classic. Leave it out to resume"))
@app_commands.autocomplete(
    game=completing(read_new_game, ("4", "4 classic", "6", "8", "8 classic"), ("coach", "classic"))
)
@answered("/queens play 8")
async def play(call: Call, game: str = "") -> Reply:
    return await begin(call, game)


@app_commands.command(description=later("Place a queen in this channel's game, or lift her"))
@app_commands.describe(square=later("A square, such as: b1"))
@app_commands.autocomplete(square=completing(read_square, ("b1", "d2")))
@answered("/queens place b1")
async def place(call: Call, square: str) -> Reply:
    name = read_square(square)

    intent = Intent[Game](None, lambda game: game.choose(name.on(game.board)))
    return await _show(call, await channel_game.move(call, QUEENS, "/queens play", intent))


async def begin(call: Call, typed: str, after: int | None = None) -> Reply:
    request = read_new_game(typed)
    wish = Wish(call.id, Game(request.size, request.coach), not typed.strip(), after)
    return await _show(call, await channel_game.start(call, QUEENS, "/queens play", wish))


@control("queens.act")
async def act(call: Call, game_id: int, action: str) -> Reply:
    outcome = await channel_game.move(call, QUEENS, "/queens play", queens_board.intent(game_id, action))
    return await _show(call, outcome, checked=action == "check")


@control("queens.again")
async def again(call: Call, game_id: int, typed: str) -> Reply:
    return await begin(call, typed, after=game_id)


async def _show(call: Call, outcome: Outcome[Game], checked: bool = False) -> Reply:
    match, game = outcome.match, outcome.match.game
    drawn = await queens_board.draw(call, outcome)
    if match.over:
        lines, rows = _ending(match), _next_games(game, match.id)
    else:
        lines = [_rules(game) if not match.depth else "", *queens_board.describe(game, drawn)]
        if checked:
            lines.append(_("Place the other {count} before you check.").format(count=game.size - len(game.queens)))
        id_for = partial(act.id, match.id)
        rows = queens_board.rows(match, id_for, [Button(_("Give up"), id_for("giveup"))])
    mode = _("Coach") if game.coach else _("Classic")
    title = f"{queens_words.puzzle(game.size)} · {mode}"
    return Reply(
        title,
        [channel_game.notice(outcome), *lines, channel_game.last_mover(match)],
        queens_board.picture(game, drawn),
        rows,
        queens_board.tone(game),
    )


def _rules(game: Game) -> str:
    rules = _("No two queens may share a row, a column or a diagonal. Choose a queen's square again to lift her.")
    return rules if game.coach else rules + "\n" + _("Nothing is given away until you press Check.")


def _ending(match: Match[Game]) -> list[str]:
    game = match.game
    if game.stage is Stage.SOLVED:
        return [
            _("**Solved** in {moves}, with {hints}!").format(
                moves=words.moves(match.moves), hints=words.hints(match.hints)
            )
        ]
    if game.stage is Stage.LOST:
        return [_("**Game over.**"), *queens_words.conflict_list(game.size, game.conflicts)]
    return [_("Given up. Here is one solution.")]


def _next_games(game: Game, game_id: int) -> list[Row]:
    buttons = [Button(_("Play again"), again.id(game_id, str(NewGame(game.size, game.coach))))]
    if game.stage is Stage.SOLVED and (larger := game.size + 1) in GAME_SIZES:
        label = _("Try {puzzle}").format(puzzle=queens_words.puzzle(larger))
        buttons.append(Button(label, again.id(game_id, str(NewGame(larger, game.coach))), ButtonStyle.success))
    return [buttons]
