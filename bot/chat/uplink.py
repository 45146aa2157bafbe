"""Our link to Discord, which may be a slow one."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

# A second's worth at 0.5 Mbit/s. With a second of patience before it, a third of Discord's deadline is left over.
_ROOM_BYTES = 64_000
_MOST_UPLOADS = 32  # an acknowledgement has to share the link with each of them


class Uplink:
    def __init__(self) -> None:
        self.queue = asyncio.Semaphore(_MOST_UPLOADS)  # for uploads that have no deadline any more
        self._load = 0

    def has_room(self, size: int) -> bool:
        """Whether an upload of this size, among those under way, is sure to arrive within the deadline."""
        return not size or self._load + size <= _ROOM_BYTES

    @contextmanager
    def carrying(self, size: int) -> Iterator[None]:
        self._load += size
        try:
            yield
        finally:
            self._load -= size
