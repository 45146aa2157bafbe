"""The object that all database work receives. It hides the differences between SQLite's and PostgreSQL's upserts."""

from calendar import timegm
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from functools import cache
from importlib import import_module
from typing import Any

from sqlalchemy import Connection, Insert, Row, Table

ONE_DAY = timedelta(days=1)
DAY_SECONDS = 86_400


@dataclass(frozen=True)
class Transaction:
    connection: Connection
    now: int  # seconds since 1970

    @property
    def today(self) -> date:
        return day_of(self.now)

    def upsert(self, table: Table, **values: object) -> None:
        """Inserts the row, or updates these columns if it exists."""
        statement = _upsert(self.connection.dialect.name, table, tuple(values), returning=False)
        self.connection.execute(statement, values)

    def add(self, table: Table, **values: object) -> bool:
        """Inserts the row unless it exists, and returns whether it did. If transactions race, only one gets True."""
        statement = _insert(self.connection.dialect.name, table).on_conflict_do_nothing().returning(table)
        return bool(self.connection.execute(statement, values).first())

    def lock(self, table: Table, **key: object) -> Row[Any]:
        """Locks and returns a row by writing its `touched_at`. Other writers, in any process, then have to wait.

        Unlike SELECT FOR UPDATE, this works in SQLite too, and for a row that does not exist yet.
        """
        values = {**key, "touched_at": self.now}
        statement = _upsert(self.connection.dialect.name, table, tuple(values), returning=True)
        return self.connection.execute(statement, values).one()


def day_of(seconds: float) -> date:
    return datetime.fromtimestamp(seconds, UTC).date()


def start_of(day: date) -> int:
    """Midnight in UTC, in seconds since 1970."""
    return timegm(day.timetuple())


@cache
def _insert(dialect: str, table: Table) -> Any:
    """The two dialects' inserts have the same methods. Only the one in use is loaded, which saves memory."""
    return import_module(f"sqlalchemy.dialects.{dialect}").insert(table)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...], returning: bool) -> Insert:
    insert = _insert(dialect, table)
    # Leave key columns out: setting one, even to itself, takes a stronger lock and checks the rows that refer to it.
    # They are set only if there is no other column, since an update has to set something.
    others = [column for column in columns if column not in table.primary_key.columns]
    changes = {column: insert.excluded[column] for column in others or columns}
    statement: Insert = insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)
    return statement.returning(table) if returning else statement
