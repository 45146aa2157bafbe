"""What the daily puzzle's commands share."""

from datetime import date
from typing import Annotated

from discord import ButtonStyle
from pydantic import Field

from bot.chat.call import Call
from bot.chat.reply import Button
from bot.daily import scores
from bot.games.kinds import AnyQueens
from bot.i18n import _
from bot.workers import Lane
from solvers import colours
from solvers.colours.game import Game

Day = Annotated[date, Field(gt=date(2000, 1, 1), lt=date(3000, 1, 1))]

PLAY = "daily.play"


async def puzzle_for(call: Call, day: date) -> AnyQueens:
    """It is made ahead, so only somebody who comes as the bot first starts has to wait."""
    if stored := await call.database.run(scores.stored_puzzle, day):
        return stored
    puzzle = await call.run_cached(Lane.LONG, colours.daily, day)
    return await call.database.run(scores.keep_puzzle, day, Game(puzzle))


def play_button() -> Button:
    return Button(_("Play"), PLAY, ButtonStyle.primary)
