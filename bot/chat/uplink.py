"""Our link to Discord, which may be a slow one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

# A second's worth at 0.5 Mbit/s. With a second of patience before it, a third of Discord's deadline is left over.
_ROOM_BYTES = 64_000
_MOST_UPLOADS = 32  # an acknowledgement has to share the link with each of them


class Uplink:
    def __init__(self) -> None:
        self._load = 0  # bytes under way or waiting
        self._urgent: set[asyncio.Event] = set()  # each is set on arrival
        self._queue = asyncio.Semaphore(_MOST_UPLOADS)

    def has_room(self, size: int) -> bool:
        """Whether an upload of this size, among those under way, is sure to arrive within the deadline."""
        return not size or self._load + size <= _ROOM_BYTES

    @asynccontextmanager
    async def carrying(self, size: int, urgent: bool) -> AsyncIterator[None]:
        """An urgent upload is the acknowledgement itself, so the others give way to it."""
        self._load += size
        try:
            async with self._at_once() if urgent else self._in_turn():
                yield
        finally:
            self._load -= size

    @asynccontextmanager
    async def _at_once(self) -> AsyncIterator[None]:
        self._urgent.add(arrived := asyncio.Event())
        try:
            yield
        finally:
            self._urgent.remove(arrived)
            arrived.set()

    @asynccontextmanager
    async def _in_turn(self) -> AsyncIterator[None]:
        for arrived in list(self._urgent):  # later ones start only if there is room beside this one
            await arrived.wait()
        async with self._queue:
            yield
