"""What every knight command does with its request: choose a random start, and say why there is no tour."""

from bot.chat.call import Call
from bot.chat.reply import Reply, Tone, Upload
from bot.jobs import solving, tours
from bot.jobs.solving import Impossible, Unsettled
from bot.requests.knight import TourRequest
from bot.words import knight as words
from bot.workers import Lane


async def with_start(call: Call, request: TourRequest) -> TourRequest:
    return await call.run(solving.choose_start, request) if request.random else request


async def explain_no_tour(call: Call, request: TourRequest, failure: Impossible | Unsettled) -> Reply:
    if isinstance(failure, Unsettled):
        return Reply(words.title(request), [words.undecided()], tone=Tone.NOTICE)

    if failure.reason.blames_the_end:
        call.use_lane(Lane.LONG)  # a search for each square
    picture = await call.recall(tours.draw_ends if failure.reason.blames_the_end else tours.draw_starts, request)
    key = words.options_key(request, failure.reason)
    lines = [words.why_not(request, failure.reason), key, words.orientation(request.board)]
    return Reply(words.no_tour(request), lines, Upload("squares.png", picture, key), tone=Tone.SETBACK)
