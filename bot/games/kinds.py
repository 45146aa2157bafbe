"""The kinds of game, and what makes a stored one sound."""

from typing import cast

from bot.games.match import Kind
from bot.games.queens.request import GAME_SIZES
from bot.store.formats import Format
from bot.store.games import GameRows, save_level
from bot.tour.request import LARGEST_GAME
from solvers.colours import game as colours
from solvers.knight import game as knight
from solvers.knight.existence import obstacle
from solvers.queens import game as queens

AnyQueens = queens.Game | colours.Game  # a stored one is told by its fields: only the first has a size


def _is_sound(game: AnyQueens) -> bool:
    return bool(game.answer) if isinstance(game, colours.Game) else game.size in GAME_SIZES


def _after_hint(game: AnyQueens) -> AnyQueens:
    return game.after_hint() if isinstance(game, colours.Game) else game


def _can_be_ridden(game: knight.Game) -> bool:
    return max(game.board.sides) <= LARGEST_GAME and not obstacle(game.board, game.path[0], end=game.flag)


def _keep_level(rows: GameRows, game: knight.Game) -> None:
    if game.level:
        save_level(rows.transaction, rows.key, game.level)


QUEENS = Kind("queens", Format(cast(type[AnyQueens], AnyQueens), _is_sound), _after_hint)
KNIGHT = Kind("knight", Format(knight.Game, _can_be_ridden), on_win=_keep_level)
