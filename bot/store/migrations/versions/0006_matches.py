"""Stores each game under an id of its own, with a history that is only added to. Gives each stored board an owner.

Until now a game filled a slot such as `queens`, `queens 103` (set aside), `daily 2026-03-02` or `race 501`. The new ids
count up from 1, far below Discord's, in the order that `Earlier game` should follow.
"""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, count, groupby
from typing import Any
from zlib import crc32

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, Row, String, Table, Text, text

revision = "0006"
down_revision = "0005"

Json = dict[str, Any]

_THE_SLOT = "owner_id = :owner_id AND personal = :personal AND slot = :slot"
_GAMES = """
    SELECT * FROM games WHERE state IS NOT NULL ORDER BY slot IN ('queens', 'knight'), touched_at, owner_id, slot"""
_HISTORY = f"SELECT depth, state, action FROM history WHERE {_THE_SLOT} AND depth <= :last ORDER BY depth"
_SEATED_BOARDS = "SELECT * FROM seats WHERE slot IN ('queens', 'knight') ORDER BY touched_at, call_id, user_id"
_HELD = """
    SELECT history.state FROM history JOIN games USING (owner_id, personal, slot)
    WHERE owner_id = :owner_id AND personal = :personal AND game_id = :game_id
        AND history.depth <= games.depth + coalesce(redo_depth, 0) AND history.depth <> games.depth
    UNION SELECT state FROM games WHERE owner_id = :owner_id AND personal = :personal AND game_id = :game_id"""
_LAST_TOUCHED = """
    SELECT user_id, channel_id, personal, slot FROM seats
    WHERE slot <> 'knight' AND channel_id <> 0 ORDER BY user_id, channel_id, call_id DESC"""


@dataclass(eq=False)
class Step:
    game: Json
    action: str | None = None  # the one that led to it
    had_hint: bool = False


def upgrade() -> None:
    matches = Matches(*_create_tables())
    _give_boards_an_owner()
    _keep_seated_boards(matches)
    private_ids = {}
    for row in _rows(_GAMES):
        match_id = _move_game(matches, row)
        if match_id and row.personal:
            private_ids[row.owner_id, row.slot] = match_id
    _aim_typed_moves(private_ids)
    # A date whose puzzle was plain queens gets a coloured one when it is next opened.
    op.execute("DELETE FROM daily_puzzles WHERE state NOT LIKE '%\"puzzle\"%'")
    for table in ("seats", "history", "games"):
        op.drop_table(table)


