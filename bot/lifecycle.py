"""Running the bot on Discord: starting, saying why it cannot, serving /healthz, and stopping cleanly."""

import asyncio
import gc
import logging
import platform
import signal
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, nullcontext, suppress

import aiohttp
import discord
from aiohttp import web

from bot.client import Bot
from bot.errors import CannotStart
from bot.settings import Settings
from bot.store import schema
from bot.store.database import StoreUnavailable
from bot.workers import Workers

log = logging.getLogger(__name__)

_AUTHENTICATION_FAILED = 4004  # the gateway's code for a bad token
_DRAIN_SECONDS = 80
_GET_A_TOKEN = "Get one at https://discord.com/developers/applications (Bot, Reset Token) and put it in .env."
_HEALTH_SECONDS = 3
_OUT_OF_DATE = (9, 10)  # OpenSSL's codes for a certificate that is not valid yet, or has expired

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run  # a tenth less CPU time for each interaction


def run_bot(settings: Settings) -> None:
    if not settings.discord_token:
        raise CannotStart(f"DISCORD_TOKEN is not set. `knightqueen demo` works without a token.\n{_GET_A_TOKEN}")
    _start_logging(settings.log_level)
    with closing(Workers(settings.workers)) as workers:
        token = settings.discord_token.get_secret_value()
        run(_run_until_stopped(Bot(settings, workers), token, settings.health_port))


def stop_signal() -> asyncio.Event:
    """Set by SIGTERM or Ctrl-C."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop


def _start_logging(level: str) -> None:
    # Libraries stay out of DEBUG, where they would log what people typed, and interaction tokens.
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)-7s %(name)s: %(message)s")
    logging.getLogger("bot").setLevel(level)
    one_step_quieter = {"DEBUG": "INFO", "INFO": "WARNING"}
    logging.getLogger("discord").setLevel(one_step_quieter.get(level, level))


async def _run_until_stopped(bot: Bot, token: str, health_port: int | None) -> None:
    stopping = asyncio.create_task(stop_signal().wait())
    health = _serving_health(bot, health_port) if health_port else nullcontext()
    async with bot, health:
        running = asyncio.create_task(_connect(bot, token))
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            return running.result()
        log.info("Stopping, once what is under way has been answered")
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.resources.admission.drain(), _DRAIN_SECONDS)
        running.cancel()
    return None


async def _connect(bot: Bot, token: str) -> None:
    rejected = CannotStart(f"Discord rejected DISCORD_TOKEN.\n{_GET_A_TOKEN}")
    if not token.isprintable():  # such a token cannot be put in an HTTP header
        raise rejected
    try:
        await bot.login(token)
        # Everything loaded so far lives until exit, so the garbage collector can skip it from now on.
        gc.freeze()
        log.info("Logged in as %s. Invite the bot to a server with %s", bot.user, bot.invite_link)
        await bot.connect()
    except discord.LoginFailure:
        raise rejected from None
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise rejected from None
        reason = f"Discord closed the connection with code {error.code}. Check SHARD_IDS and SHARD_COUNT."
        raise CannotStart(reason) from None
    except discord.Forbidden:
        advice = f"If DEV_GUILD_ID is set, check it, and invite the bot to that server first: {bot.invite_link}"
        raise CannotStart(f"Discord refused access.\n{advice}") from None
    except (aiohttp.ClientError, OSError, discord.HTTPException, discord.GatewayNotFound) as error:
        cause = str(error).partition("\n")[0][:200] or type(error).__name__
        raise CannotStart(f"Cannot reach Discord: {cause}.\n{_connection_advice(error, bot.http.proxy)}") from None
    except StoreUnavailable as error:
        raise CannotStart(f"The database is unavailable: {error}. Check DATABASE_URL and free space.") from None


def _connection_advice(error: Exception, proxy: str | None) -> str:
    if not isinstance(error, aiohttp.ClientConnectorCertificateError):
        return f"Check the network{' and HTTPS_PROXY' if proxy else ''}, then try again."
    if getattr(error.certificate_error, "verify_code", None) in _OUT_OF_DATE:
        return "Discord's certificate is not valid at the time that this machine's clock shows. Set the clock right."
    if platform.system() == "Darwin":
        return 'Python from python.org has no certificates until you run "Install Certificates.command" in its folder.'
    return "Install the system's CA certificates. If a proxy signs with its own, name their file in SSL_CERT_FILE."


@asynccontextmanager
async def _serving_health(bot: Bot, port: int) -> AsyncIterator[None]:
    """Serves /healthz on 127.0.0.1, for whatever supervises the process."""

    async def report(_request: web.Request) -> web.Response:
        trouble = await _health_problem(bot)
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


async def _health_problem(bot: Bot) -> str | None:
    if not bot.all_shards_connected:
        return "Not connected to Discord's gateway"
    try:
        async with asyncio.timeout(_HEALTH_SECONDS):
            await bot.resources.database.run(lambda transaction: schema.try_writing(transaction.connection))
    except (StoreUnavailable, TimeoutError) as error:
        return f"The database is unavailable: {str(error) or 'it did not answer in time'}"
    return None
