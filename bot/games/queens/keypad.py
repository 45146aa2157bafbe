"""What the buttons of rows and columns do in a game of queens."""

from collections.abc import Iterable
from typing import Any

from bot.games.match import Match
from bot.games.seats import Keypad, PickColumn, PickRow, Tap
from solvers.board import Square
from solvers.queens.game import Game, Lift, Move, Place, Shift


def tap(game: Game, keypad: Keypad, tapped: Tap) -> tuple[Keypad, Move | None]:
    if isinstance(tapped, PickColumn):
        return keypad, game.choose(game.board.square(tapped.file, keypad.rank))
    return Keypad(tapped.rank) if isinstance(tapped, PickRow) else keypad, None


def follow(match: Match[Game], keypad: Keypad) -> Keypad:
    """Goes to the row of the hint, or else to the next empty one. Playing row by row then takes one tap a queen."""
    game = match.game
    if match.hinted and not match.over:
        return Keypad(game.hint().square // game.size)
    return Keypad(next_rank(game.size, game.queens, last_square(match)))


def next_rank(size: int, queens: Iterable[Square], touched: Square | None) -> int:
    """The first rank without a queen, looking upwards from the last square touched and wrapping round."""
    start = (touched or 0) // size
    filled = {queen // size for queen in queens}
    upwards = (rank % size for rank in range(start, start + size))
    return next((rank for rank in upwards if rank not in filled), start)


def last_square(match: Match[Any]) -> Square | None:
    """Where a queen was last placed or lifted, if that was the last change."""
    move = match.last and match.last.action
    return move.squares[-1] if isinstance(move, Place | Lift | Shift) else None
