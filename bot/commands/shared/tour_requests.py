"""What every knight command does with its request: choose a random start, and lead on where there is no tour."""

from bot.chat.call import Call
from bot.chat.refusals import leading_on
from bot.chat.reply import Reply, Tone, Upload
from bot.jobs import solving, tours
from bot.jobs.solving import Impossible, Unsettled
from bot.requests.knight import TourRequest
from bot.requests.reading import offers
from bot.words import knight as words
from bot.words.pictures import part_shown
from bot.workers import Lane


async def with_start(call: Call, request: TourRequest) -> TourRequest:
    return await call.run(solving.choose_start, request) if request.random else request


async def explain_no_tour(call: Call, request: TourRequest, failure: Impossible | Unsettled, command: str) -> Reply:
    """Why not, and buttons that give `command` the nearest requests that work."""
    if request.end is not None:
        call.use_lane(Lane.LONG)  # a search for each square
    nearest = offers(command, *await call.recall(solving.alternatives, request))
    if isinstance(failure, Unsettled):
        return leading_on(Reply(words.title(request), [words.undecided()], tone=Tone.NOTICE), *nearest)

    window, picture = await call.recall(tours.draw_options, request, failure.reason)
    key = words.options_key(request, failure.reason)
    lines = [words.why_not(request, failure.reason), key, part_shown(window), words.orientation(request.board)]
    reply = Reply(words.no_tour(request), lines, Upload("squares.png", picture, key), tone=Tone.SETBACK)
    return leading_on(reply, *nearest)
