"""/forget"""

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.reply import Button, Reply, Tone
from bot.i18n import _, later
from bot.store import upkeep


@app_commands.command(description=later("Delete all that is stored about you, your streak included"))
@answered(private=True)
async def forget(call: Call) -> Reply:
    what = _("Your own games, daily puzzles, results and streak would be gone for good. Channels keep their games.")
    button = Button(_("Delete"), delete.id(), ButtonStyle.danger)
    return Reply(_("Delete what is stored about you?"), [what], rows=[[button]], tone=Tone.NOTICE, private=True)


@control("forget.delete")
async def delete(call: Call) -> Reply:
    await call.database.run(upkeep.forget, call.user_id)
    gone = _("Your own games, daily puzzles, results and streak are deleted, and no stored game names you any more.")
    return Reply(_("Forgotten"), [gone], private=True)
