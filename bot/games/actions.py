"""What a player can ask of a game, with the names that buttons and the history hold."""

from enum import StrEnum
from typing import Any

from solvers.play import Game, Move


class Order(StrEnum):
    """What every game takes, beside its own moves."""

    UNDO = "undo"
    RESTART = "restart"
    GIVE_UP = "giveup"
    HINT = "hint"


Action = Order | Move


def name_action(game: Game[Any], action: Action) -> str:
    return action.value if isinstance(action, Order) else game.name_move(action)


def parse_action(game: Game[Any], name: str) -> Action:
    """Raises ValueError."""
    return Order(name) if name in list(Order) else game.parse_move(name)
