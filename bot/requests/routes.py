"""What every request about the knight is read from: a board, a start, an end and a way to search."""

from dataclasses import replace

from bot.i18n import _
from bot.requests import holes
from bot.requests.reading import Reading
from bot.requests.tokens import SquareName, Token
from bot.requests.tour_request import (
    ALGORITHMS,
    LARGEST_SEARCHED,
    LARGEST_SIDE_WITH_END,
    TourRequest,
    nearest_tours,
)

WORDS = ("from", "to", "random", "closed", "open", "without", *ALGORITHMS)


def route_of(reading: Reading, largest: int, too_large: str, side: int = 8, algorithm: str = "auto") -> TourRequest:
    board = reading.board(side, range(1, largest + 1), too_large, oblong=True)
    reading.name_squares(board)
    board = holes.take_holes(reading, board)
    first, last = start_and_end(reading)
    start, end = holes.in_play(reading, board, first), holes.in_play(reading, board, last)
    unnamed = bool(board.holes) and start is None and first != "random"  # among holes, a1 is as likely to fail as not
    request = TourRequest(
        board,
        start=board.squares[0] if start is None else start,
        closed=reading.word(("closed", "open")) == "closed",
        end=end,
        algorithm=reading.word(ALGORITHMS) or algorithm,
        random=unnamed or first == "random",
        unnamed=unnamed,
    )
    if request.end == request.start and not request.random:
        # "a1 to a1" is how one says "and back again".
        return replace(request, end=None, closed=board.area > 1)
    return request


def start_and_end(reading: Reading) -> tuple[Token | None, SquareName | None]:
    starts: list[Token] = []
    ends: list[SquareName] = []
    for before, token in zip([None, *reading.tokens], [*reading.tokens, None], strict=True):
        if isinstance(token, SquareName) and (before == "to" or (starts and before != "from")):
            ends.append(token)
        elif isinstance(token, SquareName) or (token == "random" and before != "to"):
            starts.append(token or "")
        elif before in ("from", "to"):
            reading.faults.append(_("A start or an end is a square, such as c3."))
    return reading.only(starts), reading.only(ends)


def accepted(reading: Reading, command: str, request: TourRequest) -> TourRequest:
    """The limits of the solvers come last. Past one, the board is kept and the wish that needs a search is dropped."""
    longest = max(request.board.sides)
    if request.end is not None and longest > LARGEST_SIDE_WITH_END:
        reading.faults.append(_("An end square works on sides up to {most}.").format(most=LARGEST_SIDE_WITH_END))
        request = replace(request, end=None)
    if longest > (most := LARGEST_SEARCHED.get(request.algorithm, longest)):
        reading.faults.append(_("This search works on sides up to {most}.").format(most=most))
        request = replace(request, algorithm="auto")
    if reading.faults:
        # Only a search could mend a request with holes. If it needs that, its own answer will lead on.
        raise reading.refusal(command, *([request] if request.board.holes else nearest_tours(request)))
    return request
