"""One module for each slash command, with its buttons."""

from typing import Any

from discord.app_commands import Command, Group

from bot.commands import check, compare, forget, help, knight, offers, old_controls, queens, tour, watch
from bot.commands.daily import play, results, setup, standings

__all__ = ["COMMANDS", "old_controls"]

COMMANDS: list[Command[Any, ..., None] | Group] = [
    tour.tour,
    compare.compare,
    queens.group,
    watch.group,
    check.check,
    knight.knight,
    play.daily,
    standings.standings,
    results.stats,
    setup.group,
    forget.forget,
    help.help_menu,
]
offers.make_runnable(COMMANDS)
