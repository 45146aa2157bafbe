"""Stored values as JSON. Their field names are part of the stored format, which tests/fixtures/ pins."""

import logging
from collections.abc import Callable
from typing import Generic, TypeVar

from pydantic import TypeAdapter

from bot.requests.knight import LARGEST_GAME
from bot.requests.queens import GAME_SIZES, LARGEST_SHOWN, Page
from solvers.knight import game as knight
from solvers.knight.existence import obstacle
from solvers.queens import game as queens

T = TypeVar("T")

log = logging.getLogger(__name__)


class Format(Generic[T]):
    def __init__(self, kind: str, value_type: type[T], is_sound: Callable[[T], bool]) -> None:
        self.kind = kind
        self._adapter = TypeAdapter(value_type)
        self._is_sound = is_sound

    def write(self, value: T) -> str:
        return self._adapter.dump_json(value).decode()

    def read(self, text: str | None) -> T | None:
        """None if there is nothing, or nothing that makes sense."""
        if text is None:
            return None
        try:
            value = self._adapter.validate_json(text)
            if self._is_sound(value):
                return value
        except ValueError:
            pass
        log.warning("A stored %s record cannot be read", self.kind)
        return None


QUEENS_GAME = Format("queens", queens.Game, lambda game: game.size in GAME_SIZES)
KNIGHT_GAME = Format(
    "knight", knight.Game, lambda game: max(game.board.sides) <= LARGEST_GAME and not obstacle(game.board, game.path[0])
)
BROWSING = Format("browsing", Page, lambda page: page.size <= LARGEST_SHOWN and 1 <= page.number <= page.last)
