"""A request for a tour: its limits and, where it has no tour, the nearest that has."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.requests import holes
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
