"""/queens show, next and prev."""

import random

from discord import ButtonStyle, app_commands

from bot.chat.call import Call, answered
from bot.chat.controls import control
from bot.chat.options import completing
from bot.chat.refusals import leading_on
from bot.chat.reply import Button, Dialog, Reply, Row, Tone, Upload
from bot.commands.queens.series import BOOKMARK, look_up, name, page_of
from bot.i18n import _, later
from bot.jobs.queens import draw_page
from bot.requests.pages import Page
from bot.requests.queens import nearest_solvable, read_number, read_page
from bot.store import bookmarks
from bot.store.transaction import Transaction
from bot.words import far_files, listed, pages, square_list
from bot.words import queens as words
from render.queens import shows_pieces
from solvers.board import Board
from solvers.queens.search import Solution, squares_of

_LARGEST_SPELLED_OUT = 20
_EXAMPLES = ("8", "8 17", "8 distinct", "6", "12 5000", "16 7000000", "100")


@app_commands.command(description=later("Show a solution: give a size first, then its number if you like"))
@app_commands.describe(size=later("A size, and a number if you like, such as: 8, or 8 17, or 8 distinct"))
@app_commands.autocomplete(size=completing(read_page, _EXAMPLES, ["distinct"]))
@answered("/queens show 8 17")
async def show(call: Call, size: str) -> Reply:
    return await open_page(call, read_page(size))


@app_commands.command(name="next", description=later("The solution after the last one shown here"))
@answered()
async def next_solution(call: Call) -> Reply:
    return await _step_in_channel(call, 1)


@app_commands.command(description=later("The solution before the last one shown here"))
@answered()
async def prev(call: Call) -> Reply:
    return await _step_in_channel(call, -1)


@control("browse.step")
async def step(call: Call, series: str, number: int, by: int) -> Reply:
    return await _step_from(call, page_of(series, number), by)


@control("browse.by")
async def step_on(call: Call, by: int) -> Reply:
    return await _step_from(call, await _page_shown(call), by)


@control("browse.any")
async def at_random(call: Call) -> Reply:
    return await _open_other_page(call, await _page_shown(call))


@control("browse.random")  # as release 1.0 made it
async def at_random_from(call: Call, series: str, number: int) -> Reply:
    return await _open_other_page(call, page_of(series, number))


@control("browse.ask")
async def ask(call: Call, series: str) -> Dialog:
    return Dialog(_("Go to"), _("A number from 1 to {last:,}").format(last=page_of(series).last), go_to.id(series, ""))


@control("browse.to")
async def go_to(call: Call, series: str, typed: str) -> Reply:
    return await open_page(call, read_number(page_of(series), typed))


@control("browse.squares", in_place=False)
async def list_squares(call: Call) -> Reply:
    page = await _page_shown(call)
    files, _picture = await call.recall(draw_page, page, await look_up(call, page))
    board, queens = Board(page.size, page.size), squares_of(files, page.size)
    file = Upload("queens.txt", f"{square_list(board, queens)}\n".encode())
    footer = "\n".join([_("queens.txt lists every queen, from rank 1 upward."), far_files(board)]).strip()
    return Reply(words.heading(page), [listed(board, queens, page.size)], file, footer=footer, private=True)


async def open_page(call: Call, page: Page, notice: str = "") -> Reply:
    if not page.last:
        reply = Reply(words.no_solution(page.size), [words.why_unsolvable(page.size)], tone=Tone.SETBACK)
        return leading_on(reply, f"/queens show {nearest_solvable(page.size)}")

    known = await look_up(call, page)
    await call.take_turn("browsing", call.channel_id)
    await call.database.run(bookmarks.save, call.channel_id, BOOKMARK.write(page))
    return await _show(call, page, known, notice)


async def _open_other_page(call: Call, page: Page) -> Reply:
    return await open_page(call, page.step(random.randint(1, max(1, page.last - 1))))


async def _step_from(call: Call, page: Page, by: int) -> Reply:
    return await open_page(call, page.step(by), pages.wrapping(page, by))


async def _step_in_channel(call: Call, by: int) -> Reply:
    def turn(transaction: Transaction, has_list: bool) -> tuple[Page | None, Page, bool]:
        state = bookmarks.claim(transaction, call.channel_id)
        before = BOOKMARK.read(state)
        page = before.step(by) if before else Page(8).step(min(by, 0))
        if has_list or not page.is_listed:
            bookmarks.save(transaction, call.channel_id, BOOKMARK.write(page))
        return before, page, state is None

    await call.take_turn("browsing", call.channel_id)
    before, page, is_new = await call.database.run(turn, False)
    if page.is_listed:  # its list may be refused, so the bookmark has not moved yet
        await look_up(call, page)
        before, page, is_new = await call.database.run(turn, True)
    afresh = "" if is_new else _("I could not read this channel's place, so we start afresh.")
    return await _show(call, page, await look_up(call, page), pages.wrapping(before, by) if before else afresh)


async def _page_shown(call: Call) -> Page:
    series, number, _by = await step.arguments_beside(call)
    return page_of(series, number)


async def _show(call: Call, page: Page, known: Solution | None, notice: str) -> Reply:
    size = page.size
    files, picture = await call.recall(draw_page, page, known)
    queens = squares_of(files, size)
    lines = [notice, words.squares(size, queens) if size <= _LARGEST_SPELLED_OUT else "", *pages.about(page, files)]
    if not shows_pieces(size):
        lines.append(_("Pieces would be too small to see, so each dot is a queen. Its colour only follows her rank."))
    upload = Upload("queens.png", picture, words.alt_text(size, queens))
    tone = Tone.SUCCESS if page.completions else Tone.PLAIN
    return Reply(words.heading(page), lines, upload, _buttons(page) if page.last > 1 else [], tone)


def _buttons(page: Page) -> list[Row]:
    buttons = [
        Button(_("First"), step.id(name(page), page.number, 1 - page.number)),
        Button(_("Previous"), step_on.id(-1)),
        Button(_("Next"), step_on.id(1), ButtonStyle.primary),
        Button(_("Random"), at_random.id()),
        Button(_("Go to"), ask.id(name(page))),
    ]
    return [buttons] if page.size <= _LARGEST_SPELLED_OUT else [buttons, [Button(_("Squares"), list_squares.id())]]
