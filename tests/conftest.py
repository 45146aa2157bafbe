import pytest
from hypothesis import HealthCheck, settings

from bot.store.database import Database
from tests.support import postgres
from tests.support.chat import Clock

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")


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
