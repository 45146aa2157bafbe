"""The rows of games, their history and their seats, and the knight puzzles that have been solved."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Row, func, select

from bot.store.tables import games, history, levels, seats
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

    def step(self, depth: int) -> Row[Any]:
        """A position of the history, with the action that left it."""
        return self.transaction.connection.execute(select(history).filter_by(**vars(self.key), depth=depth)).one()

    def seats(self, game_id: int, user_id: int, most: int) -> Sequence[Row[Any]]:
        """This person's seat if they have one, and then the others that were used most recently."""
        query = select(seats).filter_by(**vars(self.key), game_id=game_id)
        query = query.order_by(seats.c.user_id != user_id, seats.c.call_id.desc()).limit(most)
        return self.transaction.connection.execute(query).all()

    def save_seat(self, **columns: object) -> None:
        self.transaction.upsert(seats, **vars(self.key), **columns, touched_at=self.transaction.now)

    def last_board(self, game_id: int, user_id: int) -> Row[Any] | None:
        """The person's seat at this game or, if they left no position there, the latest seat where they did."""
        query = select(seats).filter_by(**vars(self.key), user_id=user_id).where(seats.c.state.is_not(None))
        query = query.order_by(seats.c.game_id != game_id, seats.c.call_id.desc()).limit(1)
        return self.transaction.connection.execute(query).first()

    def clear_history(self) -> None:
        self.transaction.connection.execute(history.delete().filter_by(**vars(self.key)))


def keys_touched(transaction: Transaction, user_id: int, channel_id: int) -> list[GameKey]:
    """The games that a person has opened or touched in this channel, the latest first."""
    query = select(seats.c.owner_id, seats.c.personal, seats.c.slot).filter_by(user_id=user_id, channel_id=channel_id)
    query = query.group_by(*query.selected_columns).order_by(func.max(seats.c.call_id).desc())
    return [GameKey(*row) for row in transaction.connection.execute(query)]


def solved_levels(transaction: Transaction, key: GameKey) -> tuple[list[int], int]:
    """The knight puzzles that this owner has solved, in order, and the one that they solved last or 0."""
    query = select(levels.c.all_solved, levels.c.solved).filter_by(owner_id=key.owner_id, personal=key.personal)
    bits, last = transaction.connection.execute(query).first() or (0, 0)
    return [bit + 1 for bit in range(bits.bit_length()) if bits >> bit & 1], last


def save_level(transaction: Transaction, key: GameKey, level: int) -> None:
    bits = sum(1 << (each - 1) for each in {level, *solved_levels(transaction, key)[0]})
    owner = {"owner_id": key.owner_id, "personal": key.personal}
    transaction.upsert(levels, **owner, solved=level, all_solved=bits, touched_at=transaction.now)
