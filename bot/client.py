"""The Discord client: it lists the commands, owns the shared resources and starts the schedule."""

import logging
import time
from collections.abc import Callable
from typing import Any
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]  # missing from the stubs

import discord
from aiohttp import BasicAuth
from discord import app_commands
from discord.app_commands import Command, ContextMenu, Group
from discord.http import Route
from yarl import URL

from bot.chat import posting
from bot.chat.admission import Admission
from bot.chat.call import Call, Resources, answer
from bot.chat.clock import DiscordClock
from bot.chat.controls import dispatch
from bot.chat.reply import Reply
from bot.check import command as check_command
from bot.commands import forget, queens
from bot.commands.help import help_menu
from bot.contest import play, post, results
from bot.contest.schedule import Schedule
from bot.errors import CannotStart, Refusal
from bot.games.knight import command as knight_command
from bot.i18n import _
from bot.settings import Settings
from bot.store.database import Database
from bot.syncing import Descriptions, sync_commands
from bot.tour import command as tour_command
from bot.watch import command as watch_command
from bot.workers import Workers

COMMANDS: list[Command[Any, ..., None] | Group | ContextMenu] = [
    tour_command.tour,
    tour_command.compare,
    queens.group,
    watch_command.group,
    check_command.check,
    check_command.check_this,
    knight_command.knight,
    play.daily,
    results.standings,
    results.stats,
    post.group,
    forget.forget,
    help_menu,
]

log = logging.getLogger(__name__)

# A new process imports the program that started it, which is `bot.cli`, and then whatever its jobs need.
_WORKER_MODULES = [
    "bot.cli",
    "bot.check.job.pictures",
    "bot.check.screenshot",
    "bot.games.colours.job",
    "bot.games.knight.job",
    "bot.games.queens.job",
    "bot.queens.job",
    "bot.tour.job",
    "bot.watch.job",
]


class Tree(app_commands.CommandTree["Bot"]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        """Commands handle their own errors, so this runs when Discord sends one that we have changed or removed."""

        async def refuse(call: Call) -> Reply:
            raise Refusal(_("That command has changed. Reload Discord and try again."))

        log.warning("Cannot run a command: %s", error)
        await answer(interaction, refuse, "unknown command")


class Bot(discord.AutoShardedClient):
    def __init__(
        self, settings: Settings, workers: Workers, *, clock: Callable[[], float] = time.time, defer_after: float = 1.0
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # we have no use for voice
        discord_clock = DiscordClock()
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            max_ratelimit_timeout=30,  # or discord.py would sleep through a 429 of an hour. This is its least
            http_trace=discord_clock.trace,
            shard_ids=settings.shard_ids,  # type: ignore[arg-type]  # None is its documented default
            shard_count=settings.shard_count,
            **_proxy_options(settings),
        )
        self._dev_guild_id = settings.dev_guild_id
        self._connected_shards: set[int] = set()
        database = Database(settings.database_url, clock)
        self.resources = Resources(database, workers, Admission(clock), defer_after)
        self._schedule = Schedule(self, self.resources, discord_clock, _share_of_shards(settings))
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True, private_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)

    @property
    def invite_link(self) -> str:
        return posting.invite_link(self)

    @property
    def all_shards_connected(self) -> bool:
        """Whether every shard of this process is connected."""
        return self._connected_shards == set(self.shard_ids or range(self.shard_count or 1))

    async def setup_hook(self) -> None:
        await self.resources.database.open()
        await self.resources.workers.warm_up(*_WORKER_MODULES)
        commands = [await command.get_translated_payload(self.tree, Descriptions()) for command in COMMANDS]
        await sync_commands(self, self.resources.database, commands, self._dev_guild_id)
        self._schedule.start()

    async def on_shard_connect(self, shard_id: int) -> None:
        self._connected_shards.add(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self._connected_shards.discard(shard_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        # discord.py routes these to a view or dialog held in memory. We keep none, so we route them by their ids.
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await dispatch(interaction)

    async def close(self) -> None:
        await self._schedule.stop()
        await super().close()
        await self.resources.database.close()


def _share_of_shards(settings: Settings) -> float:
    """The part of the whole bot that this process runs."""
    if settings.shard_ids and settings.shard_count:
        return len(settings.shard_ids) / settings.shard_count
    return 1


def _proxy_options(settings: Settings) -> dict[str, Any]:
    """HTTPS_PROXY and NO_PROXY as discord.py takes them: one proxy for the API, the replies and the gateway."""
    if not settings.https_proxy or proxy_bypass_environment(URL(Route.BASE).authority, {"no": settings.no_proxy}):
        return {}
    try:
        url = URL(settings.https_proxy if "://" in settings.https_proxy else f"http://{settings.https_proxy}")
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise CannotStart("Bad setting. HTTPS_PROXY must be like http://host:3128 or http://user:password@host:3128.")
    # The credentials are passed separately, because aiohttp's errors quote the proxy's address.
    return {"proxy": str(url.origin()), "proxy_auth": BasicAuth.from_url(url)}
