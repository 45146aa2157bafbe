"""/forget"""

from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.reply import Reply
from bot.i18n import _, later
from bot.store import upkeep


@app_commands.command(description=later("Delete all that is stored about you, your streak included"))
@answered(private=True)
async def forget(call: Call) -> Reply:
    await call.database.run(upkeep.forget, call.user_id)
    gone = _("Your own games, daily puzzles, results and streak are deleted, and no stored game names you any more.")
    return Reply(_("Forgotten"), [gone], private=True)
