"""The connection to SQLite or PostgreSQL, and the one statement that differs between them."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Insert, Row, Table, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.errors import CannotStart
from bot.store import schema

log = logging.getLogger(__name__)

_WAIT_SECONDS = 5


class StoreUnavailable(Exception):
    """The database is locked, full or out of reach."""


class Database:
    def __init__(self, url: str, clock: Callable[[], float]) -> None:
        self._url = _with_driver(url)
        # SQLite has one writer at a time. With one connection, transactions queue in order instead of polling.
        self._engine = _engine(self._url, pool_size=1 if self._url.get_backend_name() == "sqlite" else 3)
        self._autocommit = _engine(self._url, pool_size=3, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True)
        self._clock = clock

    def __str__(self) -> str:
        if self._engine.name == "sqlite":
            return str(self._url.database)
        return self._url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)

    def now(self) -> int:
        return int(self._clock())

    async def open(self) -> None:
        try:
            if self._engine.name == "sqlite":
                # Fail here if at all: aiosqlite's thread can outlive a failed attempt, and print a traceback.
                sqlite3.connect(str(self)).close()
            async with self._engine.connect() as connection:
                await connection.run_sync(schema.migrate)
                if self._engine.name == "sqlite":
                    # Write-ahead logging is only quicker, and it lasts: if another process is in the way, never mind.
                    with suppress(OperationalError):
                        await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        except schema.Unusable as error:
            raise CannotStart(f"Cannot use the database {self}: {error}. It was left untouched.") from error
        except Exception as error:  # drivers raise anything while connecting, and all of it ends the same way
            advice = "Check DATABASE_URL; if the database is damaged, restore a backup. It was left untouched."
            raise CannotStart(f"Cannot open the database {self}: {_cause(error)}.\n{advice}") from error
        log.info("Games are kept in %s", self)

    async def close(self) -> None:
        await self._autocommit.dispose()
        await self._engine.dispose()

    def transaction(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """Commits at the end of the block, unless it raises."""
        return _guarded(self._engine.begin())

    def single_statements(self) -> AbstractAsyncContextManager[AsyncConnection]:
        """Each statement is a transaction of its own."""
        return _guarded(self._autocommit.connect())


@asynccontextmanager
async def _guarded(opening: AbstractAsyncContextManager[AsyncConnection]) -> AsyncIterator[AsyncConnection]:
    try:
        async with opening as connection:
            yield connection
    except (SQLAlchemyError, OSError) as error:
        raise StoreUnavailable(_cause(error)) from error


def insert_into(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


async def upsert(connection: AsyncConnection, table: Table, **values: object) -> None:
    """Write these columns of a row, new or not."""
    await connection.execute(_upsert(connection.dialect.name, table, tuple(values), returning=False), values)


async def claim(connection: AsyncConnection, table: Table, **values: object) -> Row[Any]:
    """Read a row by writing it, so that other transactions, in any process, wait for this one before they change it.

    Unlike SELECT FOR UPDATE, this works in SQLite too, and for a row that does not exist yet.
    """
    statement = _upsert(connection.dialect.name, table, tuple(values), returning=True)
    return (await connection.execute(statement, values)).one()


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...], returning: bool) -> Insert:
    insert = insert_into(dialect, table)
    changes = {column: insert.excluded[column] for column in columns}
    statement: Insert = insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)
    return statement.returning(table) if returning else statement


def _cause(error: Exception) -> str:
    cause = error.orig if isinstance(error, DBAPIError) else error
    return str(cause).partition("\n")[0] or type(cause).__name__


def _with_driver(plain: str) -> URL:
    with suppress(ArgumentError, ValueError):
        url = make_url(plain)
        if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
            return url.set(drivername="sqlite+aiosqlite", database=str(Path(url.database).expanduser().resolve()))
        if url.get_backend_name() in ("postgres", "postgresql"):
            # Hosts hand out URLs with libpq's `sslmode`, which asyncpg calls `ssl`.
            query = {"ssl" if key == "sslmode" else key: value for key, value in url.query.items()}
            return url.set(drivername="postgresql+asyncpg", query=query)
    raise CannotStart("Bad setting. DATABASE_URL must be like sqlite:///knightqueen.db or postgresql://user@host/name.")


def _engine(url: URL, **options: Any) -> AsyncEngine:
    options |= {"max_overflow": 0, "pool_timeout": _WAIT_SECONDS}
    if url.get_backend_name() == "sqlite":
        return create_async_engine(url, connect_args={"timeout": _WAIT_SECONDS}, **options)
    waits = {"timeout": _WAIT_SECONDS, "command_timeout": 2 * _WAIT_SECONDS}
    try:
        return create_async_engine(url, pool_pre_ping=True, connect_args=waits, **options)
    except ModuleNotFoundError:
        raise CannotStart('PostgreSQL needs its driver. In the checkout, run: pip install ".[postgres]"') from None
