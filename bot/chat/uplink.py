"""Schedules uploads, so that first responses meet Discord's three-second deadline even on a slow connection."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

# One second of upload at 0.5 Mbit/s. We may already have waited a second for the result, which leaves one to spare.
_ROOM_BYTES = 64_000
_MOST_UPLOADS = 32  # limited, because uploads compete with first responses for bandwidth


class Uplink:
    def __init__(self) -> None:
        self._load = 0  # bytes under way or waiting
        self._urgent: set[asyncio.Event] = set()  # each is set when its upload ends
        self._queue = asyncio.Semaphore(_MOST_UPLOADS)

    def has_room(self, size: int) -> bool:
        """Whether an upload of this size, among those under way, is sure to arrive within the deadline."""
        return not size or self._load + size <= _ROOM_BYTES

    @asynccontextmanager
    async def carrying(self, size: int, urgent: bool) -> AsyncIterator[None]:
        """Wraps an upload. An urgent one is an interaction's first response, so the others wait for it."""
        self._load += size
        try:
            async with self._at_once() if urgent else self._in_turn():
                yield
        finally:
            self._load -= size

    @asynccontextmanager
    async def _at_once(self) -> AsyncIterator[None]:
        arrived = asyncio.Event()
        self._urgent.add(arrived)
        try:
            yield
        finally:
            self._urgent.remove(arrived)
            arrived.set()

    @asynccontextmanager
    async def _in_turn(self) -> AsyncIterator[None]:
        # Wait only for the urgent uploads under way now. `has_room` counts this upload before it allows a later one.
        for arrived in list(self._urgent):
            await arrived.wait()
        async with self._queue:
            yield
