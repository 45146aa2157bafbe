"""/watch: the real search, as a film and step by step."""

from typing import Annotated

from discord import ButtonStyle, app_commands
from pydantic import Field

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import autocomplete
from bot.chat.reply import Button, Dialog, Reply, Tone, Upload
from bot.formatting import search_counts
from bot.grammar.parser import read_lone_number
from bot.grammar.squares import describe_conversions
from bot.i18n import _, gettext_noop
from bot.tour.command import explain_no_tour, with_start
from bot.tour.job import solving
from bot.tour.request import ALGORITHMS
from bot.tour.words import holes
from bot.watch import job, words
from bot.watch.job import MOST_STEPS, QueensSearch, TourSearch
from bot.watch.request import read_watched_size, read_watched_tour
from bot.watch.words import Lesson, QueensLesson, TourLesson, TreeLesson
from bot.workers import Lane
from solvers.trace import StepEvent

StepNumber = Annotated[int, Field(ge=0, le=MOST_STEPS + 1)]

group = app_commands.Group(name="watch", description=gettext_noop("Watch a backtracking search at work"))


@group.command(description=gettext_noop("Watch the search place queens, and take them back"))
@app_commands.describe(size=gettext_noop("From 4 to 8"))
@app_commands.autocomplete(size=autocomplete(read_watched_size, ("4", "5", "6", "7", "8")))
@answered("/watch queens 4")
async def queens(call: Call, size: str) -> Reply:
    return await _watch_queens(call, size)


@group.command(description=gettext_noop("Watch the search move the knight, and take moves back"))
@app_commands.describe(board=gettext_noop("Sides up to 8, such as: 5 a1, or 8 a1 warnsdorff"))
@app_commands.autocomplete(
    board=autocomplete(read_watched_tour, ("5 a1", "8 a1 warnsdorff", "6 a1 edges"), ALGORITHMS[1:])
)
@answered("/watch tour 5 a1")
async def tour(call: Call, board: str) -> Reply:
    return await _watch_tour(call, board)


@control("watch.film")
async def film(call: Call, typed: str) -> Reply:
    return await (_watch_queens if typed.isdecimal() else _watch_tour)(call, typed)


@control("watch.step")
async def step(call: Call, typed: str, total: int, origin: StepNumber, by: int) -> Reply:
    return await _show_step(call, typed, total, origin + by)


@control("watch.by")
async def step_on(call: Call, by: int) -> Reply:
    typed, total, origin, _by = await step.arguments_from_message(call)
    return await _show_step(call, typed, total, origin + by)


@control("watch.dead_end")
async def to_dead_end(call: Call) -> Reply:
    """Go to the next dead end. If quick presses have already passed the last one, go to the last step."""
    typed, total, origin, _by = await step.arguments_from_message(call)
    number = await call.run_cached(Lane.QUICK, job.next_dead_end, _lesson(typed).search, origin)
    return await _show_step(call, typed, total, number or total)


@control("watch.view")
async def view(call: Call, typed: str) -> Reply:
    """Show the message's step again, as the board or as the tree."""
    _typed, total, origin, _by = await step.arguments_from_message(call)
    return await _show_step(call, typed, total, origin)


@control("watch.ask")
async def ask(call: Call, typed: str, total: int) -> Dialog:
    label = _("A number from 1 to {last:,}").format(last=min(total, MOST_STEPS))
    return Dialog(_("Go to"), label, go_to.id(str(_lesson(typed)), total, ""))


@control("watch.to")
async def go_to(call: Call, typed: str, total: int, entered: str) -> Reply:
    return await _show_step(call, typed, total, read_lone_number(entered, min(total, MOST_STEPS)))


async def _watch_queens(call: Call, typed: str) -> Reply:
    return await _show_film(call, QueensLesson(QueensSearch(read_watched_size(typed))), Lane.LONG)


