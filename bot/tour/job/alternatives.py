"""For a request without a tour, the nearest that have one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, islice
from math import dist

from bot.tour.job.solving import choose_start, has_tour
from bot.tour.request import TourRequest, nearest_tours, not_ruled_out
from solvers.board import Board, Square
from solvers.knight.holes import analyse, board_obstacle

_MOST_BOARDS = 400
_MOST_PUT_BACK = 3
_SEARCHES_OF_A_KIND = 8


def alternatives(request: TourRequest) -> list[TourRequest]:
    """Return similar requests that have a tour. With holes only a few changes are tried, then the whole board."""
    if not request.board.holes:
        return nearest_tours(request, has_tour)
    nearest = _smallest_change(request)
    if not nearest:
        whole = Board(request.board.files, request.board.ranks)
        nearest = nearest_tours(replace(request, board=whole, start_omitted=False), has_tour)[0]
    relaxed = request.of_either_kind
    if relaxed != request and has_tour(relaxed):
        return [nearest, relaxed]
    return [nearest]


def _smallest_change(request: TourRequest) -> TourRequest | None:
    for kind in _changes(request):
        for changed in islice(kind, _SEARCHES_OF_A_KIND):
            if has_tour(changed):
                return changed if request.random else _with_start(changed)
    return None


def _changes(request: TourRequest) -> Iterator[Iterable[TourRequest]]:
    """Yield groups of changed requests, the smallest change first: to the end, the start, the holes, then several."""
    board, start, end = request.board, request.start, request.end
    has_start, has_end = not request.random, end is not None
    free_end = replace(request, end=None)
    if has_start and end is not None:
        other_ends = (replace(request, end=other) for other in _around(board, end) if other != start)
        yield filter(not_ruled_out, other_ends)
        yield [free_end]
    if has_start:
        other_starts = (replace(free_end, start=other) for other in _around(board, start))
        yield filter(not_ruled_out, other_starts)
    if has_start or has_end:
        yield [_from_anywhere(request, board)]

    similar = islice(_other_boards(board), _MOST_BOARDS)
    with_holes = [other for other in similar if other.holes and not board_obstacle(other, request.closed)]
    whole = Board(board.files, board.ranks)
    # Whoever asks for holes would like to keep one, so the whole board comes last each time.
    if has_start or has_end:
        yield _same_route(request, with_holes)
        yield _same_route(request, [whole])
    if has_start and has_end:
        yield _same_route(free_end, with_holes)
        yield _same_route(free_end, [whole])
    yield (_from_anywhere(request, other) for other in with_holes)
    yield [_from_anywhere(request, whole)]


def _same_route(request: TourRequest, boards: Iterable[Board]) -> Iterator[TourRequest]:
    """The request on each of these boards where it might work."""
    for board in boards:
        if request.start in board.holes or request.end in board.holes:
            continue
        moved = replace(request, board=board, start_omitted=request.start_omitted and bool(board.holes))
        if request.random or not_ruled_out(moved):
            yield moved


def _with_start(request: TourRequest) -> TourRequest:
    """Choose a start, so that someone who named one is offered a square. Without holes, a1 works if any square does."""
    return choose_start(request) if request.board.holes else replace(request, random=False)


def _from_anywhere(request: TourRequest, board: Board) -> TourRequest:
    return replace(request, board=board, start=board.squares[0], end=None, random=True, start_omitted=bool(board.holes))


def _around(board: Board, square: Square) -> list[Square]:
    """The other squares, the nearest first."""
    others = (other for other in board.squares if other != square)
    return sorted(others, key=lambda other: dist(board.locate(other), board.locate(square)))


def _other_boards(board: Board) -> Iterator[Board]:
    """Yield similar boards: one hole filled, cut-off squares removed, one square removed, then more holes filled."""
    holes = sorted(board.holes)
    for hole in holes:
        yield replace(board, holes=board.holes - {hole})
    cut_off = analyse(board).cut_off
    if cut_off:
        yield replace(board, holes=board.holes.union(cut_off))
    if board.area > 1:
        for square in board.squares:
            yield replace(board, holes=board.holes | {square})
    for count in range(2, _MOST_PUT_BACK + 1):
        for filled in combinations(holes, count):
            yield replace(board, holes=board.holes.difference(filled))
