"""A queens game as words and controls, for the channel's game and the daily puzzle alike.

A control's action is what its player meant: `+b1` places, `-b1` lifts, `undo.2.5` undoes move 2 as it stood after 5
turns. So when a click arrives twice, or late, it changes nothing.
"""

from collections.abc import Callable, Sequence
from math import ceil

from discord import ButtonStyle

from bot.chat.call import Call
from bot.chat.controls import UnreadableControl
from bot.chat.reply import Button, Choice, Menu, Row, Tone, Upload
from bot.errors import Refusal
from bot.games.actions import Action, parse_action
from bot.games.match import Match
from bot.games.outcomes import Declined, Outcome
from bot.games.play import Intent
from bot.i18n import _
from bot.jobs.games import QueensBoard, draw_queens
from bot.words import queens as words
from solvers.board import Board, Square
from solvers.play import Stage
from solvers.queens.game import Fault, Game, Lift, Place

_MENU_ENTRIES, _MENUS = 25, 4


def intent(match_id: int | None, action: str) -> Intent[Game]:
    def choose(game: Game) -> Action:
        try:
            return parse_action(game, action.partition(".")[0])
        except ValueError:
            raise UnreadableControl from None

    return Intent(match_id, choose, lambda match: not action.startswith("undo") or action == _undo_action(match))


def square_action(game: Game, square: Square) -> str:
    return game.name_move(game.choose(square))


async def draw(call: Call, outcome: Outcome[Game]) -> QueensBoard:
    match, event = outcome.match, outcome.event
    if isinstance(event, Declined) and event.reason is Fault.TOO_MANY:
        raise Refusal(_("All {size} queens are on the board. Lift one first.").format(size=match.game.size))
    move = match.last and match.last.action
    latest = move.squares[-1] if isinstance(move, Place | Lift) else None
    return await call.recall(draw_queens, match.game, match.hinted, latest)


def describe(game: Game, drawn: QueensBoard) -> list[str]:
    """A game in progress."""
    lines = [_("**{placed} of {size}** queens placed.").format(placed=len(game.queens), size=game.size)]
    if game.coach:
        lines += words.conflict_list(game.size, game.conflicts)
    if hint := drawn.hint:
        text = (
            _("💡 No solution keeps all these queens. Lift **{square}**.") if hint.lift else _("💡 Try **{square}**.")
        )
        lines.append(text.format(square=Board(game.size, game.size).name(hint.square)))
    return lines


def picture(game: Game, drawn: QueensBoard) -> Upload:
    return Upload("queens.png", drawn.data, words.alt_text(game.size, drawn.standing))


def tone(game: Game) -> Tone:
    if game.stage is Stage.SOLVED:
        return Tone.SUCCESS
    return (
        Tone.SETBACK
        if game.stage is Stage.LOST or (game.coach and game.stage is Stage.PLAYING and game.conflicts)
        else Tone.PLAIN
    )


def rows(match: Match[Game], id_for: Callable[[str], str], more: Sequence[Button]) -> list[Row]:
    game = match.game
    controls = [
        Button(_("Undo"), id_for(_undo_action(match)), enabled=bool(match.depth)),
        Button(_("Hint"), id_for("hint")) if game.coach else Button(_("Check"), id_for("check"), ButtonStyle.success),
        Button(_("Restart"), id_for("restart"), enabled=bool(match.depth)),
    ]
    return [*(_grid if game.size == 4 else _menus)(game, id_for), [*controls, *more]]


def _undo_action(match: Match[Game]) -> str:
    return f"undo.{match.depth}.{match.moves}"


def _grid(game: Game, id_for: Callable[[str], str]) -> list[Row]:
    board = Board(game.size, game.size)
    clashing = {queen for clash in game.conflicts if game.coach for queen in (clash.earlier, clash.later)}
    styles = dict.fromkeys(game.queens, ButtonStyle.primary) | dict.fromkeys(clashing, ButtonStyle.danger)

    def button(square: Square) -> Button:
        return Button(
            board.name(square), id_for(square_action(game, square)), styles.get(square, ButtonStyle.secondary)
        )

    return [[button(board.square(file, rank)) for file in range(4)] for rank in reversed(range(4))]


def _menus(game: Game, id_for: Callable[[str], str]) -> list[Row]:
    """By file, as people read a square's name; whole files to a menu where they fit."""
    size, board, queens = game.size, Board(game.size, game.size), game.queens
    squares = sorted(board.indexes, key=board.locate)
    menus = ceil(size / (_MENU_ENTRIES // size))
    each = ceil(size / menus) * size if menus <= _MENUS else ceil(board.area / _MENUS)

    def menu(first: int) -> Menu:
        part = squares[first : first + each]
        choices = [
            Choice(board.name(square), square_action(game, square), _("Lift this queen") if square in queens else None)
            for square in part
            if square not in game.fixed
        ]
        prompt = _("Squares {first} to {last}").format(first=board.name(part[0]), last=board.name(part[-1]))
        return Menu(prompt, id_for(f"menu{first}"), choices)

    return [[menu(first)] for first in range(0, board.area, each)]
