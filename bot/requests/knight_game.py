"""Requests for the knight's game: a board to ride freely, or a puzzle."""

from dataclasses import dataclass, replace

from bot.i18n import _
from bot.requests.reading import Reading
from bot.requests.routes import WORDS, accepted, route_of
from bot.requests.siblings import reader_of
from bot.requests.tour_request import LARGEST_GAME, TourRequest
from solvers.knight import levels

_PUZZLE_WORDS = ("puzzle", "level", "next")


@dataclass(frozen=True)
class PuzzleRequest:
    level: int | None  # None for the one after the last that was solved

    def __str__(self) -> str:
        return f"puzzle {self.level}" if self.level else "puzzle"


@reader_of("/knight")
def read_knight_game(text: str) -> TourRequest | PuzzleRequest:
    reading = Reading(text, (*WORDS, *_PUZZLE_WORDS))
    if any(token in _PUZZLE_WORDS for token in reading.tokens):
        return _puzzle(reading)
    request = route_of(reading, LARGEST_GAME, _("The knight's game is played on sides up to {most}."), side=5)
    game = replace(request, closed=False, end=None, algorithm="auto")
    if request != game:
        reading.faults.append(_("The knight's game takes only a board and a start."))
    return accepted(reading, "/knight", game)


def _puzzle(reading: Reading) -> PuzzleRequest:
    if any(not isinstance(token, int) and token not in _PUZZLE_WORDS for token in reading.tokens):
        reading.faults.append(_("A puzzle has its own board and start, so give only its level."))
    if (level := reading.only(reading.all(int))) is not None:
        level = reading.within(level, levels.NUMBERS, _("The levels run from {least} to {most}."))
    if reading.faults:
        raise reading.refusal("/knight", PuzzleRequest(level))
    return PuzzleRequest(level)
