"""The kinds of game, and what makes a stored one sound."""

from typing import cast

from bot.games.match import Kind
from bot.requests.knight import LARGEST_GAME
from bot.requests.queens_game import GAME_SIZES
from bot.store.formats import Format
from solvers.colours import game as colours
from solvers.knight import game as knight
from solvers.knight.existence import obstacle
from solvers.queens import game as queens

AnyQueens = queens.Game | colours.Game  # a stored one is told by its fields: only the first has a size


def _is_sound(game: AnyQueens) -> bool:
    return bool(game.answer) if isinstance(game, colours.Game) else game.size in GAME_SIZES


def _after_hint(game: AnyQueens) -> AnyQueens:
    return game.after_hint() if isinstance(game, colours.Game) else game


QUEENS = Kind("queens", Format(cast(type[AnyQueens], AnyQueens), _is_sound), _after_hint)
KNIGHT = Kind(
    "knight",
    Format(knight.Game, lambda game: max(game.board.sides) <= LARGEST_GAME and not obstacle(game.board, game.path[0])),
)
