"""Workers in lanes, so that nothing slow stands in front of a game move."""

import logging
from collections.abc import Callable
from enum import Enum
from threading import get_ident
from typing import TypeVar

from bot.threads import Threads
from bot.workers.process import Overdue, Worker, WorkerDied

T = TypeVar("T")

log = logging.getLogger(__name__)


class Lane(Enum):
    """Each has a niceness, and a deadline in seconds that leaves room for a busy machine.

    When cores are short, the bot itself comes first, since it has Discord's deadline to keep.
    """

    QUICK = 2, 10  # to a fifth of a second: games, solutions, small tours
    LONG = 10, 60  # to a few seconds: large tours, films
    SEARCH = 19, 240  # to half a minute: the classic searches


class Crew:
    """A lane's workers. Each has a thread that waits on it, and starts with its first job."""

    def __init__(self, lane: Lane, size: int) -> None:
        self.size = size
        self._lane = lane
        self._threads = Threads(size)
        self._workers: dict[int, Worker] = {}  # by thread
        self._dismissed = False

    async def run(self, job: Callable[[], T]) -> T:
        return await self._threads.run(lambda: self._see_through(job))

    def dismiss(self) -> None:
        self._dismissed = True
        self._threads.retire()
        for worker in list(self._workers.values()):
            worker.kill()

    def _see_through(self, job: Callable[[], T]) -> T:
        """Jobs change nothing, so one whose worker died is simply run once more."""
        try:
            return self._hand_over(job)
        except WorkerDied:
            if self._dismissed:
                raise
        log.warning("A worker process died; starting a new one")
        return self._hand_over(job)

    def _hand_over(self, job: Callable[[], T]) -> T:
        if self._dismissed:
            raise WorkerDied
        if get_ident() not in self._workers:
            self._workers[get_ident()] = Worker(*self._lane.value)
        try:
            return self._workers[get_ident()].carry_out(job)
        except (WorkerDied, Overdue):
            del self._workers[get_ident()]
            raise
