import asyncio
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text

from bot.errors import CannotStart
from bot.store import bookmarks, tables
from bot.store.database import Database
from tests.support.chat import Clock
from tests.support.known import FIXTURES

SNOWFLAKE = 2**62 + 5


async def step(database, by=1):
    def turn(transaction):
        count = int(bookmarks.lock(transaction, SNOWFLAKE) or 0)
        bookmarks.save(transaction, SNOWFLAKE, str(count + by))
        return count + by

    return await database.run(turn)


async def execute(database, statement):
    await database.run(lambda transaction: transaction.connection.execute(statement).close())


def differences_from_tables(transaction):
    context = MigrationContext.configure(transaction.connection)
    return compare_metadata(context, tables.metadata)


@pytest.mark.parametrize("sample", sorted(path.name for path in FIXTURES.glob("format_*.sql")))
async def test_each_sample_gets_the_schema_that_the_code_expects(restore, sample):
    assert not await (await restore(sample)).run(differences_from_tables)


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


def test_an_old_sqlite_is_named_as_the_cause(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(CannotStart, match=r"SQLite 3\.34\.1, and the bot needs 3\.35"):
        Database(f"sqlite:///{tmp_path}/bot.db", Clock())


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


async def test_readers_who_ask_the_same_at_once_share_a_query(database):
    asked = []

    def work(_transaction, question):
        asked.append(question)
        return len(asked)

    assert await asyncio.gather(*(database.read(work, question) for question in "aab")) == [1, 1, 2]
    assert await database.read(work, "a") == 3
