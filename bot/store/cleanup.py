"""Deletes data: a person's on /forget, and any that has been idle for IDLE_DAYS.

Whatever deletes by age is given its `now`, confirmed by Discord, since the host's clock can jump at any moment.
"""

import asyncio
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Table, select, tuple_

from bot.store import posts, tables
from bot.store.contests import forget_seen, outdate_races_naming, remove_forgotten
from bot.store.database import Database
from bot.store.matches import forget_player
from bot.store.tables import attempts, contests, sweeps
from bot.store.transaction import DAY_SECONDS, Transaction

IDLE_DAYS = 90
_EXPIRING = (
    tables.bookmarks,
    tables.matches,
    tables.levels,
    tables.boards,
    tables.seen_boards,
    tables.contests,
    tables.daily_records,
    tables.server_streaks,
)
_BATCH_ROWS = 200
_PAUSE_SECONDS = 0.05


@dataclass(frozen=True)
class Forgotten:
    race_ids: list[int]  # those whose messages may still name the person
    has_seen_boards: bool  # whether we still keep one fact: that they have seen a puzzle which still counts


def forget(transaction: Transaction, user_id: int) -> Forgotten:
    """Deletes a person's data. A channel's game and a race belong to everyone, so they only lose this person's part.

    It locks their matches first, as a move does, so that it waits for any solve under way.
    """
    connection = transaction.connection
    forget_player(transaction, user_id)
    connection.execute(tables.levels.delete().filter_by(owner_id=user_id, personal=True))
    connection.execute(tables.daily_records.delete().filter_by(user_id=user_id))
    race_ids = outdate_races_naming(transaction, user_id)
    posts.outdate_posts_naming(transaction, user_id)
    connection.execute(attempts.delete().filter_by(user_id=user_id))
    connection.execute(tables.boards.delete().filter_by(user_id=user_id))
    has_seen_boards = forget_seen(transaction, user_id)
    return Forgotten(race_ids, has_seen_boards)


async def remove_idle(database: Database, now: int) -> None:
    """Deletes idle rows in small batches with pauses, because moves may have to wait while a batch runs."""
    cutoff = now - IDLE_DAYS * DAY_SECONDS
    await database.run(_correct_attempts, now)
    for table in _EXPIRING:
        await database.run(_correct_times, table, now)
        is_idle = table.c.touched_at < cutoff
        if table is contests:  # a daily may have many thousands of attempts, too many to delete along with it
            idle_contests = select(contests.c.id).where(is_idle)
            await _remove(database, attempts, attempts.c.contest_id.in_(idle_contests))
        await _remove(database, table, is_idle)
    await database.run(_note_sweep, cutoff)
    if await database.run(remove_forgotten, now):
        await database.scrub()


def _note_sweep(transaction: Transaction, cutoff: int) -> None:
    transaction.upsert(sweeps, id=1, cutoff=cutoff)


def _correct_times(transaction: Transaction, table: Table, now: int) -> None:
    """Rows that were touched under a wrong clock count as touched now, or they would expire too early or too late."""
    mistimed = table.update().where(_is_mistimed(transaction, table, now))
    transaction.connection.execute(mistimed.values(touched_at=now))


def _correct_attempts(transaction: Transaction, now: int) -> None:
    """The same for an attempt under way. Its start moves as far, so that the time spent on it stays the same."""
    mistimed = attempts.update().filter_by(credit=None).where(_is_mistimed(transaction, attempts, now))
    started_at = attempts.c.started_at - attempts.c.touched_at + now
    transaction.connection.execute(mistimed.values(touched_at=now, started_at=started_at))


def _is_mistimed(transaction: Transaction, table: Table, now: int) -> ColumnElement[bool]:
    """Only a wrong clock gives a row a time that is days ahead, or so early that the last sweep would have taken it."""
    earliest = transaction.connection.scalar(select(sweeps.c.cutoff)) or 0
    return (table.c.touched_at < earliest) | (table.c.touched_at > now + 2 * DAY_SECONDS)


async def _remove(database: Database, table: Table, is_idle: ColumnElement[bool]) -> None:
    key = table.primary_key.columns
    batch = select(*key).where(is_idle).limit(_BATCH_ROWS)
    # The DELETE checks `is_idle` again, in case another process touches a row while we wait for its lock.
    statement = table.delete().where(tuple_(*key).in_(batch), is_idle)

    def remove_batch(transaction: Transaction) -> int:
        return transaction.connection.execute(statement).rowcount

    while await database.run(remove_batch):
        await asyncio.sleep(_PAUSE_SECONDS)
