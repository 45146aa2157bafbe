"""/forget, and the expiry of what is idle."""

import asyncio
from collections import Counter
from contextlib import suppress
from datetime import date
from random import Random

import pytest
from sqlalchemy import func, select

from bot.contest.timetable import ONE_DAY
from bot.errors import Refusal
from bot.games.colours import boards
from bot.games.queens.kind import QUEENS
from bot.store import attempts, bookmarks, cleanup, posts, tables
from bot.store.database import Database
from bot.store.matches import Owner, save_level
from solvers.colours import Puzzle
from solvers.queens.game import Game, Place
from tests.bot.store.contesting import FIVE, daily, enter, solve, start_race
from tests.support.colours import FOUR
from tests.support.playing import begin, do
from tests.support.sweeps import slow_except

MONDAY = date(2026, 3, 2)
BROUGHT = Puzzle.parse(FOUR)


async def rows(database, table):
    return await database.run(lambda t: t.connection.scalar(select(func.count()).select_from(table)))


async def fill_for(database, user):
    """Something in every table that knows people."""
    score = await solve(database, await daily(database, database.today()), user)
    await database.run(attempts.add_share, score.attempt, 9)
    await database.run(save_level, Owner(user, True), 1)
    await database.run(boards.save, user, BROUGHT)
    await enter(database, await start_race(database, user=user), user)
    for private in (False, True):
        await do(database, await begin(database, QUEENS, Game(4), user, private=private), Place((1,)), user=user)


async def tables_that_know(database, user):
    def get(transaction):
        rows = {name: transaction.connection.execute(table.select()) for name, table in tables.metadata.tables.items()}
        return {name for name, found in rows.items() if any(user in row for row in found.all())}

    return await database.run(get)


async def test_forgetting_removes_one_person_only_and_from_every_table(database, clock):
    for user in (707, 808):
        await fill_for(database, user)
    await database.run(cleanup.forget, 707)
    personal = {name for name, table in tables.metadata.tables.items() if {"user_id", "personal"} & {*table.c.keys()}}
    assert await tables_that_know(database, 707) == {"seen_boards"}
    assert await tables_that_know(database, 808) == personal | {"contests", "positions"}
    await cleanup.remove_idle(database, database.now() + 4 * 86_400)
    assert not await tables_that_know(database, 707)
    assert await tables_that_know(database, 808) == personal | {"contests", "positions"}


def name_of(user):
    return f"<Player {user}>"


def traces(folder, user):
    """How often the person's name and id are in the database's files."""
    data = b"".join(path.read_bytes() for path in folder.glob("bot.db*"))
    return data.count(name_of(user).encode()), data.count(user.to_bytes(8)) + data.count(str(user).encode())


async def play_much(database, clock, people, chance):
    """With much less, SQLite seldom moves a row and leaves a copy behind."""
    races = [await start_race(database, FIVE, user, name_of(user)) for user in people]
    games = [await begin(database, QUEENS, Game(8, False), user, channel) for channel, user in enumerate(people)]
    for _ in range(2000):
        clock.now += 240
        user, guild = chance.choice(people), chance.randint(1, 3)
        match chance.choice(["move", "move", "private", "race", "daily", "bring"]):
            case "move":
                await do(database, chance.choice(games), Place((chance.randrange(64),)), user=user, name=name_of(user))
            case "private":
                game = await begin(database, QUEENS, Game(8), user, private=True)
                await do(database, game, Place((1,)), user=user, name=name_of(user))
            case "race":
                races.append(await start_race(database, FIVE, user, name_of(user)))
                await solve(database, chance.choice(races), user, name_of(user))
            case "daily":
                score = await solve(database, await daily(database, database.today()), user, name_of(user), guild)
                await database.run(attempts.add_share, score.attempt, guild)
            case "bring":
                await database.run(boards.save, user, BROUGHT)


@pytest.mark.parametrize("seed", slow_except([1], range(6)))
async def test_what_is_forgotten_leaves_the_files_too(tmp_path, clock, seed):
    database, chance = Database(f"sqlite:///{tmp_path}/bot.db", clock), Random(seed)
    await database.open()
    people = [chance.randrange(2**59, 2**60) for _ in range(60)]
    await play_much(database, clock, people, chance)
    leaving, staying = people[:40], people[40:]
    for user in leaving:
        await database.run(cleanup.forget, user)
    await database.scrub()

    marks = Counter(await database.run(lambda t: t.connection.scalars(select(tables.seen_boards.c.user_id)).all()))
    for user in leaving:
        names, ids = traces(tmp_path, user)
        assert not names and ids <= 2 * marks[user], "a mark is in its table and in one index"
    await cleanup.remove_idle(database, database.now() + 4 * 86_400)
    assert {traces(tmp_path, user) for user in leaving} == {(0, 0)}
    assert all(all(traces(tmp_path, user)) for user in staying)
    await database.close()


