"""One open page and its WebSocket: each request gets a response, and messages are pushed as they change."""

import asyncio
from base64 import b64decode
from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from bot.demo import lines, markdown, views, words
from bot.demo.channel import PEOPLE, Channel
from bot.demo.loopback.api import Json
from bot.demo.loopback.commands import Command, described
from bot.demo.loopback.interactions import ClickFailed, Interaction, Person
from bot.demo.loopback.messages import File, Message
from bot.errors import Refusal
from bot.i18n import _, using_locale


class PageConnection:
    def __init__(self, channel: Channel, socket: web.WebSocketResponse) -> None:
        self._channel = channel
        self._socket = socket
        self._person = next(iter(PEOPLE.values()))
        self._latest: Interaction | None = None  # this page's last action, whose reply it is waiting to see
        self._outbox: asyncio.Queue[Json] = asyncio.Queue()

    async def run(self) -> None:
        """Serves the page until it closes. Each request has its own task, so a slow one does not delay the others."""
        tasks = {asyncio.create_task(self._write())}
        try:
            async for frame in self._socket:
                task = asyncio.create_task(self._respond(frame.json()))
                tasks.add(task)
                task.add_done_callback(tasks.discard)
        finally:
            self._channel.chat.watchers.discard(self._push)
            for task in tasks:
                task.cancel()

    async def _write(self) -> None:
        with suppress(ConnectionError):  # the page has just closed
            while True:
                await self._socket.send_json(await self._outbox.get())

    def _push(self, message: Message) -> None:
        if message.shows_to(self._person.id):
            self._outbox.put_nowait({"message": self._view(message), "awaited": self._awaits(message)})
        elif message.deleted:
            self._outbox.put_nowait({"gone": message.id})

    def _awaits(self, message: Message) -> bool:
        """Whether the message answers this page's last action, as a new reply or as an edit of the one pressed.

        The person's own message is awaited too.
        """
        if message.author:
            return message.person == self._person.id
        latest = self._latest
        if not latest:
            return False
        is_new_reply = message.cause == latest.id
        is_edit = message is latest.source and not latest.done.is_set()
        return is_new_reply or is_edit

    def _view(self, message: Message) -> Json:
        return views.message(message, self._channel.actions.get(message.cause, ""))

    async def _respond(self, request: Json) -> None:
        with using_locale(self._person.locale):
            try:
                response = await self._execute(request)
            except Refusal as refusal:
                response = {"refusal_html": markdown.inline(str(refusal))}
        self._outbox.put_nowait(response | {"to": request["id"]})

    async def _execute(self, request: Json) -> Json:
        channel = self._channel
        match request:
            case {"do": "join", "person": person_id, "locale": locale}:
                return self._join(person_id, locale)
            case {"do": "suggest", "line": line}:
                return await _suggest(channel, self._person, line)
            case {"do": "type", "line": line, "file": sent}:
                return await self._type(request, line, _file(sent) if sent else None)
            case {"do": "press", "message": message_id, "control": control, "label": label}:
                try:
                    press = Interaction.click(self._person, channel.chat.messages[message_id], control)
                    return await self._act(request, press, label)
                except ClickFailed:
                    raise Refusal(_("That button had just changed, so nothing happened.")) from None
            case {"do": "pick", "message": message_id, "command": name}:
                command = channel.message_commands[name]
                pick = Interaction.message_command(self._person, command, channel.chat.messages[message_id])
                return await self._act(request, pick, command.menu_label(self._person.locale))
            case {"do": "submit", "opener": opener_id, "texts": texts, "files": files}:
                entries = texts | {name: _file(sent) for name, sent in files.items()}
                submission = Interaction.submit(channel.chat.interactions[opener_id], entries)
                return await self._act(request, submission, channel.actions[opener_id])
            case {"do": "dismiss", "message": message_id}:
                channel.chat.delete(channel.chat.messages[message_id])
                return {}
        raise ValueError(f"not a request: {request}")

    async def _type(self, request: Json, line: str, file: File | None) -> Json:
        """Runs the line if it is a command, and otherwise posts it as a message."""
        if not lines.is_command(line):
            self._channel.chat.say(self._person, line, [file] if file else [])
            return {}
        try:
            command, values = lines.read(line, self._channel.commands, file)
        except lines.MissingOption as missing:
            example = await _example(self._channel, self._person, missing.command)
            raise Refusal(f"{missing} {example}") from None
        action = f"{line.strip()} 📎 {file.name}" if file else line.strip()
        return await self._act(request, Interaction.command(self._person, command, values), action)

    async def _act(self, request: Json, interaction: Interaction, action: str) -> Json:
        """Sends the interaction to the bot. The response has only a dialog, if any, since messages are pushed."""
        self._latest = interaction
        self._channel.actions[interaction.id] = action
        await self._channel.begin(interaction)
        self._outbox.put_nowait({"acknowledged": request["id"]})
        await interaction.done.wait()
        if not interaction.modal:
            return {}
        return {"dialog": views.dialog(interaction.modal) | {"opener": interaction.id}}

    def _join(self, person_id: int | None, locale: str) -> Json:
        """All that the page shows to this person, in this language."""
        if locale not in words.LANGUAGES:
            locale = self._person.locale
        person = PEOPLE.get(person_id or 0, self._person)
        self._person = replace(person, locale=locale)
        self._channel.chat.watchers.add(self._push)
        with using_locale(locale):
            return {
                "person": person.id,
                "people": [{"id": each.id, "name": each.global_name} for each in PEOPLE.values()],
                "locale": locale,
                "languages": words.LANGUAGES,
                "labels": words.labels(),
                "examples": words.examples(),
                "poster": views.attachment(self._channel.poster),
                "commands": [_offer(command, locale) for command in self._channel.commands.values()],
                "message_commands": [
                    {"name": name, "label": command.menu_label(locale)}
                    for name, command in self._channel.message_commands.items()
                ],
                "file_limit": self._channel.loopback.file_limit,
                "messages": [self._view(message) for message in self._channel.seen_by(person)],
            }


