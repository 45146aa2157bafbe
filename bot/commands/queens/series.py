"""How a series of solutions is listed, and how it is remembered: in a button's id, and in a channel's bookmark."""

from dataclasses import replace

from bot.chat.call import Call
from bot.chat.controls import UnreadableControl
from bot.jobs.queens import Listing, list_completions, list_distinct
from bot.requests.pages import LARGEST_LISTED_WHOLE, Page
from bot.requests.queens import LARGEST_COMPLETED, LARGEST_SHOWN, Given, read_given, read_page
from bot.store.formats import Format
from bot.workers import Lane
from solvers.queens.conflicts import conflicts
from solvers.queens.search import Solution

_QUICK_SIZE = 10


def lane_for(size: int) -> Lane:
    """For a search that may cover the whole board."""
    return Lane.QUICK if size <= _QUICK_SIZE else Lane.LONG


async def listing(call: Call, page: Page) -> Listing:
    """The distinct solutions, or else the completions. The list is cached, so only the first page waits for it."""
    call.use_lane(lane_for(page.size))
    if page.distinct:
        found = await call.recall(list_distinct, page.size)
    else:
        found = await call.recall(list_completions, Given(page.size, page.given))
    call.use_lane(Lane.QUICK)
    return found


async def look_up(call: Call, page: Page) -> Solution | None:
    """The page's solution, if its series is a listed one. This may be refused, so it comes before any change."""
    if not page.is_listed:
        return None
    found = await listing(call, page)
    if page.completions and page.completions != len(found):
        raise UnreadableControl
    return found.solution(page.number)


def name(page: Page) -> str:
    """`8`, `8 distinct`, or a position and its count of completions: `8 b4 f2=3`."""
    if page.completions:
        return f"{Given(page.size, page.given)}={page.completions}"
    return f"{page.size} distinct" if page.distinct else str(page.size)


def page_of(series: str, number: int = 1) -> Page:
    """The inverse of `name`."""
    request, _equals, count = series.partition("=")
    if count.isdecimal():
        given = read_given(request)
        page = Page(given.size, number, given=given.queens, completions=int(count))
    else:
        page = replace(read_page(series), number=number)
    if not _is_sound(page):
        raise UnreadableControl
    return page


def _is_sound(page: Page) -> bool:
    largest = LARGEST_LISTED_WHOLE if page.distinct else LARGEST_COMPLETED if page.completions else LARGEST_SHOWN
    return (
        1 <= page.size <= largest
        and 1 <= page.number <= page.last
        and (not page.distinct if page.completions else not page.given)
        and all(0 <= queen < page.size**2 for queen in page.given)
        and not conflicts(page.size, page.given)
    )


BOOKMARK = Format(Page, _is_sound)
