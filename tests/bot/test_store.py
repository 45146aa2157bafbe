import asyncio
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import func, select, text

from bot.errors import CannotStart
from bot.games import daily
from bot.games.daily import Sitting
from bot.games.match import Player
from bot.games.play import Wish
from bot.store import bookmarks, tables, upkeep
from bot.store.database import Database
from solvers.queens.game import Game
from tests.support.chat import Clock
from tests.support.known import FIXTURES

SNOWFLAKE = 2**62 + 5


async def step(database, by=1):
    def turn(transaction):
        count = int(bookmarks.claim(transaction, SNOWFLAKE) or 0)
        bookmarks.save(transaction, SNOWFLAKE, str(count + by))
        return count + by

    return await database.run(turn)


async def open_daily(database, user):
    await database.run(daily.open_puzzle, Sitting(Player(user, "Ann", "en-US"), date(2026, 3, 2), 9), Wish(1, Game(4)))


async def execute(database, statement):
    await database.run(lambda transaction: transaction.connection.execute(statement).close())


async def rows(database, table):
    return await database.run(lambda t: t.connection.scalar(select(func.count()).select_from(table)))


async def test_migrations_make_the_schema_that_the_code_expects(database):
    assert not await database.run(lambda t: compare_metadata(MigrationContext.configure(t.connection), tables.metadata))


async def test_simultaneous_changes_through_two_pools_all_count(database, database_url, clock):
    other = Database(database_url, clock)
    await asyncio.gather(*(step(each) for _ in range(20) for each in (database, other)))
    await other.close()
    assert await step(database, 0) == 40


async def test_a_failed_change_leaves_nothing(database):
    def fail(transaction):
        bookmarks.save(transaction, SNOWFLAKE, "7")
        raise ZeroDivisionError

    await step(database)
    with pytest.raises(ZeroDivisionError):
        await database.run(fail)
    assert await step(database, 0) == 1


async def test_forgetting_removes_one_person_only(database):
    for user in (7, 8):
        await open_daily(database, user)
    await database.run(upkeep.forget, 7)
    assert [await rows(database, table) for table in (tables.games, tables.dailies, tables.daily_servers)] == [1] * 3
    assert await database.run(lambda t: t.connection.scalar(select(tables.dailies.c.user_id))) == 8


async def test_what_is_idle_for_90_days_is_removed(database, clock):
    await step(database)
    await open_daily(database, 7)
    swept = (tables.bookmarks, tables.games, tables.dailies, tables.daily_servers)
    for days, left in ((89, 1), (2, 0)):
        clock.now += days * 86_400
        await upkeep.remove_idle(database)
        assert [await rows(database, table) for table in swept] == [left] * 4


async def test_a_long_sweep_lets_moves_through_and_spares_what_is_in_use(database, clock):
    idle = [{"channel_id": channel, "touched_at": 0} for channel in range(1000)]
    await database.run(lambda t: t.connection.execute(tables.bookmarks.insert(), idle).close())
    await open_daily(database, 7)
    sweep, seen = asyncio.create_task(upkeep.remove_idle(database)), set()
    while not sweep.done():
        await step(database)
        seen.add(await rows(database, tables.bookmarks))
    assert len(seen - {1001, 1}) >= 3, "moves came between its batches"
    assert [await rows(database, table) for table in (tables.bookmarks, tables.daily_servers)] == [1, 1]


async def test_a_newer_database_stops_the_bot(database):
    await execute(database, text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(CannotStart, match="newer knightqueen"):
        await database.open()


@pytest.mark.parametrize(
    "damage", [lambda data: b"not a database" * 99, lambda data: data[:4096] + b"\xff" * 8192 + data[12288:]]
)
async def test_a_damaged_file_stops_the_bot_and_is_left_untouched(tmp_path, damage):
    path = tmp_path / "bot.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FIXTURES / "format_0001.sql").read_text())
    path.write_bytes(damaged := damage(path.read_bytes()))
    database = Database(f"sqlite:///{path}", Clock())
    with pytest.raises(CannotStart, match="damaged"):
        await database.open()
    await database.close()
    assert path.read_bytes() == damaged
