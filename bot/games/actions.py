"""What a player can ask of a game, with the names that buttons and the history hold."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from solvers.play import Game, Move


class Order(StrEnum):
    """What every game takes, beside its own moves."""

    UNDO = "undo"
    RESTART = "restart"
    GIVE_UP = "giveup"
    HINT = "hint"


@dataclass(frozen=True)
class Look:
    """Turn to another page of the controls. That belongs to a message, so the game does not change."""

    page: int


Action = Order | Look | Move


def name_action(game: Game[Any], action: Action) -> str:
    if isinstance(action, Look):
        return f"@{action.page}"
    return action.value if isinstance(action, Order) else game.name_move(action)


def parse_action(game: Game[Any], name: str) -> Action:
    """Raises ValueError."""
    if name.startswith("@"):
        return Look(int(name[1:]))
    return Order(name) if name in list(Order) else game.parse_move(name)
