"""/watch: the real search, as a film and step by step."""

from typing import Annotated

from discord import ButtonStyle, app_commands
from pydantic import Field

from bot.chat.call import Call, answered
from bot.chat.controls import UnreadableControl, control
from bot.chat.options import completing
from bot.chat.reply import Button, Reply, Upload
from bot.commands.shared.tour_requests import explain_no_tour, with_start
from bot.i18n import _, later
from bot.jobs import tours, watching
from bot.jobs.watching import MOST_STEPS, Subject
from bot.requests.knight import ALGORITHMS, read_watched_tour
from bot.requests.queens import read_watched_size
from bot.words import board_name
from bot.words import queens as queens_words
from bot.workers import Lane
from solvers.knight import NoTour, Undecided
from solvers.trace import Event, Step

StepNumber = Annotated[int, Field(ge=0, le=MOST_STEPS + 1)]

group = app_commands.Group(name="watch", description=later("Watch a backtracking search at work"))


@group.command(description=later("Watch the search place queens, and take them back"))
@app_commands.describe(size=later("From 4 to 8"))
@app_commands.autocomplete(size=completing(read_watched_size, ("4", "5", "6", "7", "8")))
@answered("/watch queens 4")
async def queens(call: Call, size: str) -> Reply:
    return await show_film(call, read_watched_size(size))


@group.command(description=later("Watch the search move the knight, and take moves back"))
@app_commands.describe(board=later("Sides up to 8, such as: 5 a1, or 8 a1 warnsdorff"))
@app_commands.autocomplete(
    board=completing(read_watched_tour, ("5 a1", "8 a1 warnsdorff", "6 a1 edges"), ALGORITHMS[1:])
)
@answered("/watch tour 5 a1")
async def tour(call: Call, board: str) -> Reply:
    return await show_film(call, await with_start(call, read_watched_tour(board)))


@control("watch.film")
async def film(call: Call, typed: str) -> Reply:
    return await show_film(call, _subject(typed))


async def show_film(call: Call, subject: Subject) -> Reply:
    try:
        long_search = not isinstance(subject, int) and await call.recall(tours.is_long_search, subject)
        call.use_lane(Lane.SEARCH if long_search else Lane.LONG)
        drawn = await call.recall(watching.draw_film, subject)
    except (NoTour, Undecided) as failure:
        assert not isinstance(subject, int), "every size that can be watched has a solution"
        return await explain_no_tour(call, subject, failure)

    summary = _("The whole search, in {total:,} steps.")
    if drawn.gave_up:
        summary = _("The first {shown} steps. Another {rest:,} are left out, after which the search gave up.")
    elif drawn.total > MOST_STEPS:
        summary = _("The first {shown} steps. Another {rest:,} are left out.")
    summary = summary.format(total=drawn.total, shown=MOST_STEPS, rest=drawn.total - MOST_STEPS)
    lines = [summary, _("A red cross marks a dead end, where the search takes a piece back."), _key(subject)]
    button = Button(_("Step through"), step.id(str(subject), drawn.total, 1, 0), ButtonStyle.primary)
    return Reply(_title(subject), lines, Upload("search.gif", drawn.data, _title(subject)), [[button]])


@control("watch.step")
async def step(call: Call, typed: str, total: int, origin: StepNumber, by: int) -> Reply:
    subject, last = _subject(typed), min(total, MOST_STEPS)
    number = max(1, min(origin + by, last))
    try:
        shown, picture = await call.recall(watching.draw_step, subject, number)
    except NoTour:
        raise UnreadableControl from None

    def go(label: str, by: int) -> Button:
        return Button(label, step.id(typed, total, number, by), enabled=number > 1 if by < 0 else number < last)

    sentence = _sentence(subject, shown, finished=number == total)
    lines = [_("**Step {number} of {total:,}.** {sentence}").format(number=number, total=total, sentence=sentence)]
    if number == last < total:
        lines.append(_("The other {rest:,} steps are left out.").format(rest=total - last))
    alt = queens_words.alt_text(subject, shown.placed) if isinstance(subject, int) else sentence
    buttons = [go(_("First"), -MOST_STEPS), go(_("Back"), -1), go(_("Forward"), 1), go(_("Last"), MOST_STEPS)]
    rows = [[*buttons, Button(_("Animate"), film.id(typed))]]
    return Reply(_title(subject), [*lines, _key(subject)], Upload("search.png", picture, alt), rows)


def _subject(typed: str) -> Subject:
    if typed.isdecimal():
        return read_watched_size(typed)
    return read_watched_tour(typed)


def _title(subject: Subject) -> str:
    if isinstance(subject, int):
        return _("Backtracking · {puzzle}").format(puzzle=queens_words.puzzle(subject))
    return _("Backtracking · {algorithm} on {board} from {start}").format(
        algorithm=subject.algorithm, board=board_name(subject.board), start=subject.board.name(subject.start)
    )


def _key(subject: Subject) -> str:
    if isinstance(subject, int) or subject.algorithm != "warnsdorff":
        return ""
    return _("Each ring shows how many onward moves that square has. The fewest goes first.")


def _sentence(subject: Subject, shown: Step, finished: bool) -> str:
    board, depth = watching.board_of(subject), len(shown.placed)
    if isinstance(subject, int):
        done = _("Place {square}: every rank has its queen, and that is a solution.")
        sentences = {
            Event.PLACE: _("Place {square}, the next safe square on rank {depth}."),
            Event.DEAD_END: _("Rank {above} has no safe square, so take back {square}."),
            Event.EXHAUSTED: _("Every safe square on rank {above} has failed, so take back {square}."),
        }
    else:
        done = _("Move to {square}: every square is visited, and that is a tour.")
        dead_end = _("No move from {square} reaches a free square, so take it back.")
        if depth == board.area:
            dead_end = _("The board is full, but the tour must not end on {square}, so take it back.")
        sentences = {
            Event.PLACE: _("Move to {square}, square number {depth}.") if depth > 1 else _("Start on {square}."),
            Event.DEAD_END: dead_end,
            Event.EXHAUSTED: _("Every move from {square} has failed, so take it back."),
        }
    complete = finished and depth == (subject if isinstance(subject, int) else board.area)
    text = done if complete else sentences[shown.event]
    return text.format(square=board.name(shown.placed[-1]), depth=depth, above=depth + 1)
