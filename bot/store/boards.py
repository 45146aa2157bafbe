"""Boards and positions that are too long for a button's id, each under a key that is short enough."""

from hashlib import blake2s

from bot.store.tables import boards
from bot.store.transaction import Transaction


def save(transaction: Transaction, state: str) -> str:
    """Returns the key."""
    key = blake2s(state.encode(), digest_size=8).hexdigest()
    transaction.upsert(boards, key=key, state=state, touched_at=transaction.now)
    return key


def use(transaction: Transaction, key: str) -> str | None:
    """Returns the position, and puts off its expiry."""
    statement = boards.update().filter_by(key=key).values(touched_at=transaction.now).returning(boards.c.state)
    state: str | None = transaction.connection.scalar(statement)
    return state
