"""The rows of contests, and of which boards each person has been shown."""

from dataclasses import dataclass, fields
from datetime import date
from typing import Any

from sqlalchemy import ColumnElement, Select, bindparam, select

from bot.store.tables import RACE_STANDINGS, attempts, contests, entries, matches, seen_boards
from bot.store.transaction import DAY_SECONDS, Transaction, start_of

MOST_OWN_RACES = 500  # races that one person has started, and that nobody else has entered
MOST_SEEN = 2000  # boards of which we remember that one person has seen them


@dataclass(frozen=True)
class Contest:
    id: int  # for a daily the ordinal of its date, and for a race the id of the interaction that began it
    state: str  # the opening position, as JSON
    fingerprint: str  # the same for a board however it is turned or coloured
    ends_at: int  # from then on, a solve counts for nothing anywhere
    day: date | None = None  # only a daily has one
    # Only a race has these. /forget removes the starter.
    locale: str | None = None
    starter_id: int | None = None
    starter_name: str | None = None
    message_id: int | None = None
    channel_id: int | None = None  # only if the bot is a member there, and so can edit the message at any time

    @classmethod
    def daily(cls, day: date, state: str, fingerprint: str) -> "Contest":
        # A server in the far west that posts late in the evening still has this date as its yesterday three and a half
        # days after the date began in UTC.
        ends_at = start_of(day) + 4 * DAY_SECONDS
        return cls(day.toordinal(), state, fingerprint, ends_at, day)


_CONTESTS = select(*(contests.c[field.name] for field in fields(Contest)))
# The schedule runs this every second, so it is built only once.
_FIRST_TO_EDIT = _CONTESTS.where(contests.c.edit_at <= bindparam("now")).limit(1)


def add(transaction: Transaction, contest: Contest) -> None:
    """If another process has stored this date's puzzle in the meantime, that one stays."""
    transaction.add(contests, **vars(contest), touched_at=transaction.now)


def get(transaction: Transaction, contest_id: int) -> Contest | None:
    row = transaction.connection.execute(_CONTESTS.filter_by(id=contest_id)).first()
    return Contest(*row) if row else None


def update(transaction: Transaction, contest_id: int, /, **columns: object) -> None:
    """Sets these columns, and puts off the contest's expiry."""
    statement = contests.update().filter_by(id=contest_id).values(**columns, touched_at=transaction.now)
    transaction.connection.execute(statement)


def dailies_since(transaction: Transaction, first: date) -> list[Contest]:
    return _find(transaction, _CONTESTS.where(contests.c.id.between(first.toordinal(), date.max.toordinal())))


def races_under_way(transaction: Transaction, user_id: int) -> list[Contest]:
    """Those that this person has entered and not finished, and that are still ranked."""
    unfinished = _CONTESTS.join(attempts).filter_by(user_id=user_id, credit=None)
    return _find(transaction, unfinished.where(contests.c.day.is_(None), contests.c.ends_at > transaction.now))


def make_room(transaction: Transaction, starter_id: int) -> None:
    """Drops the oldest of this person's races that nobody else has entered, to leave room for one more."""
    connection = transaction.connection
    others = select(attempts).where(attempts.c.contest_id == contests.c.id, attempts.c.user_id != starter_id)
    own = select(contests.c.id).filter_by(starter_id=starter_id).where(~others.exists())
    oldest = own.order_by(contests.c.id.desc()).offset(MOST_OWN_RACES - 1)
    for race_id in connection.scalars(oldest).all():
        played = select(attempts.c.match_id).filter_by(contest_id=race_id)
        connection.execute(matches.delete().where(matches.c.id.in_(played)))
        connection.execute(contests.delete().filter_by(id=race_id))


def outdate_races_naming(transaction: Transaction, user_id: int) -> list[int]:
    """Takes a person's name off the races that they started. Returns the races whose messages may still show it."""
    connection = transaction.connection
    ranked_in = select(entries.c.contest_id).filter_by(user_id=user_id, guild_id=RACE_STANDINGS, ranked=True)
    started = select(contests.c.id).filter_by(starter_id=user_id)
    naming = select(contests.c.id).where(contests.c.id.in_(ranked_in.union(started)))
    # Locking the races in order prevents a deadlock with another person's /forget. This weak kind of lock still lets
    # people begin attempts at them.
    race_ids = list(connection.scalars(naming.order_by(contests.c.id).with_for_update(key_share=True)))
    editable = contests.c.id.in_(naming) & contests.c.channel_id.is_not(None)
    connection.execute(contests.update().where(editable).values(edit_at=0))
    connection.execute(contests.update().filter_by(starter_id=user_id).values(starter_id=None, starter_name=None))
    return race_ids


def claim_outdated_race(transaction: Transaction) -> Contest | None:
    """Takes a race whose message is due to be edited. If several processes try at once, only one gets it."""
    row = transaction.connection.execute(_FIRST_TO_EDIT, {"now": transaction.now}).first()
    if not row:
        return None
    claim = contests.update().filter_by(id=row.id).where(contests.c.edit_at <= transaction.now).values(edit_at=None)
    is_ours = transaction.connection.execute(claim).rowcount
    return Contest(*row) if is_ours else None


def has_seen(transaction: Transaction, user_id: int, fingerprint: str) -> bool:
    query = select(seen_boards).filter_by(user_id=user_id, fingerprint=fingerprint)
    return bool(transaction.connection.execute(query).first())


def note_seen(transaction: Transaction, user_id: int, fingerprint: str) -> None:
    """Past MOST_SEEN, the person's oldest record goes, unless it still keeps an attempt from being ranked."""
    transaction.upsert(
        seen_boards, user_id=user_id, fingerprint=fingerprint, forgotten=False, touched_at=transaction.now
    )
    own = select(seen_boards.c.fingerprint).filter_by(user_id=user_id)
    oldest = own.order_by(seen_boards.c.touched_at.desc()).offset(MOST_SEEN)
    surplus = seen_boards.delete().filter_by(user_id=user_id).where(seen_boards.c.fingerprint.in_(oldest))
    transaction.connection.execute(surplus.where(_protects_nothing(transaction.now)))


def forget_seen(transaction: Transaction, user_id: int) -> bool:
    """Keeps only the records of boards whose contests still count, and returns whether there are any."""
    connection = transaction.connection
    connection.execute(seen_boards.delete().filter_by(user_id=user_id).where(_protects_nothing(transaction.now)))
    kept = connection.execute(seen_boards.update().filter_by(user_id=user_id).values(forgotten=True))
    return bool(kept.rowcount)


def remove_forgotten(transaction: Transaction, now: int) -> bool:
    """Deletes what /forget had to keep for contests that have since ended, and returns whether there was any."""
    ended = seen_boards.delete().filter_by(forgotten=True).where(_protects_nothing(now))
    return bool(transaction.connection.execute(ended).rowcount)


def _protects_nothing(now: int) -> ColumnElement[bool]:
    """True of a row of `seen_boards` if no contest on that board still counts."""
    running = select(contests).where(contests.c.fingerprint == seen_boards.c.fingerprint, contests.c.ends_at > now)
    return ~running.exists()


def _find(transaction: Transaction, query: Select[Any]) -> list[Contest]:
    return [Contest(**row) for row in transaction.connection.execute(query).mappings()]
