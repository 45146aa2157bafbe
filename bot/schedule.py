"""What the bot does unasked, hour by hour: it makes the puzzles ahead, and sends the servers their daily posts."""

import asyncio
import logging
from contextlib import suppress
from datetime import date
from functools import partial

import discord
from discord.ext import tasks

from bot.chat import posting
from bot.chat.call import Resources
from bot.chat.delivery import Undelivered
from bot.commands.daily.setup import announcement
from bot.games import daily
from bot.games.streaks import ONE_DAY
from bot.i18n import speaking
from bot.store import posts, upkeep
from bot.store.database import StoreUnavailable
from bot.store.posts import Subscription
from bot.workers import Lane, Overdue
from solvers import colours
from solvers.colours.game import Game

log = logging.getLogger(__name__)

_POSTS_A_SECOND = 20  # Discord allows a bot 50 requests, and during an upgrade two sets of processes run
_HOUR, _RETRY_SECONDS, _STOP_SECONDS = 3600, 60, 5


class Schedule:
    def __init__(self, client: discord.Client, resources: Resources, share: float) -> None:
        """`share` is this process's part of the bot's shards, and so of its rate limit."""
        self._client, self._database, self._workers = client, resources.database, resources.workers
        self._pause = 1 / (_POSTS_A_SECOND * share)
        self._resting = range(0)  # the seconds in which there is nothing to do
        self._posting = asyncio.Lock()

    def start(self) -> None:
        self._watch_the_clock.start()

    async def stop(self) -> None:
        """A post that is claimed goes out first, since nobody else will send it."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS), self._posting:
                pass
        self._watch_the_clock.cancel()

    @tasks.loop(seconds=1)
    async def _watch_the_clock(self) -> None:
        """A long sleep would miss a host that was suspended, or a clock that was set."""
        is_starting = self._watch_the_clock.current_loop == 0  # the bot connects first
        if is_starting or (now := self._database.now()) in self._resting:
            return
        try:
            done = await self._round()
        except (StoreUnavailable, Overdue) as error:
            log.warning("The daily round is put off for a minute: %r", error)
            done = False
        except Exception:  # a loop that raises never runs again
            log.exception("The daily round failed")
            done = True
        self._resting = range(now, now - now % _HOUR + _HOUR if done else self._database.now() + _RETRY_SECONDS)

    async def _round(self) -> bool:
        """Whether all is done until the next hour."""
        today = self._database.today()
        await self._make_puzzle(today)
        await self._database.run(upkeep.close_past_days)
        done = True
        for subscription in await self._database.run(posts.due):
            if self._database.today() == today:  # or else its day has passed, and the next round has the new one
                async with self._posting:
                    done &= await self._post(subscription, today)
        for day in (today - ONE_DAY, today + ONE_DAY):  # last, since no post needs them
            await self._make_puzzle(day)
        return done

    async def _make_puzzle(self, day: date) -> None:
        if not await self._database.run(daily.stored_puzzle, day):
            puzzle = await self._workers.recall(Lane.LONG, partial(colours.daily, day))
            await self._database.run(daily.keep_puzzle, day, Game(puzzle))

    async def _post(self, due: Subscription, today: date) -> bool:
        """Claimed before it is sent, so that no crash and no second process can double it. False to try again."""
        database = self._database
        with speaking(due.locale):
            message = await announcement(database, due.guild_id, today)
        if not (claimed := await database.run(posts.swap, due, today)):
            return True
        try:
            await posting.post(self._client, due.channel_id, message, nonce=f"{due.channel_id:x} {today:%m%d}")
        except posting.Barred as error:
            log.warning("The daily post of server %d ends, until /setup daily: %s", due.guild_id, error)
            await database.run(posts.end, guild_id=due.guild_id, channel_id=due.channel_id)
        except Undelivered as error:
            log.warning("The daily post of server %d did not go out: %s", due.guild_id, error)
            if error.passing:
                await database.run(posts.swap, claimed, due.posted_on)
                return False
        finally:
            await asyncio.sleep(self._pause)
        return True
