"""/watch: the real search, as a film and step by step."""

from typing import Annotated

from discord import ButtonStyle, app_commands
from pydantic import Field

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import completing
from bot.chat.reply import Button, Reply, Upload
from bot.commands.shared.tour_requests import explain_no_tour, with_start
from bot.i18n import _, later
from bot.jobs import solving, watching
from bot.jobs.watching import MOST_STEPS, QueensSearch, TourSearch
from bot.requests.knight import ALGORITHMS, read_watched_tour
from bot.requests.queens import read_watched_size
from bot.words.lessons import Lesson, QueensLesson, TourLesson
from bot.workers import Lane

StepNumber = Annotated[int, Field(ge=0, le=MOST_STEPS + 1)]

group = app_commands.Group(name="watch", description=later("Watch a backtracking search at work"))


@group.command(description=later("Watch the search place queens, and take them back"))
@app_commands.describe(size=later("From 4 to 8"))
@app_commands.autocomplete(size=completing(read_watched_size, ("4", "5", "6", "7", "8")))
@answered("/watch queens 4")
async def queens(call: Call, size: str) -> Reply:
    return await watch_queens(call, size)


@group.command(description=later("Watch the search move the knight, and take moves back"))
@app_commands.describe(board=later("Sides up to 8, such as: 5 a1, or 8 a1 warnsdorff"))
@app_commands.autocomplete(
    board=completing(read_watched_tour, ("5 a1", "8 a1 warnsdorff", "6 a1 edges"), ALGORITHMS[1:])
)
@answered("/watch tour 5 a1")
async def tour(call: Call, board: str) -> Reply:
    return await _watch_tour(call, board)


@control("watch.film")
async def film(call: Call, typed: str) -> Reply:
    return await (watch_queens if typed.isdecimal() else _watch_tour)(call, typed)


async def watch_queens(call: Call, typed: str) -> Reply:
    return await _show_film(call, QueensLesson(QueensSearch(read_watched_size(typed))), Lane.LONG)


async def _watch_tour(call: Call, typed: str) -> Reply:
    request = await with_start(call, read_watched_tour(typed))
    if impossible := await call.recall(solving.rule_out, request):
        return await explain_no_tour(call, request, impossible, "/watch tour")
    lane = Lane.SEARCH if await call.recall(solving.is_long_search, request) else Lane.LONG
    return await _show_film(call, TourLesson(TourSearch(request)), lane)


async def _show_film(call: Call, lesson: Lesson, lane: Lane) -> Reply:
    call.use_lane(lane)
    drawn = await call.recall(watching.draw_film, lesson.search)
    summary = _("The whole search, in {total:,} steps.")
    if drawn.gave_up:
        summary = _("The first {shown} steps. Another {rest:,} are left out, after which the search gave up.")
    elif drawn.total > MOST_STEPS:
        summary = _("The first {shown} steps. Another {rest:,} are left out.")
    summary = summary.format(total=drawn.total, shown=MOST_STEPS, rest=drawn.total - MOST_STEPS)
    lines = [summary, _("A red cross marks a dead end, where the search takes a piece back."), lesson.key()]
    button = Button(_("Step through"), step.id(str(lesson), drawn.total, 1, 0), ButtonStyle.primary)
    return Reply(lesson.title(), lines, Upload("search.gif", drawn.data, lesson.title()), [[button]])


@control("watch.step")
async def step(call: Call, typed: str, total: int, origin: StepNumber, by: int) -> Reply:
    return await _show_step(call, typed, total, origin + by)


@control("watch.by")
async def step_on(call: Call, by: int) -> Reply:
    typed, total, origin, _by = await step.arguments_beside(call)
    return await _show_step(call, typed, total, origin + by)


async def _show_step(call: Call, typed: str, total: int, wanted: int) -> Reply:
    lesson, last = _lesson(typed), min(total, MOST_STEPS)
    number = max(1, min(wanted, last))
    shown, picture = await call.recall(watching.draw_step, lesson.search, number)
    sentence = lesson.sentence(shown, number == total)
    lines = [_("**Step {number} of {total:,}.** {sentence}").format(number=number, total=total, sentence=sentence)]
    if number == last < total:
        lines.append(_("The other {rest:,} steps are left out.").format(rest=total - last))
    alt = lesson.alt_text(shown, number == total)
    buttons = [
        Button(_("First"), step.id(typed, total, number, -MOST_STEPS), enabled=number > 1),
        Button(_("Back"), step_on.id(-1), enabled=number > 1),
        Button(_("Forward"), step_on.id(1), enabled=number < last),
        Button(_("Last"), step.id(typed, total, number, MOST_STEPS), enabled=number < last),
        Button(_("Animate"), film.id(typed)),
    ]
    return Reply(lesson.title(), [*lines, lesson.key()], Upload("search.png", picture, alt), [buttons])


def _lesson(typed: str) -> Lesson:
    if typed.isdecimal():
        return QueensLesson(QueensSearch(read_watched_size(typed)))
    return TourLesson(TourSearch(read_watched_tour(typed)))
