import subprocess
import sys

from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from bot.store import schema, tables

OPEN_AND_TELL = """
import sys
from bot.store import engines, schema

schema.migrate(engines.for_url(sys.argv[1])[0])
print("alembic" in sys.modules)
"""


def test_alembic_is_not_loaded_for_a_new_or_a_current_database(tmp_path):
    command = [sys.executable, "-c", OPEN_AND_TELL, f"sqlite:///{tmp_path}/bot.db"]
    assert [subprocess.check_output(command, text=True) for _ in range(2)] == ["False\n", "False\n"]


def shape(connection):
    """Each table's columns, keys and indexes, whatever their order."""
    inspector = inspect(connection)
    return {
        table: (
            {(c["name"], str(c["type"]), c["nullable"], c["default"]) for c in inspector.get_columns(table)},
            inspector.get_pk_constraint(table)["constrained_columns"],
            sorted(map(str, inspector.get_foreign_keys(table))),
            sorted(map(str, inspector.get_indexes(table))),
        )
        for table in inspector.get_table_names()
    }


async def test_a_new_database_is_what_the_migrations_would_make(database):
    def both_ways(transaction):
        connection = transaction.connection
        stored_format = text("SELECT version_num FROM alembic_version")
        new = shape(connection), connection.scalar(stored_format)
        tables.metadata.drop_all(connection)
        connection.exec_driver_sql("DROP TABLE alembic_version")
        schema.run_migrations(connection)
        context = MigrationContext.configure(connection, opts={"compare_server_default": True})
        assert not compare_metadata(context, tables.metadata)
        return new, (shape(connection), connection.scalar(stored_format))

    new, migrated = await database.run(both_ways)
    assert new == migrated
