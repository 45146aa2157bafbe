"""Worker processes. Each lane has its own pool, so that a game move never waits behind a slow job."""

import ctypes
import gc
import logging
import multiprocessing
import os
import pickle
import signal
import socket
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum
from time import monotonic
from typing import TypeVar

from bot.threads import Threads

T = TypeVar("T")

log = logging.getLogger(__name__)

_IDLE_SECONDS = 60
_MALLOC_TRIM = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None

# A fork of the bot itself would copy its event loop, its sockets and its threads' locks. A fork server is a clean
# process that does the imports once, so its forks start in milliseconds and share that memory.
if sys.platform == "linux":
    _PROCESSES = multiprocessing.get_context("forkserver")
else:
    _PROCESSES = multiprocessing.get_context("spawn")


class Lane(Enum):
    """A class of jobs, by how long they take. Its value is the workers' niceness and a job's deadline in seconds.

    The deadlines leave room for a busy machine. Every lane has a lower priority than the bot's own process, which must
    answer Discord in time.
    """

    QUICK = 2, 10  # up to a fifth of a second: games, solutions, small tours
    LONG = 10, 60  # up to a few seconds: large tours, films
    PICTURES = 15, 60  # up to a second, and much memory: screenshots
    SEARCH = 19, 240  # up to half a minute: the classic searches, and checks of large files


class WorkerDied(Exception):
    """A worker process ended without answering, often because it ran out of memory."""


class JobTimeout(Exception):
    """A job passed its deadline, and its worker was killed."""


class WorkerPool:
    """One lane's workers. A process starts when a job finds none idle, and ends when it has been idle for a while.

    Ending a process is the one sure way to give its memory back.
    """

    def __init__(self, lane: Lane, size: int) -> None:
        self.size = size
        self._lane = lane
        self._threads = Threads(size)
        self._workers: set[Worker] = set()
        self._idle: deque[Worker] = deque()  # the longest idle first
        self._lock = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._end_idle_workers, daemon=True).start()

    async def run(self, job: Callable[[], T]) -> T:
        return await self._threads.run(lambda: self._run_with_retry(job))

    def close(self) -> None:
        self._closed.set()
        self._threads.retire()
        for worker in list(self._workers):
            worker.kill()

    def _run_with_retry(self, job: Callable[[], T]) -> T:
        """Jobs change nothing, so one whose worker died is simply run once more."""
        try:
            return self._run_on(self._idle_worker() or self._new_worker(), job)
        except WorkerDied:
            if self._closed.is_set():
                raise
        log.warning("A worker process died; starting a new one")
        return self._run_on(self._new_worker(), job)  # the idle ones may have died with it

    def _run_on(self, worker: "Worker", job: Callable[[], T]) -> T:
        try:
            result, error = worker.execute(job)
        except Exception:  # not the job's own, which comes back as a value
            self._end(worker)
            raise
        with self._lock:
            self._idle.append(worker)
        if error:
            raise error
        return result

    def _idle_worker(self) -> "Worker | None":
        """The one that worked last, so that the others stay idle unless there is work for them."""
        with self._lock:
            return self._idle.pop() if self._idle else None

    def _new_worker(self) -> "Worker":
        if self._closed.is_set():
            raise WorkerDied
        niceness, deadline = self._lane.value
        releases_memory = self._lane is not Lane.QUICK  # the next quick job would only have to take it again
        worker = Worker(niceness, deadline, releases_memory)
        self._workers.add(worker)
        return worker

    def _end_idle_workers(self) -> None:
        kept = 1 if self._lane is Lane.QUICK else 0  # so that a move never waits for a process to start
        while not self._closed.wait(_IDLE_SECONDS / 4):
            with self._lock:
                while len(self._idle) > kept and monotonic() - self._idle[0].idle_since > _IDLE_SECONDS:
                    self._end(self._idle.popleft())
            if self._lane is Lane.QUICK:  # every lane's results pass through this process, and one pool acts for all
                _release_free_memory()

    def _end(self, worker: "Worker") -> None:
        self._workers.discard(worker)
        worker.close()


class Worker:
    """One process, which receives pickled jobs and sends back their results over a socket."""

    def __init__(self, niceness: int, deadline: float, releases_memory: bool) -> None:
        self._socket, far_end = socket.socketpair()
        self._socket.settimeout(deadline)
        self._process = _PROCESSES.Process(target=_serve, args=(far_end, niceness, releases_memory), daemon=True)
        with far_end:
            self._process.start()
        self.idle_since = monotonic()

    def execute(self, job: Callable[[], T]) -> tuple[T, Exception | None]:
        """Blocks until the job ends, and returns its result or what it raised."""
        try:
            self._socket.sendall(pickle.dumps(job))
            with self._socket.makefile("rb") as answers:
                answer: tuple[T, Exception | None] = pickle.load(answers)
        except TimeoutError:
            raise JobTimeout from None
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkerDied from None
        self.idle_since = monotonic()
        return answer

    def close(self) -> None:
        self.kill()
        self._process.join()  # or it would linger as a zombie
        self._socket.close()

    def kill(self) -> None:
        # SIGKILL ends even a suspended process. It is safe because jobs have no side effects.
        self._process.kill()


def share_imports(modules: Sequence[str]) -> None:
    """Has the fork server import these modules. It must be called before the first worker starts."""
    if sys.platform == "linux":
        multiprocessing.set_forkserver_preload([__name__, *modules])


def _serve(connection: socket.socket, niceness: int, releases_memory: bool) -> None:
    gc.freeze()  # the collector writes to every object that it visits, which would unshare the fork server's memory
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which lets running jobs finish
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with connection.makefile("rb") as jobs, suppress(EOFError, ConnectionError):
        while True:
            connection.sendall(_pickled_result(pickle.load(jobs)))
            if releases_memory:
                _release_free_memory()


def _release_free_memory() -> None:
    """Linux's usual C library keeps what a large job has freed, until it is asked to give it back."""
    if _MALLOC_TRIM:
        _MALLOC_TRIM(0)


def _pickled_result(job: Callable[[], object]) -> bytes:
    try:
        return pickle.dumps((job(), None))
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")  # a traceback itself cannot be pickled
        return pickle.dumps((None, error))


def _exit_with_parent() -> None:
    """Exits when the bot's process ends, since a bot that is killed cannot stop its workers."""
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
