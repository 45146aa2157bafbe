"""The daily's puzzles, totals, shares and posts, what a result counts for, and the knight puzzles' levels."""

import json
from calendar import timegm
from contextlib import suppress
from datetime import date

from alembic import op
from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKeyConstraint,
    Integer,
    String,
    Table,
    Text,
    bindparam,
    column,
    text,
)

revision = "0003"
down_revision = "0002"

_DAYS = text("SELECT DISTINCT day FROM dailies").columns(column("day", Date))
_CREDIT = """
    UPDATE dailies SET credit = CASE WHEN started_at + seconds >= :midnight THEN 'late' ELSE 'ranked' END
    WHERE day = :day AND seconds IS NOT NULL"""
_RECORDS = """
    INSERT INTO daily_records (user_id, solves, longest_streak, best_hints, touched_at)
    SELECT user_id, count(*), max(streak), min(hints), max(touched_at)
    FROM dailies WHERE seconds IS NOT NULL GROUP BY user_id"""
_BEST_TIMES = """
    UPDATE daily_records SET best_seconds = (
        SELECT min(seconds) FROM dailies WHERE user_id = daily_records.user_id AND hints = daily_records.best_hints
    )"""
_A_GAME_OF_EACH_DAY = """
    SELECT slot, max(state), max(touched_at) FROM games WHERE slot LIKE 'daily %' AND state LIKE '{%' GROUP BY slot"""


def upgrade() -> None:
    op.add_column("dailies", Column("credit", String(8)))
    op.create_table(
        "daily_shares",
        Column("user_id", BigInteger, primary_key=True),
        Column("day", Date, primary_key=True),
        Column("place_id", BigInteger, primary_key=True),
        ForeignKeyConstraint(["user_id", "day"], ["dailies.user_id", "dailies.day"], ondelete="CASCADE"),
    )
    op.create_table(
        "daily_records",
        Column("user_id", BigInteger, primary_key=True),
        Column("solves", Integer),
        Column("longest_streak", Integer),
        Column("best_hints", Integer),
        Column("best_seconds", Integer),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "daily_seen", Column("day", Date, primary_key=True), Column("user_id", BigInteger, primary_key=True)
    )
    puzzles = op.create_table(
        "daily_puzzles",
        Column("day", Date, primary_key=True),
        Column("state", Text),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "daily_posts",
        Column("guild_id", BigInteger, primary_key=True),
        Column("channel_id", BigInteger, nullable=False),
        Column("hour", Integer, nullable=False),
        Column("locale", String(16), nullable=False),
        Column("posted_on", Date, nullable=False),
    )
    op.create_table(
        "levels",
        Column("owner_id", BigInteger, primary_key=True),
        Column("personal", Boolean, primary_key=True),
        Column("solved", Integer, nullable=False),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )

    connection = op.get_bind()
    for day in connection.scalars(_DAYS).all():
        midnight = timegm(day.timetuple()) + 86_400
        connection.execute(text(_CREDIT).bindparams(bindparam("day", day, Date), midnight=midnight))
    op.execute(_RECORDS)
    op.execute(_BEST_TIMES)
    _keep_puzzles(puzzles)


def _keep_puzzles(puzzles: Table) -> None:
    """A day that somebody has opened stays the same puzzle for everyone, so that its standings are fair."""
    for slot, state, touched_at in op.get_bind().execute(text(_A_GAME_OF_EACH_DAY)).all():
        with suppress(ValueError):  # it could not be read before either
            day = date.fromisoformat(slot.removeprefix("daily "))
            opening = json.loads(state) | {"placed": [], "stage": "playing"}
            op.bulk_insert(puzzles, [{"day": day, "state": json.dumps(opening), "touched_at": touched_at}])
