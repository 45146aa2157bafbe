"""The rows of matches and their positions, where each person's typed moves go, and the knight puzzles that are solved.

A transaction that locks a match does so before it locks anything else. So a move and /forget cannot deadlock.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from sqlalchemy import BindParameter, Row, Select, bindparam, func, select

from bot.store.tables import levels, matches, positions, private_targets
from bot.store.transaction import Transaction

MOST_OWN = 500  # matches that one person has started, and that nobody else has moved in

# A tap runs these statements, so they are built only once.
_UPDATE = matches.update().filter_by(id=bindparam("match_id"))
_LOCK = _UPDATE.returning(matches)
_POSITION_COLUMNS = positions.c["number", "state", "progress", "parent", "action", "player_id", "player_name"]
_POSITIONS = select(*_POSITION_COLUMNS).where(positions.c.match_id == bindparam("match_id"))
_NUMBER: BindParameter[int] = bindparam("number")
_LATER = _POSITIONS.with_only_columns(positions.c.number).where(positions.c.number > _NUMBER).correlate(None)
_LATEST = _LATER.order_by(positions.c.number.desc()).limit(1)
_NUMBERS_NEEDED = [
    _NUMBER,
    _LATEST.scalar_subquery(),
    _LATEST.where(positions.c.parent == _NUMBER).scalar_subquery(),
    _LATEST.where(positions.c.progress == bindparam("best")).scalar_subquery(),
]
_POSITIONS_FROM = _POSITIONS.where(positions.c.number.in_(_NUMBERS_NEEDED)).order_by(positions.c.number)
_APPEND = positions.insert()
_CLEAR_TARGET = private_targets.delete().filter_by(user_id=bindparam("user"), channel_id=bindparam("channel"))


class Family(StrEnum):
    """A channel, or a person, has one latest match in each family."""

    QUEENS = "queens"  # plain and coloured
    KNIGHT = "knight"
    TIMED = "timed"  # the boards of races and daily puzzles, which are found through their attempts


@dataclass(frozen=True)
class Owner:
    """A channel, or the person whose private match it is."""

    owner_id: int
    personal: bool


@dataclass(frozen=True)
class Position:
    number: int  # from 0, in the order in which they were added
    state: str  # the game, as JSON
    progress: int  # how good it is, for `Best board`
    # How it came about. The opening position has none of these, and /forget removes the player.
    parent: int | None = None
    action: str | None = None
    player_id: int | None = None
    player_name: str | None = None


def add(transaction: Transaction, **columns: object) -> None:
    transaction.connection.execute(matches.insert(), {**columns, "touched_at": transaction.now})


def get(transaction: Transaction, match_id: int) -> Row[Any] | None:
    return transaction.connection.execute(select(matches).filter_by(id=match_id)).first()


def lock(transaction: Transaction, match_id: int) -> Row[Any] | None:
    """Returns the row, and puts off its expiry. Other writers, in any process, then have to wait."""
    return transaction.connection.execute(_LOCK, {"match_id": match_id, "touched_at": transaction.now}).first()


def update(transaction: Transaction, match_id: int, **columns: object) -> None:
    transaction.connection.execute(_UPDATE, {"match_id": match_id, **columns})


def latest(transaction: Transaction, owner: Owner, family: Family) -> Row[Any] | None:
    query = select(matches).filter_by(**vars(owner), family=family).order_by(matches.c.opened_in.desc())
    return transaction.connection.execute(query.limit(1)).first()


def last_resumable(transaction: Transaction, owner: Owner, family: Family) -> int | None:
    """The id of the unfinished match that was opened last."""
    in_order = _resumable(owner, family).order_by(matches.c.opened_in.desc())
    match_id: int | None = transaction.connection.scalar(in_order.limit(1))
    return match_id


def resumable_before(transaction: Transaction, owner: Owner, family: Family, match_id: int) -> int | None:
    """The id of the unfinished match that began before this one.

    If there is none, it is the one that began last, so that `Earlier game` goes round and reaches them all.
    """
    others = _resumable(owner, family).where(matches.c.id != match_id)
    began_later = matches.c.id > match_id
    in_order = others.order_by(began_later, matches.c.id.desc())
    earlier_id: int | None = transaction.connection.scalar(in_order.limit(1))
    return earlier_id


def _resumable(owner: Owner, family: Family) -> Select[int]:
    return select(matches.c.id).filter_by(**vars(owner), family=family, resumable=True)


def make_room(transaction: Transaction, starter_id: int) -> None:
    """Drops this person's longest unused matches, so that they can start one more and have at most MOST_OWN."""
    own = select(matches.c.id).filter_by(starter_id=starter_id)
    oldest = own.order_by(matches.c.touched_at.desc(), matches.c.id.desc()).offset(MOST_OWN - 1)
    # The DELETE checks the starter again, in case somebody else moves there while we wait for the lock.
    transaction.connection.execute(matches.delete().filter_by(starter_id=starter_id).where(matches.c.id.in_(oldest)))


