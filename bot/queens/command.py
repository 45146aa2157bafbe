"""/queens show, next, prev, count and solve, with the buttons that page through solutions.

A button's id holds the name of a series and the number that it acts on. Each channel's bookmark remembers the last
page shown there.
"""

import random
from dataclasses import dataclass

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import suggestions_for
from bot.chat.refusals import run_button, with_offers
from bot.chat.reply import LONGEST_ID, Button, Dialog, Reply, Row, Tone, Upload
from bot.formatting import file_names_note, queens_title, shows_only, square_list
from bot.grammar.offers import in_private
from bot.grammar.squares import describe_conversions
from bot.grammar.syntax import COUNT_QUEENS, SHOW_QUEENS, SOLVE_QUEENS
from bot.i18n import _, gettext_noop, ngettext
from bot.queens import words
from bot.queens.job import draw_no_completion, draw_page
from bot.queens.request import (
    LARGEST_LISTED_WHOLE,
    GivenQueens,
    Page,
    Pick,
    Wanted,
    nearest_solvable,
    read_count,
    read_given,
    read_number,
    read_wanted,
    refuse_step,
)
from bot.queens.series import BOOKMARK, count_completions, lane_for, look_up, page_of, series_name, store_series
from bot.store import bookmarks
from bot.store.transaction import Transaction
from bot.workers import Lane
from render.queens import shows_pieces
from solvers.board import Board
from solvers.queens import numbering
from solvers.queens.search import Solution, squares_of

_LARGEST_SPELLED_OUT = 20
_LARGEST_NAMED = 50  # Squares gives the queens of a larger board as a file
_FIRST_PAGE = Page(8)  # where a channel without a bookmark starts


@dataclass(frozen=True)
class _Step:
    """A step of /queens next or /queens prev."""

    origin: Page | None  # None if the channel has no bookmark, or one that cannot be read
    page: Page
    had_bookmark: bool


@app_commands.command(description=gettext_noop("Show a solution: give a size first, then its number if you like"))
@app_commands.describe(size=gettext_noop("A size, and a number if you like, such as: 8, or 8 17, or 8 distinct"))
@app_commands.autocomplete(size=suggestions_for(SHOW_QUEENS, read_wanted))
@answered("/queens show 8 17")
async def show(call: Call, size: str) -> Reply:
    wanted = read_wanted(call.take_private(size))
    if wanted.series.holes:
        return await _open_position(call, wanted.series.position, wanted.number)
    return await _open_page(call, wanted.page())


@app_commands.command(name="next", description=gettext_noop("The solution after the last one shown here"))
@app_commands.describe(how=gettext_noop("private, to look without moving the channel on"))
@answered()
async def next_solution(call: Call, how: str = "") -> Reply:
    return await _step_in_channel(call, 1, how)


@app_commands.command(description=gettext_noop("The solution before the last one shown here"))
@app_commands.describe(how=gettext_noop("private, to look without moving the channel on"))
@answered()
async def prev(call: Call, how: str = "") -> Reply:
    return await _step_in_channel(call, -1, how)


@control("browse.next")
async def show_next(call: Call, series: str, number: int) -> Reply:
    """`number` is the solution to show, and not the one that the message showed."""
    return await _arrive_at(call, await _page_in_turn(call, series, number), by=1)


@control("browse.previous")
async def show_previous(call: Call, series: str, number: int) -> Reply:
    return await _arrive_at(call, await _page_in_turn(call, series, number), by=-1)


@control("browse.other")
async def show_other_than(call: Call, series: str, number: int) -> Reply:
    page = await _page_in_turn(call, series, number)
    distance = random.randint(1, max(1, page.last - 1))
    return await _open_page(call, page.step(distance))


@control("browse.ask")
async def ask(call: Call, series: str) -> Dialog:
    page = await page_of(call, series)
    return Dialog(_("Go to"), _("A number from 1 to {last:,}").format(last=page.last), go_to.id(series, ""))


@control("browse.to")
async def go_to(call: Call, series: str, typed: str) -> Reply:
    return await _open_page(call, read_number(await _page_in_turn(call, series), typed))


