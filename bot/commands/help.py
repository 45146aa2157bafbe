"""/help: the menu."""

from typing import Literal

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.reply import Button, Reply
from bot.commands import daily, knight, tour, watch
from bot.commands.queens import browse, play
from bot.i18n import _, later
from bot.requests.knight import read_tour
from bot.requests.queens import Page

Activity = Literal["tour", "knight", "browse", "play", "watch", "daily"]


@app_commands.command(name="help", description=later("What the puzzles are, and what to type"))
@answered()
async def help_menu(call: Call) -> Reply:
    tours = [
        _("Visit every square once. Known since the 9th century; Euler studied it in 1759."),
        _("`/tour 8 a1` an animated tour; add `closed`, an end square, or `random`"),
        _("`/knight` ride one yourselves"),
        _("`/compare 8 a1` five algorithms side by side"),
    ]
    queens = [
        _(
            "No two may share a row, column or diagonal. Max Bezzel posed eight queens in 1848; "
            "there are 92 solutions, 12 of them distinct."
        ),
        _("`/queens play` the game, from 4 queens to 10"),
        _("`/queens show 8 17` any solution; then `/queens next`"),
        _("`/queens solve 8 b4 f2` complete a position"),
        _("`/queens count 12` how many there are"),
    ]
    more = [
        _("`/watch queens 4` or `/watch tour 5 a1` backtracking, step by step"),
        _("`/daily` a new puzzle every day"),
        _("`/forget` delete what is stored about you"),
    ]
    sections = [(_("🐴 The knight's tour"), tours), (_("👑 N queens"), queens), (_("🎓 Learn, and come back"), more)]

    def button(label: str, activity: Activity) -> Button:
        return Button(label, start.id(activity), ButtonStyle.primary)

    rows = [
        [button(_("See a tour"), "tour"), button(_("Ride the knight"), "knight")],
        [button(_("Play queens"), "play"), button(_("Browse 8 queens"), "browse")],
        [button(_("Watch a search"), "watch"), button(_("Daily puzzle"), "daily")],
    ]
    return Reply("knightqueen", [], rows=rows, sections=sections)


@control("help.start", in_place=False)
async def start(call: Call, activity: Activity) -> Reply:
    match activity:
        case "tour":
            return await tour.first_tour(call, read_tour("8 a1"))
        case "knight":
            return await knight.HOST.open(call, "")
        case "browse":
            return await browse.open_page(call, Page(8))
        case "play":
            return await play.HOST.open(call, "")
        case "watch":
            return await watch.watch_queens(call, "4")
        case "daily":
            return await daily.resume(call)
