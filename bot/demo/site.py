"""The web server: the page's files, the bot's attachments and a WebSocket, all closed to other sites."""

import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.demo.channel import Channel
from bot.demo.visit import Visit

PAGE = Path(__file__).with_name("page")

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",  # the next run gives the same addresses to other pictures
}


@asynccontextmanager
async def serving(channel: Channel, listener: socket.socket) -> AsyncIterator[None]:
    async def index(request: web.Request) -> web.FileResponse:
        return web.FileResponse(PAGE / "index.html")

    async def visit(request: web.Request) -> web.WebSocketResponse:
        connection = web.WebSocketResponse(max_msg_size=2 * channel.loopback.file_limit, compress=False)
        await connection.prepare(request)
        await Visit(channel, connection).run()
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


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A browser names the site behind every WebSocket. Host exposes a site whose own name was pointed here."""
    own = f"http://{request.host}"
    if request.url.host not in ("127.0.0.1", "localhost") or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden
    return await handler(request)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
