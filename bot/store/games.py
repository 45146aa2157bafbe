"""The rows of games and of their history."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Row, select

from bot.store.tables import games, history
from bot.store.transaction import Transaction


@dataclass(frozen=True)
class Home:
    """Where a game lives. An owner, which is a channel or a person, has one game in each slot."""

    owner_id: int
    personal: bool
    slot: str


@dataclass(frozen=True)
class Shelf:
    """One home's rows, in one transaction."""

    transaction: Transaction
    home: Home

    def look(self) -> Row[Any] | None:
        return self.transaction.connection.execute(select(games).filter_by(**vars(self.home))).first()

    def claim(self) -> Row[Any]:
        """Its `state` is None if no game is stored."""
        return self.transaction.claim(games, **vars(self.home))

    def save(self, **columns: object) -> None:
        self.transaction.upsert(games, **vars(self.home), **columns, touched_at=self.transaction.now)

    def aside(self, game_id: int) -> "Shelf":
        """Where a game of this home is kept while another has its place."""
        return Shelf(self.transaction, replace(self.home, slot=f"{self.home.slot} {game_id}"))

    def move_to(self, other: "Shelf") -> None:
        """The history follows by its foreign key, as it does in `clear`."""
        self.transaction.connection.execute(games.update().filter_by(**vars(self.home)).values(**vars(other.home)))

    def clear(self) -> None:
        self.transaction.connection.execute(games.delete().filter_by(**vars(self.home)))

    def push(self, depth: int, state: str, action: str) -> None:
        self.transaction.upsert(history, **vars(self.home), depth=depth, state=state, action=action)

    def pop(self, depth: int) -> Row[Any] | None:
        statement = history.delete().filter_by(**vars(self.home), depth=depth).returning(history)
        return self.transaction.connection.execute(statement).first()

    def clear_history(self) -> None:
        self.transaction.connection.execute(history.delete().filter_by(**vars(self.home)))
