"""Each person's seat at a game. It has their own row and mode, so one person's tap never changes another's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.store.formats import Format
from bot.store.games import GameRows
from solvers.colours.puzzle import Unit

# The largest side with a button for every row and column at once. Those take four of Discord's five rows of five.
MOST_UNFOLDED = 10
_MOST_LOADED = 8  # more than a message has room to name
_IDLE_SECONDS = 600  # somebody who lets the others play on for this long has left the game


class Mode(StrEnum):
    """What a column's button does. Only coloured queens has more than the first."""

    PLACE = "place"
    NOTE = "note"
    MARK = "mark"


@dataclass(frozen=True)
class Keypad:
    """How the buttons of rows and columns are set for one person."""

    rank: int = 0
    mode: Mode = Mode.PLACE
    # The note that they are making:
    lines: tuple[Unit, ...] = ()
    colours: tuple[Unit, ...] = ()
    # An 11×11 has room for all the rows' buttons or all the columns', and shows only a few of the others.
    all_rows: bool = False


@dataclass(frozen=True)
class PickRow:
    rank: int
    mode: Mode | None = None  # the row buttons of release a59b015 also set the mode


@dataclass(frozen=True)
class PickColumn:
    file: int


@dataclass(frozen=True)
class SwitchMode:
    mode: Mode


@dataclass(frozen=True)
class ShowAll:
    rows: bool  # or else the columns


# A button whose effect depends on the keypad of the person who taps it.
Tap = PickRow | PickColumn | SwitchMode | ShowAll

KEYPAD = Format(Keypad, lambda keypad: True)


@dataclass(frozen=True)
class Seat:
    user_id: int
    name: str | None
    keypad: Keypad | None  # None if they have only looked at the game, or have left it
    board: str | None  # the position that they last left, as it is stored
    touched_at: int


def load_seats(rows: GameRows, game_id: int, user_id: int) -> Sequence[Seat]:
    """The seats that were used most recently, the latest first. This person's is among them if they have one."""
    found = sorted(rows.seats(game_id, user_id, _MOST_LOADED), key=lambda row: -row.call_id)
    return without_idle_keypads(
        [Seat(row.user_id, row.name, KEYPAD.read(row.keypad), row.state, row.touched_at) for row in found]
    )


def without_idle_keypads(seats: Sequence[Seat]) -> list[Seat]:
    """Idleness is measured from the game's last tap and not from now, so that it agrees with what the message shows."""
    since = max((seat.touched_at for seat in seats if seat.keypad), default=0) - _IDLE_SECONDS
    return [seat if seat.touched_at >= since else replace(seat, keypad=None) for seat in seats]
