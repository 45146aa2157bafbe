"""The rows of each person's daily attempts and results."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Any

from sqlalchemy import Row, select

from bot.store.tables import dailies, daily_seen, daily_servers, daily_shares
from bot.store.transaction import Transaction


class Credit(StrEnum):
    """What a solve counts for."""

    RANKED = "ranked"  # the standings and the streak
    LATE = "late"  # the streak only: it was yesterday's puzzle
    SEEN = "seen"  # the streak only: an earlier attempt was deleted
    NONE = "none"  # it was older than yesterday's


@dataclass(frozen=True)
class Result:
    seconds: int
    moves: int
    hints: int
    streak: int
    credit: Credit = Credit.RANKED


@dataclass(frozen=True)
class Attempt:
    started_at: int
    touched_at: int
    result: Result | None = None  # of the first solve: replays leave it alone


@dataclass(frozen=True)
class Entry:
    user_id: int
    name: str | None
    hints: int
    seconds: int


def save(transaction: Transaction, user_id: int, day: date, attempt: Attempt) -> None:
    """Without a result, the stored one stays."""
    times = {"started_at": attempt.started_at, "touched_at": attempt.touched_at}
    transaction.upsert(dailies, user_id=user_id, day=day, **times, **vars(attempt.result) if attempt.result else {})


def attempts_since(transaction: Transaction, user_id: int, first: date) -> dict[date, Attempt]:
    rows = transaction.connection.execute(select(dailies).where(dailies.c.user_id == user_id, dailies.c.day >= first))
    return {row.day: Attempt(row.started_at or row.touched_at, row.touched_at, _result(row)) for row in rows}


def has_seen(transaction: Transaction, user_id: int, day: date) -> bool:
    """Whether they had opened this day's puzzle when they asked to be forgotten."""
    return bool(transaction.connection.execute(select(daily_seen).filter_by(user_id=user_id, day=day)).first())


def enter_server(transaction: Transaction, user_id: int, day: date, guild_id: int, name: str) -> None:
    transaction.upsert(daily_servers, guild_id=guild_id, day=day, user_id=user_id, name=name)


def entries(transaction: Transaction, guild_id: int, first: date, last: date) -> list[Entry]:
    """A server's ranked solves of these days, the earliest first."""
    query = (
        select(dailies.c.user_id, daily_servers.c.name, dailies.c.hints, dailies.c.seconds)
        .join(daily_servers, (daily_servers.c.user_id == dailies.c.user_id) & (daily_servers.c.day == dailies.c.day))
        .where(daily_servers.c.guild_id == guild_id, daily_servers.c.day.between(first, last))
        .where(dailies.c.credit == Credit.RANKED)
        .order_by(dailies.c.day, dailies.c.started_at)
    )
    return [Entry(*row) for row in transaction.connection.execute(query)]


def add_share(transaction: Transaction, user_id: int, day: date, place_id: int) -> bool:
    """Whether it is the first to this place."""
    return transaction.add(daily_shares, user_id=user_id, day=day, place_id=place_id)


def remove_share(transaction: Transaction, user_id: int, day: date, place_id: int) -> None:
    transaction.connection.execute(daily_shares.delete().filter_by(user_id=user_id, day=day, place_id=place_id))


def _result(row: Row[Any]) -> Result | None:
    return None if row.seconds is None else Result(row.seconds, row.moves, row.hints, row.streak, Credit(row.credit))
