"""Runs jobs in worker processes, and caches results so that a repeated job is computed only once."""

import asyncio
import os
import pickle
from collections.abc import Hashable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from bot.workers.pool import JobTimeout, Lane, WorkerPool, share_imports

__all__ = ["JobTimeout", "Lane", "Workers"]

T = TypeVar("T")

_CACHE_BYTES = 32 << 20  # room for the 8×8 tour from every square, which is what most people ask for


class Workers:
    def __init__(self, count: int | None = None) -> None:
        quick = count or min(os.cpu_count() or 1, 4)
        slow = max(1, quick // 2)
        self._pools = {lane: WorkerPool(lane, quick if lane is Lane.QUICK else slow) for lane in Lane}
        self._under_way: dict[Hashable, asyncio.Task[Any]] = {}
        self._results: LRUCache[Hashable, Any] = LRUCache(_CACHE_BYTES, lambda result: len(pickle.dumps(result)))

    async def warm_up(self, *modules: str) -> None:
        """Starts the quick lane's processes. These and all later workers have the modules loaded."""
        share_imports(modules)
        pool = self._pools[Lane.QUICK]
        with suppress(JobTimeout):  # a machine that is too busy for this may still serve, so it must not stop the bot
            await asyncio.gather(*(pool.run(partial(_load, modules)) for _ in range(pool.size)))

    async def run(self, lane: Lane, job: partial[T]) -> T:
        return await self._pools[lane].run(job)

    def is_cached(self, job: partial[Any]) -> bool:
        """Whether `run_cached` would start no work."""
        return _key(job) in self._results or _key(job) in self._under_way

    async def run_cached(self, lane: Lane, job: partial[T]) -> T:
        """`run`, for a job that always gives the same result."""
        key = _key(job)
        if key in self._results:
            return cast(T, self._results[key])
        if key not in self._under_way:
            self._under_way[key] = asyncio.create_task(self._run_and_keep(lane, job))
        return cast(T, await asyncio.shield(self._under_way[key]))

    def close(self) -> None:
        for pool in self._pools.values():
            pool.close()

    async def _run_and_keep(self, lane: Lane, job: partial[T]) -> T:
        try:
            result = await self.run(lane, job)
        finally:
            del self._under_way[_key(job)]
        if self._results.getsizeof(result) < _CACHE_BYTES // 8:
            self._results[_key(job)] = result
        return result


def _key(job: partial[Any]) -> Hashable:
    return job.func, job.args, *job.keywords.items()


def _load(modules: Sequence[str]) -> None:
    for module in modules:
        import_module(module)
