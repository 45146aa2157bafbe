"""The WebSocket on which the bot hears of interactions."""

import asyncio

from aiohttp import web

from bot.demo.loopback.api import APPLICATION, BOT_USER, Json, new_id

# The gateway's opcodes.
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    def __init__(self) -> None:
        self.shards: dict[tuple[int, int], web.WebSocketResponse] = {}  # by number and count
        self.logins: list[Json] = []  # what the bot said each time that it connected or resumed
        self.ready = asyncio.Event()

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            event = frame.json()
            if event["op"] == _HEARTBEAT:
                await socket.send_json({"op": _HEARTBEAT_ACK})
            elif event["op"] == _IDENTIFY:
                shard, count = event["d"].get("shard", [0, 1])
                ready = {
                    "user": BOT_USER, "guilds": [], "session_id": f"{shard} {count}", "shard": [shard, count],
                    "resume_gateway_url": f"ws://{request.host}/gateway",
                    "application": {"id": APPLICATION, "flags": 0},
                }  # fmt: skip
                await _dispatch(socket, "READY", ready)
                self._admit(shard, count, socket, event["d"])
            elif event["op"] == _RESUME:
                shard, count = map(int, event["d"]["session_id"].split())
                await _dispatch(socket, "RESUMED", {})
                self._admit(shard, count, socket, event["d"])
        return socket

    async def send(self, guild: int, name: str, event: Json) -> None:
        """Sends an event to the shard that has this server. If that is not connected, the event is lost."""
        for (shard, count), socket in self.shards.items():
            has_server = (guild >> 22) % count == shard  # Discord's formula
            if has_server and not socket.closed:
                await _dispatch(socket, name, event)
                return

    def _admit(self, shard: int, count: int, socket: web.WebSocketResponse, login: Json) -> None:
        self.shards[shard, count] = socket
        self.logins.append(login)
        self.ready.set()


async def _dispatch(socket: web.WebSocketResponse, name: str, event: Json) -> None:
    await socket.send_json({"op": _DISPATCH, "s": new_id(), "t": name, "d": event})
