import gc
import os
import sqlite3
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, settings
from sqlalchemy import Engine, event

from bot.store.database import Database
from tests.support import forking, postgres
from tests.support.chat import Clock

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


def pytest_collection_finish():
    """What is loaded by now stays for good, so the collector need not go through it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@event.listens_for(Engine, "connect")
def never_wait_for_the_disk(connection, _record):
    """Only a power cut could tell the difference. Bots in processes of their own still wait."""
    if isinstance(connection, sqlite3.Connection):
        with suppress(sqlite3.DatabaseError):  # a damaged file is for the bot to find
            connection.execute("PRAGMA synchronous = OFF")


@pytest.fixture(scope="session", autouse=True)
def fork_server():
    if os.name == "posix":
        forking.start_fork_server()


@pytest.fixture
async def postgres_url():
    async with postgres.empty_database() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
async def database_url(request, tmp_path):
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path}/bot.db"
    else:
        async with postgres.empty_database() as url:
            yield url


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def database(database_url, clock):
    database = Database(database_url, clock)
    await database.open()
    yield database
    await database.close()
