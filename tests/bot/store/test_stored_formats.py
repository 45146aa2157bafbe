"""The samples are frozen. If one no longer opens whole, write a migration."""

import json
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import date

import pytest
from sqlalchemy import select

from bot.contest import race, scores
from bot.contest.post import announcement
from bot.contest.puzzles import game_of
from bot.games import play
from bot.games.colours import boards
from bot.games.match import Order
from bot.games.words import describe_last_change
from bot.queens.series import BOOKMARK
from bot.store import attempts, bookmarks, cleanup, contests, posts, scopes, tables
from bot.store.attempts import Record, Standing
from bot.store.database import Database
from bot.store.matches import Family, Owner, solved_levels
from solvers import Board
from solvers.colours import Puzzle
from solvers.colours import game as colours
from solvers.colours.copies import fingerprint
from solvers.knight import game as knight
from solvers.queens.game import Game, Place
from tests.bot.store.contesting import FIVE, daily, enter, solve
from tests.support import postgres
from tests.support.chat import Clock
from tests.support.known import FIXTURES
from tests.support.playing import Do, do, earlier, latest, player
from tests.support.sweeps import slow

KNIGHT = Family.KNIGHT
PLAIN_DAILY = Game(7, True, (15, 44, 4))  # the first two were fixed
SUNDAY, MONDAY = date(2026, 3, 1), date(2026, 3, 2)


async def undone(database, match, times):
    return [(await do(database, match, Order.UNDO)).game for _ in range(times)]


async def open_daily(database, day, user=7):
    return (await enter(database, await daily(database, day), user))[0]


async def attempt(database, day, user=7):
    return await database.run(attempts.get, contest_id=day.toordinal(), user_id=user)


async def result(database, day, user=7):
    found = await attempt(database, day, user)
    return found.seconds, found.moves, found.hints, found.streak, found.credit


async def standings(database, first, last, guild=9):
    return (await database.run(attempts.daily_ranking, guild, first, last)).listed


async def test_format_0001(restore):
    database = await restore("format_0001.sql")

    coach = await latest(database, 1)
    assert (coach.game, coach.moves, coach.hints, coach.hinted) == (Game(4, placed=(1, 7)), 3, 1, True)
    assert [game.placed for game in await undone(database, coach, 3)] == [(1,), (), ()]
    others = [(await latest(database, number)).game for number in (2, 3, 4)]
    assert [(game.stage, game.coach) for game in others] == [("solved", True), ("lost", False), ("given up", True)]

    ride = await latest(database, 1, KNIGHT)
    assert (ride.game, ride.hints, ride.hinted) == (knight.Game(Board(6, 5), (0, 8, 21)), 2, True)
    assert (await do(database, ride, Order.UNDO)).game.path == (0, 8)
    assert (await latest(database, 2, KNIGHT)).game.stage == "given up"

    places = [await database.run(bookmarks.lock, number) for number in (1, 2)]
    assert places == ['{"size":8,"number":17}', '{"size":40,"number":3}']
    assert await result(database, SUNDAY) == (95, 7, 1, 1, "late")
    assert (await latest(database, 7, private=True)).game == PLAIN_DAILY
    assert await database.run(attempts.get_record, 7) == Record(1, 1, {"0": [1, 95]}), "plain queens have no size"
    assert await database.run(lambda t: t.connection.scalar(select(tables.synced_commands.c.scope))) == "1/global"


async def test_format_0002(restore):
    database = await restore("format_0002.sql")

    coach = await latest(database, 1)
    assert (coach.game, coach.locale, coach.player_name) == (Game(4, placed=(2,)), "zh-CN", "小明 O'Neil")
    assert (coach.moves, coach.hints, coach.hinted) == (5, 1, True)
    assert (await do(database, coach, Order.BEST)).game.placed == (1, 7)
    assert [game.placed for game in await undone(database, coach, 5)] == [(2,), (), (1,), (1, 7), ()]
    assert describe_last_change(await latest(database, 2)) == "Ann placed b1 d2 a3 c4."
    assert (await latest(database, 3)).game == Game(10)
    set_aside = await earlier(database, await latest(database, 3))
    assert await undone(database, set_aside, 1) == [Game(4, False, placed=(0, 1, 2, 3))]

    own = await latest(database, 7, private=True)
    assert own.game == Game(8, placed=(0,)) and (await earlier(database, own)).game == PLAIN_DAILY

    ride = await latest(database, 1, KNIGHT)
    assert ride.game == knight.Game(Board(6, 5), (0,), "given up")
    assert [game.path for game in await undone(database, ride, 3)] == [(0,), (0, 8, 21), (0, 8)]

    assert await database.run(bookmarks.lock, 1) == '{"size":8,"number":17}'
    assert await result(database, SUNDAY) == (95, 5, 1, 1, "late"), "solved on Monday"
    assert (await open_daily(database, SUNDAY)).game.placed == (15, 44, 4, 13, 24, 33, 35)
    assert await database.run(scopes.servers, 1) == {9}


