"""Transactions, each run whole on a thread, so that a lock is never held while the event loop does something else."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from bot.errors import CannotStart
from bot.store import diagnosis, engines, schema
from bot.store.transaction import Transaction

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
        self._threads = ThreadPoolExecutor(connections, "database")
        self._clock = clock

    def __str__(self) -> str:
        return engines.describe(self._engine)

    def now(self) -> int:
        return int(self._clock())

    async def open(self) -> None:
        try:
            await asyncio.get_running_loop().run_in_executor(self._threads, schema.migrate, self._engine)
        except schema.Unusable as error:
            raise CannotStart(f"Cannot use the database {self}: {error}. It was left untouched.") from error
        except SQLAlchemyError as error:
            advice = diagnosis.advice(self._engine, error)
            raise CannotStart(f"Cannot open the database {self}: {diagnosis.cause(error)}.\n{advice}") from error
        log.info("Games are kept in %s", self)

    async def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._engine.dispose()

    async def run(self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Commits what `work` does, unless it raises."""
        last_word = threading.Lock()  # whoever takes it first decides: the thread to commit, or we to give up

        def transact() -> T:
            with self._engine.connect() as connection:
                answer = work(Transaction(connection, self.now()), *args, **kwargs)
                if last_word.acquire(blocking=False):
                    connection.commit()
                return answer

        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(self._threads, transact)
        except (SQLAlchemyError, TimeoutError) as error:
            committing = not last_word.acquire(blocking=False)
            silent = isinstance(error, TimeoutError) or (isinstance(error, DBAPIError) and error.connection_invalidated)
            raise (CommitInDoubt if committing and silent else StoreUnavailable)(diagnosis.cause(error)) from error
