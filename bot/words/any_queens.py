"""One wording for the two games of queens, which share a place."""

from typing import Any

from bot.words import colours_game, queens_game
from bot.words.games import Wording
from solvers.colours import game as colours


def _of(game: object) -> Wording[Any]:
    return colours_game.WORDING if isinstance(game, colours.Game) else queens_game.WORDING


WORDING = Wording[Any](
    title=lambda game: _of(game).title(game),
    request=lambda game: _of(game).request(game),
    progress=lambda game: _of(game).progress(game),
    label=lambda game, move: _of(game).label(game, move),
    deed=lambda game, move, undone: _of(game).deed(game, move, undone),
    why_not=lambda game, reason: _of(game).why_not(game, reason),
)
