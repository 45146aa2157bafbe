import asyncio
import json
import shutil
from contextlib import closing

import pytest
import simcord
from discord import app_commands

from bot.client import Bot
from bot.contest import schedule
from bot.settings import Settings
from bot.store.database import Database
from bot.workers import Workers
from bot.workers.pool import Worker
from tests.support.chat import SCHEDULE_TICK, Chat, Clock, keep_on_this_machine


class Env(simcord.Env):
    async def _settle_internal(self, *, idle=0.002, **more):
        """SimCord notices a task that has gone to sleep only when it next looks, which would be after 50 ms."""
        await super()._settle_internal(idle=idle, **more)


@pytest.fixture(scope="session")
def workers():
    """At full priority, or the tests that run beside these would starve the slow lanes."""
    with pytest.MonkeyPatch.context() as patch, closing(Workers(1)) as workers:
        patch.setattr("bot.workers.pool.Worker", lambda _niceness, *rest: Worker(0, *rest))
        yield workers


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    """An empty SQLite file in the newest format, since a copy costs far less than the migrations."""

    async def migrate():
        database = Database(f"sqlite:///{path}", Clock())
        await database.open()
        await database.close()

    path = tmp_path_factory.mktemp("migrated") / "bot.db"
    with closing(asyncio.new_event_loop()) as loop:
        loop.run_until_complete(migrate())
    return path


@pytest.fixture(scope="session")
def payloads():
    return {}


@pytest.fixture
def translated_once(payloads, monkeypatch):
    """The commands are the same objects for every bot, and each start would put them into all of Discord's locales."""

    def remembering(translate):
        async def get_translated_payload(command, tree, translator):
            if command not in payloads:
                payloads[command] = json.dumps(await translate(command, tree, translator))
            return json.loads(payloads[command])

        return get_translated_payload

    for kind in (app_commands.Command, app_commands.Group):
        monkeypatch.setattr(kind, "get_translated_payload", remembering(kind.get_translated_payload))


@pytest.fixture
def defer_after():
    """SimCord's clock stands still, so the bot defers only if this is 0."""
    return 1


@pytest.fixture
async def make_bot(workers, migrated, translated_once, tmp_path, clock, defer_after, monkeypatch):
    keep_on_this_machine()
    monkeypatch.setattr(schedule, "TICK_SECONDS", SCHEDULE_TICK)
    bots = []

    def make_bot():
        if not (tmp_path / "bot.db").exists():
            shutil.copy(migrated, tmp_path / "bot.db")
        settings = Settings.model_construct(database_url=f"sqlite:///{tmp_path}/bot.db")
        bots.append(Bot(settings, workers, clock=clock, defer_after=defer_after))
        return bots[-1]

    yield make_bot
    for bot in bots:
        await bot.resources.database.close()


@pytest.fixture
async def env(make_bot):
    env = Env(make_bot(), shard_count=1, settle_timeout=60)
    await env.start()
    yield env
    await env.shutdown()
    env.raise_errors()


@pytest.fixture
async def chat(env, make_bot, clock, caplog):
    yield Chat(env, make_bot, clock)
    assert not [record for record in caplog.get_records("call") if record.exc_info], "a traceback was logged"
