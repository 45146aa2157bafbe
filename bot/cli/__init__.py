"""The `knightqueen` command: it runs a subcommand, and turns whatever stops it into a message and an exit status."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from bot.cli import output
from bot.cli.arguments import build_parser, with_output_file
from bot.cli.output import ANSWERED, BAD_REQUEST, INTERRUPTED, NO_ANSWER
from bot.errors import CannotStart, Refusal
from bot.grammar import syntax
from bot.grammar.holes import unpacked


def main(argv: Sequence[str] | None = None) -> int:
    output.choose_encoding()
    try:
        return _parse_and_run(argv)
    except output.CannotWrite as error:
        print(error, file=sys.stderr)
        return BAD_REQUEST


def _parse_and_run(argv: Sequence[str] | None) -> int:
    parser = build_parser()
    try:
        arguments = parser.parse_args(argv)
        if arguments.version:
            return _say_version()
        if "handler" in arguments:
            return _run(arguments)
        output.say(parser.format_help(), end="")
        return ANSWERED
    finally:
        output.say(end="")  # flush what --help left in the buffer


def _say_version() -> int:
    from importlib import metadata  # imported late, because it would slow every other command's start

    output.say(f"knightqueen {metadata.version('knightqueen')}")
    return ANSWERED


def _run(arguments: Namespace) -> int:
    module, function = arguments.handler.split(":")
    try:
        handler = getattr(import_module(module), function)
        status: int = handler(arguments)
    except Refusal as refusal:
        print(f"{refusal}\nTry: knightqueen {_nearest(refusal) or arguments.example}", file=sys.stderr)
        return BAD_REQUEST
    except CannotStart as error:
        print(error, file=sys.stderr)
        return NO_ANSWER
    except KeyboardInterrupt:
        return INTERRUPTED
    return status


def _nearest(refusal: Refusal) -> str | None:
    """The first of the refusal's offers that also exists on the command line, written as a subcommand."""
    for offer in refusal.offers:
        for command in syntax.COMMANDS:
            if command.subcommand and offer.startswith(f"{command.name} "):
                request = unpacked(offer.removeprefix(command.name))
                return with_output_file(command.subcommand + request)
    return None
