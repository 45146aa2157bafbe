"""Each person's seat at a game, Redo, the hints that were given, every solved knight puzzle, and the last sweep.

It also repairs the daily games whose slot has a date in PostgreSQL's DateStyle, such as `daily 02/03/2026`.
"""

import json
import re
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer, Row, String, Text, text

revision = "0004"
down_revision = "0003"

# Earlier releases knew only who moved last, so only that person has a board to get back.
_LAST_PLAYERS = """
    INSERT INTO seats (owner_id, personal, slot, game_id, user_id, name, channel_id, call_id, state, touched_at)
    SELECT owner_id, personal, slot, game_id, player_id, player_name, 0, 0, state, touched_at FROM games
    WHERE player_id IS NOT NULL AND slot IN ('queens', 'knight') AND state LIKE '%"playing"%'"""
_DAILY_GAMES = "SELECT owner_id, slot, state, touched_at FROM games WHERE personal AND slot LIKE 'daily %'"
_THE_GAME = "owner_id = :owner_id AND personal AND slot = :slot"
_KEEP_PUZZLE = """
    INSERT INTO daily_puzzles (day, state, touched_at) VALUES (:day, :state, :touched_at)
    ON CONFLICT (day) DO UPDATE SET state = excluded.state"""
_STYLED_SLOT = re.compile(r"daily (\d\d)[-./](\d\d)[-./](\d{4})")


def upgrade() -> None:
    op.create_table(
        "seats",
        Column("owner_id", BigInteger, primary_key=True),
        Column("personal", Boolean, primary_key=True),
        Column("slot", String(48), primary_key=True),
        Column("game_id", BigInteger, primary_key=True),
        Column("user_id", BigInteger, primary_key=True, index=True),
        Column("name", Text),
        Column("channel_id", BigInteger, nullable=False),
        Column("call_id", BigInteger, nullable=False),
        Column("keypad", Text),
        Column("state", Text),
        Column("earlier_state", Text),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )
    op.execute(_LAST_PLAYERS)
    op.add_column("games", Column("redo_depth", Integer))
    op.add_column("games", Column("hints_given", Text))
    op.add_column("levels", Column("all_solved", Integer))
    op.execute("UPDATE levels SET all_solved = 1 << (solved - 1)")
    op.create_table(
        "sweeps",
        Column("id", Integer, primary_key=True, autoincrement=False),
        Column("cutoff", BigInteger, nullable=False),
    )
    _repair_daily_slots()


def _repair_daily_slots() -> None:
    """Renames each such game, and keeps its puzzle for the day as 0003 would have. Whatever was played since stays."""
    connection = op.get_bind()
    games = connection.execute(text(_DAILY_GAMES)).all()
    taken = {(game.owner_id, game.slot) for game in games}
    days_played = {game.slot for game in games}
    for game in games:
        day = _day_meant(game)
        if not day:
            continue
        slot = f"daily {day}"
        key = {"owner_id": game.owner_id, "slot": game.slot}
        if (game.owner_id, slot) in taken:
            connection.execute(text(f"DELETE FROM games WHERE {_THE_GAME}"), key)
        else:
            connection.execute(text(f"UPDATE games SET slot = :right WHERE {_THE_GAME}"), key | {"right": slot})
        if slot not in days_played and game.state.startswith("{"):
            opening = json.dumps(json.loads(game.state) | {"placed": [], "stage": "playing"})
            connection.execute(text(_KEEP_PUZZLE), {"day": str(day), "state": opening, "touched_at": game.touched_at})
            days_played.add(slot)


def _day_meant(game: Row[Any]) -> date | None:
    """The date in a slot that needs repair. Either the day or the month may come first, and DateStyle may have changed.

    So we prefer a day that the person has an attempt for, then an attempt that was last touched with the game, and
    then the day nearest to that touch.
    """
    found = _STYLED_SLOT.fullmatch(game.slot)
    if not found:
        return None
    first, second, year = map(int, found.groups())
    readings = []
    for month, day in ((first, second), (second, first)):
        with suppress(ValueError):
            readings.append(date(year, month, day))
    query = text("SELECT day, touched_at FROM dailies WHERE user_id = :user_id")
    attempts = {str(row.day): row.touched_at for row in op.get_bind().execute(query, {"user_id": game.owner_id})}
    touched_on = datetime.fromtimestamp(game.touched_at, UTC).date()

    def doubt(day: date) -> tuple[bool, bool, int]:
        has_no_attempt = str(day) not in attempts
        was_touched_apart = attempts.get(str(day)) != game.touched_at
        return has_no_attempt, was_touched_apart, abs(day - touched_on).days

    return min(readings, key=doubt, default=None)
