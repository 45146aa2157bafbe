"""Run a tour request through its solver. A failure is returned as a value, such as `Impossible`, and is not raised."""

import random
from dataclasses import dataclass, replace
from time import perf_counter

from bot.grammar.syntax import ALGORITHMS
from bot.tour.request import LARGEST_SEARCHED, TourRequest, known_obstacle, not_ruled_out
from solvers.board import Square
from solvers.knight import NoTour, Reason, Tour, Undecided, classic, find_tour
from solvers.knight.auto import find_open_tour
from solvers.knight.moves import move_table, moves_from
from solvers.trace import Watch

_SHORT_SEARCH = 10_000  # placements
_OTHER_STARTS_TRIED = 8
_DRAWS = 200  # random starts to try; as a rule, at least a quarter of all squares work


@dataclass(frozen=True)
class SearchStats:
    algorithm: str
    seconds: float
    placements: int | None = None  # auto does not search move by move
    backtracks: int | None = None
    gave_up: bool = False


@dataclass(frozen=True)
class Solved:
    tour: Tour
    stats: SearchStats


@dataclass(frozen=True)
class Impossible:
    reason: Reason


@dataclass(frozen=True)
class Inconclusive:
    """The search for an end square, or among holes, could neither find a tour nor rule one out."""


@dataclass(frozen=True)
class GaveUp:
    """A classic search ran out of budget, or was asked to skip more tours than it could find."""

    stats: SearchStats


Unsolved = Impossible | Inconclusive | GaveUp


def choose_start(request: TourRequest) -> TourRequest:
    """Replace `random` by a square from which the tour exists. Where there is none, it stays `random`."""
    if not request.random:
        return request
    start = _start_by_search(request) if request.needs_search else _start_by_rule(request)
    if start is not None:
        return request.starting_on(start)
    # A tour can be reversed, so a reason why none starts on the end square also explains why none ends there.
    return request if request.end is None else replace(request, start=request.end)


def with_another_start(request: TourRequest) -> TourRequest:
    """The request with another random start, or as it is if none turns up."""
    for _ in range(_OTHER_STARTS_TRIED):
        drawn = choose_start(replace(request, random=True))
        if not drawn.random and drawn.start != request.start:
            return drawn
    return request


def _start_by_rule(request: TourRequest) -> Square | None:
    """Where no start was typed, the squares are tried in order. For `random` they are drawn."""
    board = request.board
    # A closed tour starts a move from its end, and the other candidates may miss those few squares.
    near_end = [] if request.end is None else list(moves_from(board, request.end))
    if request.start_omitted:
        candidates = list(board.indexes[:_DRAWS])
    else:
        candidates = random.choices(board.indexes, k=_DRAWS)
        random.shuffle(near_end)
    return next((square for square in candidates + near_end if not_ruled_out(request.starting_on(square))), None)


def _start_by_search(request: TourRequest) -> Square | None:
    if request.start_omitted:
        if request.end is None and has_tour(request.starting_on(request.start)):
            return request.start
        outcome = _by_auto(request, 0)
        return outcome.tour.start if isinstance(outcome, Solved) else None

    outcome = _by_auto(request, random.getrandbits(32))
    if isinstance(outcome, Inconclusive):
        outcome = _by_auto(request, 0)  # seed 0 is the one that `solve` will use
    if not isinstance(outcome, Solved):
        return None
    if request.closed and request.end is None:  # a loop can start on any of its squares
        return random.choice(request.board.squares)
    return outcome.tour.start


def why_no_tour(request: TourRequest) -> Impossible | Inconclusive | None:
    """None if there is a tour for sure."""
    if request.needs_search:
        outcome = _by_auto(request, 0)
        return None if isinstance(outcome, Solved) else outcome
    reason = known_obstacle(request)
    return Impossible(reason) if reason else None


def rule_out(request: TourRequest) -> Impossible | Inconclusive | None:
    """Return the reason not to run a classic search, or None if it may run.

    Such a search needs a start square, and would spend its whole budget on a tour that does not exist.
    """
    failure = why_no_tour(request)
    return failure if isinstance(failure, Impossible) or request.random else None


def solve(
    request: TourRequest, variant: int = 0, budget: int = classic.BUDGET, watch: Watch | None = None
) -> Solved | Unsolved:
    """`variant` is auto's seed, or the number of tours that a classic search passes over."""
    if request.algorithm == "auto":
        return _by_auto(request, variant)
    return rule_out(request) or _by_search(request, variant, budget, watch)


def has_tour(request: TourRequest) -> bool:
    return why_no_tour(request) is None


def can_start(request: TourRequest, square: Square) -> bool:
    """Whether a tour is known to start there, wherever it ends."""
    return has_tour(TourRequest(request.board, square, request.closed, open=request.open))


def is_long_search(request: TourRequest, variant: int = 0) -> bool:
    if request.algorithm == "auto":
        return False
    outcome = solve(request, variant, _SHORT_SEARCH)
    return isinstance(outcome, GaveUp) and outcome.stats.gave_up


def is_long_comparison(request: TourRequest) -> bool:
    return any(is_long_search(replace(request, algorithm=algorithm)) for algorithm in ALGORITHMS)


def compare(
    request: TourRequest, budget: int = classic.BUDGET, watch: Watch | None = None
) -> list[SearchStats] | Impossible | Inconclusive:
    """Run every algorithm that accepts a board of this size. The result of auto comes last."""
    by_auto = _by_auto(request, 0)  # auto runs first, so that the slow searches are skipped if there is no tour
    if not isinstance(by_auto, Solved):
        return by_auto
    able = [algorithm for algorithm in classic.ALGORITHMS if max(request.board.sides) <= LARGEST_SEARCHED[algorithm]]
    searches = [_by_search(replace(request, algorithm=algorithm), 0, budget, watch) for algorithm in able]
    return [outcome.stats for outcome in (*searches, by_auto)]


def _by_auto(request: TourRequest, seed: int) -> Solved | Impossible | Inconclusive:
    start = None if request.random else request.start
    began = perf_counter()
    try:
        if request.open:
            tour = find_open_tour(request.board, start, end=request.end, seed=seed)
        else:
            tour = find_tour(request.board, start, request.closed, end=request.end, seed=seed)
    except NoTour as failure:
        return Impossible(failure.reason)
    except Undecided:
        return Inconclusive()
    return Solved(tour, SearchStats("auto", perf_counter() - began))


def _by_search(request: TourRequest, skip: int, budget: int, watch: Watch | None) -> Solved | GaveUp:
    board, algorithm = request.board, request.algorithm
    move_table(board)  # all searches share it, so the first is not charged for making it
    began = perf_counter()
    found = classic.search(
        board,
        request.start,
        algorithm,
        closed=request.closed,
        open=request.open,
        end=request.end,
        skip=skip,
        watch=watch,
        budget=budget,
    )
    stats = SearchStats(algorithm, perf_counter() - began, found.placements, found.backtracks, found.gave_up)
    return Solved(found.tour, stats) if found.tour else GaveUp(stats)
