"""Removing what is no longer wanted, and remembering which commands Discord has."""

from sqlalchemy import exists, select

from bot.store.database import Database, upsert
from bot.store.tables import dailies, daily_servers, sessions, synced_commands

IDLE_DAYS = 90


async def forget(database: Database, user_id: int) -> None:
    """A channel's game is everyone's, so it stays, without the record of who moved last."""
    async with database.transaction() as connection:
        await connection.execute(dailies.delete().where(dailies.c.user_id == user_id))
        await connection.execute(daily_servers.delete().where(daily_servers.c.user_id == user_id))
        await connection.execute(sessions.update().where(sessions.c.player_id == user_id).values(player_id=None))


async def remove_idle(database: Database) -> None:
    cutoff = database.now() - IDLE_DAYS * 86_400
    kept = exists().where(dailies.c.user_id == daily_servers.c.user_id, dailies.c.day == daily_servers.c.day)
    async with database.transaction() as connection:
        await connection.execute(sessions.delete().where(sessions.c.touched_at < cutoff))
        await connection.execute(dailies.delete().where(dailies.c.touched_at < cutoff))
        await connection.execute(daily_servers.delete().where(~kept))


async def synced_digest(database: Database, scope: str) -> str | None:
    async with database.transaction() as connection:
        query = select(synced_commands.c.digest).where(synced_commands.c.scope == scope)
        return (await connection.scalars(query)).first()


async def record_sync(database: Database, scope: str, digest: str) -> None:
    async with database.transaction() as connection:
        await upsert(connection, synced_commands, scope=scope, digest=digest)
