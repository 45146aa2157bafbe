"""Each person's daily puzzles, results and streaks."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import date, timedelta
from typing import Any

from sqlalchemy import Connection, Row, select

from bot.store.formats import QUEENS_GAME
from bot.store.tables import dailies, daily_servers
from bot.store.transaction import Transaction
from solvers.queens.game import Game, Stage

ONE_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Result:
    seconds: int
    moves: int
    hints: int
    streak: int


@dataclass(frozen=True)
class Attempt:
    game: Game | None  # None if it cannot be read
    result: Result | None  # of the first solve: replays leave it alone


def attempts(transaction: Transaction, user_id: int, *days: date) -> dict[date, Attempt]:
    connection = transaction.connection
    rows = connection.execute(select(dailies).where(dailies.c.user_id == user_id, dailies.c.day.in_(days)))
    return {row.day: Attempt(QUEENS_GAME.read(row.state), _result(row)) for row in rows}


def play(
    transaction: Transaction, user_id: int, guild_id: int | None, day: date, change: Callable[[Game | None], Game]
) -> tuple[Game, Result | None]:
    """Change a person's game of that day in one transaction, and record the result if that solves it."""
    now = transaction.now
    key = {"user_id": user_id, "day": day, "touched_at": now}
    connection = transaction.connection
    row = transaction.claim(dailies, user_id=user_id, day=day)
    game, result, started_at = change(QUEENS_GAME.read(row.state)), _result(row), row.started_at or now
    if game.stage is Stage.SOLVED and not result:
        streak = _extend_streak(connection, user_id, day)
        result = Result(max(0, now - started_at), game.turns, game.hints, streak)
    scores = asdict(result) if result else {}
    transaction.upsert(dailies, **key, state=QUEENS_GAME.write(game), started_at=started_at, **scores)
    if guild_id:
        transaction.upsert(daily_servers, guild_id=guild_id, day=day, user_id=user_id)
    return game, result


def standings(transaction: Transaction, guild_id: int, day: date) -> list[tuple[int, Result]]:
    """The day's solvers in a server: fewest hints first, then the quickest."""
    here = select(daily_servers.c.user_id).where(daily_servers.c.guild_id == guild_id, daily_servers.c.day == day)
    query = select(dailies).where(dailies.c.day == day, dailies.c.user_id.in_(here))
    connection = transaction.connection
    rows = connection.execute(query.order_by(dailies.c.hints, dailies.c.seconds, dailies.c.started_at))
    return [(row.user_id, result) for row in rows if (result := _result(row))]


def _extend_streak(connection: Connection, user_id: int, day: date) -> int:
    """Each solved day holds the streak up to it, so a streak outlives the removal of its early days."""
    mine = dailies.c.user_id == user_id
    rows = connection.execute(select(dailies.c.day, dailies.c.streak).where(mine, dailies.c.day >= day - ONE_DAY))
    streaks: dict[date, int] = {row.day: row.streak for row in rows if row.streak}
    streak = streaks.get(day - ONE_DAY, 0) + 1
    # Finishing a puzzle late joins up the days after it.
    later = day + ONE_DAY
    while later in streaks:
        longer = streak + (later - day).days
        connection.execute(dailies.update().where(mine, dailies.c.day == later).values(streak=longer))
        later += ONE_DAY
    return streak


def _result(row: Row[Any]) -> Result | None:
    return None if row.seconds is None else Result(row.seconds, row.moves, row.hints, row.streak)