@control("browse.list", in_place=False)
async def list_squares(call: Call, series: str, number: int) -> Reply:
    page = await page_of(call, series, number)
    files, _picture = await call.run_cached(Lane.QUICK, draw_page, page, await look_up(call, page))
    note = file_names_note(Board(page.size, page.size))
    if page.size > _LARGEST_NAMED:
        return Reply(words.heading(page), [note], _squares_file(files), private=True)
    return Reply(words.heading(page), [words.squares(page.size, squares_of(files, page.size)), note], private=True)


def _squares_file(files: Solution) -> Upload:
    size = len(files)
    return Upload("queens.txt", f"{square_list(Board(size, size), squares_of(files, size))}\n".encode())


def _has_picture(page: Page) -> bool:
    """Among dots, nobody could see which queens were given, or where the others stand."""
    return not page.given or shows_pieces(page.size, page.given)


async def _open_page(call: Call, page: Page, notice: str = "") -> Reply:
    if not page.last:
        reply = Reply(words.no_solution(page.size), [words.why_unsolvable(page.size)], tone=Tone.SETBACK)
        return with_offers(reply, [f"/queens show {nearest_solvable(page.size)}"], private=call.is_private)

    known = await look_up(call, page)
    if not call.is_private:
        await call.take_turn("browsing", call.channel_id)
        await call.database.run(bookmarks.save, call.channel_id, BOOKMARK.write(page))
    return await _show(call, page, known, notice)


async def _arrive_at(call: Call, page: Page, by: int) -> Reply:
    """Open a page that is a step of `by` from the one before, and say so if that step wraps round."""
    origin = page.step(-by)
    return await _open_page(call, page, words.wrapping(origin, by))


async def _step_in_channel(call: Call, by: int, how: str) -> Reply:
    request = call.take_private(how)
    if request:
        raise refuse_step(request)

    await call.take_turn("browsing", call.channel_id)
    step = await call.database.run(_step_bookmark, call, by, False)
    if step.page.is_listed:
        await look_up(call, step.page)
        step = await call.database.run(_step_bookmark, call, by, True)

    notice = ""
    if step.origin:
        notice = words.wrapping(step.origin, by)
    elif step.had_bookmark:
        notice = _("I could not read which solution this channel saw last, so I am starting again.")
    return await _show(call, step.page, await look_up(call, step.page), notice)


def _step_bookmark(transaction: Transaction, call: Call, by: int, has_list: bool) -> _Step:
    """The job that lists a series may be refused, so the bookmark of such a series moves only once `has_list`."""
    stored = bookmarks.lock(transaction, call.channel_id)
    origin = BOOKMARK.read(stored)
    if origin:
        page = origin.step(by)
    elif by > 0:
        page = _FIRST_PAGE
    else:
        page = _FIRST_PAGE.step(by)
    is_ready = has_list or not page.is_listed
    if is_ready and not call.is_private:
        bookmarks.save(transaction, call.channel_id, BOOKMARK.write(page))
    return _Step(origin, page, had_bookmark=stored is not None)


async def _page_in_turn(call: Call, series: str, number: int = 1) -> Page:
    """First wait for earlier presses on this message, so that a slow search cannot overwrite a later press."""
    await call.take_turn("message", call.message_id)
    return await page_of(call, series, number)


async def _show(call: Call, page: Page, known: Solution | None, notice: str) -> Reply:
    size = page.size
    rows = await _buttons(call, page)
    tone = Tone.SUCCESS if page.completions else Tone.PLAIN
    if known and not _has_picture(page):
        return Reply(words.heading(page), [notice, *words.about_page(page, known)], _squares_file(known), rows, tone)

    files, picture = await call.run_cached(Lane.QUICK, draw_page, page, known)
    queens = squares_of(files, size)
    spelled_out = words.squares(size, queens) if size <= _LARGEST_SPELLED_OUT else ""
    status = [notice, spelled_out, *words.about_page(page, files)]
    legends = [words.holes_legend(page.holes), words.dots_legend(size)]
    upload = Upload("queens.png", picture, words.alt_text(size, queens))
    return Reply(words.heading(page), legends, upload, rows, tone, status=status)


