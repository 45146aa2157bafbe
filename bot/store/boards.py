"""Boards and positions that are too long for a button's id, each under a key that is short enough.

Each person who uses one has a row of their own, so that neither /forget nor the cap takes it from anybody else.
"""

from hashlib import blake2s

from sqlalchemy import select

from bot.store.tables import boards
from bot.store.transaction import Transaction

MOST_OWN = 200  # boards that are kept for one person


def save(transaction: Transaction, user_id: int, state: str) -> str:
    """Returns the key."""
    key = blake2s(state.encode(), digest_size=8).hexdigest()
    _keep(transaction, user_id, key, state)
    return key


def use(transaction: Transaction, user_id: int, key: str) -> str | None:
    """Returns the position, and puts off its expiry."""
    state: str | None = transaction.connection.scalar(select(boards.c.state).filter_by(key=key).limit(1))
    if state:
        _keep(transaction, user_id, key, state)
    return state


def _keep(transaction: Transaction, user_id: int, key: str, state: str) -> None:
    """Past MOST_OWN, the person's longest unused board is dropped."""
    others = select(boards.c.key).filter_by(user_id=user_id).where(boards.c.key != key)
    oldest = others.order_by(boards.c.touched_at.desc()).offset(MOST_OWN - 1)
    transaction.connection.execute(boards.delete().filter_by(user_id=user_id).where(boards.c.key.in_(oldest)))
    transaction.upsert(boards, key=key, user_id=user_id, state=state, touched_at=transaction.now)
