"""/forget"""

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.reply import Button, Reply, Tone
from bot.commands.daily.days import moment
from bot.games.streaks import ONE_DAY
from bot.i18n import _, later
from bot.store import upkeep


@app_commands.command(description=later("Delete all that is stored about you, your streak included"))
@answered(private=True)
async def forget(call: Call) -> Reply:
    what = _("Your own games, daily puzzles, results and streak would be gone for good. Channels keep their games.")
    kept = _("If you have seen today's puzzle, I keep only that, until the day ends. Solving it is then unranked.")
    button = Button(_("Delete"), delete.id(), ButtonStyle.danger)
    return Reply(_("Delete what is stored about you?"), [what, kept], rows=[[button]], tone=Tone.NOTICE, private=True)


@control("forget.delete")
async def delete(call: Call) -> Reply:
    seen = await call.database.run(upkeep.forget, call.user_id)
    await call.database.run(upkeep.scrub)
    gone = _("Your own games, daily puzzles, results and streak are deleted, and no stored game names you any more.")
    kept = _("One thing stays until this day ends at {time}: that you have seen its puzzle. Solving it is unranked.")
    midnight = moment(call.database.today() + ONE_DAY, 0, "t")
    return Reply(_("Forgotten"), [gone, kept.format(time=midnight) if seen else ""], private=True)
