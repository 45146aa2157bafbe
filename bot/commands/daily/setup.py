"""/setup, and the post that it brings each day."""

from datetime import date

from discord import Permissions, app_commands

from bot.chat.call import Call, answered
from bot.chat.options import completing
from bot.chat.posting import Barred
from bot.chat.reply import Reply, Tone
from bot.commands.daily import days, standings
from bot.errors import Refusal
from bot.games import standings as rules
from bot.games.streaks import ONE_DAY
from bot.i18n import _, later
from bot.requests.daily import read_hour
from bot.store import posts
from bot.store.database import Database
from bot.store.posts import Subscription

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}
_MOST_ON_PODIUM = 8  # ties can crowd it, and a section holds 1,024 characters

group = app_commands.Group(
    name="setup",
    description=later("The daily post in this server"),
    default_permissions=Permissions(manage_guild=True),
)


@group.command(name="daily", description=later("Post the daily puzzle in this channel, now and every day"))
@app_commands.describe(hour=later("The hour in UTC, from 0 to 23. Empty is 0, when each puzzle begins"))
@app_commands.autocomplete(hour=completing(read_hour, ("0", "8", "12", "18")))
@answered("/setup daily 9", private=True)
async def begin(call: Call, hour: str = "") -> Reply:
    today = call.database.today()
    wanted = Subscription(_managed_server(call), call.channel_id, read_hour(hour), call.locale, today)
    await call.take_turn("setup", wanted.guild_id)
    before = await call.database.run(posts.look, wanted.guild_id)
    moved = before and before.channel_id != wanted.channel_id
    try:
        call.channel.check_permissions()
        if not before or moved or before.posted_on < today:
            await call.channel.post(await announcement(call.database, wanted.guild_id, today))
    except Barred:
        return Reply(_("I may not post here"), call.channel.what_to_grant(), tone=Tone.NOTICE, private=True)
    await call.database.run(posts.save, wanted)

    schedule = _("I will post here every day at {hour}:00 UTC, which is {time} for you. The next post comes {wait}.")
    time, wait = (days.moment(today + ONE_DAY, wanted.hour, style) for style in "tR")
    lines = [
        schedule.format(hour=wanted.hour, time=time, wait=wait),
        _("A server has one daily post, so the other channel gets no more.") if moved else "",
        _("`/setup off` ends it."),
    ]
    return Reply(_("The daily post is on"), lines, tone=Tone.SUCCESS, private=True)


@group.command(name="off", description=later("End the daily post in this server"))
@answered(private=True)
async def end(call: Call) -> Reply:
    await call.take_turn("setup", guild_id := _managed_server(call))
    ended = await call.database.run(posts.end, guild_id=guild_id)
    done = _("No more posts will come.") if ended else _("This server had none.")
    return Reply(
        _("The daily post is off"),
        [done, _("`/setup daily` starts it, in the channel where it is sent.")],
        private=True,
    )


async def announcement(database: Database, guild_id: int, today: date) -> Reply:
    """Never the board: whoever saw it here would have a start on the clock."""
    solvers = await database.run(rules.standings, guild_id, today - ONE_DAY, today - ONE_DAY)
    podium = [f"{_MEDALS[each.place]} {standings.line(each)}" for each in solvers if each.place in _MEDALS]
    heading = _("Yesterday's podium")
    return Reply(
        days.title(today),
        [_("A new puzzle of pure logic. Only you see your board, and your clock starts when you press Play.")],
        rows=[[days.play_button(), standings.button(today)]],
        sections=[(heading, podium[:_MOST_ON_PODIUM])] if podium else [],
    )


def _managed_server(call: Call) -> int:
    """Discord hides the command from others, but an offer's button or a server's own settings can reach it."""
    if not call.guild_id:
        raise Refusal(_("The daily post belongs to a server. Send this in one of its channels."))
    if not call.channel.caller_manages_server:
        raise Refusal(_("Only someone with the Manage Server permission can change the daily post."))
    return call.guild_id
