"""A channel's queens game, knight game and browsing position."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Generic, TypeVar

from sqlalchemy import Insert, and_, bindparam, select

from bot.store.database import Database, insert_into
from bot.store.formats import Format
from bot.store.tables import sessions

T = TypeVar("T")
Answer = TypeVar("Answer")

_CONTENT = (sessions.c.state, sessions.c.game_id, sessions.c.player_id)
_READ = select(*_CONTENT).where(sessions.c.channel_id == bindparam("channel_id"), sessions.c.kind == bindparam("kind"))


@dataclass
class Session(Generic[T]):
    value: T | None
    game_id: int | None
    player_id: int | None
    unreadable: bool  # something is stored, but `value` is None all the same


async def change_session(
    database: Database, channel_id: int, stored: Format[T], change: Callable[[Session[T]], Answer]
) -> Answer:
    """Store what `change` makes of the session, unless it raises, and return its answer.

    The write takes effect only if the row is still as it was read. If another process came between, `change` runs
    again. A lock held from read to write would queue all channels behind each other, since SQLite has only one.
    """
    key = {"channel_id": channel_id, "kind": stored.kind}
    async with database.single_statements() as connection:
        while True:
            state, game_id, player_id = (await connection.execute(_READ, key)).first() or (None, None, None)
            value = stored.read(state)
            session = Session(value, game_id, player_id, unreadable=value is None and state is not None)
            answer = change(session)
            if session.value is None:
                return answer
            old = {"old_state": state, "old_game_id": game_id, "old_player_id": player_id}
            new = {"state": stored.write(session.value), "game_id": session.game_id, "player_id": session.player_id}
            values = {**key, **old, **new, "touched_at": database.now()}
            if (await connection.execute(_write_if_unchanged(connection.dialect.name), values)).rowcount:
                return answer


@cache
def _write_if_unchanged(dialect: str) -> Insert:
    insert = insert_into(dialect, sessions)
    return insert.on_conflict_do_update(
        index_elements=list(sessions.primary_key),
        set_={column.name: insert.excluded[column.name] for column in (*_CONTENT, sessions.c.touched_at)},
        where=and_(*(column.is_not_distinct_from(bindparam(f"old_{column.name}")) for column in _CONTENT)),
    ).execution_options(preserve_rowcount=True)
