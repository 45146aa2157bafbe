"""What every knight command does with its request: choose a random start, and lead on where there is no tour."""

from dataclasses import replace

from bot.chat.call import Call
from bot.chat.refusals import leading_on
from bot.chat.reply import Reply, Tone, Upload
from bot.jobs import solving, tours
from bot.jobs.alternatives import alternatives
from bot.jobs.solving import Impossible, Unsettled
from bot.requests.offers import offers
from bot.requests.tour_request import TourRequest
from bot.words import holes
from bot.words import knight as words
from bot.words.pictures import part_shown
from bot.workers import Lane


async def with_start(call: Call, request: TourRequest) -> TourRequest:
    return await call.run(solving.choose_start, request) if request.random else request


async def explain_no_tour(call: Call, request: TourRequest, failure: Impossible | Unsettled, command: str) -> Reply:
    """Why not, and buttons that give `command` the nearest requests that work."""
    board = request.board
    if request.needs_search:
        call.use_lane(Lane.LONG)  # a search for each square
    nearest = await call.recall(alternatives, request)
    if isinstance(failure, Unsettled):
        reply = Reply(words.title(request), [words.undecided()], tone=Tone.NOTICE)
    else:
        options = await call.recall(tours.draw_options, request, failure.reason)
        key = words.options_key(request, failure.reason, options)
        why = words.why_not(request, failure.reason)
        lines = [why, key, holes.key(board), part_shown(options.window), words.orientation(board)]
        picture = Upload("squares.png", options.data, holes.alt_text(key, board))
        reply = Reply(words.no_tour(request), lines, picture, tone=Tone.SETBACK)
    if not nearest:
        return reply
    reply = replace(reply, lines=[*reply.lines, holes.change(request, nearest[0])])
    return leading_on(reply, *offers(command, *nearest))
