"""What came of a request."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic

from bot.games.actions import Action, Look
from bot.games.match import G, Match


class Event(Enum):
    BEGAN = auto()
    BEGAN_AFRESH = auto()  # in place of a game that could not be read
    JOINED = auto()
    IN_THE_WAY = auto()  # another game was wished for, and this one holds work
    CHANGED = auto()  # the match's last deed says how
    HINTED = auto()


class Hitch(Enum):
    """Why an action is declined in any game. Each game has more reasons of its own."""

    MOVED_ON = auto()
    OVER = auto()
    UNTOUCHED = auto()
    PLACE_TAKEN = auto()  # it cannot come back while another game is under way


@dataclass(frozen=True)
class Declined:
    action: Action
    reason: Enum


@dataclass(frozen=True)
class Outcome(Generic[G]):
    match: Match[G]
    event: Event | Look | Declined
    replaced_id: int | None = None  # of the unfinished match whose place it took


class Absence(Enum):
    NO_GAME = auto()
    UNREADABLE = auto()
    REPLACED = auto()


class Absent(Exception):
    """The game that was meant is not there, so there is no board to show."""

    def __init__(self, why: Absence) -> None:
        super().__init__(why)
        self.why = why
