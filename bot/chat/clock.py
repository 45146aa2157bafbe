"""Compares the host's clock with Discord's.

Without a second clock, one that has jumped ahead would look like a long time switched off, and data would expire early.
"""

import logging
from email.utils import parsedate_to_datetime

import aiohttp
import discord
from discord.http import Route

from bot.chat.delivery import transport

_DAY_SECONDS = 86_400
_MOST_APART_SECONDS = _DAY_SECONDS  # a clock that was set for the wrong time zone does no harm
_LEEWAY_SECONDS = 60  # so that a clock a few seconds fast can still close a day at its own midnight

log = logging.getLogger(__name__)


class DiscordClock:
    def __init__(self) -> None:
        # discord.py does not return a response's headers, so the client is given this trace to read them.
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._note_date)
        self._date: str | None = None

    async def confirm(self, client: discord.Client, now: int) -> int | None:
        """Returns a time that both clocks have reached, or None if the host's is wrong. Raises Undelivered."""
        with transport():
            await client.http.request(Route("GET", "/users/@me"))
        # Only a stand-in for Discord sends no date.
        theirs = int(parsedate_to_datetime(self._date).timestamp()) if self._date else now
        if abs(now - theirs) > _MOST_APART_SECONDS:
            direction = "ahead of" if now > theirs else "behind"
            text = "This machine's clock is %.1f days %s Discord's. Nothing is deleted until it is set right"
            log.warning(text, abs(now - theirs) / _DAY_SECONDS, direction)
            return None
        return min(now, theirs + _LEEWAY_SECONDS)

    async def _note_date(self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        self._date = end.response.headers.get("Date", self._date)