async def test_results_and_streaks_of_format_0002_carry_on_with_a_coloured_puzzle_and_a_new_clock(restore, clock):
    saturday, noon = date(2026, 2, 28), 1772280000
    database = await restore(
        "format_0002.sql",
        f"INSERT INTO dailies VALUES(7,'{saturday}',{noon},{noon + 200},200,6,0,40)",
        f"INSERT INTO daily_servers VALUES(9,'{saturday}',7,'Ann')",
        f"UPDATE dailies SET streak = 41 WHERE day = '{SUNDAY}'",
    )
    assert await standings(database, saturday, SUNDAY) == [Standing(7, "Ann", 1, 0, 200, 1)]
    clock.now, clock.tick = clock.now + 3600, 0
    score = await solve(database, await daily(database, MONDAY))
    assert (score.streak.length, score.credit) == (42, "ranked")
    assert await database.run(attempts.get_record, 7) == Record(3, 42, {"0": [0, 200], "6": [0, 0]})


async def test_format_0003(restore):
    database = await restore("format_0003.sql")

    assert (await latest(database, 1)).game == Game(4, placed=(1,))
    puzzle, taught = Puzzle.parse("DCFFFF DCCCFE DDDDEE BBBDDE ABAAAA AAAAAA"), (6, 8, 9, 10, 11)
    coloured = await latest(database, 2)
    assert coloured.game == colours.Game(puzzle, (), taught, taught)
    before = await undone(database, coloured, 4)
    assert [(game.placed, game.crossed) for game in before] == [((), ()), ((3,), ()), ((), ()), ((), (0,))]

    assert (await latest(database, 1, KNIGHT)).game == knight.Game(Board(5, 5, holes=[12]), (0, 7))
    assert await undone(database, await latest(database, 2, KNIGHT), 1) == [knight.Game.puzzle(2)]
    assert (await latest(database, 7, KNIGHT, private=True)).is_over
    assert await database.run(solved_levels, Owner(7, True)) == ([1], 1)

    pages = [BOOKMARK.read(await database.run(bookmarks.lock, number)) for number in (1, 2, 3)]
    assert [(page.number, page.last, page.given) for page in pages] == [(17, 92, ()), (5, 12, ()), (2, 3, (25, 13))]

    days = (7, SUNDAY), (8, SUNDAY), (6, MONDAY), (8, date(2026, 2, 27))
    credits = [(await attempt(database, day, user)).credit for user, day in days]
    assert credits == ["ranked", "late", "seen", "none"]
    assert await standings(database, SUNDAY, MONDAY) == [Standing(7, "Ann", 1, 1, 95, 1)]
    records = [await database.run(attempts.get_record, user) for user in (7, 6)]
    assert records == [Record(1, 1, {"5": [1, 95]}), Record(1, 1, {})]
    assert [(await attempt(database, MONDAY, user)).is_fair for user in (6, 7)] == [False, True]
    assert not await database.run(attempts.add_share, await attempt(database, SUNDAY), 9)
    mondays = game_of(await daily(database, MONDAY))
    assert str(mondays.puzzle) == "EEEAA BBBAD BDBAD BDDDD BCCCD"
    assert (await open_daily(database, MONDAY)).game == mondays
    assert await database.run(posts.get, 9) == posts.Subscription(9, 1, 9, "zh-TW", SUNDAY, outdated=True)
    assert await database.run(scopes.servers, 1) == {9}


@pytest.mark.parametrize("style", ["SQL, DMY", "SQL, MDY", "German", "Postgres, DMY"])
async def test_daily_games_of_format_0001_open_in_any_datestyle(postgres_url, clock, monkeypatch, style):
    postgres.execute(postgres_url, (FIXTURES / "format_0001.sql").read_text())
    monkeypatch.setenv("PGDATESTYLE", style)
    database = Database(postgres_url, clock)
    await database.open()
    assert (await latest(database, 7, private=True)).game == PLAIN_DAILY
    assert (await open_daily(database, SUNDAY)).game.size == 10
    await database.close()