def append(transaction: Transaction, match_id: int, position: Position) -> None:
    transaction.connection.execute(_APPEND, {"match_id": match_id, **vars(position)})


def positions_from(transaction: Transaction, match_id: int, first: int, best_progress: int) -> Sequence[Position]:
    """The position with this number, and then up to three of those that were added after it, in order.

    They are the latest of all, the latest that was reached from it, and the latest with the best progress. A tap needs
    no others, so it takes no longer after thousands of moves have been undone.
    """
    values = {"match_id": match_id, "number": first, "best": best_progress}
    return [Position(*row) for row in transaction.connection.execute(_POSITIONS_FROM, values)]


def positions_with(transaction: Transaction, match_id: int, progress: int) -> Sequence[Position]:
    query = _POSITIONS.filter_by(progress=progress).order_by(positions.c.number)
    return [Position(*row) for row in transaction.connection.execute(query, {"match_id": match_id})]


def count_positions_by(transaction: Transaction, match_id: int, player_id: int) -> int:
    query = select(func.count()).select_from(positions).filter_by(match_id=match_id, player_id=player_id)
    return transaction.connection.execute(query).scalar_one()


def private_target(transaction: Transaction, user_id: int, channel_id: int) -> Row[Any] | None:
    query = select(matches).join(private_targets).filter_by(user_id=user_id, channel_id=channel_id)
    return transaction.connection.execute(query).first()


def set_private_target(transaction: Transaction, user_id: int, channel_id: int, match_id: int) -> None:
    transaction.upsert(private_targets, user_id=user_id, channel_id=channel_id, match_id=match_id)


def clear_private_target(transaction: Transaction, user_id: int, channel_id: int) -> None:
    transaction.connection.execute(_CLEAR_TARGET, {"user": user_id, "channel": channel_id})


def solved_levels(transaction: Transaction, owner: Owner) -> tuple[list[int], int]:
    """The knight puzzles that this owner has solved, in order, and the one that was solved last or 0."""
    row = transaction.connection.execute(select(levels).filter_by(**vars(owner))).first()
    if not row:
        return [], 0
    highest = row.all_solved.bit_length()
    return [level for level in range(1, highest + 1) if row.all_solved & _bit(level)], row.solved


def save_level(transaction: Transaction, owner: Owner, level: int) -> None:
    transaction.add(levels, **vars(owner), solved=level, all_solved=_bit(level), touched_at=transaction.now)
    # Two of a channel's matches may be won at once, so we leave it to the database to add the bit.
    all_solved = levels.c.all_solved.bitwise_or(_bit(level))
    statement = levels.update().filter_by(**vars(owner))
    transaction.connection.execute(statement.values(solved=level, all_solved=all_solved, touched_at=transaction.now))


def _bit(level: int) -> int:
    return 1 << (level - 1)


def forget_player(transaction: Transaction, user_id: int) -> None:
    """Deletes a person's private matches, and takes their id and name out of the others."""
    connection = transaction.connection
    moved_in = select(positions.c.match_id).filter_by(player_id=user_id)
    stepped_in = select(matches.c.id).filter_by(player_id=user_id)
    started = select(matches.c.id).filter_by(starter_id=user_id)
    private = select(matches.c.id).filter_by(owner_id=user_id, personal=True)
    theirs = select(matches.c.id).where(matches.c.id.in_(moved_in.union(stepped_in, started, private)))
    # Two people who have shared several matches may ask at once, so both lock them in the same order.
    connection.execute(theirs.order_by(matches.c.id).with_for_update()).all()
    for table in (matches, positions):
        connection.execute(table.update().filter_by(player_id=user_id).values(player_id=None, player_name=None))
    connection.execute(matches.update().filter_by(starter_id=user_id).values(starter_id=None))
    connection.execute(matches.delete().filter_by(owner_id=user_id, personal=True))
