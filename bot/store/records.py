"""Each person's totals in the daily puzzle."""

from dataclasses import dataclass
from typing import Any

from sqlalchemy import Row, select

from bot.store.tables import daily_records
from bot.store.transaction import Transaction


@dataclass(frozen=True)
class Record:
    solves: int = 0
    longest_streak: int = 0
    best: tuple[int, int] | None = None  # hints and seconds, so that less is better


def look(transaction: Transaction, user_id: int) -> Record:
    return _record(transaction.connection.execute(select(daily_records).filter_by(user_id=user_id)).first())


def claim(transaction: Transaction, user_id: int) -> Record:
    return _record(transaction.claim(daily_records, user_id=user_id))


def save(transaction: Transaction, user_id: int, record: Record) -> None:
    hints, seconds = record.best or (None, None)
    transaction.upsert(
        daily_records,
        user_id=user_id,
        solves=record.solves,
        longest_streak=record.longest_streak,
        best_hints=hints,
        best_seconds=seconds,
        touched_at=transaction.now,
    )


def _record(row: Row[Any] | None) -> Record:
    if not row or not row.solves:
        return Record()
    best = None if row.best_seconds is None else (row.best_hints, row.best_seconds)
    return Record(row.solves, row.longest_streak, best)
