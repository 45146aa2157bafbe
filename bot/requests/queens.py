"""Requests about N queens. Each one's `str` reads back as the same request."""

from dataclasses import dataclass

from bot.errors import BadRequest
from bot.i18n import _
from bot.requests import grammar
from bot.requests.grammar import Sides, SquareName, Token
from solvers.board import Board, Square
from solvers.queens import numbering

LARGEST_SHOWN = 1000
LARGEST_IN_TERMINAL = SAMPLES = 1_000_000
LARGEST_COMPLETED = 20
GAME_SIZES = range(4, 11)
WATCHED_SIZES = range(4, 9)


@dataclass(frozen=True)
class Page:
    """One solution among those that can be browsed."""

    size: int
    number: int = 1

    @property
    def is_sample(self) -> bool:
        return self.size > numbering.LARGEST_NUMBERED

    @property
    def last(self) -> int:
        return SAMPLES if self.is_sample else numbering.count(self.size)

    def step(self, by: int) -> "Page":
        return Page(self.size, (self.number - 1 + by) % self.last + 1)

    def __str__(self) -> str:
        return f"{self.size} queens, {'sample' if self.is_sample else 'solution'} {self.number}"


@dataclass(frozen=True)
class Given:
    size: int
    queens: tuple[Square, ...]

    def __str__(self) -> str:
        return " ".join([str(self.size), *map(Board(self.size, self.size).name, self.queens)])


@dataclass(frozen=True)
class NewGame:
    size: int
    coach: bool

    def __str__(self) -> str:
        return f"{self.size} {'coach' if self.coach else 'classic'}"


@dataclass(frozen=True)
class Squares:
    names: tuple[SquareName, ...]

    def __str__(self) -> str:
        return " ".join(map(str, self.names))


def read_page(text: str, largest: int = LARGEST_SHOWN) -> Page:
    """Sizes 2 and 3 pass, with no last page."""
    tokens = _without_squares(grammar.read(text))
    tokens.sort(key=lambda token: not isinstance(token, Sides))
    size = _size(tokens[:1], range(1, largest + 1), _("Solutions are shown for sizes up to {most:,}."))
    if len(tokens) > 2 or not all(isinstance(token, int) for token in tokens[1:]):
        raise BadRequest(_("Give a size and at most one number. Thousands may have commas, but no spaces."))
    page = Page(size, *(token for token in tokens[1:] if isinstance(token, int)))
    if page.last and not 1 <= page.number <= page.last:
        raise BadRequest(_("For size {size:,} the numbers run from 1 to {last:,}.").format(size=size, last=page.last))
    return page


def read_counted_size(text: str) -> int:
    cause = _("We have no count past size {most}, where the published counts end.")
    return _size(_without_squares(grammar.read(text)), range(1, numbering.LARGEST_COUNTED + 1), cause)


def read_watched_size(text: str) -> int:
    cause = _("The search can be watched for sizes {least} to {most}.")
    return _size(_without_squares(grammar.read(text)), WATCHED_SIZES, cause, default=4)


def read_given(text: str) -> Given:
    tokens = grammar.read(text)
    size = _size(tokens, range(1, LARGEST_COMPLETED + 1), _("Positions are completed for sizes up to {most}."))
    squares = (token.on(Board(size, size)) for token in tokens if isinstance(token, SquareName))
    return Given(size, tuple(dict.fromkeys(squares)))


def read_new_game(text: str) -> NewGame:
    tokens = _without_squares(grammar.read(text, ("coach", "classic")))
    size = _size(tokens, GAME_SIZES, _("The game is played on sizes {least} to {most}."), default=4)
    return NewGame(size, grammar.only(token for token in tokens if isinstance(token, str)) != "classic")


def read_squares(text: str) -> Squares:
    tokens = grammar.read(text)
    names = [token for token in tokens if isinstance(token, SquareName)]
    if not names or names != tokens:
        raise BadRequest(_("Name one square or several, such as b1 d2."))
    return Squares(tuple(dict.fromkeys(names)))


def _without_squares(tokens: list[Token]) -> list[Token]:
    for token in tokens:
        if isinstance(token, SquareName):
            raise BadRequest(
                _("This command takes no square, so I can't use {text}.").format(text=grammar.quoted(token))
            )
    return tokens


def _size(tokens: list[Token], sizes: range, cause: str, default: int = 8) -> int:
    board = grammar.board_in(tokens, default)
    if board.files != board.ranks:
        raise BadRequest(_("Queens need a square board."))
    if board.files not in sizes:
        raise BadRequest(cause.format(least=sizes[0], most=sizes[-1]))
    return board.files
