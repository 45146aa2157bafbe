from contextlib import closing

import pytest
import simcord

from bot.client import Bot
from bot.settings import Settings
from bot.workers import Workers
from tests.support.chat import Chat, keep_on_this_machine


@pytest.fixture(scope="session")
def workers():
    with closing(Workers(1)) as workers:
        yield workers


@pytest.fixture
def patience():
    """SimCord's clock stands still, so the bot defers only if this is 0."""
    return 1


@pytest.fixture
async def make_bot(workers, tmp_path, clock, patience):
    keep_on_this_machine()
    bots = []

    def make_bot():
        settings = Settings.model_construct(database_url=f"sqlite:///{tmp_path}/bot.db")
        bots.append(Bot(settings, workers, clock=clock, patience=patience))
        return bots[-1]

    yield make_bot
    for bot in bots:
        await bot.resources.database.close()


@pytest.fixture
async def env(make_bot):
    env = simcord.Env(make_bot(), shard_count=1, settle_timeout=60)
    await env.start()
    yield env
    await env.shutdown()
    env.raise_errors()


@pytest.fixture
async def chat(env, make_bot, clock, caplog):
    yield Chat(env, make_bot, clock)
    assert not [record for record in caplog.get_records("call") if record.exc_info], "a traceback was logged"
