"""Requests about N queens. Each one's `str` reads back as the same request."""

import re
from dataclasses import dataclass, replace

from bot.answers import Form
from bot.errors import BadRequest
from bot.i18n import _
from bot.requests.grammar import normalise, quoted, speaks_of_holes
from bot.requests.offers import offers
from bot.requests.pages import LARGEST_LISTED_WHOLE, Page
from bot.requests.positions import printed_position
from bot.requests.reading import Reading, lone_number
from bot.requests.siblings import reader_of
from bot.requests.tokens import Sides, SquareName, TypedSquare
from solvers.board import Board, Square
from solvers.queens import numbering

LARGEST_SHOWN = 1000
LARGEST_IN_TERMINAL = 1_000_000
LARGEST_COMPLETED = 20
WATCHED_SIZES = range(4, 9)


@dataclass(frozen=True)
class Given:
    size: int
    queens: tuple[Square, ...]

    def __str__(self) -> str:
        return " ".join([str(self.size), *map(Board(self.size, self.size).name, self.queens)])


def nearest_solvable(size: int) -> int:
    return 4 if size in (2, 3) else size


@reader_of("/queens show")
def read_page(text: str, largest: int = LARGEST_SHOWN) -> Page:
    """Sizes 2 and 3 pass, with no last page."""
    text = re.sub(r"^\s*[(\[]([^(\[]*)[)\]]\s*$", r"\1", normalise(text))  # (8, 17) is no square here
    reading = Reading(text, ["distinct"])
    refuse_squares(reading)
    cause = _("Solutions are shown for sizes up to {most:,}.")
    if distinct := "distinct" in reading.tokens:
        largest, cause = LARGEST_LISTED_WHOLE, _("Distinct solutions are shown for sizes up to {most}.")
        reading.tokens = [token for token in reading.tokens if token != "distinct"]
    tokens = sorted(reading.tokens, key=lambda token: not isinstance(token, Sides))
    reading.tokens, rest = tokens[:1], tokens[1:]
    size = square_size(reading, range(1, largest + 1), cause)
    numbers = [token for token in rest if isinstance(token, int)]
    if len(rest) > 1 or numbers != rest:
        reading.faults.append(_("Give a size and at most one number. Thousands may have commas, but no spaces."))
    return _accepted(reading, Page(size, numbers[0] if numbers else 1, distinct))


def read_number(beside: Page, text: str) -> Page:
    """Another page of the same series, from its number alone."""
    reading = Reading(text)
    match reading.tokens:
        case [int(number)] if not beside.completions:  # no request names a completion, so none is offered
            return _accepted(reading, replace(beside, number=number))
    return replace(beside, number=lone_number(text, beside.last))


@reader_of("/queens count")
def read_counted_size(text: str) -> int:
    cause = _("We have no count past size {most}, where the published counts end.")
    return _size_alone(text, "/queens count", range(1, numbering.LARGEST_COUNTED + 1), cause, default=8)


def read_watched_size(text: str) -> int:
    cause = _("The search can be watched for sizes {least} to {most}.")
    return _size_alone(text, "/watch queens", WATCHED_SIZES, cause, default=4)


@reader_of("/queens solve")
def read_given(text: str) -> Given:
    """A size and some squares, or a whole position as a program would print it."""
    printed = printed_position(text, LARGEST_COMPLETED)
    whole = printed and Given(printed.board.files, tuple(dict.fromkeys(printed.squares)))
    if printed and whole and printed.form is not Form.NAMES:
        return whole
    try:
        return _read_squares_given(text)  # names are on 8×8 unless told, if they fit
    except BadRequest:
        if whole and not speaks_of_holes(text):
            return whole
        raise


def _read_squares_given(text: str) -> Given:
    reading = Reading(text)
    numbers = len(reading.all(int))
    size = square_size(reading, range(1, LARGEST_COMPLETED + 1), _("Positions are completed for sizes up to {most}."))
    if numbers > 3 and (numbers >= size or reading.all(int)):  # they might as well be a column for each row
        cause = _("So many bare numbers read in more than one way. Put each row and column in brackets: 8 (1,1) (2,5).")
        raise BadRequest(cause, *offers("/queens solve", size))
    reading.name_squares(board := Board(size, size))
    given = Given(size, tuple(dict.fromkeys(board.square(name.file, name.rank) for name in reading.all(SquareName))))
    if reading.faults:
        raise reading.refusal("/queens solve", Given(size, given.queens[:size]))
    return given


def _accepted(reading: Reading, page: Page) -> Page:
    size = nearest_solvable(page.size) if reading.faults else page.size
    if not (last := replace(page, size=size).last):
        return page
    series, cause = str(size), _("For size {size:,} the numbers run from 1 to {last:,}.")
    if page.distinct:
        series, cause = f"{size} distinct", _("For size {size:,} the distinct solutions run from 1 to {last:,}.")
    number = reading.within(page.number, range(1, last + 1), cause.format(size=size, last=last))
    if reading.faults:
        raise reading.refusal("/queens show", f"{series} {number}" if number > 1 else series)
    return page


def refuse_squares(reading: Reading) -> None:
    for square in [token for token in reading.tokens if isinstance(token, TypedSquare)]:
        reading.faults.append(_("This command takes no square, so I can't use {text}.").format(text=quoted(square)))
        reading.tokens.remove(square)
        reading.has_stray = True


def _size_alone(text: str, command: str, sizes: range, cause: str, default: int) -> int:
    reading = Reading(text)
    size = square_size(reading, sizes, cause, default)
    refuse_squares(reading)
    if reading.faults:
        raise reading.refusal(command, size)
    return size


def square_size(reading: Reading, sizes: range, cause: str, default: int = 8) -> int:
    board = reading.board(default, sizes, cause)
    if board.files != board.ranks:
        reading.faults.append(_("Queens need a square board."))
    return max(board.sides)
