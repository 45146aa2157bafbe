"""Reading the requests of /tour, /compare and /watch tour."""

import re
from dataclasses import replace

from bot.errors import BadRequest
from bot.i18n import _
from bot.requests.grammar import normalise
from bot.requests.queens import WATCHED_SIZES, nearest_solvable
from bot.requests.reading import Reading
from bot.requests.routes import WORDS, accepted, route_of
from bot.requests.siblings import reader_of
from bot.requests.tour_request import (
    LARGEST_AREA_IN_TERMINAL,
    LARGEST_SEARCHED,
    LARGEST_SIDE,
    LARGEST_WATCHED,
    TourRequest,
)


def read_tour(text: str, *, in_terminal: bool = False) -> TourRequest:
    reading = Reading(text, WORDS)
    if in_terminal:
        too_large = _("A board can have up to {most:,} squares.")
        request = route_of(reading, LARGEST_AREA_IN_TERMINAL, too_large)
        if request.board.area > LARGEST_AREA_IN_TERMINAL:
            raise BadRequest(too_large.format(most=LARGEST_AREA_IN_TERMINAL))
    else:
        request = route_of(reading, LARGEST_SIDE, _("In chat, a tour's board can have sides up to {most:,}."))
    return accepted(reading, "/tour", request)


@reader_of("/compare")
def read_comparison(text: str) -> TourRequest:
    """Every algorithm runs, whichever is named."""
    reading = Reading(text, WORDS)
    request = route_of(reading, LARGEST_SEARCHED["dfs"], _("Algorithms are compared on sides up to {most}."))
    request = replace(request, algorithm="auto")
    if re.search("queen|皇后", normalise(text)):
        size = max(WATCHED_SIZES[0], min(request.board.files, WATCHED_SIZES[-1]))
        cause = _("Only the knight's searches are compared. Queens have one search, which you can watch.")
        raise BadRequest(cause, f"/watch queens {size}", f"/queens show {nearest_solvable(request.board.files)}")
    return accepted(reading, "/compare", request)


@reader_of("/watch tour")
def read_watched_tour(text: str) -> TourRequest:
    reading = Reading(text, WORDS)
    request = route_of(reading, LARGEST_WATCHED, _("A search can be watched on sides up to {most}."), algorithm="dfs")
    if request.algorithm == "auto":
        reading.faults.append(_("auto does not backtrack. Watch dfs, recursive, edges or warnsdorff."))
        request = replace(request, algorithm="warnsdorff")
    return accepted(reading, "/watch tour", request)
