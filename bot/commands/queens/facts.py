"""/queens count and solve: what can be said of a size or a position, and the way on to its solutions."""

from dataclasses import replace

from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.options import completing
from bot.chat.refusals import leading_on, running
from bot.chat.reply import Reply, Tone, Upload
from bot.commands.queens import series
from bot.commands.queens.browse import open_page
from bot.i18n import _, later, ngettext
from bot.jobs.queens import Stuck, draw_stuck
from bot.requests.pages import LARGEST_LISTED_WHOLE, Page
from bot.requests.queens import Given, read_counted_size, read_given
from bot.words import queens as words
from solvers.queens import numbering
from solvers.queens.conflicts import conflicts


@app_commands.command(description=later("How many solutions there are"))
@app_commands.describe(size=later("From 1 to 27"))
@app_commands.autocomplete(size=completing(read_counted_size, ("8", "12", "18", "27")))
@answered("/queens count 8")
async def count(call: Call, size: str) -> Reply:
    queens = read_counted_size(size)
    total, distinct = numbering.count(queens), numbering.distinct(queens)
    lines = [words.counts(total, distinct), words.source_of_counts(queens) if total else words.why_unsolvable(queens)]
    label = ngettext("Show the {count:,} distinct solution", "Show the {count:,} distinct solutions", distinct)
    show = running(f"/queens show {queens} distinct", label.format(count=distinct))
    return Reply(words.puzzle(queens), lines, rows=[[show]] if total and queens <= LARGEST_LISTED_WHOLE else [])


@app_commands.command(description=later("Complete a position"))
@app_commands.describe(position=later("A size and the queens so far, such as: 8 b4 f2"))
@app_commands.autocomplete(position=completing(read_given, ("8 b4 f2", "8 d4", "12 a1 c2", "20 j10")))
@answered("/queens solve 8 b4 f2")
async def solve(call: Call, position: str) -> Reply:
    given = read_given(position)
    first = Page(given.size, given=given.queens)
    if found := await series.listing(call, first):
        return await open_page(call, replace(first, completions=len(found)))
    call.use_lane(series.lane_for(given.size))
    return _stuck(given, await call.recall(draw_stuck, given))


def _stuck(given: Given, stuck: Stuck) -> Reply:
    size = given.size
    lines = [words.why_unsolvable(size)] if not numbering.count(size) else []
    if stuck.bottleneck:
        lines += words.why_stuck(size, stuck.bottleneck)
    elif clashes := conflicts(size, given.queens):
        lines += [*words.conflict_list(size, clashes), _("Red lines join queens that attack each other.")]
    picture = Upload("queens.png", stuck.data, words.alt_text(size, given.queens))
    reply = Reply(words.not_completed(given), lines, picture, tone=Tone.SETBACK)
    return leading_on(reply, f"/queens solve {stuck.nearest}")
