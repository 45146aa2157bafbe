"""Removing what is no longer wanted."""

from sqlalchemy import exists

from bot.store.database import Database
from bot.store.tables import bookmarks, dailies, daily_servers, games
from bot.store.transaction import Transaction

IDLE_DAYS = 90


def forget(transaction: Transaction, user_id: int) -> None:
    """A channel's game is everyone's, so it stays, without the record of who moved last."""
    connection = transaction.connection
    connection.execute(dailies.delete().where(dailies.c.user_id == user_id))
    connection.execute(daily_servers.delete().where(daily_servers.c.user_id == user_id))
    connection.execute(games.delete().filter_by(owner_id=user_id, personal=True))
    connection.execute(games.update().filter_by(player_id=user_id).values(player_id=None, player_name=None))


async def remove_idle(database: Database) -> None:
    await database.run(_remove_idle)


def _remove_idle(transaction: Transaction) -> None:
    cutoff = transaction.now - IDLE_DAYS * 86_400
    kept = exists().where(dailies.c.user_id == daily_servers.c.user_id, dailies.c.day == daily_servers.c.day)
    connection = transaction.connection
    for table in (bookmarks, games, dailies):
        connection.execute(table.delete().where(table.c.touched_at < cutoff))
    connection.execute(daily_servers.delete().where(~kept))
