"""`/healthz` on 127.0.0.1, for whatever watches over the process."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web

from bot.client import Bot
from bot.errors import CannotStart
from bot.store import schema
from bot.store.database import StoreUnavailable

_PATIENCE_SECONDS = 3


@asynccontextmanager
async def reporting(bot: Bot, port: int) -> AsyncIterator[None]:
    async def report(_request: web.Request) -> web.Response:
        trouble = await _trouble(bot)
        return web.Response(status=503 if trouble else 200, text=f"{trouble or 'ok'}\n")

    app = web.Application()
    app.router.add_get("/healthz", report)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    try:
        await web.TCPSite(runner, "127.0.0.1", port).start()
    except OSError as error:
        raise CannotStart(f"Cannot serve /healthz: {error.strerror}. Choose another HEALTH_PORT.") from None
    try:
        yield
    finally:
        await runner.cleanup()


async def _trouble(bot: Bot) -> str | None:
    if not bot.on_the_gateway:
        return "Not connected to Discord's gateway"
    try:
        async with asyncio.timeout(_PATIENCE_SECONDS):
            await bot.resources.database.run(lambda transaction: schema.try_writing(transaction.connection))
    except (StoreUnavailable, TimeoutError) as error:
        return f"The database is unavailable: {str(error) or 'it did not answer in time'}"
    return None
