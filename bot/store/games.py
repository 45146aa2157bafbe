"""The rows of games and their history, and how far each channel or person has come in the knight puzzles."""

from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Row, select

from bot.store.tables import games, history, levels
from bot.store.transaction import Transaction


@dataclass(frozen=True)
class GameKey:
    """Where a game lives. An owner, which is a channel or a person, has one game in each slot."""

    owner_id: int
    personal: bool
    slot: str


@dataclass(frozen=True)
class GameRows:
    """The game stored under one key, and its history, within one transaction."""

    transaction: Transaction
    key: GameKey

    def get(self) -> Row[Any] | None:
        return self.transaction.connection.execute(select(games).filter_by(**vars(self.key))).first()

    def lock(self) -> Row[Any]:
        """Locks and returns the game's row. The row's `state` is None if no game is stored."""
        return self.transaction.lock(games, **vars(self.key))

    def save(self, **columns: object) -> None:
        self.transaction.upsert(games, **vars(self.key), **columns, touched_at=self.transaction.now)

    def aside(self, game_id: int) -> "GameRows":
        """The rows where the game with this id is set aside while another game occupies the slot."""
        return GameRows(self.transaction, replace(self.key, slot=f"{self.key.slot} {game_id}"))

    def move_to(self, other: "GameRows") -> None:
        """Moves the game to another key. The foreign key moves its history too, just as it deletes it in `clear`."""
        self.transaction.connection.execute(games.update().filter_by(**vars(self.key)).values(**vars(other.key)))

    def clear(self) -> None:
        self.transaction.connection.execute(games.delete().filter_by(**vars(self.key)))

    def push(self, depth: int, state: str, action: str) -> None:
        self.transaction.upsert(history, **vars(self.key), depth=depth, state=state, action=action)

    def pop(self, depth: int) -> Row[Any] | None:
        statement = history.delete().filter_by(**vars(self.key), depth=depth).returning(history)
        return self.transaction.connection.execute(statement).first()

    def clear_history(self) -> None:
        self.transaction.connection.execute(history.delete().filter_by(**vars(self.key)))


def last_level(transaction: Transaction, key: GameKey) -> int:
    """The knight puzzle that this owner solved last, or 0 if there is none."""
    query = select(levels.c.solved).filter_by(owner_id=key.owner_id, personal=key.personal)
    return transaction.connection.scalar(query) or 0


def save_level(transaction: Transaction, key: GameKey, solved: int) -> None:
    transaction.upsert(levels, owner_id=key.owner_id, personal=key.personal, solved=solved, touched_at=transaction.now)