def _create_tables() -> tuple[Table, Table]:
    matches = op.create_table(
        "matches",
        Column("id", BigInteger, primary_key=True, autoincrement=False),
        Column("kind", String(16), nullable=False),
        Column("family", String(16), nullable=False),
        Column("owner_id", BigInteger, nullable=False),
        Column("personal", Boolean, nullable=False),
        Column("opened_in", BigInteger, nullable=False),
        Column("resumable", Boolean, nullable=False),
        Column("starter_id", BigInteger, index=True),
        Column("earlier_id", BigInteger),
        Column("locale", String(16)),
        Column("position", Integer, nullable=False),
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
    positions = op.create_table(
        "positions",
        Column("match_id", BigInteger, ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("state", Text, nullable=False),
        Column("progress", Integer, nullable=False),
        Column("parent", Integer),
        Column("action", Text),
        Column("player_id", BigInteger, index=True),
        Column("player_name", Text),
    )
    op.create_table(
        "private_targets",
        Column("user_id", BigInteger, primary_key=True),
        Column("channel_id", BigInteger, primary_key=True),
        Column("match_id", BigInteger, ForeignKey("matches.id", ondelete="CASCADE"), nullable=False, index=True),
    )
    for table in ("dailies", "race_attempts"):
        op.add_column(table, Column("match_id", BigInteger))
        op.create_index(f"ix_{table}_match_id", table, ["match_id"])
    return matches, positions


def _give_boards_an_owner() -> None:
    """SQLite cannot change a primary key, so the table is made again."""
    op.execute("CREATE TABLE old_boards AS SELECT * FROM boards")
    op.drop_table("boards")
    op.create_table(
        "boards",
        Column("key", String(16), primary_key=True),
        Column("user_id", BigInteger, primary_key=True, index=True),
        Column("state", Text, nullable=False),
        Column("touched_at", BigInteger, nullable=False, index=True),
    )
    op.execute('INSERT INTO boards SELECT "key", 0, state, touched_at FROM old_boards')
    op.drop_table("old_boards")


class Matches:
    def __init__(self, matches: Table, positions: Table) -> None:
        self._matches = matches
        self._positions = positions
        self._ids = count(1)

    def add(self, steps: list[Step], shown: Step, columns: Json) -> int:
        """Adds a match whose positions follow one another, and returns its id. `columns` override the defaults."""
        match_id = next(self._ids)
        game = shown.game
        family = columns.get("family") or ("knight" if _kind(game) == "knight" else "queens")
        has_moves = any(_has_moves(step.game) for step in steps)
        match = {
            "id": match_id,
            "kind": _kind(game),
            "family": family,
            "opened_in": match_id,
            "resumable": has_moves and game.get("stage") != "solved",
            "starter_id": columns["owner_id"] if columns["personal"] and family != "timed" else None,
            "position": steps.index(shown),
            "best_progress": max(_progress(step.game) for step in steps),
            "moves": len(game.get("placed", ())),
            "hints": 0,
            "hinted": False,
            "hints_given": " ".join(_hash(_written(step.game)) for step in steps if step.had_hint),
            **columns,
        }
        positions = []
        for number, step in enumerate(steps):
            mover = columns if step is shown and not columns.get("step") else {}  # only the last mover is known
            positions.append(
                {
                    "match_id": match_id,
                    "number": number,
                    "state": _written(step.game),
                    "progress": _progress(step.game),
                    "parent": number - 1 if number else None,
                    "action": step.action,
                    "player_id": mover.get("player_id"),
                    "player_name": mover.get("player_name"),
                }
            )
        op.get_bind().execute(self._matches.insert(), match)
        op.get_bind().execute(self._positions.insert(), positions)
        return match_id


def _keep_seated_boards(matches: Matches) -> None:
    """A board that only somebody's seat still holds becomes a private match of theirs."""
    for seat in _rows(_SEATED_BOARDS):
        for game in _held_only_by(seat):
            owner = {"owner_id": seat.user_id, "personal": True, "locale": None, "touched_at": seat.touched_at}
            step = Step(game)
            matches.add([step], step, owner)


def _aim_typed_moves(private_ids: dict[tuple[int, str], int]) -> None:
    """If the game that a person last touched in a channel was private, their typed moves there still go to it."""
    for (user_id, channel_id), seats in groupby(_rows(_LAST_TOUCHED), lambda seat: (seat.user_id, seat.channel_id)):
        seat = next(seats)
        if seat.personal and (user_id, seat.slot) in private_ids:
            target = {"user_id": user_id, "channel_id": channel_id, "match_id": private_ids[user_id, seat.slot]}
            _run("INSERT INTO private_targets VALUES (:user_id, :channel_id, :match_id)", **target)


def _move_game(matches: Matches, row: Row[Any]) -> int | None:
    """Returns the new id, or None for a game that could not be read before either."""
    if not _read(row.state):
        return None
    place = {"owner_id": row.owner_id, "personal": row.personal, "locale": row.locale, "touched_at": row.touched_at}
    steps, shown = _steps_of(row)
    # `My last board` could put one game on top of another in the same history. Each now becomes a match.
    runs = [list(run) for _opening, run in groupby(steps, lambda step: _puzzle_of(step.game))]
    for run in runs[1:]:
        run[0].action = None
    (current,) = (run for run in runs if shown in run)
    for run in runs:
        if run is not current and any(_has_moves(step.game) for step in run):
            matches.add(run, run[-1], place)

    game = shown.game
    is_plain_daily = row.slot.startswith("daily ") and _kind(game) == "queens"
    attempt = _attempt_for(row)
    is_timed = attempt is not None and _keeps_its_attempt(attempt, row, game, is_plain_daily)
    columns = place | _counts(row, game) | _last_change(row)
    if is_timed:
        columns["family"] = "timed"
    match_id = matches.add(current, shown, columns)
    if attempt and is_timed:
        _run(f"UPDATE {attempt.table} SET match_id = :match_id WHERE {attempt.where}", **attempt.key, match_id=match_id)
    elif attempt and is_plain_daily:  # its clock must not run on against the date's new puzzle
        _run(f"DELETE FROM dailies WHERE {attempt.where} AND seconds IS NULL", **attempt.key)
    return match_id


@dataclass
class Attempt:
    """Where the attempt that a game belongs to is stored."""

    table: str
    where: str
    key: Json


def _attempt_for(row: Row[Any]) -> Attempt | None:
    contest, _space, which = row.slot.partition(" ")
    if contest == "race":
        key = {"user_id": row.owner_id, "race_id": int(which)}
        return Attempt("race_attempts", "user_id = :user_id AND race_id = :race_id", key)
    if contest == "daily":
        return Attempt("dailies", "user_id = :user_id AND day = :day", {"user_id": row.owner_id, "day": which})
    return None


def _keeps_its_attempt(attempt: Attempt, row: Row[Any], game: Json, is_plain_daily: bool) -> bool:
    """A replay, and an unfinished daily of plain queens, become ordinary private games."""
    if game.get("stage") == "solved":
        return True
    solved = _run(f"SELECT 1 FROM {attempt.table} WHERE {attempt.where} AND seconds IS NOT NULL", **attempt.key).first()
    return not solved and not is_plain_daily


def _steps_of(row: Row[Any]) -> tuple[list[Step], Step]:
    """The positions that Undo and Redo could reach, in order, and the one on show."""
    slot = {"owner_id": row.owner_id, "personal": row.personal, "slot": row.slot}
    history = _run(_HISTORY, **slot, last=row.depth + (row.redo_depth or 0)).all()
    states = {each.depth: each.state for each in history} | {row.depth: row.state}
    # A row of the history had the action that left it. A win had no history, and only its last action is known.
    actions = {row.depth: row.action if not row.undone and row.action != "redo" else None}
    actions |= {each.depth + 1: each.action.replace("restore", "best") for each in history}
    games = {depth: _read(state) for depth, state in sorted(states.items())}
    hints_given = (row.hints_given or "").split()
    steps = {
        depth: Step(game, actions.get(depth) or None, _hash(states[depth]) in hints_given)
        for depth, game in games.items()
        if game
    }
    return list(steps.values()), steps[row.depth]


def _counts(row: Row[Any], game: Json) -> Json:
    hinted = bool(row.hinted) and game.get("stage", "playing") == "playing"
    return {"moves": row.moves, "hints": row.hints, "hinted": hinted}


def _last_change(row: Row[Any]) -> Json:
    step = None
    if row.undone:
        step = "undo"
    elif row.action == "redo":
        step = "redo"
    return {"step": step, "player_id": row.player_id, "player_name": row.player_name}


def _held_only_by(seat: Row[Any]) -> list[Json]:
    """The boards at a seat that have moves, and that its game no longer has."""
    seated = [game for game in map(_read, (seat.earlier_state, seat.state)) if game and _has_moves(game)]
    if not seated:
        return []
    states = _run(_HELD, owner_id=seat.owner_id, personal=seat.personal, game_id=seat.game_id).scalars()
    held = [_board_of(game) for game in map(_read, states) if game]
    return [game for game in seated if _board_of(game) not in held]


def _read(state: str | None) -> Json | None:
    """A game's JSON with today's fields. Any fixed queens become ordinary ones."""
    try:
        game: Json = json.loads(state or "")
        if _kind(game) == "queens":
            game["placed"] = game.pop("fixed", []) + game.get("placed", [])
        elif _kind(game) == "colours":
            game |= {"notes": [], "withdrawn": None}
        _progress(game)
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError):
        return None
    return game


def _written(game: Json) -> str:
    return json.dumps(game, separators=(",", ":"))


def _hash(state: str) -> str:
    return f"{crc32(state.encode()):x}"


def _kind(game: Json) -> str:
    if "path" in game:
        return "knight"
    return "colours" if "puzzle" in game else "queens"


def _puzzle_of(game: Json) -> object:
    """What stays the same throughout a game. Older rows leave out the fields that have their defaults."""
    if _kind(game) == "knight":
        board = game["board"]
        return board["files"], board["ranks"], sorted(board.get("holes", [])), game["path"][0], game.get("level")
    return game["puzzle"] if _kind(game) == "colours" else (game["size"], game.get("coach", True))


def _board_of(game: Json) -> object:
    return _puzzle_of(game), game.get("path"), game.get("placed", []), game.get("crossed", [])


def _has_moves(game: Json) -> bool:
    return bool(game.get("path", [])[1:] or game.get("placed") or game.get("crossed"))


def _progress(game: Json) -> int:
    """As each game's `progress` counted it when this was written."""
    if game.get("stage", "playing") != "playing":
        return -1
    if _kind(game) == "knight":
        return len(game["path"])
    placed = game.get("placed", [])
    if _kind(game) == "queens":
        breaks_a_rule = _queens_conflict(placed, game["size"]) and game.get("coach", True)
    else:
        breaks_a_rule = _colours_clash(placed, game["puzzle"]["letters"])
    return -1 if breaks_a_rule else len(placed)


def _queens_conflict(placed: list[int], size: int) -> bool:
    for (rank, file), (other_rank, other_file) in combinations([divmod(queen, size) for queen in placed], 2):
        if rank == other_rank or file == other_file or abs(rank - other_rank) == abs(file - other_file):
            return True
    return False


def _colours_clash(placed: list[int], letters: str) -> bool:
    colours = letters.split()[::-1]  # by rank, and then by file
    for (rank, file), (other_rank, other_file) in combinations([divmod(queen, len(colours)) for queen in placed], 2):
        if rank == other_rank or file == other_file or colours[rank][file] == colours[other_rank][other_file]:
            return True
        if abs(rank - other_rank) == abs(file - other_file) == 1:
            return True
    return False


def _rows(query: str) -> Iterator[Row[Any]]:
    return iter(op.get_bind().execute(text(query).execution_options(yield_per=1000)))


def _run(statement: str, **parameters: object) -> Any:
    return op.get_bind().execute(text(statement), parameters)
