"""The rows of each person's daily attempts and results."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from sqlalchemy import Row, select

from bot.store.tables import dailies, daily_servers
from bot.store.transaction import Transaction


@dataclass(frozen=True)
class Result:
    seconds: int
    moves: int
    hints: int
    streak: int


@dataclass(frozen=True)
class Attempt:
    started_at: int
    touched_at: int
    result: Result | None = None  # of the first solve: replays leave it alone


@dataclass(frozen=True)
class Standing:
    user_id: int
    name: str | None
    result: Result


def save(transaction: Transaction, user_id: int, day: date, attempt: Attempt) -> None:
    times = {"started_at": attempt.started_at, "touched_at": attempt.touched_at}
    transaction.upsert(dailies, user_id=user_id, day=day, **times, **vars(attempt.result) if attempt.result else {})


def attempts_since(transaction: Transaction, user_id: int, first: date) -> dict[date, Attempt]:
    rows = transaction.connection.execute(select(dailies).where(dailies.c.user_id == user_id, dailies.c.day >= first))
    return {row.day: Attempt(row.started_at or row.touched_at, row.touched_at, _result(row)) for row in rows}


def enter_server(transaction: Transaction, user_id: int, day: date, guild_id: int, name: str) -> None:
    transaction.upsert(daily_servers, guild_id=guild_id, day=day, user_id=user_id, name=name)


def standings(transaction: Transaction, guild_id: int, day: date) -> list[Standing]:
    """The day's solvers in a server: fewest hints first, then the quickest."""
    query = (
        select(dailies, daily_servers.c.name)
        .join(daily_servers, (daily_servers.c.user_id == dailies.c.user_id) & (daily_servers.c.day == dailies.c.day))
        .where(daily_servers.c.guild_id == guild_id, daily_servers.c.day == day)
        .order_by(dailies.c.hints, dailies.c.seconds, dailies.c.started_at)
    )
    rows = transaction.connection.execute(query)
    return [Standing(row.user_id, row.name, result) for row in rows if (result := _result(row))]


def _result(row: Row[Any]) -> Result | None:
    return None if row.seconds is None else Result(row.seconds, row.moves, row.hints, row.streak)
