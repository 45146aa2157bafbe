"""/tour"""

from dataclasses import replace
from typing import Annotated

from discord import ButtonStyle, app_commands
from pydantic import Field

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import completing
from bot.chat.reply import Button, Reply, Tone, Upload
from bot.commands.shared.tour_requests import explain_no_tour, with_start
from bot.commands.tour_counts import count
from bot.errors import Refusal
from bot.i18n import _, later
from bot.jobs import solving, tours
from bot.jobs.solving import GaveUp
from bot.jobs.tours import Drawn, Shown
from bot.requests.knight import read_tour
from bot.requests.tour_counts import CountRequest, read_tour_or_count
from bot.requests.tour_request import ALGORITHMS, TourRequest
from bot.words import MOST_LISTED, board_name, holes, listed, pictures
from bot.words import knight as words
from bot.workers import Lane
from render.close_up import close_up_window
from render.tour import Detail, can_animate, detail

Variant = Annotated[int, Field(ge=0, le=10**9)]

_QUICK_AREA = 12 * 12
_QUICK_VARIANTS = 8  # Another finds all the earlier ones again
_EXAMPLES = (
    "8 a1",
    "8 random",
    "8 e4 closed",
    "8 a1 h1",
    "8 a1 without d4 e4",
    "6x5 f1",
    "5 count",
    "8 a1 dfs",
    "30 a1",
    "1000 a1",
)


@app_commands.command(description=later("Watch a knight visit every square once"))
@app_commands.describe(
    board=later("The whole request, such as: 8 a1, 6x5 c3 closed, 8 a1 h1, 20 random"),
    start=later("The first square, or random"),
    closed=later("End one move away from the start"),
    algorithm=later("How to search; auto always answers"),
)
@app_commands.autocomplete(
    board=completing(read_tour_or_count, _EXAMPLES, ("closed", "random", "count", *ALGORITHMS[1:]))
)
@app_commands.choices(algorithm=[app_commands.Choice(name=name, value=name) for name in ALGORITHMS])
@answered("/tour 8 a1")
async def tour(
    call: Call, board: str, start: str | None = None, closed: bool | None = None, algorithm: str | None = None
) -> Reply:
    options = {"start": start, "closed": closed, "algorithm": algorithm}
    typed = " ".join([board, *(f"{name}:{value}" for name, value in options.items() if value is not None)])
    request = read_tour_or_count(typed)
    return await (count(call, request) if isinstance(request, CountRequest) else _first_tour(call, request))


async def _first_tour(call: Call, request: TourRequest) -> Reply:
    request = await with_start(call, request)
    await _choose_lane(call, request, 0)
    match await call.recall(tours.draw, request, True, call.most_bytes):
        case Drawn() as drawn:
            return _reply(drawn, animate=True)
        case GaveUp(effort):
            button = Button(
                _("Show the auto tour"), new.id(str(replace(request, algorithm="auto"))), ButtonStyle.primary
            )
            return Reply(words.title(request), [words.gave_up(effort)], rows=[[button]], tone=Tone.NOTICE)
        case failure:
            return await explain_no_tour(call, request, failure, "/tour")


@control("tour.new")
async def new(call: Call, typed: str) -> Reply:
    return await _first_tour(call, read_tour(typed))


@control("tour.draw")
async def redraw(call: Call, typed: str, variant: Variant, digest: str, animate: bool) -> Reply:
    shown = Shown(read_tour(typed), variant, digest)
    await _choose_lane(call, shown.request, variant)
    if not (drawn := await call.recall(tours.redraw, shown, animate, call.most_bytes)):
        raise _tour_changed()
    return _reply(drawn, animate)


@control("tour.another")
async def another(call: Call, typed: str, variant: Variant, digest: str, animate: bool) -> Reply:
    shown = Shown(read_tour(typed), variant, digest)
    call.use_lane(Lane.LONG if variant >= _QUICK_VARIANTS else Lane.QUICK)
    await _choose_lane(call, shown.request, variant + 1)
    if not (drawn := await call.recall(tours.draw_another, shown, animate, call.most_bytes)):
        raise Refusal(_("I found no other tour for this request."))
    return _reply(drawn, animate)


@control("tour.moves", in_place=False)
async def moves(call: Call, typed: str, variant: Variant, digest: str) -> Reply:
    shown = Shown(read_tour(typed), variant, digest)
    await _choose_lane(call, shown.request, variant)
    if not (listing := await call.run(tours.listing, shown, MOST_LISTED, call.most_bytes)):
        raise _tour_changed()
    board = shown.request.board
    lines = [listed(board, listing.opening, board.area), f"```\n{listing.grid}\n```" if listing.grid else ""]
    lines.append(holes.grid_key(board))
    footer = _("The last line of tour.txt lists every square in order.")
    return Reply(words.title(shown.request), lines, Upload("tour.txt", listing.file), footer=footer, private=True)


@control("tour.near", in_place=False)
async def close_up(call: Call, typed: str, variant: Variant, digest: str) -> Reply:
    request = read_tour(typed)
    await _choose_lane(call, request, variant)
    if not (drawn := await call.recall(tours.draw_close_up, Shown(request, variant, digest))):
        raise _tour_changed()
    lines = pictures.close_up_key(close_up_window(request.board, request.start), drawn.closed)
    picture = Upload("close-up.png", drawn.data, _("The knight's path around its start."))
    return Reply(words.title(request), lines, picture, private=True)


def _tour_changed() -> Refusal:
    return Refusal(_("I can no longer reproduce this tour. Run /tour again for a new one."))


async def _choose_lane(call: Call, request: TourRequest, variant: int) -> None:
    if request.algorithm != "auto" and await call.recall(solving.is_long_search, request, variant):
        call.use_lane(Lane.SEARCH)
    elif request.board.area > _QUICK_AREA:
        call.use_lane(Lane.LONG)


def _reply(drawn: Drawn, animate: bool) -> Reply:
    request = drawn.shown.request
    board, shown = request.board, (str(request), drawn.shown.variant, drawn.shown.digest)
    route = words.route(board, request.start, drawn.end, drawn.closed)
    lines = [route, *pictures.tour_key(board, drawn.closed), words.orientation(board)]
    buttons = [Button(_("Another"), another.id(*shown, animate)), Button(_("Moves"), moves.id(*shown))]
    if detail(board) is not Detail.NUMBERS:
        buttons.append(Button(_("Close-up"), close_up.id(*shown)))
    if can_animate(board):
        buttons.insert(0, Button(_("Still") if drawn.animated else _("Animate"), redraw.id(*shown, not drawn.animated)))
        if animate and not drawn.animated:
            lines.append(_("The animation is larger than this channel allows, so here is the still."))
    alt = _("The knight's path over the {board} board. {route}").format(board=board_name(board), route=route)
    picture = Upload("tour.gif" if drawn.animated else "tour.png", drawn.data, holes.alt_text(alt, board))
    return Reply(words.title(request), lines, picture, [buttons], footer=words.solved_by(drawn.effort))
