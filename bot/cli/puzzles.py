"""`knightqueen tour`, `compare` and `queens`. They load neither Discord nor the database, so they start quickly."""

import json
from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from operator import getitem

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
from bot.grammar.syntax import COMPARE, LARGEST_AREA_IN_TERMINAL, TOUR_IN_TERMINAL, Syntax
from bot.i18n import _
from bot.queens import words as queens_words
from bot.queens.job import draw_no_completion, draw_page, find_completion, list_completions, solution_on
from bot.queens.request import GivenQueens, Page, Wanted, read_wanted_or_given
from bot.tour import words as tour_words
from bot.tour.job import solving
from bot.tour.job.alternatives import alternatives
from bot.tour.job.solving import GaveUp, Impossible, Inconclusive, Solved, Unsolved
from bot.tour.request import CountRequest, TourRequest, read_tour, read_tour_or_count
from bot.tour.words import counts as count_words
from bot.tour.words import holes
from render import text
from render.tour import can_animate
from render.tour_counts import counts_png
from solvers.board import Board, Square
from solvers.knight import classic, known_counts
from solvers.queens import Undecided, numbering
from solvers.queens.numbering import number_of
from solvers.queens.search import Solution, all_solutions, squares_of
from solvers.queens.symmetry import distinct_solutions, family
from solvers.trace import Watch


def tour(arguments: Namespace) -> int:
    asked = read_tour_or_count(" ".join(arguments.request), in_terminal=True)
    say_how_read(asked.conversions)
    if isinstance(asked, CountRequest):
        return _count_tours(arguments, asked)
    request = solving.choose_start(asked)
    board = request.board
    suffix = picture_suffix(arguments.output, (".png", ".gif") if can_animate(board) else (".png",))
    if arguments.budget and request.algorithm == "auto":
        raise Refusal(_("--budget is for the classic searches, so name one: dfs, recursive, edges or warnsdorff."))
    with _progress(arguments.budget) as watch:
        outcome = solving.solve(request, budget=arguments.budget or classic.BUDGET, watch=watch)
    if not isinstance(outcome, Solved):
        return no_tour(arguments, request, outcome, TOUR_IN_TERMINAL)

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
    notes = [holes.grid_legend(board), tour_words.orientation(board), tour_words.solved_by(stats)]
    say(route, *filter(None, notes))
    return ANSWERED


def compare(arguments: Namespace) -> int:
    asked = read_tour(" ".join(arguments.request), COMPARE.in_terminal())
    say_how_read(asked.conversions)
    request = solving.choose_start(asked)
    with _progress(arguments.budget, searches=len(classic.ALGORITHMS)) as watch:
        all_stats = solving.compare(request, arguments.budget or classic.BUDGET, watch)
    if not isinstance(all_stats, list):
        return no_tour(arguments, request, all_stats, COMPARE)

    if arguments.json:
        say(json.dumps([asdict(stats) for stats in all_stats]))
        return ANSWERED
    row = "{:<11}{:>12}{:>12}{:>10}  {}"
    heading = row.format(_("algorithm"), _("placements"), _("backtracks"), _("time"), "")
    say(request.with_named_holes, heading.rstrip())
    for stats in all_stats:
        counts = ["-" if count is None else f"{count:,}" for count in (stats.placements, stats.backtracks)]
        note = _("gave up") if stats.gave_up else ""
        say(row.format(stats.algorithm, *counts, duration(stats.seconds), note).rstrip())
    return ANSWERED


def queens(arguments: Namespace) -> int:
    asked = read_wanted_or_given(" ".join(arguments.request))
    picture_suffix(arguments.output, (".png",))
    if isinstance(asked, GivenQueens):
        say_how_read(asked.conversions)
        return _complete(arguments, asked)
    size = asked.series.size
    if asked.series.holes:
        return _queens_with_holes(arguments, asked)
    if not asked.series.last:
        return no_answer(arguments, "no_solution", queens_words.no_solution(size), queens_words.why_unsolvable(size))
    if asked.wants_all:
        return _list_all(arguments, size, distinct_solutions(size) if asked.series.distinct else all_solutions(size))
    page = asked.page()
    return _show_queens(arguments, page, solution_on(page))


def _list_all(arguments: Namespace, size: int, every: Iterable[Solution]) -> int:
    """One solution on each line, printed as it is found."""
    if arguments.json or arguments.output:
        raise Refusal(_("All the solutions are printed only as text, so leave out --json and -o."))
    if size > numbering.LARGEST_NUMBERED:
        raise Refusal(_("I list all the solutions for sizes up to {most}.").format(most=numbering.LARGEST_NUMBERED))
    board = Board(size, size)
    # Each square is named once, in a list for each rank. Naming it in each solution would cost as much as the search.
    names = [[board.name(board.square(file, rank)) for file in range(size)] for rank in range(size)]
    say_in_pieces(" ".join(map(getitem, names, files)) + "\n" for files in every)
    return ANSWERED


