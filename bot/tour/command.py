"""/tour and /compare, with their buttons."""

from dataclasses import replace
from typing import Annotated

from discord import ButtonStyle, app_commands
from pydantic import Field

from bot.chat.call import Call, answered
from bot.chat.controls import UnreadableControl, control
from bot.chat.options import suggestions_for
from bot.chat.refusals import with_offers
from bot.chat.reply import Button, Reply, Row, Tone, Upload
from bot.errors import Refusal
from bot.formatting import board_name, square_list
from bot.grammar.offers import LONGEST_LABEL, offers
from bot.grammar.squares import describe_conversions
from bot.grammar.syntax import ALGORITHMS, COMPARE, TOUR
from bot.i18n import _, gettext_noop
from bot.tour import job, words
from bot.tour.job import TourKey, TourPicture, solving
from bot.tour.job.alternatives import alternatives
from bot.tour.job.solving import GaveUp, Impossible, Inconclusive
from bot.tour.request import CountRequest, TourRequest, read_comparison, read_tour, read_tour_or_count
from bot.tour.words import comparison, holes, part_shown
from bot.tour.words import counts as count_words
from bot.workers import Lane
from render.tour import can_animate, needs_close_up
from solvers.board import Board
from solvers.knight import known_counts

Variant = Annotated[int, Field(ge=0, le=10**9)]

_MOST_LISTED = 64  # squares in a message. A longer tour is only in its file
_QUICK_SIDE = 12
_QUICK_AREA = _QUICK_SIDE**2
_QUICK_VARIANTS = 8  # the Another button may solve all earlier variants again, so later ones use the long lane


@app_commands.command(description=gettext_noop("Watch a knight visit every square once"))
@app_commands.describe(
    board=gettext_noop("The whole request, such as: 8 a1, 6x5 c3 closed, 8 a1 h1, 20 random"),
    start=gettext_noop("The first square, or random"),
    closed=gettext_noop("End one move away from the start"),
    algorithm=gettext_noop("The search algorithm; the default, auto, always answers"),
)
@app_commands.autocomplete(board=suggestions_for(TOUR, read_tour_or_count))
@app_commands.choices(algorithm=[app_commands.Choice(name=name, value=name) for name in ALGORITHMS])
@answered("/tour 8 a1")
async def tour(
    call: Call, board: str, start: str | None = None, closed: bool | None = None, algorithm: str | None = None
) -> Reply:
    options = {"start": start, "closed": closed, "algorithm": algorithm}
    typed = " ".join([board, *(f"{name}:{value}" for name, value in options.items() if value is not None)])
    request = read_tour_or_count(call.take_private(typed))
    if isinstance(request, CountRequest):
        reply = await _count(call, request)
    else:
        reply = await _first_tour(call, request)
    return reply.with_first_line(describe_conversions(request.conversions))


@app_commands.command(description=gettext_noop("Look for a tour with every algorithm, and compare the work"))
@app_commands.describe(board=gettext_noop("A board and a start, such as: 8 a1"))
@app_commands.autocomplete(board=suggestions_for(COMPARE, read_comparison))
@answered("/compare 8 a1")
async def compare(call: Call, board: str) -> Reply:
    request = read_comparison(call.take_private(board))
    reply = await _comparison(call, await with_start(call, request))
    return reply.with_first_line(describe_conversions(request.conversions))


@control("tour.new")
async def new(call: Call, typed: str) -> Reply:
    return await _first_tour(call, read_tour(typed))


@control("tour.redraw")
async def redraw(call: Call, typed: str, variant: Variant, animate: bool, any_start: bool) -> Reply:
    key = TourKey(read_tour(typed), variant)
    lane = await _lane_for(call, key.request, variant)
    picture = await call.run_cached(lane, job.redraw, key, animate, call.most_bytes)
    if not picture:
        raise UnreadableControl
    return _reply(picture, animate, any_start)


@control("tour.another")
async def another(call: Call, typed: str, variant: Variant, animate: bool, any_start: bool) -> Reply:
    """`any_start` is set if the start was drawn at random. Another is then drawn, if there is one."""
    key = TourKey(read_tour(typed), variant)
    if any_start:
        moved = await call.run(_lane_to_decide(key.request), solving.with_another_start, key.request)
        if moved != key.request:
            return await _tour_from(call, replace(moved, still=not animate), any_start)
    lane = await _lane_for(call, key.request, variant + 1)
    if lane is Lane.QUICK and variant >= _QUICK_VARIANTS:
        lane = Lane.LONG
    picture = await call.run_cached(lane, job.draw_another, key, animate, call.most_bytes)
    if not picture:
        raise Refusal(_("I found no other tour for this request."))
    return _reply(picture, animate, any_start)


