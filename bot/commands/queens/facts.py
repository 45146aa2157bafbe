"""/queens count and solve: answers that leave the channel as it was."""

from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.options import completing
from bot.chat.refusals import leading_on
from bot.chat.reply import Reply, Tone, Upload
from bot.i18n import _, later, ngettext
from bot.jobs.queens import Completed, Stuck, draw_completion
from bot.requests.queens import Given, read_counted_size, read_given
from bot.words import queens as words
from bot.workers import Lane
from solvers.queens import numbering
from solvers.queens.conflicts import conflicts

_QUICK_SIZE = 10


@app_commands.command(description=later("How many solutions there are"))
@app_commands.describe(size=later("From 1 to 27"))
@app_commands.autocomplete(size=completing(read_counted_size, ("8", "12", "18", "27")))
@answered("/queens count 8")
async def count(call: Call, size: str) -> Reply:
    queens = read_counted_size(size)
    total, distinct = numbering.count(queens), numbering.distinct(queens)
    lines = [words.counts(total, distinct), words.source_of_counts(queens) if total else words.why_unsolvable(queens)]
    return Reply(words.puzzle(queens), lines)


@app_commands.command(description=later("Complete a position"))
@app_commands.describe(position=later("A size and the queens so far, such as: 8 b4 f2"))
@app_commands.autocomplete(position=completing(read_given, ("8 b4 f2", "8 d4", "12 a1 c2", "20 j10")))
@answered("/queens solve 8 b4 f2")
async def solve(call: Call, position: str) -> Reply:
    given = read_given(position)
    if given.size > _QUICK_SIZE:
        call.use_lane(Lane.LONG)
    match await call.recall(draw_completion, given):
        case Completed() as completed:
            return _completed(given, completed)
        case stuck:
            return _stuck(given, stuck)


def _completed(given: Given, found: Completed) -> Reply:
    lines = [words.squares(given.size, found.solution)]
    if given.queens:
        lines.append(ngettext("Your queen is the gold one.", "Your queens are the gold ones.", len(given.queens)))
    if found.count:
        text = ngettext("{count:,} solution fits this position.", "{count:,} solutions fit this position.", found.count)
        lines.append(text.format(count=found.count))
    picture = Upload("queens.png", found.data, words.alt_text(given.size, found.solution))
    return Reply(words.completed(given), lines, picture, tone=Tone.SUCCESS)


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
