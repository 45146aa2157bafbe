"""The queens solution that each channel was shown last, so that browsing can continue from it."""

from bot.store.tables import bookmarks
from bot.store.transaction import Transaction


def lock(transaction: Transaction, channel_id: int) -> str | None:
    """Returns the bookmark, and makes other writers wait until the transaction ends."""
    state: str | None = transaction.lock(bookmarks, channel_id=channel_id).state
    return state


def save(transaction: Transaction, channel_id: int, state: str) -> None:
    transaction.upsert(bookmarks, channel_id=channel_id, state=state, touched_at=transaction.now)
