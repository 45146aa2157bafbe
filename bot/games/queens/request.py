"""Requests in a game of queens. Each one's `str` reads back as the same request."""

from dataclasses import dataclass

from bot.errors import BadRequest
from bot.grammar.parser import Parser
from bot.grammar.squares import locate
from bot.grammar.tokens import TypedSquare
from bot.i18n import _
from bot.queens.request import refuse_squares, square_size
from solvers.board import Board, Square
from solvers.colours.generation import GENERATED_SIZES

GAME_SIZES = range(4, 11)


@dataclass(frozen=True)
class NewGame:
    size: int
    mode: str  # coach, classic or colours
    race: bool = False

    @classmethod
    def coloured(cls, size: int, race: bool = False) -> "NewGame":
        """A new puzzle as near to this size as we make them. A board that somebody brought may be smaller or larger."""
        return cls(max(GENERATED_SIZES[0], min(size, GENERATED_SIZES[-1])), "colours", race)

    def __str__(self) -> str:
        return f"{self.size} {self.mode}{' race' if self.race else ''}"


@dataclass(frozen=True)
class Squares:
    """Squares as they were typed. They can be located only once the game's board is known."""

    typed: tuple[TypedSquare, ...]

    def __str__(self) -> str:
        return " ".join(map(str, self.typed))

    def on(self, board: Board) -> tuple[Square, ...]:
        return tuple(dict.fromkeys(locate(square, board) for square in self.typed))


def read_new_game(text: str) -> NewGame:
    modes = ("coach", "classic", "colours")
    parser = Parser(text, (*modes, "race"), unlisted=["private"])
    mode, race = parser.word(modes), "race" in parser.tokens
    if "private" in parser.tokens:
        parser.faults.append(_("A race is posted for the whole channel. Each player's board is private anyway."))
    if race and mode not in (None, "colours"):
        parser.faults.append(_("A race is always on a puzzle of coloured queens."))
    if (mode := "colours" if race else mode) == "colours":
        size = square_size(parser, GENERATED_SIZES, _("Colours are played on sizes {least} to {most}."), default=7)
    else:
        size = square_size(parser, GAME_SIZES, _("The game is played on sizes {least} to {most}."), default=4)
    refuse_squares(parser)
    game = NewGame(size, mode or "coach", race)
    if parser.faults:
        raise parser.refusal("/queens play", game if mode else size)
    return game


def read_squares(text: str) -> Squares:
    """Read the squares of /queens place. A refusal offers no correction, since we should not guess a player's move."""
    parser = Parser(text)
    advice = _("Name one square or several, such as b1 d2 or (4,5), and no size: the game has its own.")
    if parser.faults:
        raise BadRequest(f"{parser.faults[0]} {advice}")
    parser.pair_numbers()
    squares = [token for token in parser.tokens if isinstance(token, TypedSquare)]
    if not squares or squares != parser.tokens:
        raise BadRequest(advice)
    return Squares(tuple(squares))
