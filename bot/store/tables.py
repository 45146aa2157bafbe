"""The schema as the migrations leave it. Times are whole seconds since 1970, UTC."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    false,
)

metadata = MetaData()

RACE_STANDINGS = 0  # a race has one set of standings, whose entries have this in place of a server's id

# The solution last shown in each channel.
bookmarks = Table(
    "bookmarks",
    metadata,
    Column("channel_id", BigInteger, primary_key=True),
    Column("state", Text),  # JSON
    Column("touched_at", BigInteger, nullable=False, index=True),
)

# A game as people play it. `Match` in bot/games/match.py explains most of the columns.
matches = Table(
    "matches",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),  # that of the interaction that began it
    Column("kind", String(16), nullable=False),
    Column("family", String(16), nullable=False),
    Column("owner_id", BigInteger, nullable=False),
    Column("personal", Boolean, nullable=False),  # true if the owner is a person, false if a channel
    Column("opened_in", BigInteger, nullable=False),  # the id of the last interaction to open it. Ids rise with time
    Column("resumable", Boolean, nullable=False),  # whether somebody has moved, and nobody has won
    Column("starter_id", BigInteger, index=True),
    Column("earlier_id", BigInteger),
    Column("locale", String(16)),
    Column("position", Integer, nullable=False),  # the number of the position on show
    Column("best_progress", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("hints", Integer, nullable=False),
    Column("hinted", Boolean, nullable=False),
    Column("hints_given", Text, nullable=False),
    Column("step", String(8)),
    Column("player_id", BigInteger, index=True),
    Column("player_name", Text),
    Column("touched_at", BigInteger, nullable=False, index=True),
    Index("ix_matches_owner", "owner_id", "personal", "family", "opened_in"),
)

# Every position that a match has been in. Rows are only added. `Position` in matches.py explains the columns.
positions = Table(
    "positions",
    metadata,
    Column("match_id", BigInteger, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("state", Text, nullable=False),
    Column("progress", Integer, nullable=False),
    Column("parent", Integer),
    Column("action", Text),
    Column("player_id", BigInteger, index=True),
    Column("player_name", Text),
)

# The private match that takes a person's typed moves in a channel. Without a row, they go to the channel's.
private_targets = Table(
    "private_targets",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, primary_key=True),
    Column("match_id", BigInteger, ForeignKey("matches.id", ondelete="CASCADE"), nullable=False, index=True),
)

# The knight puzzles that a channel or a person has solved.
levels = Table(
    "levels",
    metadata,
    Column("owner_id", BigInteger, primary_key=True),
    Column("personal", Boolean, primary_key=True),
    Column("solved", Integer, nullable=False),  # the level that was solved last
    Column("all_solved", Integer),  # a bit for each level, the lowest for level 1
    Column("touched_at", BigInteger, nullable=False, index=True),
)

# A race or a daily puzzle. `Contest` in contests.py explains the columns.
contests = Table(
    "contests",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("state", Text, nullable=False),
    Column("fingerprint", String(16), nullable=False, index=True),
    Column("ends_at", BigInteger, nullable=False),
    Column("day", Date),
    Column("locale", String(16)),
    Column("starter_id", BigInteger, index=True),
    Column("starter_name", Text),
    Column("message_id", BigInteger),
    Column("channel_id", BigInteger),
    Column("edit_at", BigInteger, index=True),  # when the schedule should edit a race's message
    Column("touched_at", BigInteger, nullable=False, index=True),
)

# A person's attempt, which is kept as long as its contest. `Attempt` in attempts.py explains the columns.
attempts = Table(
    "attempts",
    metadata,
    Column("contest_id", BigInteger, ForeignKey("contests.id", ondelete="CASCADE"), primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("match_id", BigInteger, index=True),
    Column("is_fair", Boolean, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("touched_at", BigInteger, nullable=False, index=True),
    Column("credit", String(8)),
    Column("seconds", Integer, nullable=False),
    Column("moves", Integer, nullable=False),
    Column("hints", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Index("ix_attempts_user", "user_id", "contest_id"),
)

# The servers in which a person opened a daily puzzle, or RACE_STANDINGS. Standings are made of the ranked entries.
entries = Table(
    "entries",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("contest_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text),  # their display name there
    Column("ranked", Boolean, nullable=False, server_default=false()),
    ForeignKeyConstraint(["contest_id", "user_id"], [*attempts.primary_key], ondelete="CASCADE"),
    Index("ix_entries_user", "user_id", "contest_id"),
)

# The servers and private chats to which a result was posted.
shares = Table(
    "shares",
    metadata,
    Column("contest_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("place_id", BigInteger, primary_key=True),
    ForeignKeyConstraint(["contest_id", "user_id"], [*attempts.primary_key], ondelete="CASCADE"),
)

# The boards that a person has been shown, in a contest or by /check. A later attempt at one is not ranked.
seen_boards = Table(
    "seen_boards",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("fingerprint", String(16), primary_key=True),
    Column("forgotten", Boolean, nullable=False, index=True),  # by /forget: it goes once its contests have ended
    Column("touched_at", BigInteger, nullable=False, index=True),
)

# A person's totals, which remain after their old attempts are deleted. `Record` in attempts.py explains the columns.
daily_records = Table(
    "daily_records",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("solves", Integer),
    Column("longest_streak", Integer),
    Column("bests", JSON),
    Column("touched_at", BigInteger, nullable=False, index=True),
)

# Where and when a server gets its post. `Subscription` in posts.py explains the columns.
daily_posts = Table(
    "daily_posts",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("channel_id", BigInteger, nullable=False),
    Column("hour", Integer, nullable=False),
    Column("locale", String(16), nullable=False),
    Column("posted_on", Date, nullable=False),
    Column("minute", Integer, nullable=False, server_default="0"),
    Column("zone", String(64), nullable=False, server_default="UTC"),
    Column("role_id", BigInteger),
    Column("message_id", BigInteger),
    Column("post_at", BigInteger, nullable=False, server_default="0", index=True),
    Column("outdated", Boolean, nullable=False, server_default=false()),
    Column("edit_at", BigInteger, nullable=False, server_default="0"),
)

# The run of days on which somebody in a server has solved the daily puzzle.
server_streaks = Table(
    "server_streaks",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("last_day", Date),
    Column("length", Integer),
    Column("touched_at", BigInteger, nullable=False, index=True),
)

# What people have brought that is too long for a button's id: coloured boards, and large positions of N queens.
boards = Table(
    "boards",
    metadata,
    Column("key", String(16), primary_key=True),  # a hash of the state
    Column("user_id", BigInteger, primary_key=True, index=True),  # who has used it, or 0 if that is not known
    Column("state", Text, nullable=False),  # the opening position, as JSON
    Column("touched_at", BigInteger, nullable=False, index=True),
)

# One row, about the last sweep that finished. It deleted every row that was last touched before `cutoff`.
sweeps = Table(
    "sweeps",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("cutoff", BigInteger, nullable=False),
)

# The servers in which the slash commands were registered.
synced_commands = Table(
    "synced_commands",
    metadata,
    Column("scope", String(64), primary_key=True),  # the application's id and the server's, with a slash between
    Column("digest", String(64), nullable=False),  # not used
)
