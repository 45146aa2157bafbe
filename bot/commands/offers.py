"""The control behind every offer: it runs a line, such as `/tour 8 a1`, as if that had been typed."""

import inspect
from collections.abc import Iterable
from typing import Any

from discord.app_commands import Command, Group

from bot.chat.call import Call
from bot.chat.controls import UnreadableControl, control
from bot.chat.refusals import RUN
from bot.chat.reply import Dialog, Reply

_COMMANDS: dict[str, Command[Any, ..., None]] = {}


def make_runnable(commands: Iterable[Command[Any, ..., None] | Group]) -> None:
    for command in commands:
        if isinstance(command, Group):
            make_runnable(command.commands)
        else:
            _COMMANDS[f"/{command.qualified_name}"] = command


async def run_line(call: Call, line: str) -> Reply | Dialog:
    for name, command in _COMMANDS.items():
        if f"{line} ".startswith(f"{name} "):
            handler = inspect.unwrap(command.callback)  # as it was before `answered`: from a Call to a Reply
            request = [line.removeprefix(name).strip()] if command.parameters else []
            reply: Reply | Dialog = await handler(call, *request)
            return reply
    raise UnreadableControl


control(RUN, in_place=False)(run_line)
