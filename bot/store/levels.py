"""How far each channel, and each person in private, has come in the knight puzzles."""

from sqlalchemy import select

from bot.store.games import Home
from bot.store.tables import levels
from bot.store.transaction import Transaction


def last_solved(transaction: Transaction, home: Home) -> int:
    """0 if none is."""
    query = select(levels.c.solved).filter_by(owner_id=home.owner_id, personal=home.personal)
    return transaction.connection.scalar(query) or 0


def save(transaction: Transaction, home: Home, solved: int) -> None:
    transaction.upsert(
        levels, owner_id=home.owner_id, personal=home.personal, solved=solved, touched_at=transaction.now
    )
