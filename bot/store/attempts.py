"""Each person's attempts, their entries in the standings, and their totals in the daily puzzle."""

from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from datetime import date
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Row, func, select

from bot.store.tables import RACE_STANDINGS, attempts, daily_records, entries, shares
from bot.store.transaction import Transaction


class Credit(StrEnum):
    """What an attempt counts for, from the most to the least. Only a daily puzzle has a streak."""

    RANKED = "ranked"  # the standings and the streak
    LATE = "late"  # the streak only: it was yesterday's puzzle
    SEEN = "seen"  # the streak only: the bot had shown them the board before
    NONE = "none"  # the contest was over


@dataclass(frozen=True)
class Attempt:
    contest_id: int
    user_id: int
    match_id: int | None
    is_fair: bool  # whether the board was new to them when their clock started
    started_at: int
    touched_at: int
    # The result, once it is solved.
    credit: Credit | None = None
    seconds: int = 0
    moves: int = 0
    hints: int = 0
    streak: int = 0  # the run of daily puzzles that ends with this one


@dataclass(frozen=True)
class Standing:
    user_id: int
    name: str | None
    solves: int
    hints: int
    seconds: int
    place: int


@dataclass(frozen=True)
class Ranking:
    listed: Sequence[Standing]
    count: int  # of all the solvers, listed or not


@dataclass(frozen=True)
class Record:
    """A person's totals over all daily puzzles."""

    solves: int = 0
    longest_streak: int = 0
    bests: dict[str, list[int]] = field(default_factory=dict)  # [hints, seconds] for each size, as in {"7": [0, 95]}


_ATTEMPTS = select(*(attempts.c[each.name] for each in fields(Attempt)))


def save(transaction: Transaction, attempt: Attempt) -> None:
    transaction.upsert(attempts, **vars(attempt))


def set_streak(transaction: Transaction, attempt: Attempt, streak: int) -> None:
    statement = attempts.update().filter_by(contest_id=attempt.contest_id, user_id=attempt.user_id)
    transaction.connection.execute(statement.values(streak=streak))


def get(transaction: Transaction, /, **columns: int) -> Attempt | None:
    """Finds an attempt by its contest and its person, or by its match."""
    row = transaction.connection.execute(_ATTEMPTS.filter_by(**columns)).first()
    return _attempt(row) if row else None


def streaks_since(transaction: Transaction, user_id: int, first: date) -> dict[date, Attempt]:
    """This person's solves that count for a streak, by their dates."""
    # A daily's id is the ordinal of its date, and a race's is far larger than any of those.
    is_daily = attempts.c.contest_id.between(first.toordinal(), date.max.toordinal())
    query = _ATTEMPTS.filter_by(user_id=user_id).where(is_daily, attempts.c.streak > 0)
    return {date.fromordinal(row.contest_id): _attempt(row) for row in transaction.connection.execute(query)}


def count_unfinished(transaction: Transaction, contest_id: int) -> int:
    """People who cannot be ranked are left out, as they are from the count of those who have finished."""
    query = select(func.count()).select_from(attempts).filter_by(contest_id=contest_id, credit=None, is_fair=True)
    return transaction.connection.execute(query).scalar_one()


def enter(transaction: Transaction, attempt: Attempt, guild_id: int, **columns: object) -> None:
    """Adds or changes the attempt's entry in a server's standings, or in RACE_STANDINGS."""
    transaction.upsert(entries, guild_id=guild_id, contest_id=attempt.contest_id, user_id=attempt.user_id, **columns)


def unranked_entries(transaction: Transaction, attempt: Attempt) -> list[int]:
    """The ids of their servers. They are sorted, so that transactions which lock a row for each cannot deadlock."""
    query = select(entries.c.guild_id).filter_by(contest_id=attempt.contest_id, user_id=attempt.user_id, ranked=False)
    return sorted(transaction.connection.scalars(query))


def daily_ranking(transaction: Transaction, guild_id: int, first: date, last: date, most: int | None = None) -> Ranking:
    """Lists a server's solvers of the puzzles of these days: the first `most`, or else all."""
    return _ranking(transaction, guild_id, first.toordinal(), last.toordinal(), most)


def race_ranking(transaction: Transaction, race_id: int, most: int, user_id: int | None = None) -> Ranking:
    """Lists the first `most` solvers, and this person if they come later."""
    return _ranking(transaction, RACE_STANDINGS, race_id, race_id, most, user_id)


def _ranking(
    transaction: Transaction, guild_id: int, first_id: int, last_id: int, most: int | None, user_id: int | None = None
) -> Ranking:
    """More solves come first, then fewer hints, then less time. A tie shares a place.

    The database does the sums, because a server may have thousands of players.
    """
    solves = func.count()
    hints = func.sum(attempts.c.hints)
    seconds = func.sum(attempts.c.seconds)
    by_result: list[ColumnElement[int]] = [solves.desc(), hints, seconds]
    with_ties_broken = [*by_result, func.min(attempts.c.started_at), entries.c.user_id]
    totals = (
        select(
            entries.c.user_id,
            solves.label("solves"),
            hints.label("hints"),
            seconds.label("seconds"),
            func.max(entries.c.contest_id).label("last_id"),
            func.rank().over(order_by=by_result).label("place"),
            func.row_number().over(order_by=with_ties_broken).label("line"),
            func.count().over().label("people"),
        )
        .join_from(entries, attempts)
        .where(entries.c.guild_id == guild_id, entries.c.contest_id.between(first_id, last_id), entries.c.ranked)
        .group_by(entries.c.user_id)
        .subquery()
    )
    # People change their names, so each is shown under the one that they had at their latest solve.
    name = select(entries.c.name).filter_by(guild_id=guild_id, contest_id=totals.c.last_id, user_id=totals.c.user_id)
    query = select(totals, name.scalar_subquery().label("name")).order_by(totals.c.line)
    if most is not None:
        query = query.where((totals.c.line <= most) | (totals.c.user_id == user_id))
    rows = transaction.connection.execute(query).all()
    listed = [Standing(row.user_id, row.name, row.solves, row.hints, row.seconds, row.place) for row in rows]
    return Ranking(listed, rows[0].people if rows else 0)


def add_share(transaction: Transaction, attempt: Attempt, place_id: int) -> bool:
    """Records that a result was shared in a server or chat. Returns False if it had been shared there already."""
    return transaction.add(shares, contest_id=attempt.contest_id, user_id=attempt.user_id, place_id=place_id)


def remove_share(transaction: Transaction, attempt: Attempt, place_id: int) -> None:
    share = {"contest_id": attempt.contest_id, "user_id": attempt.user_id, "place_id": place_id}
    transaction.connection.execute(shares.delete().filter_by(**share))


def get_record(transaction: Transaction, user_id: int) -> Record:
    row = transaction.connection.execute(select(daily_records).filter_by(user_id=user_id)).first()
    if not row or not row.solves:  # `lock_record` adds an empty row
        return Record()
    return Record(row.solves, row.longest_streak, row.bests)


def lock_record(transaction: Transaction, user_id: int) -> Record:
    transaction.lock(daily_records, user_id=user_id)
    return get_record(transaction, user_id)


def save_record(transaction: Transaction, user_id: int, record: Record) -> None:
    transaction.upsert(daily_records, user_id=user_id, **vars(record), touched_at=transaction.now)


def _attempt(row: Row[Any]) -> Attempt:
    columns = row._asdict()
    columns["credit"] = Credit(row.credit) if row.credit else None
    return Attempt(**columns)
