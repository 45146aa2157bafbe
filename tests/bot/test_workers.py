import asyncio
import os
import time
from contextlib import closing
from functools import partial

import psutil
import pytest

from bot.workers import Lane, Workers
from bot.workers.pool import Worker
from tests.support.processes import workers_of


async def test_a_warm_up_that_passes_its_deadline_stops_nothing(monkeypatch):
    with closing(Workers(1)) as workers:
        with monkeypatch.context() as patch:
            patch.setattr("bot.workers.pool.Worker", lambda niceness, _deadline, *rest: Worker(niceness, 0.001, *rest))
            await workers.warm_up("render")
        assert await workers.run(Lane.QUICK, int) == 0


async def ends(pid):
    async with asyncio.timeout(30):
        while psutil.pid_exists(pid):
            await asyncio.sleep(0.02)


async def test_an_idle_worker_ends_but_not_during_a_job_and_not_the_last_quick_one(monkeypatch, caplog):
    monkeypatch.setattr("bot.workers.pool._IDLE_SECONDS", 0.05)
    with closing(Workers(1)) as workers:
        quick = await workers.run(Lane.QUICK, os.getpid)
        await workers.run(Lane.LONG, partial(time.sleep, 0.3))
        slow = await workers.run(Lane.LONG, os.getpid)
        await ends(slow)
        assert await workers.run(Lane.LONG, os.getpid) != slow
        assert await workers.run(Lane.QUICK, os.getpid) == quick
    assert "died" not in caplog.text


async def test_a_job_that_raises_keeps_its_worker():
    with closing(Workers(1)) as workers:
        pid = await workers.run(Lane.QUICK, os.getpid)
        with pytest.raises(ValueError, match="invalid literal"):
            await workers.run(Lane.QUICK, partial(int, "x"))
        assert await workers.run(Lane.QUICK, os.getpid) == pid


async def test_a_job_is_done_even_if_every_idle_worker_has_died():
    with closing(Workers(3)) as workers:
        others = set(workers_of(psutil.Process()))
        await workers.warm_up("render")
        started = set(workers_of(psutil.Process())) - others
        for worker in started:
            worker.kill()
        assert len(started) >= 2
        assert [await workers.run(Lane.QUICK, int) for _ in range(3)] == [0] * 3
