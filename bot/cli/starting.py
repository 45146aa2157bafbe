"""`knightqueen run` and `knightqueen demo`."""

from argparse import Namespace
from importlib.util import find_spec

from bot.cli.output import ANSWERED
from bot.errors import CannotStart
from bot.lifecycle import run_bot
from bot.settings import load_settings


def run(arguments: Namespace) -> int:
    run_bot(load_settings())
    return ANSWERED


def demo(arguments: Namespace) -> int:
    if not find_spec("markdown_it"):
        raise CannotStart('The demo needs extra packages. In the checkout, run `make demo`, or: pip install ".[demo]"')
    from bot.demo.site import show_demo

    show_demo(arguments.port, open_browser=not arguments.no_browser)
    return ANSWERED
