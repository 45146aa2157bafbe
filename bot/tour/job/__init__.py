"""Tours as pictures and as lists of moves. `solving` finds the tours."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2s

from bot.tour.job import solving
from bot.tour.job.solving import SearchStats, Solved, Unsolved
from bot.tour.request import TourRequest
from render import text
from render.knight import options_png, options_window
from render.tour import can_animate, is_worth_drawing, tour_gif, tour_png
from render.tour_counts import counts_png
from render.window import Window, close_up_png, close_up_windows
from solvers.board import Board, Square
from solvers.knight import Reason, known_counts
from solvers.knight.holes import squares_at_fault

_TRIES_FOR_ANOTHER = 48
# How many earlier tours Another avoids, and how many squares they may have in all. Only small boards repeat a tour.
_MOST_LOOKED_BACK = 200
_MOST_SQUARES_LOOKED_BACK = 30_000
# The largest code block that a phone shows well.
_PHONE_COLUMNS = 32
_MOST_GRID_LINES = 20

# A classic search may take seconds and its tour is small, so we keep a few for the buttons under their messages.
_recent_searches = lru_cache(maxsize=4)(solving.solve)
# auto is quick and its tour may be 4 MB. We keep one, because Another first compares a tour and then draws it.
_latest_by_auto = lru_cache(maxsize=1)(solving.solve)


@dataclass(frozen=True)
class TourKey:
    """What a message's buttons hold in order to find its tour again."""

    request: TourRequest
    variant: int


@dataclass(frozen=True)
class TourPicture:
    """All that a reply needs. The tour itself may be megabytes, and stays in the worker."""

    key: TourKey
    end: Square
    closed: bool
    stats: SearchStats
    data: bytes  # empty for a strip so long that its picture would be noise
    animated: bool


@dataclass(frozen=True)
class CloseUp:
    windows: Sequence[Window]  # around the start, and around the end if that lies elsewhere
    closed: bool
    data: bytes


@dataclass(frozen=True)
class MoveList:
    grid: str  # empty unless it fits a phone
    opening: Sequence[Square]
    file: bytes


@dataclass(frozen=True)
class OptionsPicture:
    """The squares that would work, in place of a start or an end that does not."""

    window: Window
    any_works: bool
    ringed: bool  # whether squares that are at fault have a ring
    shows_asked: bool  # whether the window has the square that was asked for
    data: bytes


def draw(request: TourRequest, animate: bool, most_bytes: int) -> TourPicture | Unsolved:
    outcome = _solve(request, 0)
    return _draw(TourKey(request, 0), outcome, animate, most_bytes) if isinstance(outcome, Solved) else outcome


def redraw(key: TourKey, animate: bool, most_bytes: int) -> TourPicture | None:
    """None if the key names no tour."""
    solved = _find_again(key)
    return _draw(key, solved, animate, most_bytes) if solved else None


def draw_another(key: TourKey, animate: bool, most_bytes: int) -> TourPicture | None:
    """Draw a tour that this message has not shown lately. If none turns up, draw any tour but the current one."""
    if key.request.algorithm != "auto":  # a classic search never finds the same tour twice
        return redraw(replace(key, variant=key.variant + 1), animate, most_bytes)

    current = _digest_of(key)
    seen = _shown_before(key) | {current}
    repeat = None
    for variant in range(key.variant + 1, key.variant + 1 + _TRIES_FOR_ANOTHER):
        candidate = replace(key, variant=variant)
        digest = _digest_of(candidate)
        if digest is None:
            break
        if digest not in seen:
            return redraw(candidate, animate, most_bytes)
        if digest != current:
            repeat = repeat or candidate
    return redraw(repeat, animate, most_bytes) if repeat else None


def draw_close_up(key: TourKey) -> CloseUp | None:
    """None if the key names no tour."""
    solved = _find_again(key)
    if not solved:
        return None
    tour = solved.tour
    return CloseUp(close_up_windows(tour), tour.closed, close_up_png(tour))


def list_moves(key: TourKey, most_squares: int, most_bytes: int) -> MoveList | None:
    """None if the key names no tour."""
    solved = _find_again(key)
    if not solved:
        return None
    tour, board = solved.tour, solved.tour.board
    opening = tour.squares[:most_squares]
    squares = " ".join(text.names(board, tour.squares)) + "\n"
    if text.step_grid_length(board) + len(squares) > most_bytes:
        return MoveList("", opening, squares.encode())
    grid = text.step_grid(tour)
    fits_a_phone = grid.find("\n") <= _PHONE_COLUMNS and board.ranks < _MOST_GRID_LINES
    return MoveList(grid if fits_a_phone else "", opening, f"{grid}\n\n{squares}".encode())


def draw_options(request: TourRequest, reason: Reason) -> OptionsPicture:
    """Mark the squares that would work instead: other ends if the end is at fault, or else other starts."""
    board, start, end = request.board, request.start, request.end
    asked = start
    knight = None  # it stands on the start while ends are marked
    if end is not None and reason.blames_the_end:
        asked = end
        knight = start

    def works(square: Square) -> bool:
        if knight is not None:
            return square != knight and solving.has_tour(replace(request, end=square))
        return reason.blames_the_start and solving.can_start(request, square)

    def working_in(window: Window) -> set[Square]:
        return {square for square in window.squares if square not in board.holes and works(square)}

    ringed = squares_at_fault(board, reason, start)
    window = options_window(board, asked)
    working = working_in(window)
    if not working and not window.is_whole:  # a closed tour, for one, can end only near its start
        window = options_window(board, start)
        working = working_in(window)
    data = options_png(window, asked, working, knight, ringed)
    return OptionsPicture(window, bool(working), bool(ringed), asked in window.squares, data)


def draw_counts(board: Board, start: Square | None) -> bytes | None:
    """Draw how many tours start on each square. Return None if those counts are not known."""
    by_start = known_counts.look_up(board).by_start
    return counts_png(board, by_start, start) if by_start else None


def _draw(key: TourKey, solved: Solved, animate: bool, most_bytes: int) -> TourPicture:
    tour = solved.tour
    if animate and can_animate(tour.board):
        gif = tour_gif(tour)
        if len(gif) <= most_bytes:
            return TourPicture(key, tour.end, tour.closed, solved.stats, gif, animated=True)
    png = tour_png(tour) if is_worth_drawing(tour.board) else b""
    return TourPicture(key, tour.end, tour.closed, solved.stats, png, animated=False)


def _solve(request: TourRequest, variant: int) -> Solved | Unsolved:
    if request.algorithm == "auto":
        return _latest_by_auto(request, variant)
    return _recent_searches(request, variant)


def _find_again(key: TourKey) -> Solved | None:
    outcome = _solve(key.request, key.variant)
    return outcome if isinstance(outcome, Solved) else None


def _shown_before(key: TourKey) -> set[bytes | None]:
    """Return the digests of the tours that this message showed before.

    Two seeds often give the same tour of a small board. A message keeps no history, so we solve its past seeds again.
    """
    count = min(_MOST_LOOKED_BACK, _MOST_SQUARES_LOOKED_BACK // key.request.board.area)
    return {_digest_of(replace(key, variant=variant)) for variant in range(max(0, key.variant - count), key.variant)}


@lru_cache(maxsize=1024)
def _digest_of(key: TourKey) -> bytes | None:
    """A few bytes that tell one tour from another, so that the cache need not hold the tours."""
    solved = _find_again(key)
    if not solved:
        return None
    return blake2s(array("I", solved.tour.squares), digest_size=8).digest()
