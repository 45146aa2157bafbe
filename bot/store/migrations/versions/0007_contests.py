"""Races and daily puzzles become one table of contests, with one table of attempts. A server's day follows its post."""

import json
import re
from calendar import timegm
from datetime import date, datetime, time, timedelta, timezone, tzinfo
from hashlib import blake2s
from itertools import groupby
from typing import Any
from zoneinfo import ZoneInfo

from alembic import op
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
    String,
    Table,
    Text,
    bindparam,
    column,
    false,
    text,
)

from solvers.colours import daily

revision = "0007"
down_revision = "0006"

_ONE_DAY = timedelta(days=1)
_DAY_SECONDS = 86_400
_DAYS = """
    SELECT day, max(touched_at) AS touched_at FROM (
        SELECT day, touched_at FROM dailies UNION ALL SELECT day, touched_at FROM daily_puzzles
    ) AS used GROUP BY day"""
_DAILY_ATTEMPTS = """
    INSERT INTO attempts (
        contest_id, user_id, match_id, is_fair, started_at, touched_at, credit, seconds, moves, hints, streak
    ) SELECT contests.id, user_id, match_id,
        coalesce(credit <> 'seen', (user_id, day) NOT IN (SELECT user_id, day FROM daily_seen)),
        coalesce(started_at, dailies.touched_at), dailies.touched_at,
        credit, coalesce(seconds, 0), coalesce(moves, 0), coalesce(hints, 0), coalesce(streak, 0)
    FROM dailies JOIN contests USING (day)"""
_RACE_ATTEMPTS = """
    INSERT INTO attempts (
        contest_id, user_id, match_id, is_fair, started_at, touched_at, credit, seconds, moves, hints, streak
    ) SELECT race_id, user_id, match_id, TRUE, started_at, touched_at, CASE WHEN seconds IS NOT NULL THEN 'ranked' END,
        coalesce(seconds, 0), coalesce(moves, 0), coalesce(hints, 0), 0
    FROM race_attempts"""
_ENTRIES = """
    INSERT INTO entries (guild_id, contest_id, user_id, name, ranked)
    SELECT guild_id, contests.id, user_id, name, coalesce(credit, '') = 'ranked'
    FROM daily_servers JOIN dailies USING (user_id, day) JOIN contests USING (day)
    UNION ALL SELECT 0, race_id, user_id, name, seconds IS NOT NULL FROM race_attempts"""
_SHARES = """
    INSERT INTO shares (contest_id, user_id, place_id)
    SELECT contests.id, user_id, place_id FROM daily_shares JOIN contests USING (day)"""
# Whoever started a race on a board from /check had seen it.
_SEEN = """
    INSERT INTO seen_boards (user_id, fingerprint, forgotten, touched_at)
    SELECT user_id, fingerprint, min(forgotten) = 1, max(touched_at) FROM (
        SELECT user_id, fingerprint, 0 AS forgotten, attempts.touched_at FROM attempts JOIN contests ON id = contest_id
        UNION ALL SELECT user_id, fingerprint, 1, touched_at FROM daily_seen JOIN contests USING (day)
        UNION ALL SELECT starter_id, fingerprint, 0, touched_at FROM contests
            WHERE starter_id IS NOT NULL AND state IN (SELECT state FROM boards)
    ) AS shown GROUP BY user_id, fingerprint"""
_RESULTS = """
    SELECT daily_records.user_id, best_hints, best_seconds, contest_id, hints, seconds FROM daily_records
    LEFT JOIN attempts ON attempts.user_id = daily_records.user_id AND credit IN ('ranked', 'late') AND streak > 0
    ORDER BY daily_records.user_id"""
_POSTS = """
    SELECT daily_posts.*, last_day, touched_at AS solved_at
    FROM daily_posts LEFT JOIN server_streaks USING (guild_id)"""


