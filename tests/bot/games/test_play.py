"""What is stored, what it costs and what is capped, without Discord and on both databases."""

import asyncio
from contextlib import contextmanager

from sqlalchemy import Engine, event, func, select

from bot.games import play
from bot.games.knight.kind import KNIGHT
from bot.games.match import Order, Rejection
from bot.games.queens.kind import QUEENS
from bot.store import attempts, boards, cleanup, contests, matches, tables
from bot.store.database import Database
from bot.store.matches import Family, Owner, solved_levels
from solvers.knight import game as knight
from solvers.queens.game import Game, Lift, Place
from tests.support.playing import Do, begin, do, latest, player


def place(*squares):
    return [Place((square,)) for square in squares]


async def count(database, table):
    return await database.run(lambda t: t.connection.scalar(select(func.count()).select_from(table)))


@contextmanager
def statements():
    """Each as its text and its parameters."""

    def note(_connection, _cursor, statement, parameters, *_rest):
        seen.append((statement, parameters))

    seen = []
    event.listen(Engine, "before_cursor_execute", note)
    try:
        yield seen
    finally:
        event.remove(Engine, "before_cursor_execute", note)


async def test_undo_takes_back_anything_and_what_was_undone_still_counts(database):
    match = await begin(database, QUEENS, Game(8))
    await do(database, match, *place(0, 12), Order.RESTART, *place(5), Order.GIVE_UP)
    undone = [await do(database, match, Order.UNDO, user=8) for _ in range(5)]
    assert [each.game.placed for each in undone] == [(5,), (), (0, 12), (0,), ()]
    assert (undone[-1].moves, undone[-1].hints) == (3, 1)
    assert await do(database, match, Order.UNDO) == undone[-1]


async def test_redo_follows_the_branch_that_was_played_last(database):
    match = await begin(database, QUEENS, Game(8))
    await do(database, match, *place(0, 12, 23), Order.UNDO, Order.UNDO, *place(13, 31), *[Order.UNDO] * 3)
    assert (await do(database, match, *[Order.REDO] * 4)).game.placed == (0, 13, 31)
    assert await count(database, tables.positions) == 6


async def test_a_tap_reads_few_of_the_positions_that_were_undone(database):
    match = await begin(database, QUEENS, Game(8))
    back = await do(database, match, *place(0, 12, 23, 29), *[Order.UNDO] * 4, *place(1, 2, 3), *[Order.UNDO] * 3)
    assert [position.number for position in back.undone] == [4, 5, 7], "the best, the one to redo, and the newest"


async def test_a_win_stands(database):
    won = await do(database, await begin(database, QUEENS, Game(4)), Place((1, 7, 8, 14)))
    for action in (*Order, Lift((1,))):
        outcome = await database.run(play.act, player(), won.id, Do(action))
        assert (outcome.match, outcome.event.reason) == (won, Rejection.OVER)


async def test_moves_through_two_processes_at_once_all_count(database, database_url, clock):
    other = Database(database_url, clock)
    match = await begin(database, QUEENS, Game(10, coach=False))
    await asyncio.gather(*(do((database, other)[square % 2], match, *place(square)) for square in range(10)))
    await other.close()
    assert sorted((await latest(database, 1)).game.placed) == list(range(10))


async def test_two_levels_won_at_once_in_one_channel_are_both_remembered(database):
    async def win(level):
        game = knight.Game.puzzle(level)
        await do(database, await begin(database, KNIGHT, game), *map(knight.Ride, game.advice().tour.squares[1:]))

    await asyncio.gather(win(1), win(2))
    assert (await database.run(solved_levels, Owner(1, False)))[0] == [1, 2]


async def test_forget_does_not_deadlock_with_moves_or_with_another_forget(database):
    for _ in range(10):
        shared = [await begin(database, QUEENS, Game(8), channel=channel) for channel in (1, 2)]
        own = await begin(database, QUEENS, Game(8), private=True)
        for user, match in [(7, shared[0]), (8, shared[0]), (8, shared[1]), (7, shared[1]), (7, own)]:
            await do(database, match, *place(user), Order.UNDO, user=user)
        moves = [do(database, match, Order.BEST) for match in (*shared, own)]
        others = [database.run(cleanup.forget, user) for user in (7, 8)]
        others.append(begin(database, QUEENS, Game(5), private=True))
        results = await asyncio.gather(*moves, *others, return_exceptions=True)
        assert {str(each) for each in results if isinstance(each, Exception)} <= {"I no longer have that game."}


