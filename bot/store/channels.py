"""A channel's queens game, knight game and browsing position."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from bot.store.database import Database, claim, upsert
from bot.store.formats import Format
from bot.store.tables import sessions

T = TypeVar("T")


@dataclass
class Session(Generic[T]):
    value: T | None
    game_id: int | None
    player_id: int | None
    unreadable: bool  # something is stored, but `value` is None all the same


@asynccontextmanager
async def channel_session(database: Database, channel_id: int, stored: Format[T]) -> AsyncIterator[Session[T]]:
    """Change the session inside the block. Nobody else can meanwhile, and nothing changes if the block raises."""
    key = {"channel_id": channel_id, "kind": stored.kind, "touched_at": database.now()}
    async with database.transaction() as connection:
        row = await claim(connection, sessions, **key)
        value = stored.read(row.state)
        before = Session(value, row.game_id, row.player_id, unreadable=value is None and row.state is not None)
        session = replace(before)
        yield session
        if session != before and session.value is not None:
            state = stored.write(session.value)
            await upsert(connection, sessions, **key, game_id=session.game_id, player_id=session.player_id, state=state)
