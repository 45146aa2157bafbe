"""Clocks, streaks and standings, without Discord."""

import asyncio
from datetime import date, timedelta

import pytest

from bot.contest import scores
from bot.contest.puzzles import daily_for, game_of
from bot.games.colours.kind import COLOURS
from bot.games.match import Order
from bot.store import attempts, cleanup, contests, posts
from bot.store.attempts import Record
from bot.store.contests import Contest
from bot.store.posts import Subscription
from solvers import colours
from solvers.colours.game import Game
from solvers.queens.game import Place
from tests.support.colours import FOUR
from tests.support.playing import Do, player

SERVER, DAY = 9, 86_400
GAME = Game(colours.Puzzle(FOUR))
ANSWER = Place(GAME.answer)


@pytest.fixture
def clock(clock):
    """It stands at noon on 2 March."""
    clock.tick = 0
    return clock


def march(day):
    return date(2026, 3, 1) + timedelta(days=day - 1)


async def play(database, day, *actions, user=7, name="Ann", server=SERVER):
    """Every day has the same small board, under a fingerprint of its own."""
    contest = Contest.daily(march(day), COLOURS.stored.write(GAME), str(day))
    await database.run(contests.add, contest)
    opened, score = await database.run(scores.open_contest, player(user, name), server, contest)
    for action in actions:
        _, score = await database.run(scores.act, player(user, name), server, opened.match.id, Do(action))
    return score


async def table(database, first=2, last=2, server=SERVER):
    found = await database.run(attempts.daily_ranking, server, march(first), march(last))
    return [(each.place, each.name) for each in found.listed]


async def post_on(database, server, day):
    await database.run(posts.save, Subscription(server, server, 8, "en-US", march(day)))


async def test_yesterdays_keeps_the_streak_and_takes_no_place(database, clock):
    await play(database, 2, ANSWER)
    clock.now += 2 * DAY
    assert (await play(database, 4, ANSWER)).streak == scores.Streak(1, at_stake=1, yesterday_solved=False)
    late = await play(database, 3, ANSWER)
    assert late.streak == scores.Streak(3, at_stake=0, yesterday_solved=True)
    assert late.credit == "late" and not await table(database, 3, 3)
    clock.now += DAY
    assert (await play(database, 5, ANSWER)).streak.length == 4


async def test_boards_left_open_for_days_count_for_nothing(database, clock):
    for day in (2, 3, 4):
        await play(database, day)
        clock.now += DAY
    assert [(await play(database, day, ANSWER)).streak.length for day in (2, 3, 4, 5)] == [0, 0, 1, 2]
    assert await database.run(attempts.get_record, 7) == Record(2, 2, {"4": [0, 0]})


async def test_two_days_solved_at_once_see_each_other(database):
    await asyncio.gather(*(play(database, day, ANSWER) for day in (1, 2)))
    assert (await play(database, 2)).streak.length == 2


async def test_of_shares_that_race_to_one_place_only_one_is_the_first(database):
    solved = await play(database, 2, ANSWER)
    for place in range(20):
        racing = (database.run(attempts.add_share, solved.attempt, place) for _ in range(4))
        assert sum(await asyncio.gather(*racing)) == 1


async def test_totals_outlive_their_days(database, clock):
    await play(database, 2, ANSWER)
    for later in (62, 122):
        clock.now += 60 * DAY
        await play(database, later, Order.HINT, ANSWER, server=None)
        await cleanup.remove_idle(database, database.now())
    assert not await table(database)
    assert await database.run(attempts.get_record, 7) == Record(3, 1, {"4": [0, 0]})


async def test_standings_go_by_hints_then_time_and_show_the_name_used_in_that_server(database, clock):
    ann, bob, eve, max_, idle = (
        {"user": user, "name": name} for user, name in enumerate(("Ann", "Bob", "Eve", "Max", "Idle"), 1)
    )
    for each in (bob, idle):
        await play(database, 2, **each)
    clock.now += 60
    await play(database, 2, Order.HINT, ANSWER, **ann)
    for each in (bob, eve, max_):
        await play(database, 2, ANSWER, **each)
    await play(database, 2, user=eve["user"], name="Queen", server=SERVER + 1)
    assert sorted(await table(database)) == [(1, "Eve"), (1, "Max"), (3, "Bob"), (4, "Ann")]
    assert await table(database, server=SERVER + 1) == [(1, "Queen")]


async def test_a_week_goes_by_days_solved_first(database, clock):
    await play(database, 2, Order.HINT, ANSWER)
    clock.now += DAY
    await play(database, 3, Order.HINT, ANSWER, name="Anne")
    for day in (2, 3):
        await play(database, day, ANSWER, user=8, name="Bob")
    assert await table(database, 2, 3) == [(1, "Anne"), (2, "Bob")]


async def test_forgetting_buys_no_second_attempt(database, clock):
    await play(database, 2, Order.HINT)
    assert [(await database.run(cleanup.forget, user)).has_seen_boards for user in (7, 7, 8)] == [True, True, False]
    await cleanup.remove_idle(database, database.now())
    again = await play(database, 2, ANSWER)
    assert (again.credit, again.streak.length) == ("seen", 1) and not await table(database)
    assert await database.run(attempts.get_record, 7) == Record(1, 1, {})
    clock.now += DAY
    assert (await play(database, 3, ANSWER)).credit == "ranked"


async def test_a_solve_is_ranked_only_in_the_servers_where_its_date_is_today(database):
    east, west = SERVER, SERVER + 1
    await post_on(database, east, 3)
    await post_on(database, west, 2)
    await play(database, 2, server=west)
    solved = await play(database, 2, ANSWER, server=east)
    assert solved.credit == "ranked" and await table(database, server=west) == [(1, "Ann")]
    assert not await table(database, server=east)


async def test_a_solve_from_further_east_joins_the_standings_of_a_server_when_its_day_comes(database, clock):
    east, west = SERVER, SERVER + 1
    await post_on(database, east, 3)
    await play(database, 3, Order.HINT, ANSWER, server=east)
    clock.now += DAY
    await post_on(database, west, 3)
    opened = await play(database, 3, server=west)
    assert opened.attempt.hints == 1 and await table(database, 3, 3, west) == [(1, "Ann")]
    assert (await database.run(attempts.get_record, 7)).solves == 1


async def test_the_first_puzzle_stored_for_a_date_stays(database):
    first, second = colours.generate(5, 1), colours.generate(5, 2)

    async def at_once(_lane, _job):
        return first

    async def overtaken(_lane, _job):
        await daily_for(database, at_once, march(2))
        return second

    assert game_of(await daily_for(database, overtaken, march(2))).puzzle == first != second


async def test_standings_list_the_first_few_and_count_all(database):
    for user in range(1, 7):
        await play(database, 2, *[Order.HINT] * (user > 3), ANSWER, user=user)
    ranking = await database.run(attempts.daily_ranking, SERVER, march(2), march(2), 4)
    assert [(each.user_id, each.place) for each in ranking.listed] == [(1, 1), (2, 1), (3, 1), (4, 4)]
    assert ranking.count == 6


async def test_a_servers_streak_is_its_run_of_days_with_a_solve_by_anyone(database, clock):
    streaks = []
    for day, user in enumerate([7, 8, 7, None, None, 8], 2):
        for each in (user, user + 10) if user else ():
            await play(database, day, ANSWER, user=each)
        await play(database, day - 1, ANSWER, user=99)  # a late solve mends only one's own streak
        streaks.append(await database.run(posts.streak, SERVER, march(day)))
        clock.now += DAY
    assert streaks == [1, 2, 3, 3, 0, 1]
