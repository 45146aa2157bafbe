"""Compares the host's clock with Discord's. A bot cannot tell by itself a wrong clock from a long time switched off."""

from email.utils import parsedate_to_datetime

import aiohttp
import discord
from discord.http import Route

from bot.chat.delivery import transport

_MOST_APART_SECONDS = 86_400  # a clock that was set for the wrong time zone must not stop the daily post
_LEEWAY_SECONDS = 60  # so that a clock a few seconds fast can still close a day at its own midnight


class WrongClock(Exception):
    """The host's clock is too far from Discord's to be trusted."""


class DiscordClock:
    def __init__(self) -> None:
        # discord.py does not return a response's headers, so the client is given this trace to read them.
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_end.append(self._note_date)
        self._date: str | None = None

    async def confirm(self, client: discord.Client, now: int) -> int:
        """Returns a time that both clocks have reached, given the host's. Raises WrongClock or Undelivered."""
        with transport():
            await client.http.request(Route("GET", "/users/@me"))
        # Only a stand-in for Discord sends no date.
        theirs = int(parsedate_to_datetime(self._date).timestamp()) if self._date else now
        if abs(now - theirs) > _MOST_APART_SECONDS:
            direction = "ahead of" if now > theirs else "behind"
            raise WrongClock(f"This machine's clock is {abs(now - theirs) / 86_400:.1f} days {direction} Discord's")
        return min(now, theirs + _LEEWAY_SECONDS)

    async def _note_date(self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        self._date = end.response.headers.get("Date", self._date)
