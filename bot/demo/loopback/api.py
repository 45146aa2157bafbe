"""The basics of Discord's API: JSON, ids and errors."""

import itertools
import json
from collections.abc import Iterator
from enum import Enum
from typing import Any

from aiohttp import web

Json = dict[str, Any]

APPLICATION = "1"
BOT_USER = {"id": "1", "username": "knightqueen", "discriminator": "0", "avatar": None, "bot": True}

_ids = itertools.count(1 << 40)


class Error(Enum):
    """Each is an HTTP status, Discord's code and Discord's words."""

    UNKNOWN_MESSAGE = 404, 10008, "Unknown Message"
    UNKNOWN_WEBHOOK = 404, 10015, "Unknown Webhook"
    TOO_LATE = 404, 10062, "Unknown interaction"
    TOO_LARGE = 413, 40005, "Request entity too large"
    ANSWERED_TWICE = 400, 40060, "Interaction has already been acknowledged."
    TOO_MANY_FOLLOW_UPS = 400, 40094, "This interaction has hit the maximum number of follow up messages"
    NO_ACCESS = 403, 50001, "Missing Access"
    NO_PERMISSION = 403, 50013, "Missing Permissions"
    TOKEN_EXPIRED = 401, 50027, "Invalid Webhook Token"
    BAD_FORM = 400, 50035, "Invalid Form Body"
    ENTRY_POINT_OMITTED = 400, 50240, "You cannot remove this app's Entry Point command in a bulk update operation."


class Refused(Exception):
    def __init__(self, error: Error) -> None:
        self.error = error


def new_id() -> int:
    return next(_ids)


def respond(body: object, status: int = 200) -> web.Response:
    if body is None:
        return web.Response(status=204)
    # discord.py decodes JSON only when the content type carries no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


def walk(node: object) -> Iterator[Json]:
    """Every object nested anywhere in a JSON value."""
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from walk(child)
