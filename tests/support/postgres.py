"""A database of its own for each test, on the server that TEST_POSTGRES_URL names."""

import os
import uuid
from contextlib import asynccontextmanager

import pytest
from sqlalchemy import make_url


@asynccontextmanager
async def empty_database():
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("TEST_POSTGRES_URL names no PostgreSQL server")
    import psycopg

    name = f"test_{uuid.uuid4().hex}"
    admin = await psycopg.AsyncConnection.connect(server, autocommit=True)
    await admin.execute(f"CREATE DATABASE {name}")
    try:
        yield make_url(server).set(database=name).render_as_string(hide_password=False)
    finally:
        await admin.execute(f"DROP DATABASE {name} WITH (FORCE)")
        await admin.close()


def behind_pgbouncer(url):
    """The same database, through the pooler in transaction mode that TEST_PGBOUNCER_URL names."""
    if not (pooler := os.environ.get("TEST_PGBOUNCER_URL")):
        pytest.skip("TEST_PGBOUNCER_URL names no PgBouncer")
    return make_url(pooler).set(database=make_url(url).database).render_as_string(hide_password=False)


def execute(url, statement):
    import psycopg

    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else []
