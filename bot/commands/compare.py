"""/compare"""

from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.options import completing
from bot.chat.reply import Reply, Tone
from bot.commands.shared.tour_requests import explain_no_tour, with_start
from bot.i18n import _, later
from bot.jobs import solving
from bot.requests.knight import read_comparison
from bot.words import comparison
from bot.words import knight as words
from bot.workers import Lane


@app_commands.command(description=later("Find the same tour by every algorithm, and compare the work"))
@app_commands.describe(board=later("A board and a start, such as: 8 a1"))
@app_commands.autocomplete(board=completing(read_comparison, ("8 a1", "5 a1", "6 e2", "8 f5"), ("closed", "random")))
@answered("/compare 8 a1")
async def compare(call: Call, board: str) -> Reply:
    request = await with_start(call, read_comparison(board))
    if await call.recall(solving.is_long_comparison, request):
        call.use_lane(Lane.SEARCH)
    outcome = await call.recall(solving.compare, request)
    if not isinstance(outcome, list):
        return await explain_no_tour(call, request, outcome, "/compare")

    title = _("Algorithms compared · {request}").format(request=words.asked(request))
    lines = [comparison.verdict(outcome), words.orientation(request.board)]
    tone = Tone.NOTICE if any(effort.gave_up for effort in outcome) else Tone.PLAIN
    return Reply(title, lines, tone=tone, footer=comparison.key(outcome), sections=comparison.reports(outcome))
