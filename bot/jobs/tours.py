"""Finding, timing, drawing and listing tours."""

import random
from array import array
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2s
from sys import byteorder
from time import perf_counter

from bot.requests.knight import ALGORITHMS, LARGEST_SEARCHED, TourRequest
from render import text
from render.knight import options_png
from render.tour import can_animate, tour_gif, tour_png
from solvers.board import Board, Square
from solvers.knight import NoTour, Tour, Undecided, classic, find_tour
from solvers.knight.existence import obstacle
from solvers.trace import Watch

_TRIES_FOR_ANOTHER = 24
_SHORT_SEARCH = 10_000  # placements


@dataclass(frozen=True)
class Effort:
    algorithm: str
    seconds: float
    placements: int | None = None  # auto does not search move by move
    backtracks: int | None = None
    gave_up: bool = False


class GaveUp(Exception):
    """A classic search ran out of budget. `args[0]` is its Effort."""


class NoOtherTour(Exception):
    pass


class TourChanged(Exception):
    """The request no longer gives the tour that a message shows."""


@dataclass(frozen=True)
class Drawn:
    """All that a reply needs. The tour itself may be megabytes, and stays in the worker."""

    variant: int
    digest: str
    end: Square
    closed: bool
    effort: Effort
    data: bytes
    animated: bool


def choose_start(request: TourRequest) -> TourRequest:
    """Replace `random` by a square from which the tour exists, if there is one."""
    if not request.random:
        return request
    board, start = request.board, 0
    if request.end is not None:
        with suppress(NoTour):
            start = find_tour(board, request.end, request.closed, seed=random.getrandbits(32)).end
    else:
        draws = (random.choice(board.indexes) for _ in range(200))
        start = next((draw for draw in draws if not obstacle(board, draw, closed=request.closed)), 0)
    return replace(request, start=start, random=False)


def run_search(
    request: TourRequest, skip: int = 0, budget: int = classic.BUDGET, watch: Watch | None = None
) -> classic.Outcome:
    """The request's classic search. Where no tour exists it raises NoTour, without spending its budget on that."""
    board, start, closed, end = request.board, request.start, request.closed, request.end
    if reason := obstacle(board, start, closed=closed, end=end):
        raise NoTour(reason)
    if end is not None:
        with suppress(Undecided):
            find_tour(board, start, closed, end=end)
    return classic.search(
        board, start, request.algorithm, closed=closed, end=end, skip=skip, budget=budget, watch=watch
    )


def is_long_search(request: TourRequest, variant: int = 0) -> bool:
    return request.algorithm != "auto" and run_search(request, skip=variant, budget=_SHORT_SEARCH).gave_up


def solve(request: TourRequest, variant: int = 0) -> tuple[Tour, Effort]:
    """`variant` is auto's seed, or the number of tours that a classic search passes over."""
    began = perf_counter()
    if request.algorithm == "auto":
        tour = find_tour(request.board, request.start, request.closed, end=request.end, seed=variant)
        return tour, Effort("auto", perf_counter() - began)
    outcome = run_search(request, skip=variant)
    effort = Effort(request.algorithm, perf_counter() - began, outcome.placements, outcome.backtracks, outcome.gave_up)
    if outcome.gave_up:
        raise GaveUp(effort)
    if not outcome.tour:
        raise NoOtherTour
    return outcome.tour, effort


# A button is often pressed soon after its message appears.
_recall = lru_cache(maxsize=4)(solve)


def digest(tour: Tour) -> str:
    squares = array("I", tour.squares)
    if byteorder == "big":
        squares.byteswap()
    return blake2s(squares, digest_size=4).hexdigest()


def draw(request: TourRequest, variant: int, animate: bool, most_bytes: int, expected: str | None = None) -> Drawn:
    tour, effort = _same_tour(request, variant, expected)
    data = tour_gif(tour) if animate and can_animate(tour.board) else b""
    animated = 0 < len(data) <= most_bytes
    return Drawn(variant, digest(tour), tour.end, tour.closed, effort, data if animated else tour_png(tour), animated)


def draw_another(request: TourRequest, variant: int, animate: bool, most_bytes: int, shown: str) -> Drawn:
    with suppress(GaveUp, Undecided):
        for other in range(variant + 1, variant + 1 + _TRIES_FOR_ANOTHER):
            if digest(_recall(request, other)[0]) != shown:
                return draw(request, other, animate, most_bytes)
    raise NoOtherTour


def listing(request: TourRequest, variant: int, expected: str, most_bytes: int) -> tuple[str, bytes]:
    """The grid of steps if it is small enough for a message, and the contents of tour.txt."""
    tour, _effort = _same_tour(request, variant, expected)
    board = tour.board
    squares = " ".join(text.names(board, tour.squares)) + "\n"
    grid = text.step_grid(tour) if text.step_grid_length(board) + len(squares) <= most_bytes else ""
    return grid if max(board.sides) <= 12 else "", (f"{grid}\n\n{squares}" if grid else squares).encode()


def _same_tour(request: TourRequest, variant: int, expected: str | None) -> tuple[Tour, Effort]:
    tour, effort = _recall(request, variant)
    if expected not in (None, digest(tour)):
        raise TourChanged
    return tour, effort


def draw_starts(board: Board, asked: Square) -> bytes:
    """The squares from which an open tour exists."""
    return options_png(board, asked, lambda start: not obstacle(board, start))


def draw_ends(request: TourRequest) -> bytes:
    """The squares on which a tour from the request's start can end."""

    def reachable(end: Square) -> bool:
        with suppress(NoTour, Undecided):
            return bool(find_tour(request.board, request.start, request.closed, end=end))
        return False

    return options_png(request.board, request.end or 0, reachable, request.start)


def is_long_comparison(request: TourRequest) -> bool:
    return any(is_long_search(replace(request, algorithm=algorithm)) for algorithm in ALGORITHMS)


def compare(request: TourRequest) -> list[Effort]:
    """Every algorithm that takes a board of this size, auto last."""
    efforts = [solve(request)[1]]  # first, so that a request without a tour is not searched for
    for algorithm in ALGORITHMS[1:]:
        if max(request.board.sides) <= LARGEST_SEARCHED[algorithm]:
            try:
                efforts.insert(-1, solve(replace(request, algorithm=algorithm))[1])
            except GaveUp as gave_up:
                efforts.insert(-1, gave_up.args[0])
    return efforts
