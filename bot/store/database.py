"""Transactions, each run whole on a thread, so that a lock is never held while the event loop does something else."""

import asyncio
import logging
from collections.abc import Callable
from contextvars import copy_context
from datetime import UTC, date, datetime
from typing import Concatenate, ParamSpec, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import SQLAlchemyError

from bot.errors import CannotStart
from bot.store import diagnosis, engines, schema
from bot.store.pending import PendingTransaction
from bot.store.transaction import Transaction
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
        self._clock = clock

    def __str__(self) -> str:
        return engines.describe(self._engine)

    def now(self) -> int:
        return int(self._clock())

    def today(self) -> date:
        return datetime.fromtimestamp(self._clock(), UTC).date()

    async def open(self) -> None:
        try:
            await self._threads.run(lambda: schema.migrate(self._engine))
        except schema.Unusable as error:
            raise CannotStart(f"Cannot use the database {self}: {error}. It was left untouched.") from error
        except SQLAlchemyError as error:
            advice = diagnosis.advice(self._engine, error)
            raise CannotStart(f"Cannot open the database {self}: {diagnosis.cause(error)}.\n{advice}") from error
        log.info("Games are kept in %s", self)

    async def close(self) -> None:
        self._threads.retire()
        self._engine.dispose()

    async def run(self, work: Callable[Concatenate[Transaction, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Commits what `work` does, unless it raises. If the connection breaks before the commit, `work` runs again."""

        context = copy_context()  # so that a refusal raised by `work` is in the caller's language

        def on_connection(connection: Connection) -> T:
            return context.run(work, Transaction(connection, self.now()), *args, **kwargs)

        pending = PendingTransaction(self._engine)
        try:
            async with asyncio.timeout(_DEADLINE_SECONDS):
                return await self._threads.run(lambda: pending.carry_out(on_connection))
        except asyncio.CancelledError:
            pending.give_up()
            raise
        except (SQLAlchemyError, TimeoutError) as error:
            # An error from SQLite is its verdict. One from afar may come from a pooler that lost sight of the commit.
            refused = self._engine.name == "sqlite" and not isinstance(error, TimeoutError)
            unsaved = pending.give_up() or refused
            raise (StoreUnavailable if unsaved else CommitInDoubt)(diagnosis.cause(error)) from error
