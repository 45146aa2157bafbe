"""HTTPS_PROXY and NO_PROXY, as discord.py takes them: one proxy for the API, replies and the gateway."""

from typing import Any
from urllib.request import proxy_bypass_environment  # type: ignore[attr-defined]  # missing from the stubs

from aiohttp import BasicAuth
from discord.http import Route
from yarl import URL

from bot.errors import CannotStart
from bot.settings import Settings


def client_options(settings: Settings) -> dict[str, Any]:
    if not settings.https_proxy or proxy_bypass_environment(URL(Route.BASE).authority, {"no": settings.no_proxy}):
        return {}
    try:
        url = URL(settings.https_proxy if "://" in settings.https_proxy else f"http://{settings.https_proxy}")
    except ValueError:
        url = URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise CannotStart("Bad setting. HTTPS_PROXY must be like http://host:3128 or http://user:password@host:3128.")
    # Apart, because aiohttp's errors quote the proxy's address.
    return {"proxy": str(url.origin()), "proxy_auth": BasicAuth.from_url(url)}
