"""Starting the demo, and its web server: the page's files, the bot's attachments and a WebSocket."""

import asyncio
import socket
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

import discord
import yarl
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.client import Bot
from bot.demo.channel import Channel
from bot.demo.connection import PageConnection
from bot.demo.loopback.chat import Chat
from bot.demo.loopback.server import Loopback
from bot.errors import CannotStart
from bot.lifecycle import stop_signal
from bot.settings import Settings
from bot.workers import Workers

PAGE = Path(__file__).with_name("page")

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # each run reuses the same URLs for different pictures
}


def show_demo(port: int | None, open_browser: bool) -> None:
    with _listen(port or 0) as listener, tempfile.TemporaryDirectory() as folder, closing(Workers(2)) as workers:
        settings = Settings.model_construct(database_url=f"sqlite:///{folder}/demo.db")
        asyncio.run(_run_until_stopped(Bot(settings, workers), listener, open_browser))


@asynccontextmanager
async def _serving(channel: Channel, listener: socket.socket) -> AsyncIterator[None]:
    async def index(request: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGE / "index.html")

    async def visit(request: web.Request) -> web.WebSocketResponse:
        connection = web.WebSocketResponse(max_msg_size=2 * channel.loopback.file_limit, compress=False)
        await connection.prepare(request)
        await PageConnection(channel, connection).run()
        return connection

    app = web.Application(middlewares=[_own_page_only])
    app.on_response_prepare.append(_add_headers)
    app.router.add_get("/", index)
    app.router.add_get("/visit", visit)
    app.router.add_get(r"/attachments/{id:\d+}/{name}", channel.loopback.download)
    app.router.add_static("/page", PAGE)
    runner = web.AppRunner(app, shutdown_timeout=0.1)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()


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
        tasks = [asyncio.create_task(part) for part in parts]
        ended, others = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in others:
            task.cancel()
        await asyncio.wait(others)
        ended.pop().result()  # raises the error that ended it, if any


async def _show(loopback: Loopback, listener: socket.socket, open_browser: bool) -> None:
    await loopback.gateway.ready.wait()
    channel = await Channel.open(loopback)
    async with _serving(channel, listener):
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        print(f"The demo is at {url}\nCtrl-C ends it.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, url)
        await asyncio.Event().wait()  # until it is cancelled


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuses requests from other websites.

    Browsers send Origin with every WebSocket. Checking Host stops a site that points its own name at 127.0.0.1.
    """
    own_origin = f"http://{request.host}"
    is_own_host = request.url.host in ("127.0.0.1", "localhost")
    is_own_origin = request.headers.get("Origin", own_origin) == own_origin
    if not is_own_host or not is_own_origin:
        raise web.HTTPForbidden
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
