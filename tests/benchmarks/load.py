"""`make load`: the real process under mixed traffic from a Discord on loopback, which shares its cores.

Arguments pick among `steady`, `capacity`, `footprint`, `memory`, `long_game` and `standings`.
"""

import asyncio
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from datetime import UTC, datetime, timedelta
from itertools import cycle
from statistics import median, quantiles
from time import time

import psutil

from tests.benchmarks.footprint import measure_footprint
from tests.benchmarks.report import Report
from tests.benchmarks.traffic import Traffic, free_squares
from tests.support.loopback import GUILD, Discord

RATE, SECONDS = 50, 20


@asynccontextmanager
async def busy_bot():
    async with Discord() as discord:
        bot = psutil.Process((await discord.start_bot()).pid)
        traffic = Traffic(discord)
        await traffic.set_up()
        yield bot, traffic
        assert not (discord.faults or "Traceback" in discord.log), (discord.faults, discord.log[-2000:])


def cpu_seconds(*processes):
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def megabytes(*processes):
    return sum(process.memory_info().rss for process in processes) / 1e6


async def steady(report):
    async with busy_bot() as (bot, traffic):
        before = cpu_seconds(bot, *bot.children(recursive=True))
        await traffic.run(RATE, 4 * RATE * SECONDS)
        spent = cpu_seconds(bot, *bot.children(recursive=True)) - before
        lost = await traffic.lost_moves()
    report.figure("CPU for each interaction", 1000 * spent / len(traffic.answered), " ms")
    is_quick = traffic.quantile(0.99) < 0.25 and not traffic.refused
    report.row(f"{RATE} a second", f"{traffic}, {lost} moves lost", is_quick and not lost)


async def capacity(report):
    for rate in (100, 150, 200, 300, 400, 500, 600):
        async with busy_bot() as (_, traffic):
            await traffic.run(rate, rate * SECONDS)
            lost = await traffic.lost_moves()
        holds = traffic.quantile(0.99) < 1 and not traffic.refused
        report.row(f"{rate} a second {'holds' if holds else 'is too many'}", f"{traffic}, {lost} moves lost", not lost)
        if not holds:
            break


async def footprint(report):
    async with busy_bot() as (bot, traffic):
        await measure_footprint(report, bot, traffic)


async def memory(report):
    async with busy_bot() as (bot, traffic):
        readings = []
        for interactions in (4000, 8000, 8000):
            await traffic.run(RATE, interactions)
            readings.append((megabytes(bot), megabytes(*bot.children(recursive=True))))
        for name, sizes in zip(("main process", "workers"), zip(*readings, strict=True), strict=True):
            figures = ", ".join(f"{size:.0f} MB" for size in sizes)
            report.row(f"{name}, after 4,000, 12,000 and 20,000 interactions", figures, sizes[-1] < 1.1 * sizes[0])
        report.at_most("moves lost in all of them", await traffic.lost_moves(), 0, "")


async def long_game(report):
    async with Discord() as discord:
        await discord.start_bot()
        report.at_most("main process, idle", megabytes(psutil.Process(discord.bots[0].pid)), 120, " MB")
        boards = [(await discord.slash("queens play", channel=channel)).message for channel in (1, 2)]

        people = cycle(range(1, 200))  # one person would pass the bot's rate limit

        async def move(which):
            """Places a queen and takes her back, and returns the time of the placing."""
            user = next(people)
            placed = await discord.press(boards[which], free_squares(boards[which])[0], user=user)
            boards[which] = (await discord.press(placed.message, "Undo", user=user)).message
            return placed.seconds

        for _ in range(2000):
            await move(0)
        old, new = map(median, zip(*[(await move(0), await move(1)) for _ in range(50)], strict=True))
        report.at_least("a move after 2,000, against one in a new game", old, new, 0.9)


def add_solves(path, day, players):
    solves = [{"contest": day.toordinal(), "user": user, "guild": GUILD, "now": int(time())} for user in players]
    attempt = """
        INSERT INTO attempts
            (contest_id, user_id, is_fair, started_at, touched_at, credit, seconds, moves, hints, streak)
        VALUES (:contest, :user, 1, :now, :now, 'ranked', 30 + abs(random()) % 600, 7, abs(random()) % 3, 1)
    """
    entry = """
        INSERT INTO entries (guild_id, contest_id, user_id, name, ranked)
        VALUES (:guild, :contest, :user, 'Ann', 1)
    """
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany(attempt, solves)
        connection.executemany(entry, solves)


async def standings(report):
    """A server in which 5,000 people have solved every puzzle for a month, and ask for its standings in bursts."""
    today = datetime.now(UTC).date()
    players = range(100_000, 105_000)  # none of them is among those who move
    days = [today - timedelta(days=back) for back in range(31)]
    async with busy_bot() as (_, traffic):
        for day in days:
            await traffic.discord.slash("daily", day=str(day))  # which stores that date's puzzle
            add_solves(traffic.discord.home / "bot.db", day, players)

        async def ask():
            for period in ("today", "week", "month"):
                await asyncio.sleep(2)
                replies = await asyncio.gather(*(traffic.discord.slash("standings", period=period) for _ in range(30)))
                slowest = max(reply.seconds for reply in replies)
                is_whole = all("5,0" in reply.message.text for reply in replies)
                report.row(f"30 at once ask for the standings of 5,000 players, {period}", f"{slowest:.1f} s", is_whole)

        await asyncio.gather(traffic.run(RATE, RATE * SECONDS), ask())
        lost = await traffic.lost_moves()
        report.row(f"  meanwhile, {RATE} a second", f"{traffic}, {lost} moves lost", not traffic.refused and not lost)
        report.at_most("  p99 of the moves", 1000 * quantiles(traffic.moves, n=100)[-1], 250, " ms")


if __name__ == "__main__":
    report = Report()
    for benchmark in (steady, capacity, footprint, memory, long_game, standings):
        if benchmark.__name__ in sys.argv or len(sys.argv) == 1:
            asyncio.run(benchmark(report))
    sys.exit(bool(report.missed))
