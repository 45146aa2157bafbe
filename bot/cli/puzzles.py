"""`knightqueen tour`, `compare` and `queens`."""

import json
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import render
from bot.cli import ANSWERED, NO_ANSWER
from bot.cli.output import say, say_in_pieces, writing
from bot.errors import Refusal
from bot.i18n import _
from bot.jobs import solving
from bot.jobs.alternatives import alternatives
from bot.jobs.queens import files_of
from bot.jobs.solving import GaveUp, Impossible, Solved, Unsettled, Unsolved
from bot.requests.knight import LARGEST_AREA_IN_TERMINAL, TourRequest, read_comparison
from bot.requests.queens import LARGEST_IN_TERMINAL, read_page
from bot.requests.tour_counts import CountRequest, read_tour_or_count
from bot.words import duration, holes, pages, tour_counts
from bot.words import knight as knight_words
from bot.words import queens as queens_words
from render import text
from render.queens import Position, queens_png
from render.tour import can_animate
from render.tour_counts import counts_png
from solvers.board import Board
from solvers.knight import census
from solvers.queens.checking import number_of
from solvers.queens.search import squares_of
from solvers.queens.symmetry import family

_WIDEST_GRID = 40


def tour(arguments: Namespace) -> int:
    asked = read_tour_or_count(" ".join(arguments.request), in_terminal=True)
    if isinstance(asked, CountRequest):
        return _count_tours(arguments, asked)
    request = solving.choose_start(asked)
    board = request.board
    suffix = _suffix(arguments.output, (".png", ".gif") if can_animate(board) else (".png",))
    outcome = solving.solve(request)
    if not isinstance(outcome, Solved):
        return _no_tour(arguments, request, outcome)

    found, effort = outcome.tour, outcome.effort
    if suffix:
        _write(arguments.output, render.tour_gif(found) if suffix == ".gif" else render.tour_png(found))
    if arguments.json:
        facts: dict[str, object] = {"files": board.files, "ranks": board.ranks}
        if board.holes:
            facts["holes"] = list(text.names(board, sorted(board.holes)))
        _say_json(facts | {"closed": found.closed, **asdict(effort)}, text.names(board, found.squares))
        return ANSWERED
    if not suffix or max(board.sides) <= _WIDEST_GRID:
        say_in_pieces(text.step_grid_in_pieces(found))
        say("\n")
    route = knight_words.route(board, found.start, found.end, found.closed)
    say(*filter(None, [route, holes.grid_key(board), knight_words.orientation(board), knight_words.solved_by(effort)]))
    return ANSWERED


def _count_tours(arguments: Namespace, request: CountRequest) -> int:
    board, start = request.board, request.start
    count = census.look_up(board, start)
    if _suffix(arguments.output, (".png",)):
        if not count.by_start:
            raise Refusal(_("The tours from each square of this board are not known, so there is no picture."))
        _write(arguments.output, counts_png(board, count.by_start, start))
    if arguments.json:
        facts = {"tours": count.tours, "closed_tours": count.closed_tours, "source": count.source}
        say(json.dumps({"files": board.files, "ranks": board.ranks, **facts}))
    else:
        if count.by_start:
            say(text.number_grid(board, count.by_start), end="\n\n")
        say("\n".join(tour_counts.lines(board, start)))
    return NO_ANSWER if count.tours is None else ANSWERED


def compare(arguments: Namespace) -> int:
    request = solving.choose_start(read_comparison(" ".join(arguments.request)))
    efforts = solving.compare(request)
    if not isinstance(efforts, list):
        return _no_tour(arguments, request, efforts)

    if arguments.json:
        say(json.dumps([asdict(effort) for effort in efforts]))
        return ANSWERED
    row = "{:<11}{:>12}{:>12}{:>10}  {}"
    say(request.spelled, row.format(_("algorithm"), _("placements"), _("backtracks"), _("time"), "").rstrip())
    for effort in efforts:
        counts = ["-" if count is None else f"{count:,}" for count in (effort.placements, effort.backtracks)]
        note = _("gave up") if effort.gave_up else ""
        say(row.format(effort.algorithm, *counts, duration(effort.seconds), note).rstrip())
    return ANSWERED


def queens(arguments: Namespace) -> int:
    page = read_page(" ".join(arguments.request), LARGEST_IN_TERMINAL)
    size, suffix = page.size, _suffix(arguments.output, (".png",))
    if not page.last:
        return _no_answer(arguments, "no_solution", queens_words.no_solution(size), queens_words.why_unsolvable(size))

    files = files_of(page)
    squares = squares_of(files, size)
    names = text.names(Board(size, size), squares)
    if suffix:
        _write(arguments.output, queens_png(Position(size, squares)))
    if arguments.json:
        place = {"sample": page.number} if page.is_sample else {"number": page.number, "solutions": page.last}
        if page.distinct:
            place |= {"distinct": True, "number_among_all": number_of(files), "family": len(family(files))}
        _say_json({"size": size, **place, "files": files}, names)
        return ANSWERED
    if size <= _WIDEST_GRID:
        say(text.queens_grid(size, squares), end="\n\n")
    say(queens_words.heading(page), *filter(None, pages.about(page, files) if page.distinct else []))
    if not suffix or size <= _WIDEST_GRID:
        say(" ".join(names))
    return ANSWERED


def _say_json(facts: dict[str, object], names: Iterator[str]) -> None:
    """The facts and then the squares, of which there may be millions."""
    closing = "]}"
    say(json.dumps(facts | {"squares": [next(names)]}).removesuffix(closing), end="")
    say_in_pieces(f', "{name}"' for name in names)
    say(closing)


def _no_tour(arguments: Namespace, request: TourRequest, failure: Unsolved) -> int:
    match failure:
        case Impossible(reason):
            _no_answer(arguments, "no_tour", knight_words.no_tour(request), knight_words.why_not(request, reason))
            for nearest in [] if arguments.json else alternatives(request)[:1]:
                if nearest.board.area <= LARGEST_AREA_IN_TERMINAL:
                    say(_("The nearest that works: {request}").format(request=nearest.spelled))
            return NO_ANSWER
        case GaveUp(effort):
            return _no_answer(arguments, "gave_up", knight_words.gave_up(effort))
        case Unsettled():
            return _no_answer(arguments, "undecided", knight_words.undecided())


def _no_answer(arguments: Namespace, outcome: str, *sentences: str) -> int:
    message = "\n".join(sentences)
    say(json.dumps({"outcome": outcome, "message": message}) if arguments.json else message)
    return NO_ANSWER


def _suffix(path: Path | None, allowed: tuple[str, ...]) -> str | None:
    if path and path.suffix.lower() not in allowed:
        raise Refusal(_("This picture's file name must end in {endings}.").format(endings=" / ".join(allowed)))
    return path.suffix.lower() if path else None


def _write(path: Path, data: bytes) -> None:
    with writing(path):
        path.write_bytes(data)
