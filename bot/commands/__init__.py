"""One module for each slash command, with its buttons."""

from typing import Any

from discord.app_commands import Command, Group

from bot.commands import check, compare, daily, forget, help, knight, offers, old_controls, queens, tour, watch

__all__ = ["COMMANDS", "old_controls"]

COMMANDS: list[Command[Any, ..., None] | Group] = [
    tour.tour,
    compare.compare,
    queens.group,
    watch.group,
    check.check,
    knight.knight,
    daily.daily,
    daily.standings,
    daily.stats,
    daily.setup_group,
    forget.forget,
    help.help_menu,
]
offers.make_runnable(COMMANDS)
