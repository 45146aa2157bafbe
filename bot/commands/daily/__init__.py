"""The daily puzzle, and what brings a server back to it."""

from bot.commands.daily.days import Day
from bot.commands.daily.play import act, daily, replay
from bot.commands.daily.results import stats
from bot.commands.daily.setup import setup_group
from bot.commands.daily.tables import standings

__all__ = ["Day", "act", "daily", "replay", "setup_group", "standings", "stats"]