def _file(sent: Json) -> File:
    return File(sent["name"], b64decode(sent["base64"]))


async def _example(channel: Channel, person: Person, command: Command) -> str:
    """A sentence with the bot's own first suggestion for the command, if it has any."""
    suggestions = await _suggest(channel, person, f"/{command.name} ")
    if not suggestions["offers"]:
        return ""
    first = suggestions["offers"][0]
    return _("For example: {command}").format(command=lines.quoted([first["line"]]))


def _offer(command: Command, locale: str) -> Json:
    """A command as a suggestion. `whole` means that there is nothing to add, so picking it sends it at once."""
    line = f"/{command.name}"
    return {"label": line, "about": command.description(locale), "line": line, "whole": not command.options}


async def _suggest(channel: Channel, person: Person, line: str) -> Json:
    """Suggestions for a partly typed line: the names of commands, then of options, then the bot's own autocomplete."""
    if not lines.is_command(line):
        return {"offers": []}
    command, rest = lines.find(line, channel.commands)
    if not command or not rest:
        return {"offers": [_offer(each, person.locale) for each in lines.resembling(line, channel.commands)]}
    texts = lines.split(command, rest)
    if not texts:
        return {"offers": _option_offers(command, rest.strip(), person.locale)}

    name = list(texts)[-1]  # the option that is being typed
    text = texts[name].lstrip()
    option = command.options[name]
    if option.get("autocomplete"):
        question = Interaction.command(person, command, texts | {name: text}, focused=name)
        await channel.ask(question)
        choices = question.choices
    else:
        choices = [choice for choice in option.get("choices", []) if text.lower() in choice["name"].lower()]
    stem = line.removesuffix(text)
    offers = [{"label": choice["name"], "line": f"{stem}{choice['value']}", "whole": True} for choice in choices]
    return {"option": name, "about": described(option, person.locale), "offers": offers}


def _option_offers(command: Command, begun: str, locale: str) -> list[Json]:
    return [
        {"label": name, "about": described(command.options[name], locale), "line": f"/{command.name} {name}:"}
        for name in lines.typed_options(command)
        if name.startswith(begun)
    ]
