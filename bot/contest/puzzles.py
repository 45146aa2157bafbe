"""Each contest's puzzle. A date's is stored once it is made, so that no upgrade of the generator can change it."""

from collections.abc import Awaitable, Callable
from datetime import date
from functools import partial

from bot.contest.timetable import today_in
from bot.games.colours.kind import COLOURS
from bot.games.play import unreadable
from bot.store import contests
from bot.store.contests import Contest
from bot.store.database import Database
from bot.store.transaction import ONE_DAY, Transaction
from bot.workers import Lane
from solvers.colours import Puzzle, daily
from solvers.colours.copies import fingerprint, is_near_copy
from solvers.colours.game import Game

RunJob = Callable[[Lane, partial[Puzzle]], Awaitable[Puzzle]]


async def daily_for(database: Database, run: RunJob, day: date) -> Contest:
    """Makes the puzzle if need be. The schedule does that days ahead, so players seldom wait."""
    while True:
        contest = await database.run(contests.get, day.toordinal())
        if contest:
            return contest
        puzzle = await run(Lane.LONG, partial(daily, day))
        made = Contest.daily(day, COLOURS.stored.write(Game(puzzle)), fingerprint(puzzle))
        await database.run(contests.add, made)  # another process may have stored one first, so we read it back


def game_of(contest: Contest) -> Game:
    game = COLOURS.stored.read(contest.state)
    if not game:
        raise unreadable()
    return game


async def contest_at_stake(
    database: Database, run: RunJob, puzzle: Puzzle, user_id: int, guild_id: int | None
) -> Contest | None:
    """The contest that showing this board would give away: a daily that still counts, or a race that they are in."""
    here = await database.run(today_in, guild_id)
    today = min(here.day, database.today())  # the person can also play outside the server, on the date in UTC
    yesterday = today - ONE_DAY
    await daily_for(database, run, yesterday)
    await daily_for(database, run, today)
    for contest in await database.run(_still_counting, yesterday, user_id):
        if is_near_copy(puzzle, game_of(contest).puzzle):
            return contest
    return None


def _still_counting(transaction: Transaction, yesterday: date, user_id: int) -> list[Contest]:
    return [*contests.dailies_since(transaction, yesterday), *contests.races_under_way(transaction, user_id)]
