"""Removing what is no longer wanted."""

import asyncio

from sqlalchemy import Table, bindparam, select, tuple_

from bot.store.database import Database
from bot.store.tables import bookmarks, dailies, daily_servers, games
from bot.store.transaction import Transaction

IDLE_DAYS = 90
_BATCH_ROWS = 200
_PAUSE_SECONDS = 0.05


def forget(transaction: Transaction, user_id: int) -> None:
    """A channel's game is everyone's, so it stays, without the record of who moved last."""
    connection = transaction.connection
    connection.execute(dailies.delete().where(dailies.c.user_id == user_id))
    connection.execute(daily_servers.delete().where(daily_servers.c.user_id == user_id))
    connection.execute(games.delete().filter_by(owner_id=user_id, personal=True))
    connection.execute(games.update().filter_by(player_id=user_id).values(player_id=None, player_name=None))


async def remove_idle(database: Database) -> None:
    """In small batches with pauses, since a move has to wait while one is under way."""
    for table in (bookmarks, games, dailies):
        while await database.run(_remove_batch, table):
            await asyncio.sleep(_PAUSE_SECONDS)


def _remove_batch(transaction: Transaction, table: Table) -> bool:
    """Whether there was anything to remove."""
    connection, key = transaction.connection, table.primary_key.columns
    idle = table.c.touched_at < transaction.now - IDLE_DAYS * 86_400
    batch = select(*key).where(idle).limit(_BATCH_ROWS)
    # `idle` is asked again, for a row that another process touches while we wait for it.
    gone = connection.execute(table.delete().where(tuple_(*key).in_(batch), idle).returning(*key)).mappings().all()
    if gone and table is dailies:
        entries = daily_servers.delete().filter_by(user_id=bindparam("user_id"), day=bindparam("day"))
        connection.execute(entries, [dict(row) for row in gone])
    return bool(gone)