async def test_a_tap_takes_at_most_five_statements(database):
    match = await begin(database, QUEENS, Game(8))
    for action in (*place(0, 12), Order.UNDO, Order.REDO, Order.HINT, Order.UNDO, *place(13), Order.RESTART, None):
        with statements() as seen:
            await do(database, match, action)
        assert 2 <= len(seen) <= (5 if action else 3), action


async def test_a_typed_move_scans_nothing_however_many_races_the_person_has_run(tmp_path, clock):
    database = Database(f"sqlite:///{tmp_path}/bot.db", clock)
    await database.open()
    match = await begin(database, QUEENS, Game(8), private=True)

    async def work_done():
        """SQLite's own count of the steps that it takes."""

        def typed_move(transaction):
            transaction.connection.connection.set_progress_handler(lambda: steps.append(1), 1)
            target = play.typed_target(transaction, player(channel=2), Owner(7, True))
            play.act(transaction, player(channel=3), target.id, Do(Order.HINT))
            transaction.connection.connection.set_progress_handler(None, 1)

        steps = []
        await database.run(typed_move)
        return len(steps)

    before = await work_done()
    row = await database.run(matches.get, match.id)
    raced = [{**row._mapping, "id": id, "opened_in": 2**62 + id, "family": Family.TIMED} for id in range(1, 10_001)]
    await database.run(lambda transaction: transaction.connection.execute(tables.matches.insert(), raced).close())
    assert await work_done() < 1.2 * before
    await database.close()


async def test_past_the_cap_only_a_persons_own_longest_unused_match_goes(database, clock, monkeypatch):
    monkeypatch.setattr(matches, "MOST_OWN", 3)
    clock.tick = 1
    bobs, joined, used, unused = [await begin(database, QUEENS, Game(8), user=user) for user in (8, 7, 7, 7)]
    await do(database, joined, *place(0), user=8)
    await do(database, used, *place(0))
    newer = [await begin(database, QUEENS, Game(8), private=True) for _ in range(2)]
    kept = [bool(await database.run(matches.get, match.id)) for match in (bobs, joined, used, unused, *newer)]
    assert kept == [True, True, True, False, True, True]


async def test_a_person_who_has_filled_a_match_stops_nobody_else(database, monkeypatch):
    monkeypatch.setattr(play, "MOST_POSITIONS", 3)
    match = await do(database, await begin(database, QUEENS, Game(8)), *place(0, 1, 2))
    assert (await database.run(play.act, player(), match.id, Do(Place((3,))))).event.reason is Rejection.FULL
    assert (await do(database, match, *place(3), user=8)).game.placed == (0, 1, 2, 3)


async def test_stored_boards_are_capped_and_forgotten_for_each_person(database, clock, monkeypatch):
    monkeypatch.setattr(boards, "MOST_OWN", 2)
    clock.tick = 1
    await database.run(boards.save, 8, "both")
    keys = [await database.run(boards.save, 7, state) for state in ("both", "first", "second", "third")]
    assert [await database.run(boards.use, 9, key) for key in keys[:2]] == ["both", None]
    await database.run(cleanup.forget, 7)
    assert [await database.run(boards.use, 8, key) for key in keys] == ["both", None, None, None]


async def test_races_that_nobody_else_entered_are_capped(database, monkeypatch):
    monkeypatch.setattr(contests, "MOST_OWN_RACES", 2)
    for race_id in range(1, 6):
        await database.run(contests.make_room, 7)
        await database.run(contests.add, contests.Contest(race_id, "{}", "", 0, starter_id=7))
        await database.run(attempts.save, attempts.Attempt(race_id, 8 if race_id == 1 else 7, None, True, 0, 0))
    assert [race_id for race_id in range(1, 6) if await database.run(contests.get, race_id)] == [1, 4, 5]