async def test_the_command_takes_the_name_out_of_the_files(chat, tmp_path):
    def is_on_disk():
        return any(b"Ann" in path.read_bytes() for path in tmp_path.glob("bot.db*"))

    await chat.press(await chat.type("/queens play"), "c1")
    assert is_on_disk()
    await chat.press(await chat.type("/forget"), "Delete")
    assert not is_on_disk()


async def test_forgetting_while_people_play_does_not_deadlock(postgres_url, clock):
    """PostgreSQL would end one side of a deadlock, which raises StoreUnavailable."""
    database, people, chance = Database(postgres_url, clock), range(1, 4), Random(1)
    await database.open()
    for guild in (1, 2):
        await database.run(posts.save, posts.Subscription(guild, guild, 0, "en-US", MONDAY))
    key = await database.run(boards.save, 99, BROUGHT)
    contests = [await daily(database, day) for day in (MONDAY, MONDAY - ONE_DAY)]
    contests += [await start_race(database, user=user) for user in people]

    async def play(user, guilds):
        for contest in chance.sample(contests, len(contests)):
            with suppress(Refusal):  # /forget took the board away
                await enter(database, contest, user, guild=guilds[0])
                await solve(database, contest, user, guild=guilds[1])

    async def bring(user):
        for _ in range(10):
            await database.run(boards.save, user, BROUGHT)
            await database.run(boards.load, user, key)

    async def forget(user):
        for _ in range(5):
            await asyncio.sleep(chance.random() / 20)
            await database.run(cleanup.forget, user)

    for _ in range(5):
        playing = [play(user, chance.sample([1, 2], 2)) for user in people]
        await asyncio.gather(*playing, *map(bring, people), *map(forget, people))
    await database.close()


async def test_what_is_idle_for_90_days_is_removed(database, clock):
    await database.run(bookmarks.save, 1, "{}")
    await fill_for(database, 7)
    swept = [table for table in tables.metadata.tables.values() if await rows(database, table)]
    assert set(tables.metadata.tables.values()) - set(swept) == {
        tables.daily_posts,
        tables.sweeps,
        tables.synced_commands,
    }
    for days, left in ((89, True), (2, False)):
        clock.now += days * 86_400
        await cleanup.remove_idle(database, database.now())
        assert {bool(await rows(database, table)) for table in swept} == {left}


async def test_after_a_year_switched_off_one_sweep_removes_what_is_idle(database, clock):
    await fill_for(database, 7)
    await cleanup.remove_idle(database, database.now())
    clock.now += 365 * 86_400
    await cleanup.remove_idle(database, database.now())
    assert not await tables_that_know(database, 7)


async def test_a_jump_of_the_clock_after_it_was_confirmed_deletes_nothing(database, clock):
    for user in (707, 808):
        await fill_for(database, user)
    await database.run(cleanup.forget, 808)
    before, confirmed = await tables_that_know(database, 707), database.now()
    clock.now += 365 * 86_400
    await cleanup.remove_idle(database, confirmed)
    assert [await tables_that_know(database, user) for user in (707, 808)] == [before, {"seen_boards"}]


@pytest.mark.parametrize("days_wrong", [-3650, 3650])
async def test_what_was_played_under_a_wrong_clock_is_kept_for_90_days(database, clock, days_wrong):
    await cleanup.remove_idle(database, database.now())
    clock.now += days_wrong * 86_400
    await fill_for(database, 707)
    before = await tables_that_know(database, 707)
    clock.now -= days_wrong * 86_400
    for days, left in ((0, before), (89, before), (2, set())):
        clock.now += days * 86_400
        await cleanup.remove_idle(database, database.now())
        assert await tables_that_know(database, 707) == left


async def test_correcting_an_attempts_times_keeps_the_time_spent(database, clock):
    clock.tick, confirmed = 0, database.now()
    clock.now += 30 * 86_400
    contest = await daily(database, MONDAY)
    await enter(database, contest)
    clock.now += 40
    await enter(database, contest)
    clock.now = confirmed
    await cleanup.remove_idle(database, confirmed)
    clock.now += 5
    assert (await solve(database, contest)).attempt.seconds == 45


async def test_a_long_sweep_lets_moves_through_and_spares_what_is_in_use(database, clock):
    idle = [{"channel_id": channel, "touched_at": 0} for channel in range(1000)]
    await database.run(lambda t: t.connection.execute(tables.bookmarks.insert(), idle).close())
    await enter(database, await daily(database, MONDAY))
    sweep, seen = asyncio.create_task(cleanup.remove_idle(database, database.now())), set()
    while not sweep.done():
        await database.run(bookmarks.save, 1000, "{}")
        seen.add(await rows(database, tables.bookmarks))
    assert len(seen - {1001, 1}) >= 3, "moves came between its batches"
    assert [await rows(database, table) for table in (tables.bookmarks, tables.entries)] == [1, 1]
