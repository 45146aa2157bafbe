"""Requests for the knight's game: a board to ride freely, or a puzzle."""

from dataclasses import dataclass

from bot.grammar.parser import parse
from bot.grammar.syntax import KNIGHT, KNIGHT_PUZZLE
from bot.i18n import _
from bot.tour.request import TourRequest, tour_of
from solvers.knight import levels


@dataclass(frozen=True)
class PuzzleRequest:
    level: int | None  # None asks for the next level that has not been solved

    def __str__(self) -> str:
        return f"puzzle {self.level}" if self.level else "puzzle"


def read_knight_game(text: str) -> TourRequest | PuzzleRequest:
    said = parse(text, KNIGHT)
    if said.syntax is not KNIGHT_PUZZLE:
        return tour_of(said)
    level = said.number
    if level is not None:
        level = said.faults.within(level, levels.NUMBERS, _("The levels run from {least} to {most}."))
    if said.faults:
        raise said.refusal(PuzzleRequest(level))
    return PuzzleRequest(level)
