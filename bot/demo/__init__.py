"""The same bot on SimCord, a Discord in memory, shown on a local page."""

import asyncio
import re
import tempfile
import webbrowser
from contextlib import closing, suppress
from datetime import UTC, datetime
from time import perf_counter, time

import discord
import simcord
import yarl

from bot.client import Bot
from bot.errors import CannotStart
from bot.lifecycle import stop_signal
from bot.settings import Settings
from bot.workers import Workers

_WELCOME = (
    "**Welcome to knightqueen.** This is the real bot, on a Discord that lives on your machine.\n"
    "Press any button below, or type `/tour 8 a1`, `/queens next`, `/queens play 8`, `/watch queens 4`, "
    "`/knight 5 a1`, `/daily` or `/help`."
)
_TOPIC = "Press any button, or type /tour 8 a1, /queens next or /help"
_OPENING = ("/tour 8 a1", "/queens show 8", "/queens play")


def keep_on_this_machine() -> None:
    """Whatever SimCord does not catch goes to a closed port on loopback."""
    discord.http.Route.BASE = "http://127.0.0.1:9/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:9/")


def as_slash_command(bot: Bot, text: str) -> tuple[str, dict[str, str]] | None:
    """A typed line as Discord would send it: all that follows the command goes into its first option."""
    for command in bot.tree.walk_commands():
        found = re.fullmatch(rf"/{command.qualified_name}(?:\s+(.*))?", text.strip(), re.IGNORECASE | re.DOTALL)
        if found and isinstance(command, discord.app_commands.Command):
            wanted = [option.name for option in command.parameters[:1] if found[1] or option.required]
            return command.qualified_name, dict.fromkeys(wanted, found[1] or " ")
    return None


def show_demo(port: int | None, open_browser: bool) -> None:
    keep_on_this_machine()
    with tempfile.TemporaryDirectory() as folder, closing(Workers(2)) as workers:
        settings = Settings.model_construct(database_url=f"sqlite:///{folder}/demo.db")
        # SimCord freezes the usual clocks, but not this one.
        offset = time() - perf_counter()
        asyncio.run(_serve(Bot(settings, workers, clock=lambda: offset + perf_counter()), port, open_browser))


async def _serve(bot: Bot, port: int | None, open_browser: bool) -> None:
    stop, now = stop_signal(), datetime.now(UTC)
    try:
        async with simcord.run(bot, shard_count=1, settle_timeout=120) as env:
            env.backend.bot_user.name = "knightqueen"
            guild = env.create_guild("knightqueen")
            channel = guild.create_text_channel("puzzles", topic=_TOPIC)
            you = guild.add_member(env.create_user("you"))
            await guild.add_member(env.create_user("guide")).send(channel, _WELCOME)
            for line in _OPENING:
                await _type(bot, you, channel, line)

            async with env.preview(channel, viewers=[you], layout="channel", port=port, presentation_time=now) as page:
                print(f"The demo is at {page.url}\nCtrl-C ends it.", flush=True)
                if open_browser:
                    webbrowser.open(page.url)
                # The page posts a line typed straight through as a plain message. Run those as commands.
                seen = 0
                while not stop.is_set():
                    await asyncio.sleep(0.15)
                    with suppress(simcord.SetupError):  # another action is running: look again later
                        for message in channel.history():
                            if message.id > seen and message.author.id == you.id:
                                await _type(bot, you, channel, message.content)
                                seen = message.id
                                await page.refresh()
    except OSError as error:
        raise CannotStart(f"Cannot serve the demo: {error.strerror}. Try another --port.") from None
    finally:
        await bot.resources.database.close()


async def _type(bot: Bot, member: simcord.MemberActor, channel: simcord.ChannelHandle, line: str) -> None:
    if line.startswith("/"):
        name, options = as_slash_command(bot, line) or ("help", {})
        await member.slash(channel, name, **options)
