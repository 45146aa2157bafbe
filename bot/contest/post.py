"""/setup, and the post that invites a server to each day's puzzle and shows who has solved it."""

from calendar import MONDAY
from dataclasses import replace
from datetime import date

import discord
from discord import Permissions, app_commands

from bot.chat.call import Call, answered
from bot.chat.delivery import Undelivered
from bot.chat.options import Choices, autocomplete
from bot.chat.posting import CannotPost, Channel
from bot.chat.reply import Reply, Tone
from bot.contest import results, words
from bot.contest.puzzles import daily_for, game_of
from bot.contest.request import PostRequest, read_post, with_each_role
from bot.contest.timetable import EDIT_SECONDS, day_due, is_going_out, local_date, next_post
from bot.errors import Refusal
from bot.games.words import short_name
from bot.i18n import _, gettext_noop, using_locale
from bot.store import attempts, posts
from bot.store.contests import Contest
from bot.store.posts import Subscription
from bot.store.transaction import ONE_DAY, Transaction
from solvers.colours.generation import Difficulty, difficulty

# How many people the post lists, so that all of it fits a phone's screen.
_MOST_TODAY = 5
_MOST_YESTERDAY = 3
_MOST_WINNERS = 3
_EXAMPLES = ("9:00 UTC", "9:30 Europe/Berlin", "8pm New York", "12:00 UTC+8")
_PUZZLES = {
    Difficulty.EASY: gettext_noop("Today's puzzle is an **easy {size}×{size}**."),
    Difficulty.MEDIUM: gettext_noop("Today's puzzle is a **medium {size}×{size}**."),
    Difficulty.HARD: gettext_noop("Today's puzzle is a **hard {size}×{size}**."),
}

group = app_commands.Group(
    name="setup",
    description=gettext_noop("The daily post in this server"),
    default_permissions=Permissions(manage_guild=True),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
)


async def _suggest(interaction: discord.Interaction, typed: str) -> Choices:
    """Discord shows no list of roles in an option that has autocomplete, so we offer them ourselves."""
    if "@" not in typed:
        return await autocomplete(read_post, _EXAMPLES)(interaction, typed)
    completions = with_each_role(typed, Channel(interaction).roles)
    return [app_commands.Choice(name=text, value=text) for text in completions]


@group.command(name="daily", description=gettext_noop("Post the daily puzzle in this channel, now and every day"))
@app_commands.describe(hour=gettext_noop("The time, your time zone and any role to ping: 9:30 Europe/Berlin @Puzzlers"))
@app_commands.autocomplete(hour=_suggest)
@answered("/setup daily 9:30 Europe/Berlin", private=True)
async def begin(call: Call, hour: str = "") -> Reply:
    guild_id = _managed_server(call)
    channel = call.channel
    now = call.database.now()
    if "@" in hour and not channel.has_bot:  # only a member of the server can see its roles
        return _may_not_post(channel)
    request = read_post(hour, channel.roles)

    await call.take_turn("setup", guild_id)
    before = await call.database.run(posts.get, guild_id)
    if before and before.channel_id == call.channel_id and is_going_out(before, now):
        raise Refusal(_("Today's post is just going out. Send this again in a minute."))
    if before:
        post = _changed(request, before)
        day = day_due(post, now)
    else:
        post = _changed(request, Subscription(guild_id, call.channel_id, 0, call.locale, posted_on=date.min))
        day = local_date(post.zone, now)
    is_same_post = post.channel_id == call.channel_id and post.posted_on == day
    post = replace(post, channel_id=call.channel_id, locale=call.locale, posted_on=day)

    contest = await daily_for(call.database, call.run_cached, day)
    message = await call.database.read(announcement, post, contest)
    try:
        channel.check_permissions()
        was_posted = is_same_post and await _is_still_there(channel, post, message)
        if not was_posted:
            message_id = await channel.post(message, post.role_id)
            post = replace(post, message_id=message_id, edit_at=now + EDIT_SECONDS)
    except CannotPost:
        return _may_not_post(channel)
    except Undelivered:
        raise Refusal(_("Discord did not take the post, so nothing has changed. Try again in a minute.")) from None
    # An earlier post counts as outdated, because Discord may have put off the edit that we have just tried.
    await call.database.run(posts.save, replace(post, post_at=next_post(post), outdated=was_posted))

    lines = _describe(post, was_posted)
    if post.role_id:
        lines.append(_role_note(post.role_id, channel.can_ping(post.role_id)))
    if before and before.channel_id != post.channel_id:
        lines.append(_("A server has only one daily post, so I will stop posting in the previous channel."))
    lines.append(_("`/setup off` ends it."))
    return Reply(_("The daily post is on"), lines, tone=Tone.SUCCESS, private=True)


