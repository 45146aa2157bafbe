"""/setup, and the schedule that makes the puzzles ahead, sends each server its daily post and deletes idle data."""

import asyncio
import logging
from contextlib import suppress
from datetime import date, timedelta

import discord
from discord import Permissions, app_commands
from discord.ext import tasks

from bot.chat import posting
from bot.chat.call import Call, Resources, answered
from bot.chat.clock import DiscordClock
from bot.chat.delivery import Undelivered
from bot.chat.options import autocomplete
from bot.chat.posting import CannotPost
from bot.chat.reply import Reply, Tone
from bot.daily import scores, words
from bot.daily.command import play_button, results
from bot.daily.puzzles import puzzle_for
from bot.daily.request import read_hour
from bot.daily.scores import ONE_DAY
from bot.errors import Refusal
from bot.i18n import _, gettext_noop, using_locale
from bot.store import cleanup, posts
from bot.store.database import Database, StoreUnavailable
from bot.store.posts import Subscription
from bot.store.transaction import day_of
from bot.workers import JobTimeout

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_ON_PODIUM = 8  # ties can crowd it, and a section holds 1,024 characters
_POSTS_A_SECOND = 20  # Discord allows a bot 50 requests, and during an upgrade two sets of processes run
_HOUR, _RETRY_SECONDS, _STOP_SECONDS = 3600, 60, 5
_MOST_DRIFT = timedelta(seconds=10)

log = logging.getLogger(__name__)

group = app_commands.Group(
    name="setup",
    description=gettext_noop("The daily post in this server"),
    default_permissions=Permissions(manage_guild=True),
)


@group.command(name="daily", description=gettext_noop("Post the daily puzzle in this channel, now and every day"))
@app_commands.describe(
    hour=gettext_noop("The hour to post, from 0 to 23 UTC. The default is 0, when each new puzzle begins")
)
@app_commands.autocomplete(hour=autocomplete(read_hour, ("0", "8", "12", "18")))
@answered("/setup daily 9", private=True)
async def begin(call: Call, hour: str = "") -> Reply:
    today = call.database.today()
    wanted = Subscription(_managed_server(call), call.channel_id, read_hour(hour), call.locale, today)
    await call.take_turn("setup", wanted.guild_id)
    before = await call.database.run(posts.get, wanted.guild_id)
    moved = before and before.channel_id != wanted.channel_id
    try:
        call.channel.check_permissions()
        if not before or moved or before.posted_on != today:
            await call.channel.post(await announcement(call.database, wanted.guild_id, today))
    except CannotPost:
        return Reply(_("I may not post here"), call.channel.advice(), tone=Tone.NOTICE, private=True)
    await call.database.run(posts.save, wanted)

    schedule = _("I will post here every day at {hour}:00 UTC, which is {time} for you. The next post comes {wait}.")
    time, wait = (words.timestamp(today + ONE_DAY, wanted.hour, style) for style in "tR")
    lines = [
        schedule.format(hour=wanted.hour, time=time, wait=wait),
        _("A server has only one daily post, so I will stop posting in the previous channel.") if moved else "",
        _("`/setup off` ends it."),
    ]
    return Reply(_("The daily post is on"), lines, tone=Tone.SUCCESS, private=True)


@group.command(name="off", description=gettext_noop("End the daily post in this server"))
@answered(private=True)
async def end(call: Call) -> Reply:
    await call.take_turn("setup", guild_id := _managed_server(call))
    ended = await call.database.run(posts.unsubscribe, guild_id=guild_id)
    done = _("No more posts will come.") if ended else _("This server had no daily post.")
    return Reply(
        _("The daily post is off"),
        [done, _("To start it, send `/setup daily` in the channel where you want it.")],
        private=True,
    )


async def announcement(database: Database, guild_id: int, today: date) -> Reply:
    """Build the daily post. It never shows the board, or people could solve it before their clock starts."""
    solvers = await database.run(scores.standings, guild_id, today - ONE_DAY, today - ONE_DAY)
    podium = [f"{_MEDALS[each.place]} {words.standing_line(each)}" for each in solvers if each.place in _MEDALS]
    heading = _("Yesterday's podium")
    return Reply(
        words.title(today),
        [_("A new puzzle of pure logic. Only you see your board, and your clock starts when you press Play.")],
        rows=[[play_button(), results.standings_button(today)]],
        sections=[(heading, podium[:_MOST_ON_PODIUM])] if podium else [],
    )


