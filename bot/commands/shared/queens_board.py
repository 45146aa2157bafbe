"""A queens game as a picture and buttons, for a channel, a person and the daily puzzle alike."""

from collections.abc import Sequence
from math import ceil

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.reply import Button, Reply, Row, Tone, Upload
from bot.commands.shared.scene import Scene
from bot.games.actions import Look
from bot.games.match import Match
from bot.i18n import _
from bot.jobs.games import draw_queens
from bot.words import queens, queens_game
from solvers.board import Square
from solvers.play import Stage
from solvers.queens.conflicts import attacked
from solvers.queens.game import Check, Game, Hint, Lift, Place

_ROW = 5  # buttons


async def draw(call: Call, scene: Scene[Game], task: str, last_button: Button) -> Reply:
    """`task` is shown until the first queen is placed."""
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

    lines = ["" if game.placed else task, *queens_game.standing(game, drawn.hint)]
    advice = scene.hint() if game.coach else Button(_("Check"), scene.id(Check()), ButtonStyle.success)
    rows = [*_squares(scene, drawn.hint), [scene.undo(), advice, scene.restart(), last_button]]
    return Reply(title, lines, picture, rows, _tone(game), queens_game.key(game, latest is not None))


def _tone(game: Game) -> Tone:
    if game.stage is Stage.SOLVED:
        return Tone.SUCCESS
    in_trouble = game.stage is Stage.LOST or (game.stage is Stage.PLAYING and game.coach and game.conflicts)
    return Tone.SETBACK if in_trouble else Tone.PLAIN


def _squares(scene: Scene[Game], hint: Hint | None) -> list[Row]:
    """All of them on 4×4. A larger board has a button for each rank, and under those the chosen rank's squares."""
    game, board = scene.match.game, scene.match.game.board
    styles, ranks = _styles(game), range(game.size)

    def square_button(square: Square) -> Button:
        return Button(
            board.name(square),
            scene.lasting_id(game.choose(square)),
            styles.get(square, ButtonStyle.secondary),
            enabled=square not in game.fixed,
            emoji="💡" if hint and hint.square == square else None,
        )

    def squares_of(rank: int) -> list[Button]:
        return [square_button(board.square(file, rank)) for file in range(game.size)]

    if game.size < _ROW:
        return [squares_of(rank) for rank in reversed(ranks)]

    chosen = scene.page if scene.page is not None and scene.page in ranks else _likely_rank(scene.match, hint)
    troubled = {square // game.size for square, style in styles.items() if style is ButtonStyle.danger}
    rank_styles = dict.fromkeys(troubled, ButtonStyle.danger) | {chosen: ButtonStyle.primary}
    rank_buttons = [
        Button(str(rank + 1), scene.lasting_id(Look(rank)), rank_styles.get(rank, ButtonStyle.secondary))
        for rank in ranks
    ]
    return [*_even_rows(rank_buttons), *_even_rows(squares_of(chosen))]


def _styles(game: Game) -> dict[Square, ButtonStyle]:
    queens = dict.fromkeys(game.queens, ButtonStyle.primary)
    if not game.coach:
        return queens
    safe = set(game.board.indexes).difference(attacked(game.size, game.queens))
    clashing = [queen for clash in game.conflicts for queen in (clash.earlier, clash.later)]
    return dict.fromkeys(safe, ButtonStyle.success) | queens | dict.fromkeys(clashing, ButtonStyle.danger)


def _likely_rank(match: Match[Game], hint: Hint | None) -> int:
    """The hint's, or else the next that is empty, looking upwards from the last square touched."""
    size = match.game.size
    if hint:
        return hint.square // size
    start = (_last_square(match) or 0) // size
    filled = {queen // size for queen in match.game.queens}
    upwards = (rank % size for rank in range(start, start + size))
    return next((rank for rank in upwards if rank not in filled), start)


def _last_square(match: Match[Game]) -> Square | None:
    move = match.last and match.last.action
    return move.squares[-1] if isinstance(move, Place | Lift) else None


def _even_rows(buttons: Sequence[Button]) -> list[Row]:
    each = ceil(len(buttons) / ceil(len(buttons) / _ROW))
    return [buttons[first : first + each] for first in range(0, len(buttons), each)]
