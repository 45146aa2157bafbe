"""What each game must supply. The rest, from storage to Undo, is the same for all of them."""

from abc import ABC, abstractmethod
from enum import Enum
from typing import Any, ClassVar, Generic

from bot.chat.call import Call
from bot.chat.reply import Reply, Row
from bot.games.keypad import Keypad
from bot.games.match import G, Match
from bot.games.scene import Scene
from bot.store.formats import Format
from bot.store.matches import Family
from bot.store.transaction import Transaction


class Kind(ABC, Generic[G]):
    name: ClassVar[str]  # stored with each match
    family: ClassVar[Family]
    stored: Format[G]

    @abstractmethod
    async def draw(self, call: Call, scene: Scene[G]) -> Reply:
        """Returns a reply with the title and the picture, and with the buttons if the game is not over.

        The caller merges the reply's sentences with those that say who did what. Sentences in `status`, such as a hint,
        go before them, and sentences in `lines` go after them.
        """

    @abstractmethod
    def rules(self, game: G) -> list[str]:
        """The full rules, with what each button does and each mark means."""

    @abstractmethod
    def describe(self, game: G, move: Any, name: str) -> str:
        """The sentence that says that this person made the move."""

    @abstractmethod
    def label(self, game: G, move: Any) -> str:
        """The move in a few words, which fit after "Ann took back"."""

    @abstractmethod
    def why_not(self, game: G, fault: Enum) -> str:
        """Explains why the game's own rules declined a move."""

    @abstractmethod
    def next_games(self, game: G) -> dict[str, str]:
        """What to offer when the game is over: each button's label, and the line that asks for its game."""

    def follow(self, match: Match[G], keypad: Keypad) -> Keypad:
        """The keypad to show after an action that was taken on this one."""
        return Keypad()

    def more_buttons(self, scene: Scene[G]) -> Row:
        """The game's own buttons under More."""
        return []

    def after_hint(self, game: G) -> G:
        """The position after a hint. It differs only in a game whose hints change the board."""
        return game

    def on_win(self, transaction: Transaction, match: Match[G]) -> None:
        """Stores what must outlast the match, such as the level that was solved."""
