"""The rows of each person's daily attempts and results."""

from dataclasses import asdict, dataclass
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
    started_at: int | None
    result: Result | None  # of the first solve: replays leave it alone


def claim(transaction: Transaction, user_id: int, day: date) -> Attempt:
    row = transaction.claim(dailies, user_id=user_id, day=day)
    return Attempt(row.started_at, _result(row))


def save(transaction: Transaction, user_id: int, day: date, attempt: Attempt) -> None:
    scores = asdict(attempt.result) if attempt.result else {}
    transaction.upsert(
        dailies, user_id=user_id, day=day, started_at=attempt.started_at, touched_at=transaction.now, **scores
    )


def attempts_since(transaction: Transaction, user_id: int, first: date) -> dict[date, Attempt]:
    rows = transaction.connection.execute(select(dailies).where(dailies.c.user_id == user_id, dailies.c.day >= first))
    return {row.day: Attempt(row.started_at, _result(row)) for row in rows}


def enter_server(transaction: Transaction, user_id: int, day: date, guild_id: int) -> None:
    transaction.upsert(daily_servers, guild_id=guild_id, day=day, user_id=user_id)


def standings(transaction: Transaction, guild_id: int, day: date) -> list[tuple[int, Result]]:
    """The day's solvers in a server: fewest hints first, then the quickest."""
    here = select(daily_servers.c.user_id).filter_by(guild_id=guild_id, day=day)
    query = select(dailies).where(dailies.c.day == day, dailies.c.user_id.in_(here))
    rows = transaction.connection.execute(query.order_by(dailies.c.hints, dailies.c.seconds, dailies.c.started_at))
    return [(row.user_id, result) for row in rows if (result := _result(row))]


def _result(row: Row[Any]) -> Result | None:
    return None if row.seconds is None else Result(row.seconds, row.moves, row.hints, row.streak)
