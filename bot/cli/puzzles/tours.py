"""`knightqueen tour` and `compare`."""

import json
from argparse import Namespace
from dataclasses import asdict

import render
from bot.cli import ANSWERED, NO_ANSWER
from bot.cli.output import say, say_in_pieces
from bot.cli.puzzles.printing import WIDEST_GRID, no_answer, picture_suffix, say_json, write_picture
from bot.errors import Refusal
from bot.i18n import _
from bot.jobs import solving
from bot.jobs.alternatives import alternatives
from bot.jobs.solving import GaveUp, Impossible, Solved, Unsettled, Unsolved
from bot.requests.knight import read_comparison
from bot.requests.tour_counts import CountRequest, read_tour_or_count
from bot.requests.tour_request import LARGEST_AREA_IN_TERMINAL, TourRequest
from bot.words import duration, holes, tour_counts
from bot.words import knight as words
from render import text
from render.tour import can_animate
from render.tour_counts import counts_png
from solvers.board import Board
from solvers.knight import census


def tour(arguments: Namespace) -> int:
    asked = read_tour_or_count(" ".join(arguments.request), in_terminal=True)
    if isinstance(asked, CountRequest):
        return _count_tours(arguments, asked)
    request = solving.choose_start(asked)
    board = request.board
    suffix = picture_suffix(arguments.output, (".png", ".gif") if can_animate(board) else (".png",))
    outcome = solving.solve(request)
    if not isinstance(outcome, Solved):
        return _no_tour(arguments, request, outcome)

    found, effort = outcome.tour, outcome.effort
    if suffix:
        write_picture(arguments.output, render.tour_gif(found) if suffix == ".gif" else render.tour_png(found))
    if arguments.json:
        say_json(_board_facts(board) | {"closed": found.closed, **asdict(effort)}, text.names(board, found.squares))
        return ANSWERED
    if not suffix or max(board.sides) <= WIDEST_GRID:
        say_in_pieces(text.step_grid_in_pieces(found))
        say("\n")
    route = words.route(board, found.start, found.end, found.closed)
    say(*filter(None, [route, holes.grid_key(board), words.orientation(board), words.solved_by(effort)]))
    return ANSWERED


def _count_tours(arguments: Namespace, request: CountRequest) -> int:
    board, start = request.board, request.start
    count = census.look_up(board, start)
    if picture_suffix(arguments.output, (".png",)):
        if not count.by_start:
            raise Refusal(_("The tours from each square of this board are not known, so there is no picture."))
        write_picture(arguments.output, counts_png(board, count.by_start, start))
    if arguments.json:
        facts = {"tours": count.tours, "closed_tours": count.closed_tours, "source": count.source}
        asked = {} if start is None else {"start": board.name(start)}
        say(json.dumps({**_board_facts(board), **asked, **facts}))
    else:
        if count.by_start:
            say(text.number_grid(board, count.by_start), end="\n\n")
        say("\n".join(tour_counts.lines(board, start)))
    return NO_ANSWER if count.tours is None else ANSWERED


def _board_facts(board: Board) -> dict[str, object]:
    facts: dict[str, object] = {"files": board.files, "ranks": board.ranks}
    return facts | {"holes": list(text.names(board, sorted(board.holes)))} if board.holes else facts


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


def _no_tour(arguments: Namespace, request: TourRequest, failure: Unsolved) -> int:
    match failure:
        case Impossible(reason):
            no_answer(arguments, "no_tour", words.no_tour(request), words.why_not(request, reason))
            for nearest in [] if arguments.json else alternatives(request)[:1]:
                if nearest.board.area <= LARGEST_AREA_IN_TERMINAL:
                    say(_("The nearest that works: {request}").format(request=nearest.spelled))
            return NO_ANSWER
        case GaveUp(effort):
            return no_answer(arguments, "gave_up", words.gave_up(effort))
        case Unsettled():
            return no_answer(arguments, "undecided", words.undecided())
