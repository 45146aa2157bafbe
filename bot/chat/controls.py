"""Buttons and dialogs, which need nothing in memory and so work after any restart.

An id is a handler's name and its arguments, such as `tour.new:8x8 from a1`, and holds the whole act. Messages keep
their ids, so a handler whose arguments change must get a new name. An id with an unknown name is then refused.
"""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, ParamSpec, cast

import discord
from discord import AppCommandOptionType
from discord.app_commands import Command
from pydantic import TypeAdapter

from bot.chat.call import Call, Handler, answer
from bot.chat.options import split_options
from bot.chat.payload import entered
from bot.chat.refusals import RUN
from bot.chat.reply import Dialog, Reply
from bot.errors import Refusal
from bot.i18n import _

P = ParamSpec("P")

CONTROLS: dict[str, "Control[...]"] = {}


class UnreadableControl(Refusal):
    def __init__(self) -> None:
        super().__init__(_("That message is from an older version of me. Your games are kept: send the command again."))


class Control(Generic[P]):
    def __init__(self, name: str, handler: Handler[P], in_place: bool, private: bool) -> None:
        self.name = name
        self.in_place = in_place
        self.private = private
        self._handler = handler
        # Keyword-only parameters take the extra fields of a dialog, and are no part of the id.
        signature = inspect.signature(handler).parameters.values()
        _call, *parameters = (parameter for parameter in signature if parameter.kind is not parameter.KEYWORD_ONLY)
        self._names = [parameter.name for parameter in parameters]
        self._types = [TypeAdapter[Any](parameter.annotation) for parameter in parameters]

    def id(self, *args: P.args, **kwargs: P.kwargs) -> str:
        """The id of a control that calls the handler with these arguments."""
        by_keyword = [kwargs[name] for name in self._names[len(args) :]]
        arguments = [int(each) if isinstance(each, bool) else each for each in (*args, *by_keyword)]
        return ":".join(map(str, [self.name, *arguments]))

    async def handle(self, call: Call, parts: list[str], **fields: Any) -> Reply | Dialog:
        return await cast(Handler[...], self._handler)(call, *self._read(parts), **fields)

    def _read(self, parts: list[str]) -> list[Any]:
        """The last argument takes the rest of the id, so it may hold colons, as in `run:/check answer:2413`."""
        parts = ":".join(parts).split(":", len(self._types) - 1) if parts else []
        try:
            return [kind.validate_strings(part) for kind, part in zip(self._types, parts, strict=True)]
        except ValueError:
            raise UnreadableControl from None


def control(name: str, *, in_place: bool = True, private: bool = False) -> Callable[[Handler[P]], Control[P]]:
    """Registers a handler. With `in_place` its reply replaces the control's message; otherwise it is a new message.

    Set `private` if the reply will be private, because Discord must be told that when the reply is deferred.
    """

    def register(handler: Handler[P]) -> Control[P]:
        registered = Control(name, handler, in_place, private)
        CONTROLS[name] = registered
        return registered

    return register


async def dispatch(interaction: discord.Interaction) -> None:
    data = cast(dict[str, Any], interaction.data)
    name, *parts = data["custom_id"].split(":")
    fields = entered(interaction)
    if fields:  # what was typed into a dialog is the last argument
        parts[-1:] = [fields.pop("text")]
    if target := CONTROLS.get(name):
        handle = partial(target.handle, parts=parts, **fields)
        await answer(interaction, handle, name, in_place=target.in_place, private=target.private)
    else:
        await answer(interaction, _refuse, "unknown control")


async def _refuse(call: Call) -> Reply:
    raise UnreadableControl


async def run_line(call: Call, line: str) -> Reply | Dialog:
    """Runs a line such as `/tour 8 a1` or `/check answer:2413`. Every button that offers a request comes here.

    Text that names no option goes to the first.
    """
    for command in call.tree.walk_commands():
        name = f"/{command.qualified_name}"
        if isinstance(command, Command) and f"{line} ".startswith(f"{name} "):
            handler = inspect.unwrap(command.callback)  # without `answered`, it takes a Call and returns a Reply
            names = [option.name for option in command.parameters if option.type is AppCommandOptionType.string]
            unnamed, named = split_options(line.removeprefix(name), names)
            if names:
                named.setdefault(names[0], unnamed)
            reply: Reply | Dialog = await handler(call, **{option: text.strip() for option, text in named.items()})
            return reply
    raise UnreadableControl


control(RUN, in_place=False)(run_line)
