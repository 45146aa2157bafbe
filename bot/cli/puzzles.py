"""`knightqueen tour`, `compare` and `queens`. They load neither Discord nor the database, so they start quickly."""

import json
from argparse import Namespace
from dataclasses import asdict

import render
from bot.cli.output import (
    ANSWERED,
    NO_ANSWER,
    WIDEST_GRID,
    no_answer,
    picture_suffix,
    say,
    say_how_read,
    say_in_pieces,
    say_json,
    write_picture,
)
from bot.errors import Refusal
from bot.formatting import duration
from bot.i18n import _
from bot.queens import words as queens_words
from bot.queens.job import draw_no_completion, draw_page, find_completion, solution_on
from bot.queens.request import GivenQueens, Page, completion_page, read_page_or_given
from bot.tour import words as tour_words
from bot.tour.job import solving
from bot.tour.job.alternatives import alternatives
from bot.tour.job.solving import GaveUp, Impossible, Inconclusive, Solved, Unsolved
from bot.tour.request import LARGEST_AREA_IN_TERMINAL, CountRequest, TourRequest, read_comparison, read_tour_or_count
from bot.tour.words import counts as count_words
from bot.tour.words import holes
from render import text
from render.tour import can_animate
from render.tour_counts import counts_png
from solvers.board import Board
from solvers.knight import known_counts
from solvers.queens import Undecided
from solvers.queens.numbering import number_of
from solvers.queens.search import Solution, squares_of
from solvers.queens.symmetry import family


def tour(arguments: Namespace) -> int:
    asked = read_tour_or_count(" ".join(arguments.request), in_terminal=True)
    say_how_read(asked.conversions)
    if isinstance(asked, CountRequest):
        return _count_tours(arguments, asked)
    request = solving.choose_start(asked)
    board = request.board
    suffix = picture_suffix(arguments.output, (".png", ".gif") if can_animate(board) else (".png",))
    outcome = solving.solve(request)
    if not isinstance(outcome, Solved):
        return _no_tour(arguments, request, outcome)

    found, stats = outcome.tour, outcome.stats
    if suffix:
        write_picture(arguments.output, render.tour_gif(found) if suffix == ".gif" else render.tour_png(found))
    if arguments.json:
        say_json(_board_json(board) | {"closed": found.closed, **asdict(stats)}, text.names(board, found.squares))
        return ANSWERED
    if not suffix or max(board.sides) <= WIDEST_GRID:
        say_in_pieces(text.step_grid_in_pieces(found))
        say("\n")
    route = tour_words.route(board, found.start, found.end, found.closed)
    say(*filter(None, [route, holes.grid_legend(board), tour_words.orientation(board), tour_words.solved_by(stats)]))
    return ANSWERED


def compare(arguments: Namespace) -> int:
    asked = read_comparison(" ".join(arguments.request))
    say_how_read(asked.conversions)
    request = solving.choose_start(asked)
    all_stats = solving.compare(request)
    if not isinstance(all_stats, list):
        return _no_tour(arguments, request, all_stats)

    if arguments.json:
        say(json.dumps([asdict(stats) for stats in all_stats]))
        return ANSWERED
    row = "{:<11}{:>12}{:>12}{:>10}  {}"
    say(request.with_named_holes, row.format(_("algorithm"), _("placements"), _("backtracks"), _("time"), "").rstrip())
    for stats in all_stats:
        counts = ["-" if count is None else f"{count:,}" for count in (stats.placements, stats.backtracks)]
        note = _("gave up") if stats.gave_up else ""
        say(row.format(stats.algorithm, *counts, duration(stats.seconds), note).rstrip())
    return ANSWERED


