"""/watch: the real search, as a film and step by step."""

from typing import Annotated, Literal

from discord import ButtonStyle, app_commands
from pydantic import Field

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import suggestions_for
from bot.chat.reply import Button, Dialog, Reply, Row, Tone, Upload
from bot.formatting import search_counts
from bot.grammar.parser import read_lone_number
from bot.grammar.squares import describe_conversions
from bot.grammar.syntax import WATCH_QUEENS, WATCH_TOUR
from bot.i18n import _, gettext_noop
from bot.tour.command import explain_no_tour, with_start
from bot.tour.job import solving
from bot.tour.words import holes
from bot.watch import job, words
from bot.watch.job import MOST_STEPS, QueensSearch, StepPicture, TourSearch
from bot.watch.request import read_watched_queens, read_watched_tour
from bot.watch.words import Lesson, QueensLesson, TourLesson, TreeLesson
from bot.workers import Lane
from solvers.trace import StepEvent

StepNumber = Annotated[int, Field(ge=1, le=MOST_STEPS)]
ButtonName = Literal["back", "forward", "dead end", "first", "last", "view"]

group = app_commands.Group(name="watch", description=gettext_noop("Watch a backtracking search at work"))


@group.command(description=gettext_noop("Watch the search place queens, and take them back"))
@app_commands.describe(size=gettext_noop("From 4 to 8"))
@app_commands.autocomplete(size=suggestions_for(WATCH_QUEENS, read_watched_queens))
@answered("/watch queens 4")
async def queens(call: Call, size: str) -> Reply:
    return await _watch_queens(call, call.take_private(size))


@group.command(description=gettext_noop("Watch the search move the knight, and take moves back"))
@app_commands.describe(board=gettext_noop("Sides up to 8, such as: 5 a1, or 8 a1 warnsdorff"))
@app_commands.autocomplete(board=suggestions_for(WATCH_TOUR, read_watched_tour))
@answered("/watch tour 5 a1")
async def tour(call: Call, board: str) -> Reply:
    return await _watch_tour(call, call.take_private(board))


@control("watch.film")
async def film(call: Call, typed: str) -> Reply:
    await _wait_for_earlier_presses(call)
    if typed.isdecimal():
        return await _watch_queens(call, typed)
    return await _watch_tour(call, typed)


@control("watch.show")
async def show(call: Call, typed: str, total: int, number: StepNumber, _button: ButtonName) -> Reply:
    """Several buttons may lead to one step. Discord wants their ids to differ, so each ends in its button's name."""
    return await _show_step(call, typed, total, number)


@control("watch.ask")
async def ask(call: Call, typed: str, total: int) -> Dialog:
    label = _("A number from 1 to {last:,}").format(last=min(total, MOST_STEPS))
    return Dialog(_("Go to"), label, go_to.id(str(_lesson(typed)), total, ""))


@control("watch.to")
async def go_to(call: Call, typed: str, total: int, entered: str) -> Reply:
    return await _show_step(call, typed, total, read_lone_number(entered, min(total, MOST_STEPS)))


async def _watch_queens(call: Call, typed: str) -> Reply:
    asked = read_watched_queens(typed)
    search = QueensSearch(asked.size)
    if not asked.as_tree:
        return await _show_film(call, QueensLesson(search), Lane.LONG)
    whole_tree = await call.run_cached(Lane.QUICK, job.draw_tree_step, search, MOST_STEPS)
    return await _show_step(call, str(asked), whole_tree.last, whole_tree.last)


async def _watch_tour(call: Call, typed: str) -> Reply:
    asked = read_watched_tour(typed)
    request = await with_start(call, asked)
    failure = await call.run_cached(Lane.QUICK, solving.rule_out, request)
    if failure:
        reply = await explain_no_tour(call, request, failure, "/watch tour")
    else:
        is_long = await call.run_cached(Lane.QUICK, solving.is_long_search, request)
        reply = await _show_film(call, TourLesson(TourSearch(request)), Lane.SEARCH if is_long else Lane.LONG)
    return reply.with_first_line(describe_conversions(asked.conversions))


