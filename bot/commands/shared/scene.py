"""What a game needs to draw its message: the match, and ids for its buttons."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal

from bot.chat.controls import UnreadableControl
from bot.chat.reply import Button
from bot.games.actions import Action, Look, Order, name_action, parse_action
from bot.games.match import G, Match
from bot.games.outcomes import Outcome
from bot.games.play import Intent
from bot.i18n import _

Stamp = int | Literal["any"]  # the version of the match that a button is for


@dataclass(frozen=True)
class Scene(Generic[G]):
    outcome: Outcome[G]
    control_id: Callable[[Stamp, str], str]

    @property
    def match(self) -> Match[G]:
        return self.outcome.match

    @property
    def page(self) -> int | None:
        """The page of controls that was asked for, if one was."""
        event = self.outcome.event
        return event.page if isinstance(event, Look) else None

    def id(self, action: Action) -> str:
        """For a button that acts only on the position shown above it."""
        return self.control_id(self.match.version, name_action(self.match.game, action))

    def lasting_id(self, action: Action) -> str:
        """For one that means the same in any position. It outlives a redraw, so quick clicks all count."""
        return self.control_id("any", name_action(self.match.game, action))

    def undo(self) -> Button:
        return Button(_("Undo"), self.id(Order.UNDO), enabled=self.match.depth > 0)

    def hint(self, *, lasting: bool = True) -> Button:
        """Where a hint may change the position, its button must not last: two presses at once would be two hints."""
        return Button(_("Hint"), self.lasting_id(Order.HINT) if lasting else self.id(Order.HINT))

    def restart(self) -> Button:
        game = self.match.game
        return Button(_("Restart"), self.id(Order.RESTART), enabled=game != game.opening())

    def give_up(self) -> Button:
        return Button(_("Give up"), self.id(Order.GIVE_UP))


def read_button(match_id: int | None, action: str, saw: Callable[[Match[G]], bool]) -> Intent[G]:
    def choose(game: G) -> Action:
        try:
            return parse_action(game, action)
        except ValueError:
            raise UnreadableControl from None

    return Intent(match_id, choose, saw)


def stamped(stamp: Stamp) -> Callable[[Match[G]], bool]:
    return lambda match: stamp in ("any", match.version)
