"""From DATABASE_URL to connections, for SQLite or PostgreSQL."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import CannotStart

_WAIT_SECONDS = 5
_POSTGRES_CONNECTIONS = 6


def for_url(plain: str) -> tuple[Engine, int]:
    """The engine, and how many transactions it should run at once."""
    with suppress(ArgumentError, ValueError):
        url = make_url(plain)
        if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
            # SQLite has one writer at a time. With one connection, transactions queue in order instead of polling.
            return _sqlite(url.set(database=str(Path(url.database).expanduser().resolve()))), 1
        if url.get_backend_name() in ("postgres", "postgresql"):
            return _postgres(url), _POSTGRES_CONNECTIONS
    raise CannotStart("Bad setting. DATABASE_URL must be like sqlite:///knightqueen.db or postgresql://user@host/name.")


def describe(engine: Engine) -> str:
    """Without the password."""
    if engine.name == "sqlite":
        return str(engine.url.database)
    return engine.url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)


def _sqlite(url: URL) -> Engine:
    engine = create_engine(url.set(drivername="sqlite"), connect_args={"timeout": _WAIT_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _postgres(url: URL) -> Engine:
    try:
        return create_engine(
            url.set(drivername="postgresql+psycopg"),
            pool_size=_POSTGRES_CONNECTIONS,
            pool_pre_ping=True,
            connect_args={"connect_timeout": _WAIT_SECONDS},
        )
    except ImportError:
        raise CannotStart('PostgreSQL needs its driver. In the checkout, run: pip install ".[postgres]"') from None
