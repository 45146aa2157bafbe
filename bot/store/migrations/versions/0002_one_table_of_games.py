"""Moves all games into one table and their history into another. Adds players' names, and indexes for idle rows."""

import json
from collections.abc import Iterator
from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKeyConstraint, Integer, String, Table, Text, text

revision = "0002"
down_revision = "0001"

Json = dict[str, Any]

_CHANNEL_GAMES = """
    SELECT channel_id AS owner_id, kind AS slot, game_id, player_id, state, touched_at
    FROM sessions WHERE kind <> 'browsing' AND state IS NOT NULL"""
_DAILY_GAMES = """
    SELECT user_id AS owner_id, 'daily ' || {day} AS slot, 0 AS game_id, NULL AS player_id, state, touched_at
    FROM dailies WHERE state IS NOT NULL"""
_KEY = ["owner_id", "personal", "slot"]
_UNREADABLE = {"depth": 0, "moves": 0, "hints": 0, "hinted": False}


def upgrade() -> None:
    op.create_table(
        "bookmarks",
        Column("channel_id", BigInteger, primary_key=True),
        Column("state", Text),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )
    games = op.create_table(
        "games",
        *_key_columns(),
        Column("game_id", BigInteger),
        Column("state", Text),
        Column("locale", String(16)),
        Column("version", Integer),
        Column("depth", Integer),
        Column("moves", Integer),
        Column("hints", Integer),
        Column("hinted", Boolean),
        Column("action", String(64)),
        Column("undone", Boolean),
        Column("player_id", BigInteger, index=True),
        Column("player_name", Text),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )
    history = op.create_table(
        "history",
        *_key_columns(),
        Column("depth", Integer, primary_key=True),
        Column("state", Text, nullable=False),
        Column("action", String(64), nullable=False),
        ForeignKeyConstraint(_KEY, [f"games.{name}" for name in _KEY], onupdate="CASCADE", ondelete="CASCADE"),
    )

    op.execute("INSERT INTO bookmarks SELECT channel_id, state, touched_at FROM sessions WHERE kind = 'browsing'")
    # PostgreSQL would otherwise write the date in the server's DateStyle, such as 02/03/2026.
    day = "to_char(day, 'YYYY-MM-DD')" if op.get_bind().dialect.name == "postgresql" else "day"
    _move_games(_CHANNEL_GAMES, games, history, personal=False)
    _move_games(_DAILY_GAMES.format(day=day), games, history, personal=True)

    op.drop_table("sessions")
    op.drop_column("dailies", "state")
    op.add_column("daily_servers", Column("name", Text))
    op.create_index("ix_dailies_touched_at", "dailies", ["touched_at"])


def _key_columns() -> list[Column[Any]]:
    return [
        Column("owner_id", BigInteger, primary_key=True),
        Column("personal", Boolean, primary_key=True),
        Column("slot", String(48), primary_key=True),
    ]


def _move_games(query: str, games: Table, history: Table, personal: bool) -> None:
    rows = op.get_bind().execute(text(query).execution_options(yield_per=1000)).mappings()
    for batch in rows.partitions():
        game_rows, history_rows = [], []
        for row in batch:
            game, steps = _convert({**row, "personal": personal, "version": 0})
            key = {name: game[name] for name in _KEY}
            game_rows.append(game)
            history_rows += [key | step for step in steps]
        op.bulk_insert(games, game_rows)
        op.bulk_insert(history, history_rows)


def _convert(row: Json) -> tuple[Json, list[Json]]:
    """A game's row and its history. What could not be read before is carried over as unreadable."""
    try:
        old = json.loads(row["state"])
        replay = _knight(old) if row["slot"] == "knight" else _queens(old)
        actions, positions = zip(*replay, strict=True)
        given_up = positions[-1]["stage"] == "given up"
        counts = {"moves": old.get("turns", 0), "hints": old["hints"] + given_up, "hinted": old["hinted"]}
    except (ValueError, LookupError, TypeError, ArithmeticError):
        return row | _UNREADABLE | {"state": "unreadable"}, []
    steps = []
    if positions[-1]["stage"] != "solved":  # a win is never taken back
        # Each earlier position is stored with the action that left it.
        for depth, position in enumerate(positions[:-1]):
            steps.append({"depth": depth, "state": json.dumps(position), "action": actions[depth + 1]})
    return row | counts | {"state": json.dumps(positions[-1]), "depth": len(steps)}, steps


def _queens(old: Json) -> Iterator[tuple[str, Json]]:
    """Each position, with the action that led to it. A move was a square, which placed a queen or lifted her."""
    game = {"size": old["size"], "coach": old["coach"], "fixed": old["fixed"], "placed": [], "stage": "playing"}
    yield "", game
    for square in old["moves"]:
        lifted = square in game["placed"]
        placed = [queen for queen in game["placed"] if queen != square] if lifted else [*game["placed"], square]
        game = game | {"placed": placed}
        yield ("-" if lifted else "+") + _name(square, old["size"]), game
    if old["stage"] != "playing":
        action = "giveup" if old["stage"] == "given up" else "check"
        yield action, game | {"stage": old["stage"]}


def _knight(old: Json) -> Iterator[tuple[str, Json]]:
    board, path = old["board"], old["path"]
    for length, square in enumerate(path, 1):
        stage = "solved" if length == board["files"] * board["ranks"] else "playing"
        yield _name(square, board["files"]), {"board": board, "path": path[:length], "stage": stage}
    if old["given_up"]:
        yield "giveup", {"board": board, "path": path, "stage": "given up"}


def _name(square: int, files: int) -> str:
    return f"{'abcdefghijkl'[square % files]}{square // files + 1}"
