"""Requests for a tour, a comparison or a count of tours."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import product

from bot.errors import BadRequest
from bot.grammar.holes import with_hole_names, with_holes
from bot.grammar.parser import Request, parse
from bot.grammar.squares import Conversions
from bot.grammar.syntax import ALGORITHMS, COMPARE, LARGEST_AREA_IN_TERMINAL, TOUR, TOUR_IN_TERMINAL, Syntax
from bot.i18n import _
from solvers.board import Board, Square
from solvers.knight import Reason, classic
from solvers.knight.existence import nearest_board, nearest_square, needs_search, obstacle

LARGEST_SEARCHED = dict.fromkeys(classic.ALGORITHMS, 100) | {"recursive": 30}


@dataclass(frozen=True)
class TourRequest:
    board: Board
    start: Square = 0
    closed: bool = False
    end: Square | None = None
    algorithm: str = "auto"
    random: bool = False  # the start is still to be chosen
    start_omitted: bool = False  # No start was typed, not even "random", so the same square is chosen every time.
    open: bool = False  # the ends must not be a move apart. With neither this nor `closed`, they may be
    still: bool = field(default=False, compare=False)  # chat is asked for a still picture
    conversions: Conversions = field(default=(), compare=False)  # equal requests may have been typed differently

    def __str__(self) -> str:
        """Write the request so that `read_tour` gives it back. Button ids hold this text."""
        return with_holes(self._route(), self.board)

    @property
    def needs_search(self) -> bool:
        """Whether it may take a search to tell if this request has a tour."""
        return needs_search(self.board, self.end)

    @property
    def of_either_kind(self) -> "TourRequest":
        """The same request without the word closed or open."""
        return replace(self, closed=False, open=False)

    @property
    def with_named_holes(self) -> str:
        """The same text as `str` gives, but with every hole named, however long that gets."""
        return with_hole_names(self._route(), self.board)

    def starting_on(self, start: Square) -> "TourRequest":
        return replace(self, start=start, random=False, start_omitted=False)

    def _route(self) -> str:
        words = [f"{self.board.files}x{self.board.ranks}"]
        if not self.start_omitted:
            words += ["from", "random" if self.random else self.board.name(self.start)]
        if self.end is not None:
            words += ["to", self.board.name(self.end)]
        if self.closed or self.open:
            words.append("closed" if self.closed else "open")
        if self.algorithm != "auto":
            words.append(self.algorithm)
        if self.still:
            words.append("still")
        return " ".join(words)


@dataclass(frozen=True)
class CountRequest:
    board: Board
    start: Square | None
    closed: bool = False
    conversions: Conversions = field(default=(), compare=False)  # equal requests may have been typed differently

    def __str__(self) -> str:
        start = "" if self.start is None else f" from {self.board.name(self.start)}"
        kind = " closed" if self.closed else ""
        return with_holes(f"{self.board.files}x{self.board.ranks}{start}{kind} count", self.board)


def not_ruled_out(request: TourRequest) -> bool:
    return known_obstacle(request) is None


def known_obstacle(request: TourRequest) -> Reason | None:
    """Why there is no such tour, where that can be told without a search."""
    start, end = request.start, request.end
    if request.random:
        # We ask about the same tour backwards. With no end either, we ask about a1, which works if any square does.
        start, end = request.end or 0, None
    return obstacle(request.board, start, closed=request.closed, end=end, open=request.open)


def nearest_tours(request: TourRequest, works: Callable[[TourRequest], bool] = not_ruled_out) -> list[TourRequest]:
    """Return the nearest request that has a tour, which may be the request itself.

    If it would work without the word closed or open, that request is returned too. `works` decides whether an
    end square is possible, which on a short strip only a search can settle.
    """
    nearest = _nearest(request, works)
    relaxed = request.of_either_kind
    if nearest != request and _nearest(relaxed, works) == relaxed:
        return [nearest, relaxed]
    return [nearest]


def read_tour_or_count(text: str, *, in_terminal: bool = False) -> TourRequest | CountRequest:
    said = parse(text, TOUR_IN_TERMINAL if in_terminal else TOUR)
    if "count" in said.words:
        return _count(said)
    if said.board.area > LARGEST_AREA_IN_TERMINAL:
        raise BadRequest(_(TOUR_IN_TERMINAL.wrong_size).format(most=LARGEST_AREA_IN_TERMINAL))
    return tour_of(said)


def read_tour(text: str, syntax: Syntax = TOUR) -> TourRequest:
    return tour_of(parse(text, replace(syntax, variant=None)))


def read_comparison(text: str) -> TourRequest:
    return read_tour(text, COMPARE)


def tour_of(said: Request, algorithm: str = "auto") -> TourRequest:
    """Fills in what was not said. Raises a refusal if the request has any fault."""
    board = said.board
    kind = said.word(("closed", "open"))
    is_random = "random" in said.words
    if is_random and said.starts:
        said.faults.contradict(board.name(said.starts[0]), "random")
    # a1 is the default start only where it works if any square does, so that it is never the reason for a refusal.
    start_omitted = not said.starts and not is_random and bool(board.holes or said.ends)
    request = TourRequest(
        board,
        start=board.squares[0],
        closed=kind == "closed",
        algorithm=said.word(ALGORITHMS) or algorithm,
        random=not said.starts and (is_random or start_omitted),
        start_omitted=start_omitted,
        open=kind == "open",
        still="still" in said.words,
        conversions=said.conversions,
    )
    request = _with_ends(request, said)
    most = LARGEST_SEARCHED.get(request.algorithm, max(board.sides))
    if max(board.sides) > most:  # the offer keeps the board and drops the algorithm
        said.faults.add(_("For this search, the board's sides can be at most {most}.").format(most=most))
        request = replace(request, algorithm="auto")
    if said.faults:
        # Finding a nearby tour among holes takes a search, so we offer the request as it is. If it has no tour, the
        # reply to that offer suggests others.
        nearest = [request] if board.holes else nearest_tours(request)
        raise said.refusal(*nearest)
    return request


def _with_ends(request: TourRequest, said: Request) -> TourRequest:
    """Where "corner" or "centre" leaves a choice, it takes the first squares that could work."""
    if said.ends_on_its_start:
        if request.open:
            name = said.board.name(said.starts[0])
            said.faults.contradict("open", f"{name} to {name}")
        return replace(request, start=said.starts[0], closed=said.board.area > 1, open=False)

    pairs = product(said.starts or [request.start], said.ends or [None])
    choices = [replace(request, start=start, end=end) for start, end in pairs if start != end or request.random]
    if not choices:  # the board is so small that its corners are one square
        return replace(request, start=said.starts[0])
    if len(choices) == 1:
        return choices[0]
    return next(filter(not_ruled_out, choices), choices[0])


def _count(said: Request) -> CountRequest:
    start = said.starts[0] if said.starts else None
    request = CountRequest(said.board, start, "closed" in said.words, said.conversions)
    if said.faults:
        raise said.refusal(request)
    return request


def _nearest(request: TourRequest, works: Callable[[TourRequest], bool]) -> TourRequest:
    """Mend the board, then the start, then the end: each only if it has to be."""
    board = nearest_board(request.board, request.closed)

    def near(square: Square, fits: Callable[[Square], bool]) -> Square | None:
        return nearest_square(board, board.clamp(*request.board.locate(square)), fits)

    def can_start(square: Square) -> bool:
        return not obstacle(board, square, closed=request.closed)

    start = 0
    if not request.random:
        start = near(request.start, can_start) or 0
    mended = replace(request, board=board, start=start, end=None)
    if request.end is None:
        return mended

    def can_end(square: Square) -> bool:
        if request.random:  # a tour can be reversed, so it can end wherever one can start
            return can_start(square)
        return square != start and works(replace(mended, end=square))

    end = near(request.end, can_end)
    if end is None:  # a closed tour, for one, can end only near its start
        end = nearest_square(board, start, can_end)
    return replace(mended, end=end)
