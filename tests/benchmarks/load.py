"""`make load`: the real process under mixed traffic from a Discord on loopback, which shares its cores.

With numbers as arguments, it tries only those rates.
"""

import asyncio
import random
import re
import sys
from collections import Counter
from time import perf_counter

import psutil

from tests.benchmarks.report import Report
from tests.support.loopback import Discord
from tests.support.referee import points

CHANNELS = range(1, 201)
SECONDS = 20
RATES = (50, 60, 70, 80, 100, 200)
SQUARES = [f"{file}{rank}" for file in "abcdefgh" for rank in range(1, 9)]


def is_busy(reply):
    return reply.message.private and "busy" in reply.message.text


class Traffic:
    """40% game moves, 50% browsing, 10% tours, and a giant tour or a comparison every five seconds."""

    def __init__(self, discord):
        self.discord, self.chance = discord, random.Random(1)
        self.steps, self.boards, self.moving = Counter(), {}, set()

    async def set_up(self):
        for channel in CHANNELS:
            self.boards[channel] = (await self.discord.slash("queens play", game="8 classic", channel=channel)).message
            await self.discord.slash("queens show", size="10", channel=channel)

    async def move(self, channel):
        board = self.boards[channel]
        standing = re.findall(r"\b[a-h][1-8]\b", board.files[0].alt if board.files else "")
        reply = await self.discord.press(board, self.chance.choice(standing if len(standing) > 6 else SQUARES))
        if not is_busy(reply):
            self.boards[channel] = reply.message
        self.moving.remove(channel)
        return reply

    async def browse(self, channel):
        reply = await self.discord.slash("queens next", channel=channel)
        self.steps[channel] += not is_busy(reply)
        return reply

    def action(self, tick, rate):
        channel, roll = self.chance.choice(CHANNELS), self.chance.random()
        if tick % (10 * rate) == rate:
            return self.discord.slash("compare", board=f"8 {self.chance.choice(SQUARES)}", channel=channel)
        if tick % (10 * rate) == 6 * rate:
            return self.discord.slash("tour", board=f"1000 {self.chance.choice(SQUARES)}", channel=channel)
        if roll < 0.1:
            return self.discord.slash("tour", board=f"8 {self.chance.choice(SQUARES)}", channel=channel)
        if roll < 0.5 and channel not in self.moving:
            self.moving.add(channel)
            return self.move(channel)
        return self.browse(channel)

    async def run(self, rate, count):
        """How long each interaction took to be acknowledged and to be answered, and how many were refused."""
        acknowledged, answered, refused, began = [], [], 0, perf_counter()

        async def timed(action):
            nonlocal refused
            reply = await action
            refused += is_busy(reply)
            assert is_busy(reply) or not reply.message.private, reply.message.text
            acknowledged.append(reply.ack_seconds)
            answered.append(reply.seconds)

        async with asyncio.TaskGroup() as tasks:
            for tick in range(count):
                await asyncio.sleep(began + tick / rate - perf_counter())
                tasks.create_task(timed(self.action(tick, rate)))
                if tick % 500 == 0:
                    self.discord.forget_files()
        return max(acknowledged), sorted(answered), refused

    async def lost_moves(self):
        lost = 0
        for channel in CHANNELS:
            text = (await self.browse(channel)).message.text
            lost += f"Solution {self.steps[channel] % 724 + 1} of" not in text
            stored = (await self.discord.slash("queens play", channel=channel)).message
            lost += points(stored.files[0].alt) != points(self.boards[channel].files[0].alt)
        return lost


def megabytes(*processes):
    return sum(process.memory_info().rss for process in processes) / 1e6


async def at_rate(rate):
    async with Discord() as discord:
        await discord.start_bot()
        traffic = Traffic(discord)
        await traffic.set_up()
        slowest_ack, times, refused = await traffic.run(rate, rate * SECONDS)
        lost, p99 = await traffic.lost_moves(), times[len(times) * 99 // 100]
        figures = (
            f"median {times[len(times) // 2] * 1000:.0f} ms, p99 {p99 * 1000:.0f} ms, "
            f"slowest acknowledgement {slowest_ack:.2f} s, {refused} told busy, {lost} moves lost"
        )
        safe = not (lost or discord.faults or "Traceback" in discord.log)
        return safe, safe and p99 < 1 and not refused, figures


async def memory(report):
    async with Discord() as discord:
        bot = psutil.Process((await discord.start_bot()).pid)
        report.at_most("main process, idle", megabytes(bot), 120, " MB")
        traffic, readings = Traffic(discord), []
        await traffic.set_up()
        for count in (2000, 9000, 9000):
            await traffic.run(50, count)
            readings.append((megabytes(bot), megabytes(*bot.children())))
        for name, sizes in zip(("main process", "workers"), zip(*readings, strict=True), strict=True):
            figures = ", ".join(f"{size:.0f} MB" for size in sizes)
            report.row(f"{name}, after 2,000, 11,000 and 20,000 interactions", figures, sizes[-1] < 1.1 * sizes[0])
        report.at_most("moves lost in all of them", await traffic.lost_moves(), 0, "")


async def main(rates):
    report = Report()
    for rate in rates or RATES:
        safe, holds, figures = await at_rate(rate)
        report.row(f"{rate} a second {'holds' if holds else 'is too many'}", figures, holds if rate <= 50 else safe)
    if not rates:
        await memory(report)
    return bool(report.missed)


if __name__ == "__main__":
    sys.exit(asyncio.run(main([int(rate) for rate in sys.argv[1:]])))
