"""What a piece of work on the database is given, with the one statement that differs between the two databases."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cache
from typing import Any

from sqlalchemy import Connection, Insert, Row, Table
from sqlalchemy.dialects import postgresql, sqlite


@dataclass(frozen=True)
class Transaction:
    connection: Connection
    now: int  # seconds since 1970

    @property
    def today(self) -> date:
        return datetime.fromtimestamp(self.now, UTC).date()

    def upsert(self, table: Table, **values: object) -> None:
        """Write these columns of a row, new or not."""
        self.connection.execute(_upsert(self.connection.dialect.name, table, tuple(values), returning=False), values)

    def add(self, table: Table, **values: object) -> bool:
        """Whether the row is new. Of transactions that race to add it, one is told so."""
        statement = _insert(self.connection.dialect.name, table).on_conflict_do_nothing().returning(table)
        return bool(self.connection.execute(statement, values).first())

    def lock(self, table: Table, **key: object) -> Row[Any]:
        """Read a row by touching it, so that other transactions, in any process, wait before they change it.

        Unlike SELECT FOR UPDATE, this works in SQLite too, and for a row that does not exist yet.
        """
        values = {**key, "touched_at": self.now}
        statement = _upsert(self.connection.dialect.name, table, tuple(values), returning=True)
        return self.connection.execute(statement, values).one()


def _insert(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


@cache
def _upsert(dialect: str, table: Table, columns: tuple[str, ...], returning: bool) -> Insert:
    insert = _insert(dialect, table)
    # Setting a key, even to itself, would take a stronger lock and look through the rows that refer to it.
    changed = [column for column in columns if column not in table.primary_key.columns] or columns
    changes = {column: insert.excluded[column] for column in changed}
    statement: Insert = insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=changes)
    return statement.returning(table) if returning else statement
