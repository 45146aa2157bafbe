"""What the bot does unasked: it sends what is due, and once an hour makes the coming puzzles and deletes idle data."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine

import discord

from bot.chat import posting
from bot.chat.call import Resources
from bot.chat.clock import DiscordClock
from bot.chat.delivery import Undelivered
from bot.contest import race
from bot.contest.post import announcement
from bot.contest.puzzles import daily_for
from bot.contest.timetable import Claim, claim_next, give_back
from bot.store import cleanup, contests, posts
from bot.store.contests import Contest
from bot.store.database import StoreUnavailable
from bot.store.transaction import DAY_SECONDS, ONE_DAY, day_of
from bot.workers import JobTimeout

TICK_SECONDS = 1  # how often the schedule looks at the clock
# Discord allows a bot 50 requests a second, and a post that keeps failing makes three of them before its deadline.
_MOST_A_SECOND = 15
_CHORES_SECONDS = 3600
_RETRY_SECONDS = 60
_STOP_SECONDS = 5
_FAILURES = (StoreUnavailable, JobTimeout, Undelivered)  # any other exception is a bug

log = logging.getLogger(__name__)


class Schedule:
    def __init__(self, client: discord.Client, resources: Resources, discord_clock: DiscordClock, share: float) -> None:
        """`share` is this process's part of the bot's shards, and so of its rate limit."""
        self._client = client
        self._database = resources.database
        self._workers = resources.workers
        self._discord_clock = discord_clock
        self._pause_seconds = 1 / (_MOST_A_SECOND * share)
        self._is_stopping = False
        self._last_look = self._database.now()
        self._loops: list[asyncio.Task[None]] = []
        self._sending: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        self._loops = [asyncio.create_task(self._repeat(work)) for work in (self._send_what_is_due, self._do_chores)]

    async def stop(self) -> None:
        """The posts on their way finish first. They are marked as sent, so no other process would send them."""
        self._is_stopping = True
        if self._sending:
            await asyncio.wait(self._sending, timeout=_STOP_SECONDS)
        for task in (*self._loops, *self._sending):
            task.cancel()

    async def _repeat(self, work: Callable[[], Awaitable[int]]) -> None:
        """`work` returns how many seconds it may rest. We sleep in short ticks, in case the clock is set meanwhile."""
        rest_began = rest_ends = 0
        while True:
            await asyncio.sleep(TICK_SECONDS)
            now = self._database.now()
            if rest_began <= now < rest_ends:  # so the rest also ends if the clock is set back
                continue
            try:
                seconds = await work()
            except Exception as error:  # the schedule must outlive a bug too
                is_bug = not isinstance(error, _FAILURES)
                log.warning("The schedule's work is put off for a minute: %r", error, exc_info=is_bug)
                seconds = _RETRY_SECONDS
            rest_began, rest_ends = now, now + seconds

    async def _send_what_is_due(self) -> int:
        """Each post or edit is sent by a task of its own, so that none waits for another."""
        while not self._is_stopping:
            now = self._database.now()
            has_jumped = abs(now - self._last_look) > DAY_SECONDS
            self._last_look = now
            if has_jumped and not await self._discord_clock.confirm(self._client, now):
                # The clock gets a minute to jump back. If it stays wrong, the posts follow it, as /daily does.
                return _RETRY_SECONDS
            if claim := await self._database.run(claim_next, now):
                self._begin(self._send_post(claim))
            elif outdated := await self._database.run(contests.claim_outdated_race):
                self._begin(self._edit_race(outdated))
            else:
                break
            await asyncio.sleep(self._pause_seconds)
        return 0

    async def _do_chores(self) -> int:
        now = self._database.now()
        confirmed = await self._discord_clock.confirm(self._client, now)
        if confirmed:
            await cleanup.remove_idle(self._database, confirmed)
        for days_ahead in (0, 1, -1, 2):  # the most needed first. In the far east, tomorrow is already today
            await daily_for(self._database, self._workers.run_cached, day_of(now) + days_ahead * ONE_DAY)
        return _CHORES_SECONDS

    def _begin(self, sending: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(sending)
        self._sending.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._sending.remove(task)
        error = None if task.cancelled() else task.exception()
        if error:
            is_bug = not isinstance(error, _FAILURES)
            log.warning("A post could not be recorded: %r", error, exc_info=error if is_bug else None)

    async def _send_post(self, claim: Claim) -> None:
        post = claim.post
        try:
            await self._post_or_edit(claim)
        except posting.CannotPost as error:
            log.warning("The daily post of server %d ends, until /setup daily: %s", post.guild_id, error)
            await self._database.run(posts.unsubscribe, guild_id=post.guild_id, channel_id=post.channel_id)
        except _FAILURES as error:
            retry_at = self._retry_at(error)
            log.warning("The daily post of server %d did not go out: %s", post.guild_id, error)
            if retry_at:
                await self._database.run(give_back, claim, retry_at)

    async def _post_or_edit(self, claim: Claim) -> None:
        database = self._database
        post = claim.post
        last_posted = claim.before.posted_on
        if post.posted_on > last_posted + ONE_DAY:
            await database.run(posts.carry_streak, post.guild_id, last_posted, post.posted_on)
        contest = await daily_for(database, self._workers.run_cached, post.posted_on)
        message = await database.read(announcement, post, contest)
        if post.message_id:
            is_still_there = await posting.edit(self._client, post.channel_id, post.message_id, message)
            if not is_still_there:
                await database.run(posts.update, post, message_id=None)
        else:
            nonce = f"{post.channel_id:x} {post.posted_on:%m%d}"  # Discord drops a message that repeats a recent nonce
            message_id = await posting.post(self._client, post.channel_id, message, nonce, post.role_id)
            await database.run(posts.update, post, message_id=message_id)

    async def _edit_race(self, outdated: Contest) -> None:
        assert outdated.channel_id and outdated.message_id, "only a message that we can edit is marked"
        try:
            message = await self._database.run(race.message, outdated.id)
            await posting.edit(self._client, outdated.channel_id, outdated.message_id, message)
        except _FAILURES as error:
            retry_at = self._retry_at(error)
            log.warning("The message of race %d was not edited: %s", outdated.id, error)
            await self._database.run(contests.update, outdated.id, edit_at=retry_at)

    def _retry_at(self, error: Exception) -> int | None:
        """When to try again, or None if Discord would only refuse again."""
        seconds = _RETRY_SECONDS
        if isinstance(error, Undelivered):
            if not error.transient:
                return None
            seconds = max(seconds, error.retry_after)
        return self._database.now() + seconds