class Schedule:
    def __init__(self, client: discord.Client, resources: Resources, discord_clock: DiscordClock, share: float) -> None:
        """`share` is this process's part of the bot's shards, and so of its rate limit."""
        self._client, self._database, self._workers = client, resources.database, resources.workers
        self._discord_clock, self._clock_was_right = discord_clock, False
        self._pause = 1 / (_POSTS_A_SECOND * share)
        self._resting = range(0)  # the seconds in which there is nothing to do
        self._posting = asyncio.Lock()

    def start(self) -> None:
        self._watch_the_clock.start()

    async def stop(self) -> None:
        """Let the post in progress finish first. It is already marked as sent, so no other process would send it."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_STOP_SECONDS), self._posting:
                pass
        self._watch_the_clock.cancel()

    @tasks.loop(seconds=1)
    async def _watch_the_clock(self) -> None:
        """Check the clock every second. One long sleep would wake late if the host were suspended or its clock set."""
        ticks = self._watch_the_clock
        is_starting = ticks.current_loop == 0  # skip the first tick, so that the bot connects first
        if not is_starting and (now := self._database.now()) not in self._resting:
            if await self._try_round(now):
                self._resting = range(now, now - now % _HOUR + _HOUR)
            else:
                failed_at = self._database.now()
                self._resting = range(failed_at, failed_at + _RETRY_SECONDS)
        # discord.py plans its ticks by the wall clock. After a jump it would sleep as long, or race to catch up.
        if ticks.next_iteration and abs(ticks.next_iteration - discord.utils.utcnow()) > _MOST_DRIFT:
            ticks.restart()

    async def _try_round(self, now: int) -> bool:
        """Return False if the round should be tried again soon."""
        try:
            return await self._round(now)
        except (StoreUnavailable, JobTimeout, Undelivered) as error:
            log.warning("The daily round is put off for a minute: %r", error)
        except Exception:  # the schedule must outlive a bug in one round
            log.exception("The daily round failed")
            return True
        return False

    async def _round(self, now: int) -> bool:
        """Make the puzzles, send the posts that are due and delete old data. Return False if a post must be retried."""
        confirmed = await self._discord_clock.confirm(self._client, now)
        has_jumped, self._clock_was_right = self._clock_was_right and not confirmed, bool(confirmed)
        if has_jumped:  # it may jump back. If it stays wrong, the posts follow it, as /daily does
            return False
        today = day_of(now)
        if confirmed:
            await self._database.run(cleanup.close_past_days, confirmed)
        await puzzle_for(self._database, self._workers.run_cached, today)
        done = True
        for subscription in await self._database.run(posts.due):
            # After midnight these posts are out of date, and the next round sends the new day's.
            if self._database.today() == today:
                async with self._posting:
                    done &= await self._post(subscription, today)
        if confirmed:
            await cleanup.remove_idle(self._database, confirmed)
        for day in (today - ONE_DAY, today + ONE_DAY):  # last, since no post needs them
            await puzzle_for(self._database, self._workers.run_cached, day)
        return done

    async def _post(self, due: Subscription, today: date) -> bool:
        """Send one server's post. Return False if it should be tried again.

        The post is marked as sent before it goes out, so that neither a crash nor a second process can send it twice.
        """
        database = self._database
        with using_locale(due.locale):
            message = await announcement(database, due.guild_id, today)
        if not (claimed := await database.run(posts.set_posted_on, due, today)):
            return True
        try:
            await posting.post(self._client, due.channel_id, message, nonce=f"{due.channel_id:x} {today:%m%d}")
        except posting.CannotPost as error:
            log.warning("The daily post of server %d ends, until /setup daily: %s", due.guild_id, error)
            await database.run(posts.unsubscribe, guild_id=due.guild_id, channel_id=due.channel_id)
        except Undelivered as error:
            log.warning("The daily post of server %d did not go out: %s", due.guild_id, error)
            if error.transient:
                await database.run(posts.set_posted_on, claimed, due.posted_on)
                return False
        finally:
            await asyncio.sleep(self._pause)
        return True


def _managed_server(call: Call) -> int:
    """Return the server's id, if the caller may manage that server.

    Discord hides /setup from other people, but an offer's button or the server's settings can still let them run it.
    """
    if not call.guild_id:
        raise Refusal(_("The daily post belongs to a server. Send this in one of its channels."))
    if not call.channel.caller_manages_server:
        raise Refusal(_("Only someone with the Manage Server permission can change the daily post."))
    return call.guild_id
