"""A queens game as a picture and buttons, for a channel, a person and the daily puzzle alike."""

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.reply import Button, Reply, Row, Tone, Upload
from bot.commands.shared.scene import Scene
from bot.commands.shared.square_buttons import next_rank, square_rows
from bot.games.actions import Look
from bot.games.match import Match
from bot.i18n import _
from bot.jobs.games import draw_queens
from bot.words import queens, queens_game
from solvers.board import Square
from solvers.play import Stage
from solvers.queens.conflicts import attacked
from solvers.queens.game import Check, Game, Hint, Lift, Place


async def draw(call: Call, scene: Scene[Game], last_button: Button) -> Reply:
    match, game = scene.match, scene.match.game
    touched = _last_square(match)
    latest = touched if touched in game.placed else None
    drawn = await call.recall(draw_queens, game, match.hinted, latest)
    title, picture = (
        queens_game.title(game),
        Upload("queens.png", drawn.data, queens.alt_text(game.size, drawn.standing)),
    )
    if match.over:
        return Reply(title, queens_game.ending(game, match.moves, match.hints), picture, tone=_tone(game))

    lines = ["" if game.placed else queens_game.rules(game), *queens_game.standing(game, drawn.hint)]
    advice = scene.hint() if game.coach else Button(_("Check"), scene.id(Check()), ButtonStyle.success)
    rows = [*_squares(scene, drawn.hint), [scene.undo(), advice, scene.restart(), last_button]]
    return Reply(title, lines, picture, rows, _tone(game), queens_game.key(game, latest is not None))


def _tone(game: Game) -> Tone:
    if game.stage is Stage.SOLVED:
        return Tone.SUCCESS
    in_trouble = game.stage is Stage.LOST or (game.stage is Stage.PLAYING and game.coach and game.conflicts)
    return Tone.SETBACK if in_trouble else Tone.PLAIN


def _squares(scene: Scene[Game], hint: Hint | None) -> list[Row]:
    game, board = scene.match.game, scene.match.game.board
    styles = _styles(game)

    def button(square: Square) -> Button:
        return Button(
            board.name(square),
            scene.lasting_id(game.choose(square)),
            styles.get(square, ButtonStyle.secondary),
            enabled=square not in game.fixed,
            emoji="💡" if hint and hint.square == square else None,
        )

    chosen = hint.square // game.size if hint else next_rank(game.size, game.queens, _last_square(scene.match))
    if scene.page is not None and scene.page in range(game.size):
        chosen = scene.page
    troubled = [square for square, style in styles.items() if style is ButtonStyle.danger]
    return square_rows(board, button, lambda rank: scene.lasting_id(Look(rank)), chosen, troubled)


def _styles(game: Game) -> dict[Square, ButtonStyle]:
    queens = dict.fromkeys(game.queens, ButtonStyle.primary)
    if not game.coach:
        return queens
    safe = set(game.board.indexes).difference(attacked(game.size, game.queens))
    clashing = [queen for clash in game.conflicts for queen in (clash.earlier, clash.later)]
    return dict.fromkeys(safe, ButtonStyle.success) | queens | dict.fromkeys(clashing, ButtonStyle.danger)


def _last_square(match: Match[Game]) -> Square | None:
    move = match.last and match.last.action
    return move.squares[-1] if isinstance(move, Place | Lift) else None
