"""Runs each transaction from start to finish on a thread, so that no lock is held while the event loop is busy."""

import asyncio
import logging
import socket
import threading
from collections.abc import Callable, Hashable
from contextlib import ExitStack, suppress
from contextvars import copy_context
from datetime import date
from time import perf_counter
from typing import Any, Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from bot.errors import CannotStart
from bot.store import engines, schema
from bot.store.transaction import Transaction, day_of
from bot.threads import Threads

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger(__name__)

_DEADLINE_SECONDS = 10


class StoreUnavailable(Exception):
    """The database is locked, full or out of reach, and nothing has changed."""


class CommitInDoubt(StoreUnavailable):
    """The database fell silent after it was told to commit, so the change may have been saved."""


class Database:
    def __init__(self, url: str, clock: Callable[[], float]) -> None:
        self._engine, connections = engines.for_url(url)
        self._threads = Threads(connections)
        self._reader = Threads(1)
        self._clock = clock
        self._reading = asyncio.Lock()
        self._waiting: dict[Hashable, asyncio.Task[Any]] = {}
        self._scrubbing = asyncio.Lock()
        self._scrub_began = self._rest_ends = 0.0

    def __str__(self) -> str:
        return engines.describe(self._engine)

    def now(self) -> int:
        return int(self._clock())

    def today(self) -> date:
        return day_of(self._clock())

    async def open(self) -> None:
        try:
            await self._threads.run(lambda: schema.migrate(self._engine))
        except schema.Unusable as error:
            raise CannotStart(f"Cannot use the database {self}: {error}. It was left untouched.") from error
        except SQLAlchemyError as error:
            advice = engines.error_advice(self._engine, error)
            raise CannotStart(f"Cannot open the database {self}: {engines.error_cause(error)}.\n{advice}") from error
        log.info("Games are kept in %s", self)

    async def close(self) -> None:
        self._threads.retire()
        self._reader.retire()
        self._engine.dispose()

    async def run(self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Commits what `work` does, unless it raises. If the connection breaks before the commit, `work` runs again."""
        return await self._run_on(self._threads, work, *args, **kwargs)

    async def read(self, work: Callable[..., T], *args: Hashable) -> T:
        """Like `run`, for a long query that changes nothing. These have their own thread, so they hold up no move.

        Callers who ask the same while the query waits for its turn share it, so a crowd costs little more than one.
        """
        query = work, *args

        async def in_turn() -> T:
            async with self._reading:
                del self._waiting[query]
                return await self._run_on(self._reader, work, *args)

        if query not in self._waiting:
            self._waiting[query] = asyncio.create_task(in_turn())
        result: T = await asyncio.shield(self._waiting[query])
        return result

    async def scrub(self) -> None:
        """Rewrites SQLite's files, where rows leave copies behind as they move, even with `secure_delete`.

        Moves wait meanwhile. So after each rewrite comes a rest twenty times as long, and those who ask during it share
        the next.
        """
        if self._engine.name != "sqlite":
            return
        asked_at = perf_counter()
        async with self._scrubbing:
            if self._scrub_began <= asked_at:
                await asyncio.sleep(self._rest_ends - perf_counter())
                async with self._reading:  # a reader would keep the log from being emptied
                    await self.run(self._rewrite)

    def _rewrite(self, transaction: Transaction) -> None:
        began = perf_counter()
        for statement in ("VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"):
            transaction.connection.exec_driver_sql(statement).close()
        ended = perf_counter()
        self._scrub_began = began
        self._rest_ends = ended + 20 * (ended - began)

    async def _run_on(
        self, threads: Threads, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        context = copy_context()  # so that a refusal raised by `work` is in the caller's language

        def on_connection(connection: Connection) -> T:
            return context.run(work, Transaction(connection, self.now()), *args, **kwargs)

        pending = PendingTransaction(self._engine)
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                return await threads.run(lambda: pending.execute(on_connection))
        except asyncio.CancelledError:
            pending.give_up()
            raise
        except (SQLAlchemyError, TimeoutError) as error:
            # An error from SQLite means that nothing was saved. With PostgreSQL, the error may come from a connection
            # pooler after the commit has gone through.
            refused = self._engine.name == "sqlite" and not isinstance(error, TimeoutError)
            unsaved = pending.give_up() or refused
            raise (StoreUnavailable if unsaved else CommitInDoubt)(engines.error_cause(error)) from error


class PendingTransaction:
    """One transaction, which a thread carries out and the event loop may give up on."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        # The thread takes this lock to commit, and the event loop takes it to give up. The first to take it wins.
        self._decided = threading.Lock()
        self._socket: socket.socket | None = None

    def execute(self, work: Callable[[Connection], T]) -> T:
        try:
            return self._transact(work)
        except DBAPIError as error:
            if not error.connection_invalidated or self._decided.locked():
                raise
        # The connection had died in the pool, as after a restart of the server. The next one is new.
        return self._transact(work)

    def give_up(self) -> bool:
        """Returns whether the commit was prevented. Shutting the socket frees the thread and the server's locks."""
        in_time = self._decided.acquire(blocking=False)
        if self._socket:
            with suppress(OSError):  # the thread is done, and has closed it
                self._socket.shutdown(socket.SHUT_RDWR)
        return in_time

    def _transact(self, work: Callable[[Connection], T]) -> T:
        with ExitStack() as stack, self._engine.connect() as connection:
            if self._engine.name == "postgresql":
                # Duplicate the socket: once the driver closes its own, another connection may reuse that descriptor.
                self._socket = stack.enter_context(socket.socket(fileno=socket.dup(connection.connection.fileno())))
            if self._decided.locked():
                raise TimeoutError
            answer = work(connection)
            if self._decided.acquire(blocking=False):
                connection.commit()
            return answer