def misnamed(day, written):
    """The statements that rename a daily game as PostgreSQL's DateStyle once did."""
    return [f"UPDATE {table} SET slot = 'daily {written}' WHERE slot = 'daily {day}'" for table in ("games", "history")]


@pytest.mark.parametrize("written", ["02/03/2026", "03/02/2026", "02.03.2026", "02-03-2026", "03-02-2026"])
async def test_a_daily_game_with_a_misnamed_slot_opens_with_its_history(restore, written):
    other_reading = "INSERT INTO dailies VALUES(7,'2026-02-03',1770120000,1770120000,NULL,NULL,NULL,NULL)"
    database = await restore("format_0002.sql", *misnamed(MONDAY, written), other_reading)
    match = await earlier(database, await latest(database, 7, private=True))
    assert match.game == PLAIN_DAILY and await undone(database, match, 1) == [Game(7, True, (15, 44))]
    days = date(2026, 2, 3), SUNDAY, MONDAY
    assert [bool(await attempt(database, day)) for day in days] == [True, True, False]


@pytest.mark.parametrize("state", ["", "[]", '{"size": 0, "moves": [1]}', '{"size": 4, "moves": "no"}'])
async def test_what_format_0001_could_not_read_does_not_stop_the_upgrade(restore, state):
    database = await restore("format_0001.sql", f"UPDATE sessions SET state = '{state}' WHERE channel_id = 3")
    assert not await latest(database, 3) and await latest(database, 4)


async def test_an_empty_database_of_format_0001(restore):
    database = await restore("format_0001.sql", "DELETE FROM sessions", "DELETE FROM dailies")
    assert not await latest(database, 1)


async def test_format_0004(restore, clock):
    clock.now += 60
    database = await restore("format_0004.sql")

    match = await latest(database, 1)
    assert describe_last_change(match) == "Bob took back a5 → c5."
    assert (await do(database, match, Order.REDO)).game == Game(6, placed=(1, 26))
    assert (await do(database, match, Order.UNDO, Order.UNDO, Order.HINT)).hints == 1, "that hint was counted before"
    only_at_her_seat = await latest(database, 7, private=True)
    assert only_at_her_seat.game == Game(8, placed=(0, 12, 23)) and not await earlier(database, only_at_her_seat)
    assert not await latest(database, 8, private=True), "the board at his seat is in the channel's game"

    assert (await latest(database, 2)).game.crossed == (22, 23, 24)
    assert await database.run(solved_levels, Owner(1, False)) == ([1, 3], 1)

    score = await solve(database, await daily(database, MONDAY))
    assert (score.attempt.started_at, score.credit) == (1772452848, "ranked"), "her clock had started"


def old_game(slot, *games, owner=7):
    """The statements that store a private game of format 0005, whose last position is on show."""
    *before, (state, action) = [(json.dumps(game), action) for game, action in games]
    key = f"{owner},TRUE,'{slot}'"
    history = [
        f"INSERT INTO history VALUES({key},{depth},'{each}','{left}')" for depth, (each, left) in enumerate(before)
    ]
    counts = f"9,{len(before)},2,0,FALSE,'{action}',FALSE,{owner},'Ann',1772452740,0,''"
    return [f"INSERT INTO games VALUES({key},600,'{state}','en-US',{counts})", *history]


async def test_a_board_that_was_brought_back_over_another_game_leaves_both(restore):
    five, eight = {"size": 5, "placed": [2]}, {"size": 8, "placed": [0, 12]}
    games = ({"size": 5}, "+c1"), (five, "restore"), (eight, "restore")
    database = await restore("format_0005.sql", *old_game("queens", *games))
    match = await latest(database, 7, private=True)
    covered = await earlier(database, match)
    assert [match.game, covered.game] == [Game(8, placed=(0, 12)), Game(5, placed=(2,))]
    assert await undone(database, covered, 1) == [Game(5)]


async def test_a_replay_of_a_daily_becomes_a_private_game_and_the_result_stays(restore):
    puzzle = {"puzzle": {"letters": FIVE.puzzle.letters}}
    database = await restore(
        "format_0005.sql",
        f"INSERT INTO dailies VALUES(7,'{MONDAY}',1772452700,1772452740,40,5,1,3,'ranked')",
        *old_game(f"daily {MONDAY}", (puzzle, "+d1"), (puzzle | {"placed": [3]}, "+d1")),
    )
    assert (await latest(database, 7, private=True)).game.placed == (3,)
    assert (await open_daily(database, MONDAY)).is_won
    assert await result(database, MONDAY) == (40, 5, 1, 3, "ranked")


