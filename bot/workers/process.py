"""One worker process, which takes a job and gives back its result over a socket."""

import multiprocessing
import os
import pickle
import signal
import socket
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, cast

T = TypeVar("T")


class WorkerDied(Exception):
    """Often for lack of memory."""


class Overdue(Exception):
    """A job passed its deadline, and its worker was killed."""


class Worker:
    def __init__(self, niceness: int, deadline: float) -> None:
        self._line, far_end = socket.socketpair()
        self._line.settimeout(deadline)
        # Spawned, not forked: a fork would copy the event loop, its sockets and its threads' locks.
        context = multiprocessing.get_context("spawn")
        self._process = context.Process(target=_serve, args=(far_end, niceness), daemon=True)
        with far_end:
            self._process.start()

    def carry_out(self, job: Callable[[], T]) -> T:
        """Blocks. Raises what the job raised, or WorkerDied or Overdue, after which this worker is of no more use."""
        try:
            self._line.sendall(pickle.dumps(job))
            with self._line.makefile("rb") as answers:
                result, error = pickle.load(answers)
        except (OSError, EOFError, pickle.UnpicklingError) as trouble:
            self.kill()
            self._process.join()  # or it would linger as a zombie
            self._line.close()
            raise (Overdue if isinstance(trouble, TimeoutError) else WorkerDied) from None
        if error:
            raise error
        return cast(T, result)

    def kill(self) -> None:
        self._process.kill()  # which also ends a process that is stopped. Jobs change nothing, so nothing is torn


def _serve(line: socket.socket, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot, which lets running jobs finish
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_leave_with_the_bot, daemon=True).start()
    with line.makefile("rb") as jobs, suppress(EOFError, ConnectionError):
        while True:
            line.sendall(_outcome(pickle.load(jobs)))


def _outcome(job: Callable[[], object]) -> bytes:
    try:
        return pickle.dumps((job(), None))
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")  # a traceback itself cannot be pickled
        return pickle.dumps((None, error))


def _leave_with_the_bot() -> None:
    """A killed bot cannot dismiss its workers."""
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