def upgrade() -> None:
    contests = _create_tables()
    sizes = _move_puzzles(contests)
    for statement in (_DAILY_ATTEMPTS, _RACE_ATTEMPTS, _ENTRIES, _SHARES, _SEEN):
        op.execute(statement)
    _keep_bests_by_size(sizes)
    _follow_local_dates()
    _time_posts_and_edits_apart()
    for table in ("daily_shares", "daily_servers", "daily_seen", "dailies", "daily_puzzles", "race_attempts", "races"):
        op.drop_table(table)


def _create_tables() -> Table:
    def of_an_attempt() -> list[Any]:
        return [
            Column("contest_id", BigInteger, primary_key=True),
            Column("user_id", BigInteger, primary_key=True),
            ForeignKeyConstraint(
                ["contest_id", "user_id"], ["attempts.contest_id", "attempts.user_id"], ondelete="CASCADE"
            ),
        ]

    contests = op.create_table(
        "contests",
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
        Column("edit_at", BigInteger, index=True),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )
    op.create_table(
        "attempts",
        Column("contest_id", BigInteger, ForeignKey("contests.id", ondelete="CASCADE"), primary_key=True),
        Column("user_id", BigInteger, primary_key=True),
        Column("match_id", BigInteger, index=True),
        Column("is_fair", Boolean, nullable=False),
        Column("started_at", BigInteger, nullable=False),
        Column("touched_at", BigInteger, nullable=False, index=True),
        Column("credit", String(8)),
        *(Column(name, Integer, nullable=False) for name in ("seconds", "moves", "hints", "streak")),
        Index("ix_attempts_user", "user_id", "contest_id"),
    )
    op.create_table(
        "entries",
        Column("guild_id", BigInteger, primary_key=True),
        *of_an_attempt(),
        Column("name", Text),
        Column("ranked", Boolean, nullable=False, server_default=false()),
        Index("ix_entries_user", "user_id", "contest_id"),
    )
    op.create_table("shares", *of_an_attempt(), Column("place_id", BigInteger, primary_key=True))
    op.create_table(
        "seen_boards",
        Column("user_id", BigInteger, primary_key=True),
        Column("fingerprint", String(16), primary_key=True),
        Column("forgotten", Boolean, nullable=False, index=True),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )
    return contests


def _move_puzzles(contests: Table) -> dict[int, int]:
    """Returns the size of each date's puzzle, by its contest's id. It is 0 where the results were for plain queens."""
    connection = op.get_bind()
    sizes = {}
    stored = text("SELECT day, state FROM daily_puzzles").columns(column("day", Date), column("state"))
    states = {day: state for day, state in connection.execute(stored) if _letters(state)}
    days = text(_DAYS).columns(column("day", Date), column("touched_at"))
    for day, touched_at in connection.execute(days).all():
        state = states.get(day) or json.dumps({"puzzle": {"letters": daily(day).letters}})
        sizes[day.toordinal()] = len(_letters(state)) if day in states else 0
        ends_at = timegm(day.timetuple()) + 4 * _DAY_SECONDS
        row = {"id": day.toordinal(), "day": day, "state": state, "ends_at": ends_at, "touched_at": touched_at}
        connection.execute(contests.insert(), row | {"fingerprint": _fingerprint(state)})
    for race in connection.execute(text("SELECT * FROM races")).mappings().all():
        # When it began was not stored, so its two days run from its last use.
        more = {"fingerprint": _fingerprint(race["state"]), "ends_at": race["touched_at"] + 2 * _DAY_SECONDS}
        connection.execute(contests.insert(), {**race, **more})
    return sizes