@group.command(name="off", description=gettext_noop("End the daily post in this server"))
@answered(private=True)
async def end(call: Call) -> Reply:
    guild_id = _managed_server(call)
    await call.take_turn("setup", guild_id)
    ended = await call.database.run(posts.unsubscribe, guild_id=guild_id)
    done = _("No more posts will come.") if ended else _("This server had no daily post.")
    again = _("To start it, send `/setup daily` in the channel where you want it.")
    return Reply(_("The daily post is off"), [done, again], private=True)


def announcement(transaction: Transaction, post: Subscription, contest: Contest) -> Reply:
    """The post as it stands now. It never shows the board, or people could solve it before their clock starts."""
    day = post.posted_on
    day_before = day - ONE_DAY
    today = attempts.daily_ranking(transaction, post.guild_id, day, day, _MOST_TODAY)
    yesterday = attempts.daily_ranking(transaction, post.guild_id, day_before, day_before, _MOST_YESTERDAY)
    puzzle = game_of(contest).puzzle
    with using_locale(post.locale):
        lines = [
            _(_PUZZLES[difficulty(puzzle)]).format(size=puzzle.size),
            _("Only you see your board, and your clock starts when you press Play."),
            _server_streak(posts.streak(transaction, post.guild_id, day), is_safe=bool(today.count)),
            _last_weeks_winners(transaction, post.guild_id, day) if day.weekday() == MONDAY else "",
        ]
        heading = _("Solved today: {count:,}").format(count=today.count)
        sections = [(heading, words.leaders(today) or [_("Be the first!")])]
        if yesterday.count:
            sections.append((_("Yesterday's podium"), words.leaders(yesterday)))
        rows = [[results.play_button(), results.standings_button(day)]]
        return Reply(words.title(contest), lines, rows=rows, sections=sections)


def _last_weeks_winners(transaction: Transaction, guild_id: int, monday: date) -> str:
    week = attempts.daily_ranking(transaction, guild_id, monday - 7 * ONE_DAY, monday - ONE_DAY, _MOST_WINNERS)
    names = [short_name(standing.name) for standing in week.listed if standing.place == 1]
    if not names:
        return ""
    return _("👑 Last week's winner: **{name}**").format(name=_(", ").join(names))


def _changed(request: PostRequest, post: Subscription) -> Subscription:
    """Only the parts that the request names are changed."""
    if request.time:
        hour, minute = request.time
        post = replace(post, hour=hour, minute=minute)
    if request.zone:
        post = replace(post, zone=request.zone)
    if request.role_id or request.no_role:
        post = replace(post, role_id=request.role_id)
    return post


def _may_not_post(channel: Channel) -> Reply:
    return Reply(_("I may not post here"), channel.advice(), tone=Tone.NOTICE, private=True)


async def _is_still_there(channel: Channel, post: Subscription, message: Reply) -> bool:
    """Only an edit can tell whether the post has been deleted. If Discord puts the edit off, we assume it has not."""
    if not post.message_id:
        return False
    try:
        return await channel.edit(post.message_id, message)
    except Undelivered as error:
        if error.transient:
            return True
        raise


def _describe(post: Subscription, was_posted_earlier: bool) -> list[str]:
    time = f"{post.hour}:{post.minute:02} {post.zone.replace('_', ' ')}"
    next_at = next_post(post)
    return [
        _("I will post here every day at **{time}**.").format(time=time),
        _("For your own time zone, add a city: `/setup daily 9:30 Berlin`.") if post.zone == "UTC" else "",
        "\n" + (_("Today's post is here already.") if was_posted_earlier else _("Today's post has just gone out.")),
        _("The next comes {wait}, at {time} your time.").format(wait=f"<t:{next_at}:R>", time=f"<t:{next_at}:t>"),
        _("In this server, the puzzle changes with each post.") + "\n",
    ]


def _role_note(role_id: int, can_ping: bool) -> str:
    if can_ping:
        text = _("Each post pings {role}, and nobody else. `/setup daily no ping` stops that.")
    else:
        text = _("⚠️ I can't ping {role} yet. In that role's settings, allow anyone to mention it.")
    return text.format(role=f"<@&{role_id}>")


def _server_streak(count: int, is_safe: bool) -> str:
    if not count:
        return ""
    text = _("🔥 Server streak: {days}") if is_safe else _("🔥 Server streak: {days}. One solve keeps it going.")
    return text.format(days=words.day_count(count))


def _managed_server(call: Call) -> int:
    """Return the server's id, if the caller may manage that server.

    Discord hides /setup from other people, but an offer's button or the server's settings can still let them run it.
    """
    if not call.guild_id:
        raise Refusal(_("The daily post belongs to a server. Send this in one of its channels."))
    if not call.channel.caller_manages_server:
        raise Refusal(_("Only someone with the Manage Server permission can change the daily post."))
    return call.guild_id