async def test_a_servers_streak_is_counted_from_the_results_of_format_0004(restore):
    solves = [(1, "2026-03-01", "ranked"), (2, "2026-03-01", "ranked"), (2, "2026-02-28", "ranked")]
    solves += [(1, "2026-02-27", "late"), (1, "2026-02-26", "ranked")]
    database = await restore(
        "format_0004.sql",
        *(f"INSERT INTO dailies VALUES({user},'{day}',0,0,60,6,0,1,'{credit}')" for user, day, credit in solves),
        *(f"INSERT INTO daily_servers VALUES(9,'{day}',{user},'Ann')" for user, day, _credit in solves),
    )
    assert [await database.run(posts.streak, guild, MONDAY) for guild in (9, 10)] == [2, 0]


async def test_format_0005(restore):
    database = await restore("format_0005.sql")

    assert await database.run(boards.load, 8, "5f1dc0cca4cd122a") == FIVE
    message = "\n".join((await database.run(race.message, 501)).lines)
    assert "**Ann** challenges" in message and "0:40" in message
    stored = await database.run(contests.get, 501)
    assert (game_of(stored), stored.starter_name, stored.message_id) == (FIVE, "Ann", 502)
    assert (await database.run(attempts.race_ranking, 501, 9)).listed == [Standing(7, "Ann", 1, 1, 40, 1)]
    bobs = await database.run(play.typed_target, player(8), Owner(1, False))
    _outcome, score = await database.run(scores.act, player(8), 9, bobs.id, Do(Place(FIVE.answer[1:])))
    assert (score.attempt.moves, score.ranking.listed[0].place) == (5, 1), "he had placed one queen"

    post = await database.run(posts.get, 9)
    assert (post.hour, post.minute, post.zone, post.role_id, post.message_id) == (9, 30, "Europe/Berlin", 77, 503)
    shown = await database.run(announcement, post, await daily(database, MONDAY))
    assert "Server streak: 2 days" in "\n".join(shown.lines)


async def test_format_0006(restore):
    database = await restore("format_0006.sql")

    shared = await latest(database, 1)
    assert describe_last_change(shared) == "Ann took back Bob's move: c3."
    assert (await do(database, shared, Order.REDO)).game.placed == (0, 11, 18)
    assert (await do(database, shared, Order.BEST)).game.placed == (0, 12, 23)
    assert (await earlier(database, shared)).game == Game(4, placed=(1,))

    noted = await database.run(play.typed_target, player(8), Owner(1, False))
    assert noted.owner == Owner(8, True) and len(noted.game.crossed) == 12
    assert (await do(database, noted, Order.HINT)).game.crossed == (), "the note was wrong"
    assert (await latest(database, 1, KNIGHT)).game.path == (0, 7)
    assert (await open_daily(database, MONDAY)).game.placed == (3,)
    assert await database.run(boards.load, 7, "0fac7426f6004a66") == FIVE


async def test_format_0007(restore):
    database = await restore("format_0007.sql")

    days = (7, MONDAY), (8, SUNDAY), (6, MONDAY), (8, date(2026, 2, 23))
    assert [await result(database, day, user) for user, day in days] == [
        (40, 6, 1, 2, "ranked"),
        (200, 10, 0, 1, "late"),
        (5, 6, 0, 1, "seen"),
        (30, 6, 0, 0, "none"),
    ]
    assert await standings(database, SUNDAY, MONDAY) == [Standing(7, "Ann", 2, 1, 135, 1)]
    assert await database.run(attempts.get_record, 7) == Record(2, 2, {"10": [0, 95], "6": [1, 40]})
    assert not await database.run(attempts.add_share, await attempt(database, MONDAY), 9)

    mondays = await daily(database, MONDAY)
    assert mondays.fingerprint == fingerprint(game_of(mondays).puzzle)
    assert len((await open_daily(database, MONDAY, 8)).game.placed) == 1
    assert (await solve(database, mondays, 8)).streak.length == 2
    assert (await solve(database, mondays, 5)).credit == "seen", "he had opened it before /forget"

    post = await database.run(posts.get, 9)
    assert (post.hour, post.minute, post.zone, post.role_id, post.message_id) == (8, 30, "Asia/Tokyo", 77, 503)
    assert (post.posted_on, await database.run(posts.streak, 9, MONDAY)) == (MONDAY, 2)

    stored = await database.run(contests.claim_outdated_race)
    assert (game_of(stored), stored.starter_name, stored.message_id, stored.channel_id) == (FIVE, "Ann", 504, 1)
    assert (await solve(database, stored, 2, "Bob")).attempt.moves == 5, "he had placed one queen"
    ranking = await database.run(attempts.race_ranking, stored.id, 9)
    assert [each.name for each in ranking.listed] == ["Cy", "Bob"], "Ann had brought the board"

    assert (await latest(database, 1)).game == Game(4, placed=(1,))
    assert await database.run(boards.load, 7, "0fac7426f6004a66") == FIVE
    assert await database.run(solved_levels, Owner(7, True)) == ([1], 1)
    assert BOOKMARK.read(await database.run(bookmarks.lock, 1)).number == 17
    assert await database.run(scopes.servers, 1) == {9}


