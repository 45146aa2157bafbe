"""Starting the demo's three parts, and ending them."""

import asyncio
import socket
import tempfile
import webbrowser
from contextlib import closing

import discord
import yarl

from bot.client import Bot
from bot.demo import site
from bot.demo.channel import Channel
from bot.demo.loopback.chat import Chat
from bot.demo.loopback.server import Loopback
from bot.errors import CannotStart
from bot.lifecycle import stop_signal
from bot.settings import Settings
from bot.workers import Workers


def show_demo(port: int | None, open_browser: bool) -> None:
    with _listen(port or 0) as listener, tempfile.TemporaryDirectory() as folder, closing(Workers(2)) as workers:
        settings = Settings.model_construct(database_url=f"sqlite:///{folder}/demo.db")
        asyncio.run(_run_until_stopped(Bot(settings, workers), listener, open_browser))


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        raise CannotStart(f"Cannot serve the demo: {error.strerror}. Try another --port.") from None


async def _run_until_stopped(bot: Bot, listener: socket.socket, open_browser: bool) -> None:
    async with Loopback(Chat()) as loopback, bot:
        discord.http.Route.BASE = f"http://{loopback.host}/api/v10"
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{loopback.host}/gateway")
        parts = (stop_signal().wait(), bot.start("demo"), _show(loopback, listener, open_browser))
        ended, others = await asyncio.wait(map(asyncio.create_task, parts), return_when=asyncio.FIRST_COMPLETED)
        for task in others:
            task.cancel()
        await asyncio.wait(others)
        ended.pop().result()


async def _show(loopback: Loopback, listener: socket.socket, open_browser: bool) -> None:
    await loopback.gateway.ready.wait()
    async with site.serving(await Channel.open(loopback), listener):
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        print(f"The demo is at {url}\nCtrl-C ends it.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, url)
        await asyncio.Event().wait()
