"""Rate limits, limits on concurrent work, and queues that keep a game's replies in order."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Callable, Hashable, Iterator
from contextlib import asynccontextmanager, contextmanager
from weakref import WeakValueDictionary

from cachetools import TTLCache

from bot.errors import Refusal
from bot.i18n import _
from bot.workers import Lane

# One person may send this many interactions in this many seconds. Brisk tapping is three or four taps a second.
PER_PERSON = 60
PER_SECONDS = 10
_PEOPLE_REMEMBERED = 10_000
MOST_UNDER_WAY = 256
MOST_IN_LANE = {Lane.LONG: 48, Lane.PICTURES: 16, Lane.SEARCH: 4}
_MOST_QUEUED = 128  # calls queued for one key, so that a stalled channel cannot use up MOST_UNDER_WAY


class Admission:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._recent: TTLCache[int, deque[float]] = TTLCache(_PEOPLE_REMEMBERED, PER_SECONDS, clock)
        self._under_way: Counter[Hashable] = Counter()
        self._turns: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._closed = False

    @contextmanager
    def enter(self, user_id: int) -> Iterator[None]:
        """Wraps a whole interaction. Raises a Refusal if this person, or everyone together, is asking too much."""
        if self._closed:
            raise Refusal(_("I'm busy restarting. Try again in a minute."))
        now = self._clock()
        recent = self._recent.get(user_id, deque(maxlen=PER_PERSON))  # the times of their latest interactions
        if len(recent) == PER_PERSON and 0 <= now - recent[0] < PER_SECONDS:  # the clock may have stepped back
            raise Refusal(_("You're keeping me too busy. Try again in a few seconds."))
        with self._counted("anything", MOST_UNDER_WAY):
            recent.append(now)
            self._recent[user_id] = recent
            yield

    @contextmanager
    def job(self, user_id: int, lane: Lane) -> Iterator[None]:
        """Wraps a job. Each slow lane has a limit, and a person may have only one job in those lanes."""
        if lane is Lane.QUICK:
            yield
            return
        if self._under_way["long job", user_id]:
            raise Refusal(_("I'm still busy with your last long request. Try again when it is done."))
        with self._counted(lane, MOST_IN_LANE[lane]), self._counted(("long job", user_id), 1):
            yield

    @asynccontextmanager
    async def turn(self, key: Hashable) -> AsyncIterator[None]:
        """Admits one caller at a time for each key, in order of arrival. A lock that nobody uses is dropped."""
        with self._counted(key, _MOST_QUEUED):
            async with self._turns.setdefault(key, asyncio.Lock()):
                yield

    async def drain(self) -> None:
        """Refuses new interactions, and waits for the current ones to finish."""
        self._closed = True
        while self._under_way:
            await asyncio.sleep(0.05)

    @contextmanager
    def _counted(self, key: Hashable, most: int) -> Iterator[None]:
        if self._under_way[key] >= most:
            raise Refusal(_("I'm busy right now. Try again in a moment."))
        self._under_way[key] += 1
        try:
            yield
        finally:
            self._under_way[key] -= 1
            if not self._under_way[key]:
                del self._under_way[key]