@control("tour.list", in_place=False)
async def moves(call: Call, typed: str, variant: Variant) -> Reply:
    key = TourKey(read_tour(typed), variant)
    lane = await _lane_for(call, key.request, variant)
    listing = await call.run(lane, job.list_moves, key, _MOST_LISTED, call.most_bytes)
    if not listing:
        raise UnreadableControl
    board = key.request.board
    lines = [square_list(board, listing.opening) if board.area <= _MOST_LISTED else ""]
    if listing.grid:
        lines += [f"```\n{listing.grid}\n```", holes.grid_legend(board)]
    footer = _("The last line of tour.txt lists every square in order.")
    return Reply(words.title(key.request), lines, Upload("tour.txt", listing.file), footer=footer, private=True)


@control("tour.closeup", in_place=False)
async def close_up(call: Call, typed: str, variant: Variant) -> Reply:
    request = read_tour(typed)
    lane = await _lane_for(call, request, variant)
    picture = await call.run_cached(lane, job.draw_close_up, TourKey(request, variant))
    if not picture:
        raise UnreadableControl
    lines = words.close_up_legend(picture.windows, picture.closed)
    upload = Upload("close-up.png", picture.data, _("The knight's path around its start and its end."))
    return Reply(words.title(request), lines, upload, private=True)


async def with_start(call: Call, request: TourRequest) -> TourRequest:
    """The request with its start chosen, if that was left to us."""
    if not request.random:
        return request
    return await call.run(_lane_to_decide(request), solving.choose_start, request)


async def explain_no_tour(call: Call, request: TourRequest, failure: Impossible | Inconclusive, command: str) -> Reply:
    """Explain why there is no tour, with buttons that run `command` on the nearest requests that have one."""
    board = request.board
    is_long = request.needs_search or board.area > _QUICK_AREA  # it may take a search for each square
    lane = Lane.LONG if is_long else Lane.QUICK
    cached = await call.run_cached(lane, alternatives, request)
    nearest = [replace(each, still=request.still) for each in cached]  # `still` is no part of the cache's key
    title, why = words.why_unsolved(request, failure)
    reply = Reply(title, [why], tone=Tone.SETBACK if isinstance(failure, Impossible) else Tone.NOTICE)
    if isinstance(failure, Impossible):
        options = await call.run_cached(lane, job.draw_options, request, failure.reason)
        if options.any_works or options.ringed:  # otherwise every square would be crossed out
            key = words.options_legend(request, failure.reason, options)
            lines = [*reply.lines, key, part_shown(options.window)]
            reply = replace(reply, lines=lines, upload=Upload("squares.png", options.data, holes.alt_text(key, board)))
    if len(f"{command} {nearest[0].with_named_holes}") > LONGEST_LABEL:
        reply = replace(reply, lines=[*reply.lines, holes.describe_offer(request, nearest[0])])
    return with_offers(reply, offers(command, *nearest), private=call.is_private)


async def _first_tour(call: Call, request: TourRequest) -> Reply:
    any_start = request.random and not request.start_omitted
    return await _tour_from(call, await with_start(call, request), any_start)


async def _tour_from(call: Call, asked: TourRequest, any_start: bool) -> Reply:
    request = replace(asked, still=False)
    animate = not asked.still
    lane = await _lane_for(call, request, 0)
    match await call.run_cached(lane, job.draw, request, animate, call.most_bytes):
        case TourPicture() as picture:
            return _reply(picture, animate, any_start)
        case GaveUp() as failure:
            by_auto = new.id(str(replace(asked, algorithm="auto")))
            button = Button(_("Show the auto tour"), by_auto, ButtonStyle.primary)
            title, why = words.why_unsolved(request, failure)
            return Reply(title, [why], rows=[[button]], tone=Tone.NOTICE)
        case failure:
            return await explain_no_tour(call, asked, failure, "/tour")


