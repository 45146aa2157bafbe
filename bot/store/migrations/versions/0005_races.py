"""Races, the boards that people bring, each server's streak, and a daily post that has a local time and is edited."""

import time
from datetime import date, timedelta
from itertools import groupby

from alembic import op
from sqlalchemy import BigInteger, Column, Date, ForeignKey, Integer, String, Text, column, text

revision = "0005"
down_revision = "0004"

_DAYS_SOLVED = """
    SELECT DISTINCT guild_id, day FROM daily_servers JOIN dailies USING (user_id, day)
    WHERE credit = 'ranked' ORDER BY guild_id, day DESC"""


def upgrade() -> None:
    op.create_table(
        "boards",
        Column("key", String(16), primary_key=True),
        Column("state", Text, nullable=False),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "races",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("state", Text, nullable=False),
        Column("locale", String(16), nullable=False),
        Column("starter_id", BigInteger, index=True),
        Column("starter_name", Text),
        Column("message_id", BigInteger),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "race_attempts",
        Column("race_id", BigInteger, ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
        Column("user_id", BigInteger, primary_key=True, index=True),
        Column("name", Text),
        Column("started_at", BigInteger, nullable=False),
        Column("touched_at", BigInteger, nullable=False),
        Column("seconds", Integer),
        Column("moves", Integer),
        Column("hints", Integer),
    )
    op.add_column("daily_posts", Column("minute", Integer, nullable=False, server_default="0"))
    op.add_column("daily_posts", Column("zone", String(64), nullable=False, server_default="UTC"))
    op.add_column("daily_posts", Column("role_id", BigInteger))
    op.add_column("daily_posts", Column("message_id", BigInteger))
    op.add_column("daily_posts", Column("edited_at", BigInteger, nullable=False, server_default="0"))
    op.add_column("daily_posts", Column("due_at", BigInteger, nullable=False, server_default="0"))
    op.create_index("ix_daily_posts_due_at", "daily_posts", ["due_at"])
    streaks = op.create_table(
        "server_streaks",
        Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
        Column("last_day", Date),
        Column("length", Integer),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )
    solved = op.get_bind().execute(text(_DAYS_SOLVED).columns(column("guild_id"), column("day", Date))).all()
    streak_rows = []
    for guild_id, rows in groupby(solved, lambda row: row.guild_id):
        streak_rows.append(_streak(guild_id, [row.day for row in rows]))
    op.bulk_insert(streaks, streak_rows)


def _streak(guild_id: int, days: list[date]) -> dict[str, object]:
    """`days` are those on which somebody in the server solved the puzzle, the latest first."""
    # The days are distinct, so none after the first gap is where an unbroken run would have it.
    length = sum(day == days[0] - timedelta(days=back) for back, day in enumerate(days))
    return {"guild_id": guild_id, "last_day": days[0], "length": length, "touched_at": int(time.time())}
