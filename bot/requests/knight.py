"""Requests about the knight's tour."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.errors import BadRequest
from bot.i18n import _
from bot.requests import holes
from bot.requests.grammar import SquareName, Token, normalise
from bot.requests.queens import WATCHED_SIZES, nearest_solvable
from bot.requests.reading import Reading
from solvers.board import Board, Square
from solvers.knight import classic
from solvers.knight.existence import obstacle
from solvers.knight.nearest import nearest_board, nearest_square

ALGORITHMS = ("auto", *classic.ALGORITHMS)
LARGEST_SIDE = 1000
LARGEST_AREA_IN_TERMINAL = 16_000_000
LARGEST_SIDE_WITH_END = LARGEST_GAME = 12
LARGEST_WATCHED = 8
LARGEST_SEARCHED = dict.fromkeys(classic.ALGORITHMS, 100) | {"recursive": 30}

WORDS = ("from", "to", "random", "closed", "open", "without", *ALGORITHMS)


@dataclass(frozen=True)
class TourRequest:
    board: Board
    start: Square = 0
    closed: bool = False
    end: Square | None = None
    algorithm: str = "auto"
    random: bool = False  # the start is still to be chosen
    unnamed: bool = False  # and chosen alike each time, since nobody asked for chance

    def __str__(self) -> str:
        """Reads back as the same request. Button ids hold this."""
        return holes.fitted(self._route(), self.board)

    @property
    def needs_search(self) -> bool:
        """To tell whether it has a tour."""
        return self.end is not None or bool(self.board.holes)

    @property
    def spelled(self) -> str:
        """With every hole by its name, however long that gets."""
        return holes.spelled(self._route(), self.board)

    def _route(self) -> str:
        words = [f"{self.board.files}x{self.board.ranks}"]
        if not self.unnamed:
            words += ["from", "random" if self.random else self.board.name(self.start)]
        if self.end is not None:
            words += ["to", self.board.name(self.end)]
        if self.closed:
            words.append("closed")
        if self.algorithm != "auto":
            words.append(self.algorithm)
        return " ".join(words)


def not_ruled_out(request: TourRequest) -> bool:
    return not obstacle(request.board, request.start, closed=request.closed, end=request.end)


def nearest_tours(request: TourRequest, works: Callable[[TourRequest], bool] = not_ruled_out) -> list[TourRequest]:
    """The request itself if it has a tour. Otherwise the nearest that has, and the same left open if that is enough.

    `works` judges end squares, which only a search can settle.
    """
    nearest, opened = _nearest(request, works), replace(request, closed=False)
    return [nearest, opened] if nearest != request and _nearest(opened, works) == opened else [nearest]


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


def read_watched_tour(text: str) -> TourRequest:
    reading = Reading(text, WORDS)
    request = route_of(reading, LARGEST_WATCHED, _("A search can be watched on sides up to {most}."), algorithm="dfs")
    if request.algorithm == "auto":
        reading.faults.append(_("auto does not backtrack. Watch dfs, recursive, edges or warnsdorff."))
        request = replace(request, algorithm="warnsdorff")
    return accepted(reading, "/watch tour", request)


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


def _nearest(request: TourRequest, works: Callable[[TourRequest], bool]) -> TourRequest:
    """Mend the board, then the start, then the end: each only if it has to be."""
    board = nearest_board(request.board, request.closed)

    def near(square: Square, fits: Callable[[Square], bool]) -> Square | None:
        return nearest_square(board, board.clamp(*request.board.locate(square)), fits)

    def can_start(square: Square) -> bool:
        return not obstacle(board, square, closed=request.closed)

    start = 0 if request.random else near(request.start, can_start) or 0
    mended = replace(request, board=board, start=start, end=None)

    def can_end(square: Square) -> bool:
        return can_start(square) if request.random else square != start and works(replace(mended, end=square))

    return mended if request.end is None else replace(mended, end=near(request.end, can_end))
