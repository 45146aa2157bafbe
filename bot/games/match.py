"""A game as people play it: the actions that they can take, the match that results, and what came of each action."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from bot.store.matches import Family, Owner, Position
from solvers.play import Game, Move, Stage

if TYPE_CHECKING:
    from bot.games.kind import Kind

G = TypeVar("G", bound=Game[Any])


class Order(StrEnum):
    """The actions that every game accepts, besides its own moves."""

    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    GIVE_UP = "giveup"
    HINT = "hint"
    BEST = "best"


Action = Order | Move


def name_action(game: Game[Any], action: Action) -> str:
    return action.value if isinstance(action, Order) else game.name_move(action)


def parse_action(game: Game[Any], name: str) -> Action:
    """The inverse of `name_action`. Raises ValueError if the name is not an action of this game."""
    return Order(name) if name in list(Order) else game.parse_move(name)


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    locale: str
    channel_id: int  # where they are playing
    call_id: int  # the id of their interaction


@dataclass(frozen=True)
class Match(Generic[G]):
    id: int
    kind: "Kind[G]"
    family: Family
    owner: Owner
    game: G
    position: Position  # where `game` stands in the history
    undone: Sequence[Position]  # those of the later positions that a tap needs: see `positions_from`
    best_progress: int  # the highest progress of any of its positions
    locale: str | None  # the language in which it began
    starter_id: int | None  # who began it, until somebody else moves. It counts towards that person's cap
    earlier_id: int | None  # the match that `Earlier game` brings up
    moves: int = 0  # undone moves count too
    hints: int = 0
    hinted: bool = False  # whether the hint for this position is on show
    hints_given: str = ""  # a hash of each position that had a hint, so that asking again is not counted
    step: Order | None = None  # Undo or Redo, if the last change was one of those
    # Who made the last change, unless they have used /forget.
    player_id: int | None = None
    player_name: str | None = None

    @property
    def is_over(self) -> bool:
        return self.game.stage is not Stage.PLAYING

    @property
    def is_won(self) -> bool:
        return self.game.stage is Stage.SOLVED

    @property
    def takes_moves(self) -> bool:
        """A game that was lost by a failed Check still takes a move, which reopens it."""
        return self.game.stage in (Stage.PLAYING, Stage.LOST)

    @property
    def is_untouched(self) -> bool:
        return self.position.number == 0 and not self.undone

    @property
    def to_redo(self) -> Position | None:
        """The position that Redo leads to. If several were reached from this one, it is the latest of them."""
        for later in reversed(self.undone):
            if later.parent == self.position.number:
                return later
        return None

    @property
    def last_changed(self) -> Position | None:
        """The position that the last change was about: the one that Undo has just left, or else the one on show."""
        return self.to_redo if self.step is Order.UNDO else self.position

    @property
    def last_action(self) -> Action | None:
        """The action that the last change made, took back or made again."""
        changed = self.last_changed
        if not changed or not changed.action:
            return None
        return parse_action(self.game, changed.action)


class Event(Enum):
    BEGAN = auto()
    OPENED = auto()
    LOOKED = auto()  # somebody chose other buttons, such as another row's
    HINTED = auto()
    CHANGED = auto()


class Rejection(Enum):
    """Why an action is declined in any game. Each game has more reasons of its own."""

    MOVED_ON = auto()  # the button was for another position
    OVER = auto()
    ALREADY_THERE = auto()  # the order would lead to the position on show
    FULL = auto()  # this person has added as many positions as one may


@dataclass(frozen=True)
class Declined:
    action: Action
    reason: Enum


@dataclass(frozen=True)
class Outcome(Generic[G]):
    match: Match[G]
    event: Event | Declined
    left_behind: Position | None = None  # somebody else's undone move, which now only `Best board` leads back to

    @property
    def is_opening(self) -> bool:
        return self.event in (Event.BEGAN, Event.OPENED)