async def _comparison(call: Call, request: TourRequest) -> Reply:
    is_long = await call.run_cached(_lane_to_decide(request), solving.is_long_comparison, request)
    lane = Lane.SEARCH if is_long else _lane_to_solve(request)
    outcome = await call.run_cached(lane, solving.compare, request)
    if not isinstance(outcome, list):
        return await explain_no_tour(call, request, outcome, "/compare")

    title = _("Algorithms compared · {request}").format(request=words.asked(request))
    lines = [comparison.verdict(outcome), words.orientation(request.board)]
    tone = Tone.NOTICE if any(stats.gave_up for stats in outcome) else Tone.PLAIN
    return Reply(title, lines, tone=tone, footer=comparison.legend(outcome), sections=comparison.reports(outcome))


async def _lane_for(call: Call, request: TourRequest, variant: int) -> Lane:
    is_classic = request.algorithm != "auto"
    if is_classic and await call.run_cached(_lane_to_decide(request), solving.is_long_search, request, variant):
        return Lane.SEARCH
    return _lane_to_solve(request)


def _lane_to_solve(request: TourRequest) -> Lane:
    """A strip has few squares, but reaching a given end takes longer the longer it is."""
    is_long_way = request.end is not None and max(request.board.sides) > _QUICK_SIDE
    return Lane.LONG if is_long_way or request.board.area > _QUICK_AREA else Lane.QUICK


def _lane_to_decide(request: TourRequest) -> Lane:
    """The lane for a job that has to know whether there is a tour, but does not need the tour."""
    return _lane_to_solve(request) if request.needs_search else Lane.QUICK


def _reply(picture: TourPicture, animate: bool, any_start: bool) -> Reply:
    request = picture.key.request
    board = request.board
    route = words.route(board, request.start, picture.end, picture.closed)
    lines = [route]
    upload = None
    if picture.data:
        lines += words.tour_legend(board, picture.closed)
        alt = _("The knight's path over the {board} board. {route}").format(board=board_name(board), route=route)
        upload = Upload("tour.gif" if picture.animated else "tour.png", picture.data, holes.alt_text(alt, board))
    lines.append(words.orientation(board))
    if animate and can_animate(board) and not picture.animated:
        lines.append(_("The animation is larger than this channel allows, so here is a still picture."))
    footer = words.solved_by(picture.stats) or None
    return Reply(words.title(request), lines, upload, [_buttons(picture, animate, any_start)], footer=footer)


def _buttons(picture: TourPicture, animate: bool, any_start: bool) -> Row:
    request, variant = picture.key.request, picture.key.variant
    typed = str(request)
    buttons = []
    if can_animate(request.board):
        label = _("Still") if picture.animated else _("Animate")
        buttons.append(Button(label, redraw.id(typed, variant, not picture.animated, any_start)))
    buttons.append(Button(_("Another"), another.id(typed, variant, animate, any_start)))
    buttons.append(Button(_("Moves"), moves.id(typed, variant)))
    if needs_close_up(request.board):
        buttons.append(Button(_("Close-up"), close_up.id(typed, variant)))
    return buttons


async def _count(call: Call, request: CountRequest) -> Reply:
    board, start = request.board, request.start
    title = count_words.title(board, start)
    if request.closed:
        return Reply(title, count_words.closed_lines(board, start))
    lines = count_words.lines(board, start)
    data = await call.run_cached(Lane.QUICK, job.draw_counts, board, start)
    if data:
        upload = Upload("counts.png", data, count_words.alt_text(board))
        return Reply(title, lines, upload, footer=count_words.legend(start))
    known = known_counts.look_up(board, start)
    if known.tours is not None:
        return Reply(title, lines)
    reply = Reply(title, lines, tone=Tone.NOTICE)
    if known.from_anywhere is not None:  # the reply already gives the whole board's count, so we offer nothing
        return reply
    nearest = CountRequest(_nearest_counted_board(board), None)
    return with_offers(reply, [f"/tour {nearest}"], private=call.is_private)


def _nearest_counted_board(board: Board) -> Board:
    """The board without its holes, made smaller from its longer side until its count is known."""
    files, ranks = board.files, board.ranks
    while known_counts.look_up(Board(files, ranks)).tours is None:
        if files > ranks:
            files -= 1
        else:
            ranks -= 1
    return Board(files, ranks)
