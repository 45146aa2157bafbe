"""Naming a series, and finding its pages.

A series is a sequence of solutions to page through: all of one size, the distinct ones, or the completions of a
position. The solutions of a board with holes are the completions of a position with no queens.
"""

from dataclasses import replace

from bot.chat.call import Call
from bot.chat.controls import UnreadableControl
from bot.errors import Refusal
from bot.grammar.holes import LARGEST_SIDE_WITH_HOLES
from bot.grammar.syntax import SHOW_QUEENS
from bot.i18n import _
from bot.queens import words
from bot.queens.job import Found, find_completion, list_completions, list_distinct
from bot.queens.request import LARGEST_LISTED_WHOLE, GivenQueens, Page, read_given, read_page
from bot.store import boards
from bot.store.formats import Format
from bot.workers import Lane
from solvers.queens import Undecided
from solvers.queens.conflicts import any_conflict
from solvers.queens.search import Solution

_QUICK_SIZE = 10  # up to this size, a search of the whole board is fast enough for the quick lane
_STORED = "#"  # starts the name of a series that is kept in the database


def lane_for(size: int) -> Lane:
    return Lane.QUICK if size <= _QUICK_SIZE else Lane.LONG


async def count_completions(call: Call, given: GivenQueens) -> int:
    first = await _find_completion(call, given, 1)
    return first.count


async def _find_completion(call: Call, given: GivenQueens, number: int) -> Found:
    """On a small board all completions are listed at once, so that only the first page waits for the search."""
    if not given.is_large:
        listed = await call.run_cached(lane_for(given.size), list_completions, given)
        return listed.find(number)
    try:
        return await call.run_cached(Lane.LONG, find_completion, given, number)
    except Undecided:
        raise Refusal(words.undecided()) from None


async def look_up(call: Call, page: Page) -> Solution | None:
    """Return the page's solution if its series has to be listed, or else None.

    The job that makes the list may be refused, so call this before moving the bookmark.
    """
    if page.distinct:
        listed = await call.run_cached(lane_for(page.size), list_distinct, page.size)
        return listed.find(page.number).files
    if not page.completions:
        return None
    found = await _find_completion(call, page.position, page.number)
    if found.count != page.completions:
        raise UnreadableControl
    return found.files


def series_name(page: Page) -> str:
    """`8`, `8 distinct`, or a position and its count of completions: `8 b4 f2=3`."""
    if page.completions:
        return f"{page.position}={page.completions}"
    return page.size_and_kind


async def store_series(call: Call, page: Page) -> str:
    """Keep the series in the database, and return a name for it that is short enough for any button's id."""
    first_page = BOOKMARK.write(replace(page, number=1))
    return _STORED + await call.database.run(boards.save, call.user_id, first_page)


async def page_of(call: Call, series: str, number: int = 1) -> Page:
    """Read a series' name from a button's id, and return that series' page with this number."""
    request, _equals, count = series.partition("=")
    if series.startswith(_STORED):
        stored = await call.database.run(boards.use, call.user_id, series.removeprefix(_STORED))
        first = BOOKMARK.read(stored)
        if not first:
            raise Refusal(_("I no longer have that position. Send it to /queens solve again."))
        page = replace(first, number=number)
    elif count.isdecimal():
        page = read_given(request).page(number, int(count))
    else:
        page = replace(read_page(series), number=number)
    if not _is_valid(page):
        raise UnreadableControl
    return page


def _is_valid(page: Page) -> bool:
    """Whether a page that was read from a button's id, or from the database, is one that we could have written."""
    if page.holes:
        largest = LARGEST_SIDE_WITH_HOLES
    elif page.distinct:
        largest = LARGEST_LISTED_WHOLE
    else:
        largest = SHOW_QUEENS.sides[-1]
    squares = page.given + page.holes
    # Only a series of completions has queens or holes, and it is never distinct.
    mixes_series = page.distinct if page.completions else bool(squares)
    return (
        1 <= page.size <= largest
        and 1 <= page.number <= page.last
        and not mixes_series
        and all(0 <= square < page.size**2 for square in squares)
        and len(set(squares)) == len(squares)
        and len(page.holes) < page.size**2
        and not any_conflict(page.size, page.given)
    )


BOOKMARK = Format(Page, _is_valid)
