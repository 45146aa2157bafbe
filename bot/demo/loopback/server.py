"""The server that the bot takes for Discord: its REST API, its gateway and its CDN."""

import json
from dataclasses import dataclass
from typing import Any, Self

from aiohttp import BodyPartReader, web
from aiohttp.typedefs import Handler

from bot.demo.loopback.api import APPLICATION, BOT_USER, Error, Json, Refused, respond
from bot.demo.loopback.chat import Chat
from bot.demo.loopback.commands import GLOBAL, Registry
from bot.demo.loopback.gateway import Gateway
from bot.demo.loopback.interactions import (
    ATTACH,
    CAN_POST,
    EMBED,
    GUILD,
    ROLES,
    SEND,
    VIEW,
    Action,
    Callback,
    Interaction,
)
from bot.demo.loopback.messages import File

FILE_BYTES = 10 << 20


@dataclass(frozen=True)
class ApiCall:
    method: str
    path: str
    query: dict[str, str]
    authorization: str
    body: Any
    uploads: list[File]


class Loopback:
    def __init__(self, chat: Chat) -> None:
        self.chat = chat
        self.registry = Registry()
        self.gateway = Gateway()
        self.permissions = CAN_POST  # the bot's, in every channel
        self.file_limit = FILE_BYTES

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=64 << 20, middlewares=[self._no_browsers])
        app.router.add_get("/gateway", self.gateway.connect)
        app.router.add_get(r"/cdn/attachments/{id:\d+}/{name}", self.download)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.host = f"127.0.0.1:{self._runner.addresses[0][1]}"
        self.cdn = f"http://{self.host}/cdn"
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    async def send(self, interaction: Interaction) -> None:
        """Tell the bot what somebody did. Raises ClickFailed for a press that Discord would not take."""
        if interaction.action is Action.CLICK and interaction.source:
            self.chat.admit_press(interaction, interaction.source)
        self.chat.interactions[interaction.id] = interaction
        self.chat.files.update((file.id, file) for file in interaction.files)
        limits = {"attachment_size_limit": self.file_limit, "app_permissions": str(self.permissions)}
        await self.gateway.send(interaction.person.guild, "INTERACTION_CREATE", interaction.payload(self.cdn) | limits)

    async def invite_bot(self) -> None:
        """Makes the bot a member of the server. Until then the server has only its commands, as after Add App."""
        colours = {"primary_color": 0}
        roles = [{"id": str(id), "name": name, "mentionable": True, "colors": colours} for id, name in ROLES.items()]
        await self.gateway.send(GUILD, "GUILD_CREATE", {"id": str(GUILD), "name": "club", "roles": roles})

    async def download(self, request: web.Request) -> web.Response:
        file = self.chat.files.get(int(request.match_info["id"]))
        if not file:
            raise web.HTTPNotFound
        return web.Response(
            body=file.data, content_type=file.content_type, headers={"Content-Disposition": "attachment"}
        )

    async def answer(self, call: ApiCall) -> web.Response:
        try:
            return respond(self.execute(call))
        except Refused as refused:
            status, code, words = refused.error.value
            return respond({"code": code, "message": words}, status)

    def execute(self, call: ApiCall) -> Json | list[Json] | None:
        if any(len(file.data) > self.file_limit for file in call.uploads):
            raise Refused(Error.TOO_LARGE)
        match call.method, *call.path.split("/"):
            case "GET", "users", "@me":
                return BOT_USER
            case "GET", *_, "applications", "@me":
                app = {"id": APPLICATION, "name": "knightqueen", "description": "", "icon": None, "owner": BOT_USER}
                return app | {"flags": 0, "bot_public": True, "bot_require_code_grant": False, "verify_key": ""}
            case "GET", "gateway", "bot":
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return {"url": f"ws://{self.host}/gateway", "shards": 1, "session_start_limit": limit}
            case "GET" | "PUT", "applications", _, "commands":
                return self._commands(call, GLOBAL)
            case "GET" | "PUT", "applications", _, "guilds", guild, "commands":
                return self._commands(call, int(guild))
            case "POST", "interactions", _, token, "callback":
                return self._callback(call, self._interaction(token, Error.TOO_LATE))
            case "POST", "webhooks", _, token:
                return self.chat.follow_up(self._interaction(token), call.body, call.uploads).payload(self.cdn)
            case "GET", "webhooks", _, token, "messages", target:
                return self.chat.find(self._interaction(token), target).payload(self.cdn)
            case "PATCH", "webhooks", _, token, "messages", target:
                interaction = self._interaction(token)
                message = self.chat.find(interaction, target)
                return self.chat.answer(interaction, message, call.body, call.uploads).payload(self.cdn)
            case "DELETE", "webhooks", _, token, "messages", target:
                self.chat.delete(self.chat.find(self._interaction(token), target))
                return None
            case "POST", "channels", channel, "messages":
                self._check_may_post(call)
                return self.chat.post(int(channel), call.body, call.uploads).payload(self.cdn)
            case "PATCH", "channels", channel, "messages", target if self.permissions & VIEW:
                message = self.chat.find_in_channel(int(channel), int(target))
                return self.chat.write(message, call.body, call.uploads).payload(self.cdn)
        raise Refused(Error.NO_ACCESS)

    def _check_may_post(self, call: ApiCall) -> None:
        if not self.permissions & VIEW:
            raise Refused(Error.NO_ACCESS)
        needed = SEND
        if call.body.get("embeds"):
            needed |= EMBED
        if call.uploads:
            needed |= ATTACH
        if needed & ~self.permissions:
            raise Refused(Error.NO_PERMISSION)

    def _commands(self, call: ApiCall, scope: int) -> list[Json]:
        if call.method == "PUT":
            return self.registry.overwrite(scope, call.body)
        return self.registry.fetch(scope, call.query.get("with_localizations") in ("true", "True", "1"))

    def _callback(self, call: ApiCall, interaction: Interaction) -> Json:
        kind = Callback(call.body["type"])
        self.chat.acknowledge(interaction, kind, call.body.get("data") or {}, call.uploads)
        about: Json = {"id": str(interaction.id), "type": interaction.action}
        resource: Json = {"type": kind}
        if message := interaction.original:
            about["response_message_id"] = str(message.id)
            about["response_message_loading"] = message.thinking
            about["response_message_ephemeral"] = message.private
            if kind in (Callback.MESSAGE, Callback.UPDATE):
                resource["message"] = message.payload(self.cdn)
        return {"interaction": about, "resource": resource}

    def _interaction(self, token: str, unknown: Error = Error.UNKNOWN_WEBHOOK) -> Interaction:
        if not token.isdecimal() or int(token) not in self.chat.interactions:
            raise Refused(unknown)
        return self.chat.interactions[int(token)]

    @web.middleware
    async def _no_browsers(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Only the bot may call this server. Browsers add these headers, and a web page cannot prevent that."""
        if request.host != self.host or "Origin" in request.headers or "Sec-Fetch-Site" in request.headers:
            raise web.HTTPForbidden
        return await handler(request)

    async def _rest(self, request: web.Request) -> web.Response:
        body, uploads = await _read_body(request)
        call = ApiCall(
            method=request.method,
            path=request.match_info["path"],
            query=dict(request.query),
            authorization=request.headers.get("Authorization", ""),
            body=body,
            uploads=uploads,
        )
        return await self.answer(call)


async def _read_body(request: web.Request) -> tuple[Any, list[File]]:
    """The JSON and the files. A request with files is a form, whose first part is the JSON."""
    if not request.content_type.startswith("multipart"):
        body = await request.json() if request.can_read_body else {}
        return body, []
    parts = []
    async for part in await request.multipart():
        if isinstance(part, BodyPartReader):
            parts.append(File(part.filename or "", bytes(await part.read())))
    first, *uploads = parts
    return json.loads(first.data), uploads
