"""/compare"""

from math import log10

from discord import app_commands

from bot.chat.call import Call, answered
from bot.chat.options import completing
from bot.chat.reply import Reply
from bot.commands.shared.tour_requests import explain_no_tour, with_start
from bot.i18n import _, later
from bot.jobs import solving
from bot.requests.knight import LARGEST_SEARCHED, read_comparison
from bot.words import duration
from bot.words import knight as words
from bot.workers import Lane

_METHODS = {
    "dfs": later("clockwise, on a stack"),
    "recursive": later("clockwise, by recursion"),
    "edges": later("edge squares first"),
    "warnsdorff": later("fewest exits first"),
    "auto": later("always answers"),
}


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

    efforts = {effort.algorithm: effort for effort in outcome}
    sections = [
        (f"{algorithm} · {_(method)}", _report(algorithm, efforts.get(algorithm), request.board.area))
        for algorithm, method in _METHODS.items()
    ]
    title = _("Algorithms compared · {request}").format(request=words.asked(request))
    key = _("A tour needs {area:,} placements. Each red square is about ten times as many.")
    footer = key.format(area=request.board.area)
    return Reply(title, [words.orientation(request.board)], footer=footer, sections=sections)


def _report(algorithm: str, effort: solving.Effort | None, area: int) -> list[str]:
    if not effort:
        return [_("This search works on sides up to {most}.").format(most=LARGEST_SEARCHED[algorithm])]
    bar = "🟩" + "🟥" * round(log10((effort.placements or area) / area))
    outcome = " · **{}**".format(_("gave up")) if effort.gave_up else ""
    return [f"{bar} {duration(effort.seconds)}{outcome}", " · ".join(words.counts(effort))]