def _keep_bests_by_size(sizes: dict[int, int]) -> None:
    """A best result whose puzzle is gone is kept under the size 0."""
    op.add_column("daily_records", Column("bests", JSON))
    save = text("UPDATE daily_records SET bests = :bests WHERE user_id = :user_id")
    save = save.bindparams(bindparam("bests", type_=JSON))
    for user_id, group in groupby(op.get_bind().execute(text(_RESULTS)).all(), lambda row: row.user_id):
        rows = list(group)
        efforts = [([row.hints, row.seconds], sizes[row.contest_id]) for row in rows if row.contest_id]
        bests = {str(size): effort for effort, size in sorted(efforts, reverse=True)}  # the best comes last, and stays
        overall = [rows[0].best_hints, rows[0].best_seconds]
        if rows[0].best_seconds is not None and overall not in bests.values():
            bests["0"] = overall
        op.get_bind().execute(save, {"user_id": user_id, "bests": bests})
    op.drop_column("daily_records", "best_hints")
    op.drop_column("daily_records", "best_seconds")


def _follow_local_dates() -> None:
    """A post had the puzzle of its date in UTC, and now has that of its local date.

    In the east, a morning's post was a day behind. It is edited into that of its local date, whose puzzle its Play
    button opened for most of the day, and the server's streak moves with it. In the west, an evening's post was a day
    ahead. It stays for a second day, so that its puzzle does not come twice.
    """
    connection = op.get_bind()
    query = text(_POSTS).columns(posted_on=Date, last_day=Date)
    for post in connection.execute(query).all():
        day = post.posted_on + _ONE_DAY
        due_at = datetime.combine(day, time(post.hour, post.minute), _zone(post.zone)).timestamp()
        was_a_day_behind = due_at < timegm(day.timetuple())
        had_gone_out = due_at <= post.edited_at  # /setup may have posted before it was due
        if was_a_day_behind and had_gone_out:
            _set_date("daily_posts", "posted_on", post.guild_id, day)
            if post.last_day and post.last_day >= post.posted_on - _ONE_DAY:
                safe_until = day if post.solved_at >= due_at else post.posted_on
                _set_date("server_streaks", "last_day", post.guild_id, max(post.last_day, safe_until))


def _set_date(table: str, name: str, guild_id: int, day: date) -> None:
    statement = text(f"UPDATE {table} SET {name} = :day WHERE guild_id = :guild_id")
    op.get_bind().execute(statement.bindparams(bindparam("day", day, Date), guild_id=guild_id))


def _time_posts_and_edits_apart() -> None:
    op.drop_index("ix_daily_posts_due_at", "daily_posts")
    op.drop_column("daily_posts", "due_at")
    op.drop_column("daily_posts", "edited_at")
    op.add_column("daily_posts", Column("post_at", BigInteger, nullable=False, server_default="0"))
    op.add_column("daily_posts", Column("outdated", Boolean, nullable=False, server_default=false()))
    op.add_column("daily_posts", Column("edit_at", BigInteger, nullable=False, server_default="0"))
    op.create_index("ix_daily_posts_post_at", "daily_posts", ["post_at"])
    op.execute("UPDATE daily_posts SET outdated = TRUE")


def _zone(name: str) -> tzinfo:
    offset = re.fullmatch(r"UTC([-+])(\d\d):(\d\d)", name)
    if not offset:
        return ZoneInfo(name)
    ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3]))
    return timezone(ahead if offset[1] == "+" else -ahead)


def _letters(state: str | None) -> list[str]:
    """The rows of a stored puzzle, or none if it cannot be read."""
    try:
        rows: list[str] = json.loads(state or "")["puzzle"]["letters"].split()
    except (ValueError, LookupError, TypeError, AttributeError):
        return []
    return rows


def _fingerprint(state: str) -> str:
    """As `solvers.colours.copies.fingerprint` made it when this was written."""
    rows = _letters(state)
    forms = []
    for _ in range(4):
        # A quarter turn, and its mirror image. Each colour is named after its first square.
        rows = ["".join(each) for each in zip(*reversed(rows), strict=False)]
        for squares in ("".join(rows), "".join(reversed(rows))):
            forms.append(bytes(map(squares.index, squares)))
    return blake2s(min(forms), digest_size=8).hexdigest()
