"""What one message shows, and its buttons. Each button's id holds the whole act, which `Press` reads back."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated, Any, Generic, Literal

from discord import ButtonStyle
from pydantic import Field

from bot.chat.controls import UnreadableControl
from bot.chat.reply import Button, Row
from bot.games import words
from bot.games.keypad import Keypad, Mode
from bot.games.match import Action, Event, G, Match, Order, Outcome, name_action, parse_action
from bot.i18n import _
from solvers.play import Game, Move

MatchId = Annotated[int, Field(gt=0, lt=1 << 63)]  # what fits the database's column
# The number of the position that a button is for. "Place f4" means the same in any position.
ForPosition = int | Literal["any"]
# Makes a button's id from a match's id and the fields of a `Press`. It names the handler, which differs in contests.
MakeId = Callable[[int, ForPosition, str, str], str]


class Look(StrEnum):
    """The act of a button that only shows another keypad."""

    REDRAW = "redraw"  # the prompt above the buttons changes too
    BUTTONS = "buttons"  # only the buttons change, so the picture need not be sent again
    FOLD = "fold"  # like BUTTONS, but for `…`, whose id would otherwise be the same as that of a row's button


@dataclass(frozen=True)
class Press:
    """What a button's id says, besides its match."""

    position: ForPosition
    keypad: str  # the one to show for a `Look`, and otherwise the one that the button was on
    act: str  # the name of an action, or a `Look`

    def action(self, game: Game[Any]) -> Action | None:
        if self.act in list(Look):
            return None
        try:
            return parse_action(game, self.act)
        except ValueError:
            raise UnreadableControl from None

    def is_for(self, match: Match[Any]) -> bool:
        return self.position in ("any", match.position.number)


@dataclass(frozen=True)
class Scene(Generic[G]):
    outcome: Outcome[G]
    keypad: Keypad
    make_id: MakeId
    only_buttons: bool = False  # whether the pressed message needs nothing but new buttons

    @classmethod
    def following(cls, outcome: Outcome[G], make_id: MakeId) -> "Scene[G]":
        """The scene for a new message."""
        match = outcome.match
        return cls(outcome, match.kind.follow(match, Keypad()), make_id)

    @classmethod
    def after_press(cls, press: Press, outcome: Outcome[G], make_id: MakeId) -> "Scene[G]":
        """The scene for the message whose button was pressed."""
        match = outcome.match
        try:
            keypad = Keypad.parse(press.keypad, match.game.board.ranks)
        except ValueError:
            raise UnreadableControl from None
        if outcome.event is not Event.LOOKED:
            return cls(outcome, match.kind.follow(match, keypad), make_id)
        only_buttons = press.act != Look.REDRAW and press.is_for(match)
        return cls(outcome, keypad, make_id, only_buttons)

    @property
    def match(self) -> Match[G]:
        return self.outcome.match

    @property
    def needs_introduction(self) -> bool:
        """Whether somebody sees this game for the first time, or nothing has happened in it yet."""
        return self.outcome.is_opening or (self.match.is_untouched and not self.match.hinted)

    def move(self, label: str, move: Move, style: ButtonStyle, is_hinted: bool = False) -> Button:
        """A button for a move that means the same in any position."""
        custom_id = self.make_id(self.match.id, "any", str(self.keypad), self.match.game.name_move(move))
        return Button(label, custom_id, style, emoji="💡" if is_hinted else None)

    def act_here(self, label: str, action: Action, style: ButtonStyle, is_hinted: bool = False) -> Button:
        """A button that acts only on the position that it stands under."""
        custom_id = self._id_here(self.keypad, name_action(self.match.game, action))
        return Button(label, custom_id, style, emoji="💡" if is_hinted else None)

    def order(self, order: Order) -> Button:
        return Button(_(words.LABELS[order]), self._id_here(self.keypad, order), enabled=self._can_act(order))

    def show(self, label: str, keypad: Keypad, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        """A button that shows another keypad."""
        look = Look.BUTTONS if keypad.has_same_prompt(self.keypad) else Look.REDRAW
        return Button(label, self._id_here(keypad, look), style)

    def fold(self) -> Button:
        """The button of an 11×11 that swaps between all the rows' buttons and all the columns'."""
        keypad = replace(self.keypad, all_rows=not self.keypad.all_rows)
        return Button("…", self._id_here(keypad, Look.FOLD))

    def switch(self, label: str, mode: Mode, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        """A button that changes the mode. A note usually begins with a row, so that mode shows all the rows."""
        keypad = Keypad(self.keypad.rank, mode, all_rows=mode is Mode.NOTE)
        return self.show(label, keypad, style)

    def last_row(self, second: Button | None = None, third: Button | None = None) -> Row:
        """Undo, Redo, Hint and More, unless a game has other uses for the middle two."""
        return [
            self.order(Order.UNDO),
            second or self.order(Order.REDO),
            third or self.order(Order.HINT),
            self.switch(_("More"), Mode.MORE),
        ]

    def _can_act(self, order: Order) -> bool:
        match order:
            case Order.UNDO:
                return self.match.position.parent is not None
            case Order.REDO:
                return self.match.to_redo is not None
            case Order.RESTART:
                return self.match.game != self.match.game.opening()
            case Order.BEST:
                return not self.match.is_untouched
        return True

    def _id_here(self, keypad: Keypad, act: str) -> str:
        return self.make_id(self.match.id, self.match.position.number, str(keypad), act)
