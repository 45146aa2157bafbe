"""One request being read.

A fault does not stop the reading. It is noted, and the nearest value that would do takes its place. So a faulty text
still ends as a whole request, which the refusal can offer.
"""

from collections.abc import Collection, Iterable
from typing import TypeVar

from bot.errors import BadRequest
from bot.i18n import _
from bot.requests import grammar
from bot.requests.grammar import Sides, Slip, SquareName, Token, quoted
from solvers.board import Board, Square

T = TypeVar("T")

_GAMES = ("/knight", "/queens play")


def offers(command: str, *requests: object) -> list[str]:
    """The lines that ask for these requests. A game can be shared or private, so it is offered both ways."""
    endings = ("", " private") if command in _GAMES else ("",)
    return [f"{command} {request}{ending}" for request in requests for ending in endings]


class Reading:
    def __init__(self, text: str, words: Collection[str] = ()) -> None:
        self.faults: list[str] = []
        self.tokens: list[Token] = []
        for token in grammar.read(text, words):
            if not isinstance(token, Slip):
                self.tokens.append(token)
                continue
            self.faults.append(token.cause)
            if token.meant is not None:
                self.tokens.append(token.meant)

    def refusal(self, command: str, *nearest: object) -> BadRequest:
        return BadRequest(self.faults[0], *offers(command, *nearest))

    def only(self, values: Iterable[T]) -> T | None:
        """The one value given, however often; None if there is none."""
        first, second, *_rest = [*dict.fromkeys(values), None, None]
        if second is not None:
            cause = _("{one} and {other} contradict each other.")
            self.faults.append(cause.format(one=quoted(first), other=quoted(second)))
        return first

    def word(self, among: Collection[str]) -> str | None:
        return self.only(token for token in self.tokens if isinstance(token, str) and token in among)

    def within(self, number: int, allowed: range, cause: str) -> int:
        """`cause` may name the {least} and the {most}."""
        if number not in allowed:
            self.faults.append(cause.format(least=allowed[0], most=allowed[-1]))
        return max(allowed[0], min(number, allowed[-1]))

    def board(self, default: int, allowed: range, cause: str) -> Board:
        """`allowed` are the lengths that a side may have."""
        given = (Sides(token, token) if isinstance(token, int) else token for token in self.tokens)
        sides = self.only(token for token in given if isinstance(token, Sides)) or Sides(default, default)
        if not sides.files or not sides.ranks:
            self.faults.append(_("A board needs at least one file and one rank."))
        return Board(*(self.within(side or default, allowed, cause) for side in (sides.files, sides.ranks)))

    def square(self, name: SquareName, board: Board) -> Square:
        if not board.holds(name.file, name.rank):
            self.faults.append(name.why_not_on(board))
        return board.clamp(name.file, name.rank)
