"""Channel sessions, daily puzzles, and the digest of the synced commands."""

from alembic import op
from sqlalchemy import BigInteger, Column, Date, Integer, String, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "sessions",
        Column("channel_id", BigInteger, primary_key=True),
        Column("kind", String(16), primary_key=True),
        Column("game_id", BigInteger),
        Column("player_id", BigInteger, index=True),
        Column("state", Text),
        Column("touched_at", BigInteger, nullable=False),
    )
    op.create_table(
        "dailies",
        Column("user_id", BigInteger, primary_key=True),
        Column("day", Date, primary_key=True),
        Column("state", Text),
        Column("started_at", BigInteger),
        Column("touched_at", BigInteger, nullable=False),
        Column("seconds", Integer),
        Column("moves", Integer),
        Column("hints", Integer),
        Column("streak", Integer),
    )
    op.create_table(
        "daily_servers",
        Column("guild_id", BigInteger, primary_key=True),
        Column("day", Date, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, index=True),
    )
    op.create_table(
        "synced_commands",
        Column("scope", String(64), primary_key=True),
        Column("digest", String(64), nullable=False),
    )