def queens(arguments: Namespace) -> int:
    asked = read_page_or_given(" ".join(arguments.request))
    picture_suffix(arguments.output, (".png",))
    if isinstance(asked, GivenQueens):
        say_how_read(asked.conversions)
        return _complete(arguments, asked, 1)
    if asked.holes:
        return _complete(arguments, asked.position, asked.number)
    if not asked.last:
        size = asked.size
        return no_answer(arguments, "no_solution", queens_words.no_solution(size), queens_words.why_unsolvable(size))
    return _show_queens(arguments, asked, solution_on(asked))


def _complete(arguments: Namespace, given: GivenQueens, number: int) -> int:
    try:
        found = find_completion(given, number)
    except Undecided:
        return no_answer(arguments, "undecided", queens_words.undecided())
    if found.count:
        return _show_queens(arguments, completion_page(given, number, found.count), found.files)
    failure = draw_no_completion(given)
    if arguments.output:
        write_picture(arguments.output, failure.data)
    why = queens_words.why_not_completed(given.size, failure.conflicts, failure.bottleneck)
    return no_answer(arguments, "no_solution", queens_words.not_completed(given), *why)


def _show_queens(arguments: Namespace, page: Page, files: Solution) -> int:
    size, board, squares = page.size, page.position.board, squares_of(files, page.size)
    names = text.names(board, squares)
    if arguments.output:
        write_picture(arguments.output, draw_page(page, files)[1])
    if arguments.json:
        place: dict[str, object] = {"number": page.number, "solutions": None if page.is_cut_short else page.last}
        if page.is_sample:
            place = {"sample": page.number}
        if page.distinct:
            place |= {"distinct": True, "number_among_all": number_of(files), "family": len(family(files))}
        for key, listed in (("given", page.given), ("holes", page.holes)):
            place |= {key: list(map(board.name, listed))} if listed else {}
        say_json({"size": size, **place, "files": files}, names)
        return ANSWERED
    if size <= WIDEST_GRID:
        say(text.queens_grid(size, squares, page.holes), end="\n\n")
    notes = queens_words.about_page(page, files) if page.distinct else [holes.grid_legend(board)]
    say(queens_words.heading(page), *filter(None, notes))
    if not arguments.output or size <= WIDEST_GRID:
        say(" ".join(names))
    return ANSWERED


def _count_tours(arguments: Namespace, request: CountRequest) -> int:
    board, start = request.board, request.start
    count = known_counts.look_up(board, start)
    if picture_suffix(arguments.output, (".png",)):
        if not count.by_start:
            raise Refusal(_("The tours from each square of this board are not known, so there is no picture."))
        write_picture(arguments.output, counts_png(board, count.by_start, start))
    if arguments.json:
        facts = {"tours": count.tours, "closed_tours": count.closed_tours, "source": count.source}
        asked = {} if start is None else {"start": board.name(start)}
        say(json.dumps({**_board_json(board), **asked, **facts}))
    else:
        if count.by_start:
            say(text.number_grid(board, count.by_start), end="\n\n")
        say("\n".join(count_words.lines(board, start)))
    return NO_ANSWER if count.tours is None else ANSWERED


def _board_json(board: Board) -> dict[str, object]:
    facts: dict[str, object] = {"files": board.files, "ranks": board.ranks}
    return facts | {"holes": list(text.names(board, sorted(board.holes)))} if board.holes else facts


def _no_tour(arguments: Namespace, request: TourRequest, failure: Unsolved) -> int:
    match failure:
        case Impossible(reason):
            no_answer(arguments, "no_tour", tour_words.no_tour(request), tour_words.why_not(request, reason))
            for nearest in [] if arguments.json else alternatives(request)[:1]:
                if nearest.board.area <= LARGEST_AREA_IN_TERMINAL:
                    say(_("The nearest request that works: {request}").format(request=nearest.with_named_holes))
            return NO_ANSWER
        case GaveUp(stats):
            return no_answer(arguments, "gave_up", tour_words.gave_up(stats))
        case Inconclusive():
            return no_answer(arguments, "undecided", tour_words.undecided())
