"""A channel's queens game, knight game and browsing position."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.store.formats import Format
from bot.store.tables import sessions
from bot.store.transaction import Transaction

T = TypeVar("T")
Answer = TypeVar("Answer")


@dataclass
class Session(Generic[T]):
    value: T | None
    game_id: int | None
    player_id: int | None
    unreadable: bool  # something is stored, but `value` is None all the same


def change_session(
    transaction: Transaction, channel_id: int, stored: Format[T], change: Callable[[Session[T]], Answer]
) -> Answer:
    """Store what `change` makes of the session, and return its answer."""
    key = {"channel_id": channel_id, "kind": stored.kind}
    row = transaction.claim(sessions, **key)
    value = stored.read(row.state)
    session = Session(value, row.game_id, row.player_id, unreadable=value is None and row.state is not None)
    answer = change(session)
    if session.value is not None:
        new = {"state": stored.write(session.value), "game_id": session.game_id, "player_id": session.player_id}
        transaction.upsert(sessions, **key, **new, touched_at=transaction.now)
    return answer