async def _show_film(call: Call, lesson: Lesson, lane: Lane) -> Reply:
    result = await call.run_cached(lane, job.draw_film, lesson.search)
    typed = str(lesson)
    total = result.totals.steps
    stepping = [Button(_("Step through"), show.id(typed, total, 1, "first"), ButtonStyle.primary)]
    if result.first_dead_end:
        stepping.append(Button(_("First dead end"), show.id(typed, total, result.first_dead_end, "dead end")))
    jumping = [Button(_("Go to"), ask.id(typed, total))]
    if isinstance(lesson, QueensLesson):
        tree = str(TreeLesson(lesson.search))
        jumping.append(Button(_("Tree"), show.id(tree, total, total, "view")))
    upload = Upload("search.gif", result.film.data, holes.alt_text(lesson.title(), lesson.board))
    key = [lesson.legend(result.film.marks), holes.legend(lesson.board)]
    return Reply(lesson.title(), key, upload, [stepping, jumping], status=words.summary(result))


async def _show_step(call: Call, typed: str, total: int, wanted: int) -> Reply:
    """Show one step. Button ids carry `total`, the number of steps, because counting them can take seconds."""
    await _wait_for_earlier_presses(call)
    lesson = _lesson(typed)
    if isinstance(lesson, TreeLesson):
        picture = await call.run_cached(Lane.QUICK, job.draw_tree_step, lesson.search, wanted)
        choices = []  # the tree shows them, and its key should stand next to it
    else:
        picture = await call.run_cached(Lane.QUICK, job.draw_step, lesson.search, wanted)
        choices = [(_("The latest choices, newest first"), words.top_of_stack(lesson, picture.step, picture.stack))]
    current = picture.step
    level = picture.stack[-2]  # of the piece that this step is about. The top level is for the piece after it
    status = [words.progress(current, total), lesson.sentence(current, level)]
    if current.number == picture.last and picture.last < total:
        status.append(_("The other {rest:,} steps are left out.").format(rest=total - picture.last))
    status.append(" · ".join(search_counts(current.placements, current.backtracks)))
    return Reply(
        lesson.title(),
        [lesson.legend(picture.marks), holes.legend(lesson.board)],
        Upload("search.png", picture.data, holes.alt_text(lesson.alt_text(current), lesson.board)),
        _step_buttons(lesson, total, picture),
        Tone.SUCCESS if current.event is StepEvent.SOLVE else Tone.PLAIN,
        status=status,
        sections=choices,
    )


def _step_buttons(lesson: Lesson, total: int, picture: StepPicture) -> list[Row]:
    typed = str(lesson)
    number = picture.step.number

    def leading_to(target: int, label: str, name: ButtonName, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        """A button that would lead to the step on show is turned off."""
        return Button(label, show.id(typed, total, target, name), style, enabled=target != number)

    stepping = [
        leading_to(max(number - 1, 1), _("Back"), "back"),
        leading_to(min(number + 1, picture.last), _("Forward"), "forward", ButtonStyle.primary),
        leading_to(picture.next_dead_end or number, _("Next dead end"), "dead end"),
    ]
    jumping = [
        leading_to(1, _("First"), "first"),
        leading_to(picture.last, _("Last"), "last"),
        Button(_("Go to"), ask.id(typed, total)),
    ]
    if not isinstance(lesson, QueensLesson):
        return [stepping, [*jumping, Button(_("Animate"), film.id(typed))]]

    board, tree = str(QueensLesson(lesson.search)), str(TreeLesson(lesson.search))
    if isinstance(lesson, TreeLesson):
        other_view = Button(_("Board"), show.id(board, total, number, "view"))
    else:
        other_view = Button(_("Tree"), show.id(tree, total, number, "view"))
    return [stepping, jumping, [other_view, Button(_("Animate"), film.id(board))]]


async def _wait_for_earlier_presses(call: Call) -> None:
    """Without this, a picture that is slow to draw or to send could overwrite that of a later press."""
    await call.take_turn("message", call.message_id)


def _lesson(typed: str) -> Lesson:
    """Reads a button's id: `8` or `8 tree` for queens, and a whole request, such as `5x5 from a1 dfs`, for a tour."""
    if not typed.removesuffix(" tree").isdecimal():
        return TourLesson(TourSearch(read_watched_tour(typed)))
    asked = read_watched_queens(typed)
    search = QueensSearch(asked.size)
    return TreeLesson(search) if asked.as_tree else QueensLesson(search)
