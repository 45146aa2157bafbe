"""Bringing a database up to date at start-up, or refusing to touch it."""

from contextlib import suppress
from pathlib import Path

from sqlalchemy import Connection, Engine, inspect, text
from sqlalchemy.exc import OperationalError

from bot.store.tables import metadata

_MIGRATIONS = Path(__file__).with_name("migrations")
_LOCK = int.from_bytes(b"knightq")  # any number, as long as all our processes agree on it


class Unusable(Exception):
    """The message says why, as the end of a sentence about the database."""


def migrate(engine: Engine) -> None:
    with engine.connect() as connection:
        upgraded = _upgrade(connection)
        if engine.name == "sqlite":
            # These two steps are optional, so they are skipped if another process has the database locked.
            with suppress(OperationalError):
                if upgraded:  # earlier releases left what they deleted in the file's free pages
                    connection.exec_driver_sql("VACUUM")
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def try_writing(connection: Connection) -> None:
    """Changes nothing, but fails as a move would on a full or read-only database."""
    connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")


def _upgrade(connection: Connection) -> bool:
    """Makes or upgrades the tables, and returns whether an existing database was upgraded.

    It uses one transaction under a lock, so if two processes start together, the second finds the work done.
    """
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
            raise Unusable("it is damaged. Restore a backup, or move it away to start afresh")
    else:
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_LOCK})")

    known = _known_formats()
    found = _stored_formats(connection)
    if not known.issuperset(found):
        raise Unusable(
            "it was written by a newer knightqueen. Upgrade the bot, or go back to the database as it was before"
        )
    is_current = found == {max(known)}
    if not found:
        _create_tables(connection, max(known))
    elif not is_current:
        run_migrations(connection)
    if missing := set(metadata.tables).difference(inspect(connection).get_table_names()):
        raise Unusable(f"it is damaged: the table {min(missing)} is missing. Restore a backup")
    try_writing(connection)
    connection.commit()
    return bool(found) and not is_current


def _known_formats() -> set[str]:
    """A migration's file is named after the format that it makes, as in 0004_seats.py."""
    return {file.name.partition("_")[0] for file in _MIGRATIONS.glob("versions/[0-9]*.py")}


def _stored_formats(connection: Connection) -> set[str]:
    """The one format that the database is in, or none if the database is new."""
    if not inspect(connection).has_table("alembic_version"):
        return set()
    return set(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalars())


def _create_tables(connection: Connection, stored_format: str) -> None:
    """Makes a new database as the migrations would, with the table in which Alembic will look for its format."""
    metadata.create_all(connection, checkfirst=False)
    connection.exec_driver_sql("CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL PRIMARY KEY)")
    connection.execute(text("INSERT INTO alembic_version VALUES (:format)"), {"format": stored_format})


def run_migrations(connection: Connection) -> None:
    # Imported late: most starts have nothing to migrate, and Alembic would hold 8 MB for as long as the bot runs.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, "head")
