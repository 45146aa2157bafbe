"""Requests for the knight's game: a board to ride freely, or a puzzle."""

from dataclasses import dataclass, replace

from bot.grammar.parser import Parser
from bot.grammar.tokens import normalise, without_number_signs
from bot.i18n import _
from bot.tour.request import LARGEST_GAME, WORDS, TourRequest, accepted, read_route
from solvers.knight import levels

_PUZZLE_WORDS = ("puzzle", "level", "next")
_WORDS = ("from", "random", "without", *_PUZZLE_WORDS)


@dataclass(frozen=True)
class PuzzleRequest:
    level: int | None  # None for the one after the last that was solved

    def __str__(self) -> str:
        return f"puzzle {self.level}" if self.level else "puzzle"


def read_knight_game(text: str) -> TourRequest | PuzzleRequest:
    parser = Parser(text, _WORDS, unlisted=WORDS)  # the other words of /tour get a refusal that says why
    if any(token in _PUZZLE_WORDS for token in parser.tokens):
        return _puzzle(Parser(without_number_signs(normalise(text)), _WORDS, unlisted=WORDS))
    request = read_route(parser, LARGEST_GAME, _("The knight's game is played on sides up to {most}."), side=5)
    game = replace(request, closed=False, end=None, algorithm="auto")
    if request != game:
        parser.faults.append(_("The knight's game takes only a board and a start."))
    return accepted(parser, "/knight", game)


def _puzzle(parser: Parser) -> PuzzleRequest:
    if any(not isinstance(token, int) and token not in _PUZZLE_WORDS for token in parser.tokens):
        parser.faults.append(_("A puzzle has its own board and start, so give only its level."))
    if (level := parser.only(parser.all(int))) is not None:
        level = parser.within(level, levels.NUMBERS, _("The levels run from {least} to {most}."))
    if parser.faults:
        raise parser.refusal("/knight", PuzzleRequest(level))
    return PuzzleRequest(level)
