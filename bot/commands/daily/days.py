"""Dates: their puzzles, their names, and the button that opens today's."""

from calendar import timegm
from datetime import date
from typing import Annotated

from discord import ButtonStyle
from pydantic import Field

from bot.chat.call import Call
from bot.chat.reply import Button
from bot.games import daily as rules
from bot.games.kinds import AnyQueens
from bot.games.streaks import ONE_DAY
from bot.i18n import _
from bot.workers import Lane
from solvers import colours
from solvers.colours.game import Game

Day = Annotated[date, Field(gt=date(2000, 1, 1), lt=date(3000, 1, 1))]

PLAY = "daily.play"


async def puzzle_for(call: Call, day: date) -> AnyQueens:
    """It is made ahead, so only somebody who comes as the bot first starts has to wait."""
    if stored := await call.database.run(rules.stored_puzzle, day):
        return stored
    call.use_lane(Lane.LONG)
    puzzle = await call.recall(colours.daily, day)
    call.use_lane(Lane.QUICK)
    return await call.database.run(rules.keep_puzzle, day, Game(puzzle))


def title(day: date) -> str:
    return _("Daily queens · {day}").format(day=day)


def moment(day: date, hour: int, style: str) -> str:
    """Discord shows it in the reader's own time: `t` as a time of day, `R` as "in 3 hours"."""
    return f"<t:{timegm(day.timetuple()) + 3600 * hour}:{style}>"


def next_one(today: date) -> str:
    when = {"time": moment(today + ONE_DAY, 0, "t"), "wait": moment(today + ONE_DAY, 0, "R")}
    return _("The next puzzle comes at {time}, {wait}.").format(**when)


def play_button() -> Button:
    return Button(_("Play"), PLAY, ButtonStyle.primary)
