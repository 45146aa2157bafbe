"""The question how many tours there are, which /tour takes beside a request for one."""

from dataclasses import dataclass

from bot.i18n import _
from bot.requests import holes
from bot.requests.knight import read_tour
from bot.requests.reading import Reading
from bot.requests.routes import WORDS, route_of, start_and_end
from bot.requests.siblings import reader_of
from bot.requests.tour_request import LARGEST_SIDE, TourRequest
from solvers.board import Board, Square


@dataclass(frozen=True)
class CountRequest:
    board: Board
    start: Square | None

    def __str__(self) -> str:
        start = "" if self.start is None else f" from {self.board.name(self.start)}"
        return holes.fitted(f"{self.board.files}x{self.board.ranks}{start} count", self.board)


@reader_of("/tour")
def read_tour_or_count(text: str, *, in_terminal: bool = False) -> TourRequest | CountRequest:
    reading = Reading(text, (*WORDS, "count"))
    if "count" not in reading.tokens:
        return read_tour(text, in_terminal=in_terminal)
    route = route_of(reading, LARGEST_SIDE, _("Tours are counted on sides up to {most:,}."))
    start, end = start_and_end(reading)
    if start == "random" or end or route.algorithm != "auto":
        reading.faults.append(_("Tours are counted for a board, or from one start. The closed ones are always given."))
    request = CountRequest(route.board, route.start if start and not route.random else None)
    if reading.faults:
        raise reading.refusal("/tour", request)
    return request
