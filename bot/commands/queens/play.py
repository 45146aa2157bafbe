"""/queens play and place: the channel's game."""

from functools import partial

from discord import ButtonStyle, app_commands

from bot import words
from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import completing
from bot.chat.reply import Button, Reply, Row
from bot.commands.shared import channel_game, queens_board
from bot.i18n import _, later
from bot.jobs.games import draw_queens
from bot.requests.queens import GAME_SIZES, NewGame, read_new_game, read_square
from bot.store.formats import QUEENS_GAME
from bot.words import queens as queens_words
from solvers.board import Board
from solvers.queens.game import Game, Stage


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

    def choose(game: Game) -> Game:
        return queens_board.apply(game, queens_board.square_action(game, name.on(Board(game.size, game.size))))

    return await _show(call, await channel_game.move(call, QUEENS_GAME, None, choose))


async def begin(call: Call, typed: str, after: int | None = None) -> Reply:
    request = read_new_game(typed)
    game = Game(request.size, request.coach)
    return await _show(call, await channel_game.start(call, QUEENS_GAME, game, resume=not typed.strip(), after=after))


@control("queens.act")
async def act(call: Call, game_id: int, action: str) -> Reply:
    table = await channel_game.move(call, QUEENS_GAME, game_id, lambda game: queens_board.apply(game, action))
    return await _show(call, table, checked=action == "check")


@control("queens.again")
async def again(call: Call, game_id: int, typed: str) -> Reply:
    return await begin(call, typed, after=game_id)


async def _show(call: Call, table: channel_game.Table[Game], checked: bool = False) -> Reply:
    game = table.game
    drawn = await call.recall(draw_queens, game)
    if game.over:
        lines, rows = _ending(game), _next_games(game, table.game_id)
    else:
        lines = [_rules(game) if not game.moves else "", *queens_board.describe(game, drawn)]
        if checked:
            lines.append(_("Place the other {count} before you check.").format(count=game.size - len(game.queens)))
        id_for = partial(act.id, table.game_id)
        rows = queens_board.rows(game, id_for, [Button(_("Give up"), id_for("giveup"))])
    mode = _("Coach") if game.coach else _("Classic")
    title = f"{queens_words.puzzle(game.size)} · {mode}"
    return Reply(
        title,
        [table.notice, *lines, table.last_mover()],
        queens_board.picture(game, drawn),
        rows,
        queens_board.tone(game),
    )


def _rules(game: Game) -> str:
    rules = _("No two queens may share a row, a column or a diagonal. Choose a queen's square again to lift her.")
    return rules if game.coach else rules + "\n" + _("Nothing is given away until you press Check.")


def _ending(game: Game) -> list[str]:
    if game.stage is Stage.SOLVED:
        return [
            _("**Solved** in {moves}, with {hints}!").format(
                moves=words.moves(game.turns), hints=words.hints(game.hints)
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
