import asyncio
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import func, select, text

from bot.errors import CannotStart
from bot.requests.queens import Page
from bot.store import daily, tables, upkeep
from bot.store.channels import change_session
from bot.store.database import Database
from bot.store.formats import BROWSING, KNIGHT_GAME, QUEENS_GAME
from solvers import Board
from solvers.knight import game as knight
from solvers.queens.game import Game, Stage
from tests.support.chat import Clock
from tests.support.known import FIXTURES

SNOWFLAKE = 2**62 + 5
SOLVED = Game(4, moves=(1, 7, 8, 14), turns=4, stage=Stage.SOLVED)


@pytest.fixture
async def database(database_url, clock):
    database = Database(database_url, clock)
    await database.open()
    yield database
    await database.close()


async def stored(database, channel, kind):
    return await database.run(change_session, channel, kind, lambda session: session)


async def step(database):
    def turn(session):
        session.value = session.value.step(1) if session.value else Page(8)

    await database.run(change_session, SNOWFLAKE, BROWSING, turn)


async def execute(database, statement):
    await database.run(lambda transaction: transaction.connection.execute(statement).close())


async def rows(database, table):
    return await database.run(lambda t: t.connection.scalar(select(func.count()).select_from(table)))


async def test_migrations_make_the_schema_that_the_code_expects(database):
    assert not await database.run(lambda t: compare_metadata(MigrationContext.configure(t.connection), tables.metadata))


async def test_simultaneous_changes_through_two_pools_all_count(database, database_url, clock):
    other = Database(database_url, clock)
    await asyncio.gather(*(step(each) for _ in range(20) for each in (database, other)))
    await other.close()
    assert (await stored(database, SNOWFLAKE, BROWSING)).value == Page(8, 40)


async def test_a_failed_change_leaves_nothing(database):
    def fail(session):
        session.value = Page(6)
        raise ZeroDivisionError

    await step(database)
    with pytest.raises(ZeroDivisionError):
        await database.run(change_session, SNOWFLAKE, BROWSING, fail)
    assert (await stored(database, SNOWFLAKE, BROWSING)).value == Page(8)


@pytest.mark.parametrize(
    "state", ["", "{", "[]", '{"size": 99}', '{"size": 4, "moves": [16]}', '{"size": 4, "stage": 1}']
)
async def test_nonsense_is_reported_as_unreadable(database, state):
    await execute(database, tables.sessions.insert().values(channel_id=1, kind="queens", state=state, touched_at=0))
    session = await stored(database, 1, QUEENS_GAME)
    assert session.unreadable and session.value is None


async def test_a_late_solve_joins_up_a_streak(database):
    for day in (1, 3, 4, 2):
        await database.run(daily.play, 7, 9, date(2026, 3, day), lambda game: SOLVED)
    attempts = await database.run(daily.attempts, 7, *(date(2026, 3, day) for day in (1, 2, 3, 4)))
    assert [attempts[day].result.streak for day in sorted(attempts)] == [1, 2, 3, 4]


async def test_standings_put_fewest_hints_first_then_the_quickest(database, clock):
    day = date(2026, 3, 2)
    for user, seconds, hints in [(1, 10, 1), (2, 90, 0), (3, 50, 0)]:
        await database.run(daily.play, user, 9, day, lambda game: Game(4))
        clock.now += seconds
        await database.run(daily.play, user, 9, day, lambda game, hints=hints: Game(4, hints=hints, stage=Stage.SOLVED))
    assert [user for user, _result in await database.run(daily.standings, 9, day)] == [3, 2, 1]


async def test_forgetting_removes_one_person_only(database):
    for user in (7, 8):
        await database.run(daily.play, user, 9, date(2026, 3, 2), lambda game: SOLVED)
    await database.run(upkeep.forget, 7)
    assert [await rows(database, table) for table in (tables.dailies, tables.daily_servers)] == [1, 1]
    assert await database.run(daily.attempts, 8, date(2026, 3, 2))


async def test_what_is_idle_for_90_days_is_removed(database, clock):
    await step(database)
    await database.run(daily.play, 7, 9, date(2026, 3, 2), lambda game: SOLVED)
    for days, left in ((89, 1), (2, 0)):
        clock.now += days * 86_400
        await upkeep.remove_idle(database)
        assert [await rows(database, t) for t in (tables.sessions, tables.dailies, tables.daily_servers)] == [left] * 3


async def test_a_newer_database_stops_the_bot(database):
    await execute(database, text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(CannotStart, match="newer knightqueen"):
        await database.open()


@pytest.mark.parametrize(
    "damage", [lambda data: b"not a database" * 99, lambda data: data[:4096] + b"\xff" * 8192 + data[12288:]]
)
async def test_a_damaged_file_stops_the_bot_and_is_left_untouched(tmp_path, damage):
    path = tmp_path / "bot.db"
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript((FIXTURES / "format_0001.sql").read_text())
    path.write_bytes(damaged := damage(path.read_bytes()))
    database = Database(f"sqlite:///{path}", Clock())
    with pytest.raises(CannotStart, match="damaged"):
        await database.open()
    await database.close()
    assert path.read_bytes() == damaged


def restore(transaction, sample):
    for statement in (FIXTURES / sample).read_text(encoding="utf-8").split(";\n")[:-1]:
        transaction.connection.exec_driver_sql(statement)


async def test_the_first_format_opens_whole(database_url, clock):
    """The dump is frozen. If this fails, write a migration."""
    database = Database(database_url, clock)
    await database.run(restore, "format_0001.sql")
    await database.open()

    coach = await stored(database, 1, QUEENS_GAME)
    assert (coach.value, coach.game_id, coach.player_id) == (Game(4, True, (), (1, 7), 3, 1, True), 101, 7)
    others = [(await stored(database, channel, QUEENS_GAME)).value for channel in (2, 3, 4)]
    assert [(game.stage, game.coach) for game in others] == [("solved", True), ("lost", False), ("given up", True)]
    assert (await stored(database, 1, KNIGHT_GAME)).value == knight.Game(Board(6, 5), (0, 8, 21), 2, True)
    assert (await stored(database, 2, KNIGHT_GAME)).value.given_up
    assert [(await stored(database, channel, BROWSING)).value for channel in (1, 2)] == [Page(8, 17), Page(40, 3)]
    attempts = await database.run(daily.attempts, 7, date(2026, 3, 1), date(2026, 3, 2))
    assert attempts[date(2026, 3, 1)].result == daily.Result(95, 7, 1, 1) and attempts[date(2026, 3, 2)].game.turns == 1
    assert [user for user, _result in await database.run(daily.standings, 9, date(2026, 3, 1))] == [7]
    assert await database.run(upkeep.synced_digest, "1/global") == "abc"
    await database.close()
