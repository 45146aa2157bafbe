"""Clocks, streaks and standings, without Discord."""

from datetime import date

from bot.games import daily
from bot.games.actions import Order
from bot.games.daily import Sitting
from bot.games.match import Player
from bot.games.play import Intent, Wish
from bot.store.daily import standings
from solvers.queens.game import Game, Place

SERVER = 9
ANSWER = Place((1, 7, 8, 14))


def sitting(day=1, user=7, name="Ann", server=SERVER):
    return Sitting(Player(user, name, "en-US"), date(2026, 3, day), server)


async def play(database, sitting, *actions):
    _, result = await database.run(daily.open_puzzle, sitting, Wish(1, Game(4)))
    for action in actions:
        _, result = await database.run(daily.act, sitting, Intent(None, lambda _, action=action: action))
    return result


async def test_a_late_solve_joins_up_the_streak(database):
    assert [(await play(database, sitting(day), ANSWER)).streak for day in (1, 3, 4, 2, 6)] == [1, 1, 2, 2, 1]
    assert (await database.run(daily.result_of, sitting(4))).streak == 4


async def test_a_replay_leaves_the_first_result(database):
    first = await play(database, sitting(), Order.HINT, ANSWER)
    await database.run(daily.replay, sitting(), 2)
    assert first.hints == 1 and await play(database, sitting(), ANSWER) == first


async def test_standings_go_by_hints_then_time_and_show_the_name_used_in_that_server(database, clock):
    ann, bob, eve, idle = (sitting(user=user, name=name) for user, name in enumerate(("Ann", "Bob", "Eve", "Idle"), 1))
    for each in (bob, idle):
        await play(database, each)
    clock.now += 60
    await play(database, ann, Order.HINT, ANSWER)
    for each in (bob, eve):
        await play(database, each, ANSWER)
    await play(database, sitting(user=eve.player.id, name="Queen", server=SERVER + 1))
    tables = [await database.run(standings, server, ann.day) for server in (SERVER, SERVER + 1)]
    assert [[each.name for each in table] for table in tables] == [["Eve", "Bob", "Ann"], ["Queen"]]
