"""Each date's puzzle, kept so that no upgrade changes it."""

from datetime import date

from sqlalchemy import select

from bot.store.tables import daily_puzzles
from bot.store.transaction import Transaction


def look(transaction: Transaction, day: date) -> str | None:
    state: str | None = transaction.connection.scalar(select(daily_puzzles.c.state).filter_by(day=day))
    return state


def claim(transaction: Transaction, day: date) -> str | None:
    state: str | None = transaction.claim(daily_puzzles, day=day).state
    return state


def save(transaction: Transaction, day: date, state: str) -> None:
    transaction.upsert(daily_puzzles, day=day, state=state, touched_at=transaction.now)
