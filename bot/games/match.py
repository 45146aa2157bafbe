"""A game as people play it, and how that is stored."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from sqlalchemy import Row

from bot.games.actions import Action, name_action, parse_action
from bot.store.formats import Format
from bot.store.games import Shelf
from solvers.play import Game, Stage

G = TypeVar("G", bound=Game[Any])


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    locale: str


@dataclass(frozen=True)
class Deed:
    """The last change to a position. Its player may have asked to be forgotten."""

    action: Action
    undone: bool  # the action was not made but taken back
    player_id: int | None
    player_name: str | None


@dataclass(frozen=True)
class Match(Generic[G]):
    id: int
    game: G
    locale: str | None  # the language in which it began
    version: int = 0  # rises with every change of position, an undo too
    depth: int = 0  # how many changes can be taken back
    moves: int = 0  # all that were ever made, undone ones too
    hints: int = 0
    hinted: bool = False  # asking twice about one position is one hint
    last: Deed | None = None

    @property
    def over(self) -> bool:
        return self.game.stage is not Stage.PLAYING

    @property
    def conceded(self) -> bool:
        """Over, but not won, so that Undo can bring it back."""
        return self.over and self.game.stage is not Stage.SOLVED

    @property
    def holds_work(self) -> bool:
        """Whether somebody would lose moves if another game took its place."""
        return not self.over and self.depth > 0


@dataclass(frozen=True)
class Kind(Generic[G]):
    """A kind of game. Its name is stored, and is part of its buttons' ids."""

    name: str
    stored: Format[G]
    after_hint: Callable[[G], G] = lambda game: game  # a hint that leaves something behind is a change like any other
    on_win: Callable[[Shelf, G], None] = lambda shelf, game: None  # to store what must outlast the game

    def read(self, row: Row[Any] | None) -> Match[G] | None:
        """None if there is nothing, or nothing that makes sense."""
        if not row or not (game := self.stored.read(row.state)):
            return None
        last = Deed(parse_action(game, row.action), row.undone, row.player_id, row.player_name) if row.action else None
        return Match(row.game_id, game, row.locale, row.version, row.depth, row.moves, row.hints, row.hinted, last)

    def write(self, shelf: Shelf, match: Match[G]) -> None:
        last = match.last
        shelf.save(
            game_id=match.id,
            state=self.stored.write(match.game),
            locale=match.locale,
            version=match.version,
            depth=match.depth,
            moves=match.moves,
            hints=match.hints,
            hinted=match.hinted,
            action=last and name_action(match.game, last.action),
            undone=last and last.undone,
            player_id=last and last.player_id,
            player_name=last and last.player_name,
        )
