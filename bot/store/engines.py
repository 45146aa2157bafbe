"""From DATABASE_URL to connections, for SQLite or PostgreSQL."""

import re
import sqlite3
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import CannotStart

_WAIT_SECONDS = 5


def for_url(plain: str) -> tuple[Engine, int]:
    """The engine, and how many transactions it should run at once."""
    if re.match(r"postgres(ql)?(\+\w+)?://", plain):
        try:
            from bot.store import postgres
        except ImportError:
            advice = 'In the checkout, run: pip install ".[postgres]"'
            raise CannotStart(f"PostgreSQL needs its driver, psycopg. {advice}") from None
        return postgres.engine_for(plain), postgres.CONNECTIONS
    with suppress(ArgumentError, ValueError):
        url = make_url(plain)
        if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
            # SQLite has one writer at a time. With one connection, transactions queue in order instead of polling.
            return _sqlite(url.set(database=str(Path(url.database).expanduser().resolve()))), 1
    raise CannotStart("Bad setting. DATABASE_URL must be like sqlite:///knightqueen.db or postgresql://user@host/name.")


def describe(engine: Engine) -> str:
    """Without the password."""
    return str(engine.url.database if engine.name == "sqlite" else engine.url.set(drivername="postgresql"))


def _sqlite(url: URL) -> Engine:
    engine = create_engine(url.set(drivername="sqlite"), connect_args={"timeout": _WAIT_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")
        connection.execute("PRAGMA secure_delete = ON")  # or what /forget deletes would stay in the free pages

    return engine
