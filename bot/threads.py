"""A pool of daemon threads. Unlike with ThreadPoolExecutor, a job that hangs does not keep Python from exiting."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

T = TypeVar("T")


class Threads:
    def __init__(self, count: int) -> None:
        self._count = count
        self._jobs: SimpleQueue[tuple[asyncio.Future[Any], Callable[[], object]] | None] = SimpleQueue()
        for _ in range(count):
            Thread(target=self._work, daemon=True).start()

    def run(self, job: Callable[[], T]) -> asyncio.Future[T]:
        """Jobs start in the order given. A job that is cancelled while it waits never starts."""
        future = asyncio.get_running_loop().create_future()
        self._jobs.put((future, job))
        return future

    def retire(self) -> None:
        """Each thread ends once the jobs so far have been taken."""
        for _ in range(self._count):
            self._jobs.put(None)

    def _work(self) -> None:
        for future, job in iter(self._jobs.get, None):
            if not future.cancelled():
                try:
                    _settle(future, future.set_result, job())
                except Exception as error:
                    _settle(future, future.set_exception, error)


def _settle(future: asyncio.Future[Any], setter: Callable[[T], None], value: T) -> None:
    def on_the_loop() -> None:
        if not future.cancelled():
            setter(value)

    with suppress(RuntimeError):  # the loop has closed, so nobody is waiting
        future.get_loop().call_soon_threadsafe(on_the_loop)
