"""Tours as pictures and listings."""

from array import array
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2s
from sys import byteorder

from bot.jobs import solving
from bot.jobs.solving import Effort, Solved, Unsolved
from bot.requests.knight import TourRequest
from render import text
from render.close_up import close_up_png
from render.knight import options_png, options_window
from render.tour import can_animate, tour_gif, tour_png
from render.window import Window
from solvers.board import Square
from solvers.knight import Reason, Tour
from solvers.knight.existence import obstacle

_TRIES_FOR_ANOTHER = 24

# A button is often pressed soon after its message appears.
_solve = lru_cache(maxsize=4)(solving.solve)


@dataclass(frozen=True)
class Shown:
    """What a message's buttons hold, to find its tour again."""

    request: TourRequest
    variant: int
    digest: str


@dataclass(frozen=True)
class Drawn:
    """All that a reply needs. The tour itself may be megabytes, and stays in the worker."""

    shown: Shown
    end: Square
    closed: bool
    effort: Effort
    data: bytes
    animated: bool


@dataclass(frozen=True)
class Listing:
    grid: str  # empty unless it is small enough for a message
    file: bytes


def draw(request: TourRequest, animate: bool, most_bytes: int) -> Drawn | Unsolved:
    outcome = _solve(request, 0)
    return _draw(request, 0, outcome, animate, most_bytes) if isinstance(outcome, Solved) else outcome


def redraw(shown: Shown, animate: bool, most_bytes: int) -> Drawn | None:
    """None if the request no longer gives that tour."""
    solved = _find_again(shown)
    return _draw(shown.request, shown.variant, solved, animate, most_bytes) if solved else None


def draw_another(shown: Shown, animate: bool, most_bytes: int) -> Drawn | None:
    for variant in range(shown.variant + 1, shown.variant + 1 + _TRIES_FOR_ANOTHER):
        outcome = _solve(shown.request, variant)
        if not isinstance(outcome, Solved):
            break
        if _digest(outcome.tour) != shown.digest:
            return _draw(shown.request, variant, outcome, animate, most_bytes)
    return None


def draw_close_up(shown: Shown) -> Drawn | None:
    """None if the request no longer gives that tour."""
    if not (solved := _find_again(shown)):
        return None
    tour = solved.tour
    return Drawn(shown, tour.end, tour.closed, solved.effort, close_up_png(tour), animated=False)


def listing(shown: Shown, most_bytes: int) -> Listing | None:
    """None if the request no longer gives that tour."""
    if not (solved := _find_again(shown)):
        return None
    tour, board = solved.tour, solved.tour.board
    squares = " ".join(text.names(board, tour.squares)) + "\n"
    grid = text.step_grid(tour) if text.step_grid_length(board) + len(squares) <= most_bytes else ""
    return Listing(grid if max(board.sides) <= 12 else "", (f"{grid}\n\n{squares}" if grid else squares).encode())


def draw_options(request: TourRequest, reason: Reason) -> tuple[Window, bytes]:
    """The ends that would work, if the end is to blame, or else the starts."""
    board, start, end = request.board, request.start, request.end
    if end is not None and reason.blames_the_end:
        window = options_window(board, end)
        return window, options_png(window, end, lambda other: solving.has_tour(replace(request, end=other)), start)
    window = options_window(board, start)
    return window, options_png(window, start, lambda other: not obstacle(board, other, closed=request.closed))


def _draw(request: TourRequest, variant: int, solved: Solved, animate: bool, most_bytes: int) -> Drawn:
    tour = solved.tour
    gif = tour_gif(tour) if animate and can_animate(tour.board) else b""
    animated = 0 < len(gif) <= most_bytes
    shown = Shown(request, variant, _digest(tour))
    return Drawn(shown, tour.end, tour.closed, solved.effort, gif if animated else tour_png(tour), animated)


def _find_again(shown: Shown) -> Solved | None:
    outcome = _solve(shown.request, shown.variant)
    return outcome if isinstance(outcome, Solved) and _digest(outcome.tour) == shown.digest else None


def _digest(tour: Tour) -> str:
    squares = array("I", tour.squares)
    if byteorder == "big":
        squares.byteswap()
    return blake2s(squares, digest_size=4).hexdigest()
