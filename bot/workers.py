"""Worker processes, in lanes, so that nothing slow stands in front of a game move."""

import asyncio
import logging
import multiprocessing
import os
import pickle
import signal
import threading
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from enum import Enum, auto
from functools import partial
from importlib import import_module
from typing import Any, ParamSpec, TypeVar, cast

from cachetools import LRUCache

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

_CACHE_BYTES = 12 << 20


class Lane(Enum):
    QUICK = auto()  # to about a fifth of a second: games, solutions, small tours
    LONG = auto()  # to a few seconds: large tours, films
    SEARCH = auto()  # to half a minute: the classic searches


# When cores are short, the bot itself comes first, since it has Discord's deadline to keep.
_NICENESS = {Lane.QUICK: 2, Lane.LONG: 10, Lane.SEARCH: 19}


class Workers:
    def __init__(self, count: int | None = None) -> None:
        quick = count or min(os.cpu_count() or 1, 4)
        self._counts = {Lane.QUICK: quick, Lane.LONG: max(1, quick // 2), Lane.SEARCH: max(1, quick // 2)}
        self._pools = {lane: self._pool(lane) for lane in Lane}
        self._results: LRUCache[Hashable, Any] = LRUCache(_CACHE_BYTES, lambda result: len(pickle.dumps(result)))

    async def warm_up(self, *modules: str) -> None:
        """Start the quick lane's processes, with these modules loaded. The others start with their first job."""
        await asyncio.gather(*(self.run(Lane.QUICK, _load, modules) for _ in range(self._counts[Lane.QUICK])))

    async def run(self, lane: Lane, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Jobs change nothing, so one whose worker died is simply run once more."""
        try:
            return await self._attempt(lane, partial(job, *args, **kwargs))
        except BrokenExecutor:
            return await self._attempt(lane, partial(job, *args, **kwargs))

    async def recall(self, lane: Lane, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """`run`, for a job that always gives the same result."""
        key = (job, args, *kwargs.items())
        if key in self._results:
            return cast(T, self._results[key])
        result = await self.run(lane, job, *args, **kwargs)
        if self._results.getsizeof(result) < _CACHE_BYTES // 8:
            self._results[key] = result
        return result

    def close(self) -> None:
        for pool in self._pools.values():
            pool.shutdown(cancel_futures=True)

    async def _attempt(self, lane: Lane, job: Callable[[], T]) -> T:
        pool = self._pools[lane]
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, job)
        except BrokenExecutor:
            if self._pools[lane] is pool:
                log.warning("A worker process died; starting new ones")
                self._pools[lane] = self._pool(lane)
            raise

    def _pool(self, lane: Lane) -> ProcessPoolExecutor:
        # Spawned, not forked: a fork would copy the event loop, its sockets and its threads' locks.
        return ProcessPoolExecutor(self._counts[lane], multiprocessing.get_context("spawn"), _start_worker, (lane,))


def _start_worker(lane: Lane) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which lets running jobs finish
    if hasattr(os, "nice"):
        os.nice(_NICENESS[lane])
    threading.Thread(target=_leave_with_the_bot, daemon=True).start()


def _leave_with_the_bot() -> None:
    """A killed bot cannot dismiss its workers."""
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)


def _load(modules: Sequence[str]) -> None:
    for module in modules:
        import_module(module)
