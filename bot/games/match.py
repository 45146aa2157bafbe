"""A game as people play it: the actions that they can take, the match that results, and what came of each action."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import Any, Generic, TypeVar

from sqlalchemy import Row

from bot.games.seats import Keypad, Mode, PickColumn, PickRow, Seat, ShowAll, SwitchMode, Tap
from bot.store.formats import Format, read_first
from bot.store.games import GameRows
from solvers.play import Game, Move, Stage

G = TypeVar("G", bound=Game[Any])


class CommonAction(StrEnum):
    """The actions that every game accepts, besides its own moves."""

    UNDO = "undo"
    RESTART = "restart"
    GIVE_UP = "giveup"
    HINT = "hint"
    REDO = "redo"
    RESTORE = "restore"  # My last board


class Page(StrEnum):
    """What a button can show without changing the game."""

    BOARD = "board"
    MORE = "more"
    RULES = "rules"


Action = CommonAction | Page | Tap | Move

_NAMED: dict[str, Action] = {each: each for each in (*CommonAction, *Page)} | {mode: SwitchMode(mode) for mode in Mode}
_NAMED |= {"rows": ShowAll(rows=True), "columns": ShowAll(rows=False)}


def name_action(game: Game[Any], action: Action) -> str:
    match action:
        case CommonAction() | Page():
            return action.value
        case PickRow(rank):
            return f"={rank}"
        case PickColumn(file):
            return f"|{file}"
        case SwitchMode(mode):
            return mode.value
        case ShowAll(rows):
            return "rows" if rows else "columns"
    return game.name_move(action)


def parse_action(game: Game[Any], name: str) -> Action:
    """The inverse of `name_action`. Raises ValueError if the name is not an action of this game."""
    if name.startswith(("=", "|")):
        if (index := int(name[1:])) not in range(game.board.files):
            raise ValueError(name)
        return PickRow(index) if name[0] == "=" else PickColumn(index)
    if name.startswith("@"):  # release a59b015 numbered the rows, and then the rows again for crossing out
        marking, rank = divmod(int(name[1:]), game.board.ranks)
        return PickRow(rank, Mode.MARK if marking else Mode.PLACE)
    return _NAMED.get(name) or game.parse_move(name)


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    locale: str
    channel_id: int = 0  # where they are playing
    call_id: int = 0  # the id of their interaction, which tells which game they touched last


@dataclass(frozen=True)
class LastAction:
    """The last change to a position. The player's id and name are None once they have used /forget."""

    action: Action
    undone: bool  # the action was not made but taken back
    player_id: int | None
    player_name: str | None


@dataclass(frozen=True)
class Kind(Generic[G]):
    """A kind of game, such as coloured queens."""

    stored: Format[G]
    after_hint: Callable[[G], G] = lambda game: game  # for a game whose hints change the position
    on_win: Callable[[GameRows, G], None] = lambda rows, game: None  # to store what must outlast the game
    # For a game with buttons for rows and columns: a person's keypad after their tap, with any move that it makes,
    # and their keypad after they have changed the position or asked for a hint.
    tap: Callable[[G, Keypad, Tap], tuple[Keypad, Move | None]] = lambda game, keypad, tap: (keypad, None)
    follow: "Callable[[Match[G], Keypad], Keypad]" = lambda match, keypad: keypad


@dataclass(frozen=True)
class Match(Generic[G]):
    id: int
    kind: Kind[G]
    game: G
    locale: str | None  # the language in which it began
    version: int = 0  # rises with every change of position, an undo too
    depth: int = 0  # how many changes can be taken back
    moves: int = 0  # all that were ever made, undone ones too
    hints: int = 0
    hinted: bool = False  # whether the hint for this position is on show
    last: LastAction | None = None
    redo_depth: int = 0  # how many changes Redo can bring back
    hints_given: str = ""  # a hash of each position that had a hint, so that asking again is not counted

    @property
    def over(self) -> bool:
        return self.game.stage is not Stage.PLAYING

    @property
    def ended_unsolved(self) -> bool:
        """Over, but not won, so that Undo can bring it back."""
        return self.over and self.game.stage is not Stage.SOLVED

    @property
    def has_moves(self) -> bool:
        """Whether somebody would lose moves if another game took its place."""
        return not self.over and self.depth > 0

    def save(self, rows: GameRows) -> None:
        last = self.last
        rows.save(
            game_id=self.id,
            state=self.kind.stored.write(self.game),
            locale=self.locale,
            version=self.version,
            depth=self.depth,
            moves=self.moves,
            hints=self.hints,
            hinted=self.hinted,
            redo_depth=self.redo_depth,
            hints_given=self.hints_given,
            action=last and name_action(self.game, last.action),
            undone=last and last.undone,
            player_id=last and last.player_id,
            player_name=last and last.player_name,
        )


@dataclass(frozen=True)
class Slot:
    """A place for one game, and the kinds of game that can fill it. Its name is stored, and is part of button ids."""

    name: str
    kinds: tuple[Kind[Any], ...]

    def read_game(self, state: str | None) -> tuple[Kind[Any], Any] | None:
        """The stored JSON does not name its kind, but its fields fit only one of them."""
        found = read_first([kind.stored for kind in self.kinds], state)
        return found and (self.kinds[found[0]], found[1])

    def read(self, row: Row[Any] | None) -> Match[Any] | None:
        """None if no game is stored, or if it cannot be read."""
        if not row or not (found := self.read_game(row.state)):
            return None
        kind, game = found
        last = row.action and LastAction(parse_action(game, row.action), row.undone, row.player_id, row.player_name)
        counts = row.version, row.depth, row.moves, row.hints
        return Match(
            row.game_id, kind, game, row.locale, *counts, row.hinted, last, row.redo_depth or 0, row.hints_given or ""
        )


class Event(Enum):
    BEGAN = auto()
    BEGAN_AFRESH = auto()  # in place of a game that could not be read
    JOINED = auto()
    IN_THE_WAY = auto()  # a different game was requested, but the current one has moves that would be lost
    CHANGED = auto()  # `Match.last` says how
    HINTED = auto()


class Rejection(Enum):
    """Why an action is declined in any game. Each game has more reasons of its own."""

    MOVED_ON = auto()  # the button was for an earlier position
    OVER = auto()
    UNTOUCHED = auto()  # there is nothing to undo or restart
    NOTHING_UNDONE = auto()
    SAME_BOARD = auto()  # the person's last board is the one on show
    HAS_EARLIER_BOARD = auto()  # so it is, but only because they pressed Undo or Redo
    PLACE_TAKEN = auto()  # Undo cannot restore this match while another one with moves is under way


@dataclass(frozen=True)
class Declined:
    action: Action
    reason: Enum


@dataclass(frozen=True)
class PlayResult(Generic[G]):
    match: Match[G]
    event: Event | Page | Tap | Declined
    seats: Sequence[Seat] = ()  # the latest first
    replaced_id: int | None = None  # the id of the unfinished match that this one replaced

    @property
    def is_opening(self) -> bool:
        return self.event in (Event.BEGAN, Event.BEGAN_AFRESH, Event.JOINED)


class NotFoundReason(Enum):
    NO_GAME = auto()
    UNREADABLE = auto()
    REPLACED = auto()
    NO_BOARD = auto()  # the person has left no position to bring back


class GameNotFound(Exception):
    """The game that was meant is not there, so there is no board to show."""

    def __init__(self, why: NotFoundReason) -> None:
        super().__init__(why)
        self.why = why
