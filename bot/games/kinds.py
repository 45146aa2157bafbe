"""The kinds of game, the checks that a stored game must pass, and the slots in which each kind is played."""

from bot.games.colours import keypad as colours_keypad
from bot.games.match import Kind, Slot
from bot.games.queens import keypad as queens_keypad
from bot.games.queens.request import GAME_SIZES
from bot.store.formats import Format
from bot.store.games import GameRows, save_level
from bot.tour.request import LARGEST_GAME
from solvers.colours import game as colours
from solvers.knight import game as knight
from solvers.knight.existence import obstacle
from solvers.queens import game as queens


def _is_playable(game: knight.Game) -> bool:
    return max(game.board.sides) <= LARGEST_GAME and not obstacle(game.board, game.path[0], end=game.flag)


def _keep_level(rows: GameRows, game: knight.Game) -> None:
    if game.level:
        save_level(rows.transaction, rows.key, game.level)


QUEENS = Kind(
    Format(queens.Game, lambda game: game.size in GAME_SIZES), tap=queens_keypad.tap, follow=queens_keypad.follow
)
COLOURS = Kind(
    Format(colours.Game, lambda game: bool(game.answer)),
    after_hint=colours.Game.after_hint,
    tap=colours_keypad.tap,
    follow=colours_keypad.follow,
)
KNIGHT = Kind(Format(knight.Game, _is_playable), on_win=_keep_level)

QUEENS_SLOT = Slot("queens", (QUEENS, COLOURS))
KNIGHT_SLOT = Slot("knight", (KNIGHT,))
RACE_SLOT = Slot("race", (COLOURS,))
DAILY_SLOT = Slot("daily", (COLOURS, QUEENS))  # the first release's daily puzzles were plain queens