def _queens_with_holes(arguments: Namespace, wanted: Wanted) -> int:
    given = wanted.series.position
    listed = list_completions(given)
    if not listed.count:
        return _no_completion(arguments, given)
    if wanted.wants_all:
        every = (listed.find(number).files for number in range(1, listed.count + 1))
        return _list_all(arguments, given.size, every)
    page = wanted.page(listed.count)
    return _show_queens(arguments, page, listed.find(page.number).files)


def _complete(arguments: Namespace, given: GivenQueens) -> int:
    try:
        first = find_completion(given, 1)
    except Undecided:
        return no_answer(arguments, "undecided", queens_words.undecided())
    if not first.count:
        return _no_completion(arguments, given)
    return _show_queens(arguments, given.page(1, first.count), first.files)


def _no_completion(arguments: Namespace, given: GivenQueens) -> int:
    counting = queens_words.own_counting(given)
    failure = draw_no_completion(given, counting)
    if arguments.output:
        write_picture(arguments.output, failure.data)
    why = queens_words.why_not_completed(given.size, failure.conflicts, failure.bottleneck, counting)
    return no_answer(arguments, "no_solution", queens_words.not_completed(given, counting), *why)


def _show_queens(arguments: Namespace, page: Page, files: Solution) -> int:
    size, board = page.size, page.position.board
    squares = squares_of(files, size)
    names = text.names(board, squares)
    if arguments.output:
        _files, picture = draw_page(page, files)
        write_picture(arguments.output, picture)
    if arguments.json:
        say_json({"size": size, **_page_json(page, files), "files": files}, names)
        return ANSWERED
    if size <= WIDEST_GRID:
        say(text.queens_grid(size, squares, page.holes), end="\n\n")
    notes = queens_words.about_page(page, files) if page.distinct else [holes.grid_legend(board)]
    say(queens_words.heading(page), *filter(None, notes))
    if not arguments.output or size <= WIDEST_GRID:
        say(" ".join(names))
    return ANSWERED


def _page_json(page: Page, files: Solution) -> dict[str, object]:
    board = page.position.board
    facts: dict[str, object]
    if page.is_sample:
        facts = {"sample": page.number}
    else:
        facts = {"number": page.number, "solutions": None if page.is_cut_short else page.last}
    if page.distinct:
        facts |= {"distinct": True, "number_among_all": number_of(files), "family": len(family(files))}
    if page.given:
        facts["given"] = list(map(board.name, page.given))
    if page.holes:
        facts["holes"] = list(map(board.name, page.holes))
    return facts


def _count_tours(arguments: Namespace, request: CountRequest) -> int:
    if arguments.budget:
        raise Refusal(_("A count needs no search, so leave out --budget."))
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
    elif request.closed:
        say(*count_words.closed_lines(board, start))
    else:
        if count.by_start:
            say(text.number_grid(board, count.by_start), end="\n\n")
        say("\n".join(count_words.lines(board, start)))
    answer = count.closed_tours if request.closed else count.tours
    return NO_ANSWER if answer is None else ANSWERED


def _board_json(board: Board) -> dict[str, object]:
    facts: dict[str, object] = {"files": board.files, "ranks": board.ranks}
    if board.holes:
        facts["holes"] = list(map(board.name, sorted(board.holes)))
    return facts


def no_tour(arguments: Namespace, request: TourRequest, failure: Unsolved, syntax: Syntax) -> int:
    """`syntax` is the subcommand's, which must accept the request that is offered instead."""
    outcome = {Impossible: "no_tour", GaveUp: "gave_up", Inconclusive: "undecided"}[type(failure)]
    no_answer(arguments, outcome, *tour_words.why_unsolved(request, failure))
    if isinstance(failure, Impossible) and not arguments.json:
        for nearest in alternatives(request)[:1]:
            if max(nearest.board.sides) in syntax.sides and nearest.board.area <= LARGEST_AREA_IN_TERMINAL:
                say(_("The nearest request that works: {request}").format(request=nearest.with_named_holes))
    return NO_ANSWER


@contextmanager
def _progress(budget: int | None, searches: int = 1) -> Iterator[Watch | None]:
    """A bar for a search that was given a budget of its own. It shows only on a terminal."""
    if not budget:
        yield None
        return
    from tqdm import tqdm  # imported late, to keep an ordinary tour quick

    with tqdm(total=budget * searches, unit=" placements", unit_scale=True, leave=False, disable=None) as bar:

        def count_placement(_path: Sequence[Square]) -> None:
            bar.update()

        yield None if bar.disable else count_placement
