"""The kinds of game, and what makes a stored one sound."""

from bot.games.match import Kind
from bot.requests.knight import LARGEST_GAME
from bot.requests.queens_game import GAME_SIZES
from bot.store.formats import Format
from solvers.knight import game as knight
from solvers.knight.existence import obstacle
from solvers.queens import game as queens

QUEENS = Kind("queens", Format(queens.Game, lambda game: game.size in GAME_SIZES))
KNIGHT = Kind(
    "knight",
    Format(knight.Game, lambda game: max(game.board.sides) <= LARGEST_GAME and not obstacle(game.board, game.path[0])),
)
