"""/queens count and solve: answers that leave the channel as it was."""

from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.options import completing
from bot.chat.reply import Reply, Tone, Upload
from bot.i18n import _, later, ngettext
from bot.jobs.queens import draw_completion
from bot.requests.queens import read_counted_size, read_given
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
    size, found = given.size, await call.recall(draw_completion, given)
    picture = Upload("queens.png", found.data, words.alt_text(size, found.solution or given.queens))
    if not found.solution:
        lines = words.conflict_list(size, conflicts(size, given.queens))
        otherwise = _("These queens are at peace, but no placement of the rest works.")
        lines = lines or [otherwise if numbering.count(size) else words.why_unsolvable(size)]
        return Reply(words.no_solution(size), lines, picture, tone=Tone.SETBACK)

    lines = [_("Your queens are the gold ones.") if given.queens else ""]
    if found.count:
        text = ngettext("{count:,} solution fits this position.", "{count:,} solutions fit this position.", found.count)
        lines.append(text.format(count=found.count))
    return Reply(_("{puzzle} · Completed").format(puzzle=words.puzzle(size)), lines, picture, tone=Tone.SUCCESS)
