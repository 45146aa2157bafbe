"""/standings, and the Standings button."""

from dataclasses import replace
from datetime import date

from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import completing
from bot.chat.reply import Button, Dialog, Reply
from bot.commands.daily import days
from bot.commands.daily.days import Day
from bot.commands.daily.results import day_count, effort
from bot.commands.shared.narration import person
from bot.errors import Refusal
from bot.games import standings as rules
from bot.games.standings import Standing
from bot.games.streaks import ONE_DAY
from bot.i18n import _, later
from bot.requests.daily import SPANS, read_span

_MOST_LISTED = 20


@app_commands.command(description=later("Post this server's standings in the daily puzzle"))
@app_commands.describe(period=later("today, yesterday, week or last week. Empty is today"))
@app_commands.autocomplete(period=completing(read_span, SPANS))
@answered("/standings week")
async def standings(call: Call, period: str = "") -> Reply:
    today = call.database.today()
    monday = today - today.weekday() * ONE_DAY
    match read_span(period):
        case "week":
            reply = await _of_week(call, monday)
        case "last week":
            reply = await _of_week(call, monday - 7 * ONE_DAY)
        case "yesterday":
            reply = await _of_day(call, today - ONE_DAY)
        case _:
            reply = await _of_day(call, today)
    return replace(reply, rows=[[days.play_button()]])


@control("daily.table", in_place=False, private=True)
async def of_puzzle(call: Call, day: Day) -> Reply:
    return replace(await _of_day(call, day), private=True)


@control("daily.standings", in_place=False, private=True)  # as release 1.0 made it, with the date only beside it
async def of_puzzle_above(call: Call) -> Reply | Dialog:
    dates = [shown.split(":")[1] for shown in call.shown_ids if shown.startswith("daily.") and ":" in shown]
    return await of_puzzle.handle(call, dates[:1] or [str(call.database.today())])


def button(day: date) -> Button:
    return Button(_("Standings"), of_puzzle.id(day))


def line(standing: Standing) -> str:
    return f"{person(standing.name)} · {effort(standing.hints, standing.seconds)}"


async def _of_day(call: Call, day: date) -> Reply:
    solvers = await _solvers(call, day, day)
    lines = [f"**{each.place}.** {line(each)}" for each in _listed(call, solvers)]
    nobody = _("Nobody here has solved today's puzzle yet.")
    if day < call.database.today():
        nobody = _("Nobody here solved this puzzle on its day.")
    footer = _("Solvers in this server: {count:,}. Fewest hints first, then the quickest.").format(count=len(solvers))
    return Reply(_("Standings · {day}").format(day=day), lines or [nobody], footer=footer if solvers else None)


async def _of_week(call: Call, monday: date) -> Reply:
    solvers = await _solvers(call, monday, monday + 6 * ONE_DAY)
    lines = [f"**{each.place}.** {line(each)} · {day_count(each.solves)}" for each in _listed(call, solvers)]
    footer = _("Solvers in this server: {count:,}. Most days first, then fewest hints, then the quickest in all.")
    return Reply(
        _("Standings · week of {day}").format(day=monday),
        lines or [_("Nobody here has a ranked solve in that week.")],
        footer=footer.format(count=len(solvers)) if solvers else None,
    )


async def _solvers(call: Call, first: date, last: date) -> list[Standing]:
    if not call.guild_id:
        raise Refusal(_("Standings belong to a server. Open /daily in one to join them."))
    return await call.database.run(rules.standings, call.guild_id, first, last)


def _listed(call: Call, solvers: list[Standing]) -> list[Standing]:
    return solvers[:_MOST_LISTED] + [each for each in solvers[_MOST_LISTED:] if each.user_id == call.user_id]
