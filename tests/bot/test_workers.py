from contextlib import closing

from bot.workers import Lane, Workers
from bot.workers.pool import Worker


async def test_a_warm_up_that_passes_its_deadline_stops_nothing(monkeypatch):
    with closing(Workers(1)) as workers:
        with monkeypatch.context() as patch:
            patch.setattr("bot.workers.pool.Worker", lambda niceness, _deadline: Worker(niceness, 0.001))
            await workers.warm_up("render")
        assert await workers.run(Lane.QUICK, int) == 0