async def _watch_tour(call: Call, typed: str) -> Reply:
    asked = read_watched_tour(typed)
    request = await with_start(call, asked)
    if failure := await call.run_cached(Lane.QUICK, solving.rule_out, request):
        reply = await explain_no_tour(call, request, failure, "/watch tour")
    else:
        is_long = await call.run_cached(Lane.QUICK, solving.is_long_search, request)
        reply = await _show_film(call, TourLesson(TourSearch(request)), Lane.SEARCH if is_long else Lane.LONG)
    return reply.with_first_line(describe_conversions(asked.conversions))


async def _show_film(call: Call, lesson: Lesson, lane: Lane) -> Reply:
    result = await call.run_cached(lane, job.draw_film, lesson.search)
    typed, total = str(lesson), result.totals.steps
    stepping = [Button(_("Step through"), step.id(typed, total, 1, 0), ButtonStyle.primary)]
    if result.has_dead_end:
        stepping.append(Button(_("First dead end"), to_dead_end.id()))
    jumping = [Button(_("Go to"), ask.id(typed, total))]
    if isinstance(lesson, QueensLesson):
        jumping.append(Button(_("Tree"), step.id(str(TreeLesson(lesson.search)), total, total, 0)))
    upload = Upload("search.gif", result.film.data, holes.alt_text(lesson.title(), lesson.board))
    key = [lesson.legend(result.film.marks), holes.legend(lesson.board)]
    return Reply(lesson.title(), key, upload, [stepping, jumping], status=words.summary(result))


async def _show_step(call: Call, typed: str, total: int, wanted: int) -> Reply:
    """Show one step. Button ids carry `total`, the number of steps, because counting them can take seconds."""
    lesson = _lesson(typed)
    if isinstance(lesson, TreeLesson):
        picture = await call.run_cached(Lane.QUICK, job.draw_tree_step, lesson.search, wanted)
        choices = []  # the tree shows them, and its key should stand next to it
    else:
        picture = await call.run_cached(Lane.QUICK, job.draw_step, lesson.search, wanted)
        choices = [(_("The latest choices, newest first"), words.top_of_stack(lesson, picture.step, picture.stack))]
    current, number, last = picture.step, picture.step.number, picture.last
    status = [
        words.progress(current, total),
        lesson.sentence(current, picture.stack[-2]),
        _("The other {rest:,} steps are left out.").format(rest=total - last) if number == last < total else "",
        " · ".join(search_counts(current.placements, current.backtracks)),
    ]
    stepping = [
        Button(_("Back"), step_on.id(-1), enabled=number > 1),
        Button(_("Forward"), step_on.id(1), ButtonStyle.primary, enabled=number < last),
        Button(_("Next dead end"), to_dead_end.id(), enabled=bool(picture.next_dead_end)),
    ]
    jumping = [
        Button(_("First"), step.id(typed, total, number, -MOST_STEPS), enabled=number > 1),
        Button(_("Last"), step.id(typed, total, number, MOST_STEPS), enabled=number < last),
        Button(_("Go to"), ask.id(typed, total)),
    ]
    if isinstance(lesson, QueensLesson):
        board, tree = str(QueensLesson(lesson.search)), str(TreeLesson(lesson.search))
        other = Button(_("Board"), view.id(board)) if typed == tree else Button(_("Tree"), view.id(tree))
        rows = [stepping, jumping, [other, Button(_("Animate"), film.id(board))]]
    else:
        rows = [stepping, [*jumping, Button(_("Animate"), film.id(typed))]]
    return Reply(
        lesson.title(),
        [lesson.legend(picture.marks), holes.legend(lesson.board)],
        Upload("search.png", picture.data, holes.alt_text(lesson.alt_text(current), lesson.board)),
        rows,
        Tone.SUCCESS if current.event is StepEvent.SOLVE else Tone.PLAIN,
        status=status,
        sections=choices,
    )


def _lesson(typed: str) -> Lesson:
    size = typed.removesuffix(" tree")
    if size.isdecimal():
        return (QueensLesson if size == typed else TreeLesson)(QueensSearch(read_watched_size(size)))
    return TourLesson(TourSearch(read_watched_tour(typed)))