async def test_whoever_had_seen_a_board_before_the_upgrade_is_not_ranked_on_it(restore):
    """Eve started the race from /check, Ann finished it and Bob is in it. Dan has never seen it."""
    database = await restore("format_0005.sql", "UPDATE races SET starter_id = 6")
    for user in (7, 8):
        await database.run(cleanup.forget, user)
    stored = await database.run(contests.get, 501)
    assert stored.fingerprint == fingerprint(FIVE.puzzle)
    assert [(await solve(database, stored, user)).credit for user in (6, 7, 8, 5)] == ["seen", "seen", "seen", "ranked"]


async def test_a_forgotten_person_stays_unranked_and_their_mark_still_goes(restore, clock):
    database = await restore("format_0003.sql", f"INSERT INTO daily_seen VALUES('{MONDAY}',4),('{MONDAY}',5)")
    mondays = await daily(database, MONDAY)
    assert (await solve(database, mondays, 4)).credit == "seen"
    await cleanup.remove_idle(database, mondays.ends_at)
    assert not await database.run(contests.has_seen, 5, mondays.fingerprint)


async def test_a_best_result_outlasts_its_puzzle(restore):
    database = await restore("format_0003.sql", "UPDATE daily_records SET best_hints = 0, best_seconds = 30")
    assert (await database.run(attempts.get_record, 7)).bests == {"0": [0, 30], "5": [1, 95]}


# It dies just before the statement that it is given.
KILLED_UPGRADE = """
import os, signal, sys
from sqlalchemy import event
from bot.store import engines, schema

engine, _connections = engines.for_url(sys.argv[1])

@event.listens_for(engine, "before_cursor_execute")
def die(_connection, _cursor, statement, *_rest):
    if statement.strip() == sys.argv[2]:
        os.kill(os.getpid(), signal.SIGKILL)

schema.migrate(engine)
"""


def contents(transaction):
    """Without the servers' streaks' times, which one migration reads from the clock."""
    found = {}
    for table in tables.metadata.sorted_tables:
        columns = [column for column in table.c if column is not tables.server_streaks.c.touched_at]
        found[table.name] = transaction.connection.execute(select(*columns).order_by(*table.primary_key)).all()
    return found


@pytest.mark.skipif(sys.platform == "win32", reason="it needs SIGKILL")
@pytest.mark.parametrize(
    ("sample", "statement"),
    [
        *(slow(f"format_000{number}.sql", "DROP TABLE races") for number in (1, 2, 3, 4, 6)),
        slow("format_0005.sql", "DROP TABLE history"),
        ("format_0005.sql", "DROP TABLE races"),
    ],
)
async def test_an_upgrade_that_was_killed_halfway_is_done_again(unopened, database_url, tmp_path, sample, statement):
    database = await unopened(sample)
    killed = subprocess.run([sys.executable, "-c", KILLED_UPGRADE, database_url, statement])
    assert killed.returncode == -signal.SIGKILL
    await database.open()

    with closing(sqlite3.connect(tmp_path / "undisturbed.db")) as connection:
        connection.executescript((FIXTURES / sample).read_text(encoding="utf-8"))
    undisturbed = Database(f"sqlite:///{tmp_path}/undisturbed.db", Clock())
    await undisturbed.open()
    assert await database.run(contents) == await undisturbed.run(contents)
    await undisturbed.close()
