"""One transaction, which a thread carries out and the event loop may give up on."""

import socket
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

T = TypeVar("T")


class PendingTransaction:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._last_word = threading.Lock()  # whoever takes it first decides: the thread to commit, or we to give up
        self._line: socket.socket | None = None

    def carry_out(self, work: Callable[[Connection], T]) -> T:
        try:
            return self._transact(work)
        except DBAPIError as error:
            if not error.connection_invalidated or self._last_word.locked():
                raise
        # The connection had died in the pool, as after a restart of the server. The next one is new.
        return self._transact(work)

    def give_up(self) -> bool:
        """Whether that was in time to prevent the commit. Hanging up frees the thread, and the server's locks."""
        in_time = self._last_word.acquire(blocking=False)
        if self._line:
            with suppress(OSError):  # the thread is done, and has closed it
                self._line.shutdown(socket.SHUT_RDWR)
        return in_time

    def _transact(self, work: Callable[[Connection], T]) -> T:
        with ExitStack() as lines, self._engine.connect() as connection:
            if self._engine.name == "postgresql":
                # A copy of the socket, since the driver's number for it may pass to another once it is closed.
                self._line = lines.enter_context(socket.socket(fileno=socket.dup(connection.connection.fileno())))
            if self._last_word.locked():
                raise TimeoutError
            answer = work(connection)
            if self._last_word.acquire(blocking=False):
                connection.commit()
            return answer
