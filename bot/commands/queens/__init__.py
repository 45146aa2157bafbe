"""/queens and its subcommands."""

from typing import Any

from discord import app_commands

from bot.commands.queens import browse, facts, play
from bot.i18n import later

group = app_commands.Group(name="queens", description=later("N queens, with no two in line"))
command: app_commands.Command[Any, ..., None]
for command in (browse.show, browse.next_solution, browse.prev, facts.count, facts.solve, play.play, play.place):
    group.add_command(command)