async def _buttons(call: Call, page: Page) -> list[Row]:
    if page.completions and page.position.is_large:
        row = await _large_position_buttons(call, page)
        return [row] if row else []
    if page.last == 1:
        return []

    series = series_name(page)
    stepping = [
        Button(_("Previous"), show_previous.id(series, page.step(-1).number)),
        Button(_("Next"), show_next.id(series, page.step(1).number), ButtonStyle.primary),
        Button(_("Random"), show_other_than.id(series, page.number)),
    ]
    go_to_number = Button(_("Go to"), ask.id(series))
    if page.size <= _LARGEST_SPELLED_OUT:
        return [[*stepping, go_to_number]]
    return [stepping, [go_to_number, Button(_("Squares"), list_squares.id(series, page.number))]]


async def _large_position_buttons(call: Call, page: Page) -> Row:
    series = series_name(page)
    longest_id = max(len(handler.id(series, page.last)) for handler in (show_next, list_squares))
    if longest_id > LONGEST_ID:
        series = await store_series(call, page)

    buttons = []
    if page.last > 1:
        buttons.append(Button(_("Another"), show_next.id(series, page.step(1).number), ButtonStyle.primary))
    if _has_picture(page):
        buttons.append(Button(_("Squares"), list_squares.id(series, page.number)))
    return buttons


@app_commands.command(description=gettext_noop("How many solutions there are"))
@app_commands.describe(size=gettext_noop("From 1 to 27"))
@app_commands.autocomplete(size=suggestions_for(COUNT_QUEENS, read_count))
@answered("/queens count 8")
async def count(call: Call, size: str) -> Reply:
    board = read_count(call.take_private(size))
    if board.holes:
        return await _count_with_holes(call, board)
    queens = board.size
    total, distinct = numbering.count(queens), numbering.distinct(queens)
    lines = [words.counts(total, distinct), words.source_of_counts(queens) if total else words.why_unsolvable(queens)]
    rows = []
    if total and queens <= LARGEST_LISTED_WHOLE:
        label = ngettext("Show the {count:,} distinct solution", "Show the {count:,} distinct solutions", distinct)
        rows.append([_show_button(call, f"{queens} distinct", label.format(count=distinct))])
    return Reply(queens_title(queens), lines, rows=rows)


async def _count_with_holes(call: Call, board: GivenQueens) -> Reply:
    total = await count_completions(call, board)
    lines = [describe_conversions(board.conversions), words.count_with_holes(board.size, total)]
    rows = []
    if total:
        label = ngettext("Show the {count:,} solution", "Show the {count:,} solutions", total)
        rows.append([_show_button(call, str(board), label.format(count=total))])
    return Reply(words.board_title(board), lines, rows=rows)


def _show_button(call: Call, request: str, label: str) -> Button:
    line = f"/queens show {request}"
    return run_button(in_private(line) if call.is_private else line, label)


@app_commands.command(description=gettext_noop("Complete a position"))
@app_commands.describe(position=gettext_noop("A size and the queens so far, such as: 8 b4 f2"))
@app_commands.autocomplete(position=suggestions_for(SOLVE_QUEENS, read_given))
@answered("/queens solve 8 b4 f2")
async def solve(call: Call, position: str) -> Reply:
    given = read_given(call.take_private(position))
    return await _open_position(call, given, 1)


async def _open_position(call: Call, given: GivenQueens, number: int | Pick) -> Reply:
    total = await count_completions(call, given)
    if not total:
        return await _explain_no_completion(call, given)
    reply = await _open_page(call, Wanted(given.page(1, total), number).page(total))
    return reply.with_first_line(describe_conversions(given.conversions))


async def _explain_no_completion(call: Call, given: GivenQueens) -> Reply:
    """The reason speaks of rows, so the whole reply numbers them as the person did, and so does its picture."""
    size = given.size
    counting = words.own_counting(given)
    failure = await call.run_cached(lane_for(size), draw_no_completion, given, counting)
    lines = [
        *words.why_not_completed(size, failure.conflicts, failure.bottleneck, counting),
        words.counting_note(counting),
        words.holes_legend(given.holes),
    ]
    picture = None
    if failure.window:
        picture = Upload("queens.png", failure.data, words.alt_text(size, given.queens))
        if not failure.window.is_whole and not counting:
            lines.append(shows_only(failure.window.board, failure.window.squares))
    reply = Reply(words.not_completed(given, counting), lines, picture, tone=Tone.SETBACK)
    nearest = words.position_text(failure.nearest, counting)
    return with_offers(reply, [f"/queens solve {nearest}"], private=call.is_private)
