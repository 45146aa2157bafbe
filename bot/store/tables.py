"""The schema as the migrations leave it. Times are whole seconds since 1970, UTC."""

from sqlalchemy import BigInteger, Column, Date, Integer, MetaData, String, Table, Text

metadata = MetaData()

sessions = Table(
    "sessions",
    metadata,
    Column("channel_id", BigInteger, primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("game_id", BigInteger),  # the id of the interaction that began the game, so never used twice
    Column("player_id", BigInteger, index=True),  # who moved last
    Column("state", Text),  # JSON
    Column("touched_at", BigInteger, nullable=False),
)

dailies = Table(
    "dailies",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("state", Text),  # JSON
    Column("started_at", BigInteger),
    Column("touched_at", BigInteger, nullable=False),
    # The result, set by the first solve.
    Column("seconds", Integer),
    Column("moves", Integer),
    Column("hints", Integer),
    Column("streak", Integer),
)

# The servers in which a person opened a day's puzzle, and so stands in the standings.
daily_servers = Table(
    "daily_servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("user_id", BigInteger, primary_key=True, index=True),
)

synced_commands = Table(
    "synced_commands",
    metadata,
    Column("scope", String(64), primary_key=True),
    Column("digest", String(64), nullable=False),
)
