"""What every knight command does with its request: choose a random start, and say why there is no tour."""

from bot.chat.call import Call
from bot.chat.reply import Reply, Tone, Upload
from bot.i18n import _
from bot.jobs import solving, tours
from bot.jobs.solving import Impossible, Unsettled
from bot.requests.knight import TourRequest
from bot.words import knight as words
from bot.workers import Lane
from solvers.knight.existence import obstacle


async def with_start(call: Call, request: TourRequest) -> TourRequest:
    return await call.run(solving.choose_start, request) if request.random else request


async def explain_no_tour(call: Call, request: TourRequest, failure: Impossible | Unsettled) -> Reply:
    if isinstance(failure, Unsettled):
        return Reply(None, [words.undecided()], tone=Tone.NOTICE)

    board = request.board
    if failure.reason.blames_the_end:
        call.use_lane(Lane.LONG)  # a search for each square
        picture = await call.recall(tours.draw_ends, request)
        caption = _("Dots mark where a tour from {start} can end.").format(start=board.name(request.start))
    else:
        picture = await call.recall(tours.draw_starts, board, request.start)
        caption = _("Dots mark the starts that work.")
        if obstacle(board, 0):  # a corner works if any square does
            caption = _("No start works on this board.")
        elif request.closed:
            caption = _("Dots mark the starts that work for an open tour.")
    lines = [words.why_not(request, failure.reason), caption, words.orientation(board)]
    return Reply(words.no_tour(request), lines, Upload("squares.png", picture, caption), tone=Tone.SETBACK)
