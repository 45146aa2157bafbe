"""Requests about N queens: a solution to show, a size to count, or a position to complete."""

import random
import re
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.errors import BadRequest, Refusal
from bot.grammar.holes import with_holes
from bot.grammar.offers import offers
from bot.grammar.parser import Request, parse, read_lone_number
from bot.grammar.squares import Conversions
from bot.grammar.syntax import COUNT_QUEENS, SHOW_IN_TERMINAL, SHOW_QUEENS, SOLVE_QUEENS, Syntax
from bot.grammar.tokens import LONGEST, SquareName, mentions_negation, normalise
from bot.i18n import _
from bot.reading import Answer, Form, PuzzleKind, read_answers
from solvers.board import Board, Square, parse_file
from solvers.queens import completions, numbering
from solvers.queens.completion import LARGEST_SEARCHED_WHOLE
from solvers.queens.conflicts import any_conflict

SAMPLES = 1_000_000
LARGEST_LISTED_WHOLE = 12
MOST_COMPLETIONS = 1000  # how many can be browsed on a board larger than LARGEST_LISTED_WHOLE

_LONGEST_PRINTED = 2000  # characters, which is enough for a board of 20×20 in ones and zeros
# This matches the size in "8 b4 f2", but not the 2 in "2 4 1 3", which is a list of columns.
_SIZE_FIRST = re.compile(r"\s*(\d{1,2})[\s,]++(?!\d{1,2}\b(?!/))")
# This matches the large sizes in "132", "size 2,000" and "1001 a1". They could also be the columns of a small position.
_LARGE_SIZE = re.compile(r"\D*+(?:\d{3}|[1-9](?:,?0){3,5})\D*$|\s*\d{3,}[\s,]+[a-zA-Z]{1,3}\d")
_PLAIN_ROW_OR_COLUMN = re.compile(r"[(\[].*?[)\]]|(?i:row|col\w*)\W*\d+")  # in brackets, or after its word
_SQUARE_NAME = re.compile(r"\b([a-z]{1,3})(\d{1,4})\b[\s,]*", re.ASCII)
# This matches the words that end a list of holes in "without d4, with b4" and "no queen on d4 and a queen on b4".
_QUEENS_AFTER_HOLES = re.compile(r"(?<=[\d)\]])[\s,;]*+(?:and |but )?(?:with|(?:a )?queens? (?:on|at))\b")
# This matches a word, other than those that a program prints for squares.
_WORD = re.compile(r"(?i)\b(?!true|false|none|null)[a-pr-wyz]{3,}\b|(?![后皇口])[一-鿿]")


@dataclass(frozen=True)
class Page:
    """One solution in a series: all solutions of a size, the distinct ones, or the completions of a position."""

    size: int
    number: int = 1
    distinct: bool = False
    given: tuple[Square, ...] = ()
    # How many completions the position has, kept so that stepping needs no search. It is 0 in the other series, and
    # more than MOST_COMPLETIONS if the search stopped before it had found them all.
    completions: int = 0
    holes: tuple[Square, ...] = ()

    @property
    def position(self) -> "GivenQueens":
        return GivenQueens(self.size, self.given, self.holes)

    @property
    def size_and_kind(self) -> str:
        """As they are typed: `8`, or `8 distinct`."""
        return f"{self.size} distinct" if self.distinct else str(self.size)

    @property
    def is_listed(self) -> bool:
        """Whether it is found by listing its whole series, and not from its number alone."""
        return self.distinct or self.completions > 0

    @property
    def is_sample(self) -> bool:
        return not self.is_listed and self.size > numbering.LARGEST_NUMBERED

    @property
    def is_cut_short(self) -> bool:
        """Whether there are more completions than can be browsed."""
        return self.size > LARGEST_LISTED_WHOLE and self.completions > MOST_COMPLETIONS

    @property
    def last(self) -> int:
        if self.completions:
            return MOST_COMPLETIONS if self.is_cut_short else self.completions
        if self.distinct:
            return numbering.distinct(self.size)
        return SAMPLES if self.is_sample else numbering.count(self.size)

    def step(self, by: int) -> "Page":
        return replace(self, number=(self.number - 1 + by) % self.last + 1)

    def __str__(self) -> str:
        text = f"{self.size} queens, {'sample' if self.is_sample else 'solution'} {self.number}"
        return f"{text} (distinct)" if self.distinct else with_holes(text, self.position.board)


@dataclass(frozen=True)
class GivenQueens:
    size: int
    queens: tuple[Square, ...]
    holes: tuple[Square, ...] = ()  # in order
    conversions: Conversions = field(default=(), compare=False)  # equal requests may have been typed differently

    @property
    def board(self) -> Board:
        return Board(self.size, self.size, holes=frozenset(self.holes))

    @property
    def is_large(self) -> bool:
        """Whether its completions are found one at a time, and not by listing them."""
        return self.size > LARGEST_SEARCHED_WHOLE

    def page(self, number: int, completions: int) -> Page:
        return Page(self.size, number, given=self.queens, completions=completions, holes=self.holes)

    def __str__(self) -> str:
        names = " ".join(map(self.board.name, self.queens))
        comma = "," if re.match(r"(x|by)\d", names) else ""  # "30 x5" could be a board
        return with_holes(f"{self.size}{comma} {names}".strip(), self.board)


class Pick(StrEnum):
    """A solution that is named without its number."""

    FIRST = "first"
    LAST = "last"
    RANDOM = "random"


@dataclass(frozen=True)
class Wanted:
    """A solution in a series. With holes, it takes a search to know how long the series is."""

    series: Page
    number: int | Pick
    wants_all: bool = False

    def page(self, count: int = 0) -> Page:
        """`count` is the number of completions, if the series has holes."""
        series = replace(self.series, completions=count)
        last = max(1, series.last)  # sizes 2 and 3 have no solution, but still need a page to say so
        match self.number:
            case Pick.FIRST:
                return replace(series, number=1)
            case Pick.LAST:
                return replace(series, number=last)
            case Pick.RANDOM:
                return replace(series, number=random.randint(1, last))
        if count and not 1 <= self.number <= series.last:
            cause = _("With those holes the numbers run from 1 to {last:,}.").format(last=series.last)
            nearest = f"{series.size} {max(1, min(self.number, series.last))}"
            raise BadRequest(cause, *offers("/queens show", with_holes(nearest, series.position.board)))
        return replace(series, number=self.number)

    def __str__(self) -> str:
        if not isinstance(self.number, Pick):
            return str(self.page())
        return with_holes(f"{self.series.size_and_kind} {self.number}", self.series.position.board)


def nearest_solvable(size: int) -> int:
    return 4 if size in (2, 3) else size


def read_wanted(text: str, syntax: Syntax = SHOW_QUEENS) -> Wanted:
    """Reads a request such as `8 17`. Sizes 2 and 3 have no solution, but are accepted: their page's `last` is 0."""
    said = parse(text, syntax)
    size = said.board.files
    holes = _holes_of(said)
    distinct = "distinct" in said.words
    if distinct:
        cause = _("Distinct solutions are shown for sizes up to {most}.")
        size = said.faults.within(size, range(1, LARGEST_LISTED_WHOLE + 1), cause)
    number = _which_solution(said)
    if number is Pick.LAST and Page(size, distinct=distinct).is_sample:
        cause = _("Solutions are numbered only up to size {most}, so I can't show the last.")
        said.faults.add(cause.format(most=numbering.LARGEST_NUMBERED))
        number = 1

    # After a fault the series is only an offer, so it must be one that has solutions.
    series = Page(nearest_solvable(size) if said.faults else size, distinct=distinct and not holes, holes=holes)
    if isinstance(number, int) and series.last and not holes:
        if distinct:
            cause = _("For size {size:,} the distinct solutions run from 1 to {last:,}.")
        else:
            cause = _("For size {size:,} the numbers run from 1 to {last:,}.")
        number = said.faults.within(number, range(1, series.last + 1), cause.format(size=size, last=series.last))
    if said.faults:
        nearest = series.size_and_kind if number == 1 else f"{series.size_and_kind} {number}"
        raise said.refusal(with_holes(nearest, said.board))
    return Wanted(series, number, wants_all="all" in said.words)


def _which_solution(said: Request) -> int | Pick:
    """A request may have a number, or one of the words first, last, random and all."""
    named: list[str | int] = [word for word in said.words if word in (*Pick, "all")]
    if said.number is not None:
        named.append(said.number)
    which = said.faults.only(named)
    if which is None or which == "all":
        return 1
    return which if isinstance(which, int) else Pick(which)


def read_page(text: str) -> Page:
    return read_wanted(text).page()


def read_wanted_or_given(text: str) -> Wanted | GivenQueens:
    """In the terminal one command shows solutions and completes positions. Squares for queens tell the two apart."""
    try:
        return read_wanted(text, SHOW_IN_TERMINAL)
    except BadRequest:
        if not _parse_position(text, SOLVE_QUEENS.in_terminal()).queens:
            raise
    return read_given(text, SOLVE_QUEENS.in_terminal())


def read_number(current: Page, text: str) -> Page:
    """Reads what was typed into Go to, and returns that page of the series that `current` belongs to."""
    return replace(current, number=read_lone_number(text, current.last))


def refuse_step(text: str) -> BadRequest:
    """/queens next and /queens prev take no request. One that /queens show would take is offered there."""
    cause = _("This command takes only the word private. To choose a solution, use /queens show.")
    try:
        read_wanted(text)
    except BadRequest as refusal:
        return BadRequest(cause, *refusal.offers)
    return BadRequest(cause, *offers(SHOW_QUEENS.name, parse(text, SHOW_QUEENS)))


def read_count(text: str, syntax: Syntax = COUNT_QUEENS) -> GivenQueens:
    """The board whose solutions are to be counted: a size, and any holes."""
    said = parse(text, syntax)
    board = GivenQueens(said.board.files, (), _holes_of(said), said.conversions)
    if said.faults:
        raise said.refusal(board)
    return board


def read_given(text: str, syntax: Syntax = SOLVE_QUEENS) -> GivenQueens:
    """A size, some squares and any holes, or a whole position as a program would print it."""
    printed = None if _LARGE_SIZE.match(text) else _printed_position(text, LARGEST_SEARCHED_WHOLE)
    whole = printed and GivenQueens(printed.board.files, tuple(dict.fromkeys(printed.squares)))
    if printed and whole and printed.form is not Form.NAMES:
        return whole
    said = _parse_position(text, syntax)  # without a size, named squares are on 8×8 if they fit there
    given = GivenQueens(said.board.files, said.queens, _holes_of(said), said.conversions)
    if said.faults and whole:
        return whole
    if said.faults:
        raise said.refusal(replace(given, queens=given.queens[: given.size]))
    if whole and not said.has_size and _solves_only_smaller_board(whole, given):
        cause = _("Those queens solve a {size}×{size} board, but no size was given, and they fit no solution of 8×8.")
        raise BadRequest(cause.format(size=whole.size), *offers("/queens solve", whole))
    return given


def _holes_of(said: Request) -> tuple[Square, ...]:
    if said.board.holes and "distinct" in said.words:
        said.faults.add(_("Turning the board would move its holes, so I can't pick out distinct solutions."))
    return tuple(sorted(said.board.holes))


def _solves_only_smaller_board(whole: GivenQueens, given: GivenQueens) -> bool:
    return not any_conflict(whole.size, whole.queens) and next(completions(given.size, given.queens), None) is None


def _parse_position(text: str, syntax: Syntax) -> Request:
    """A large position is longer than any other request may be, so its plain names are read apart from the rest."""
    names: list[tuple[str, str]] = []
    if mentions_negation(text):
        text = _QUEENS_AFTER_HOLES.sub(" including ", normalise(text))
    elif len(text) > LONGEST:
        names, text = _SQUARE_NAME.findall(text.lower()), _SQUARE_NAME.sub("", text.lower())
    said = parse(text, syntax, queens=[SquareName(parse_file(file), int(rank) - 1) for file, rank in names])
    numbers = re.findall(r"\b\d+\b", _PLAIN_ROW_OR_COLUMN.sub(" ", text))
    bare = len(numbers) - (numbers[:2] == [str(said.board.files)] * 2)  # the size counts once, even in "8 8"
    could_be_columns = bare > 3 and (bare >= said.board.files or not bare % 2)
    if could_be_columns and not said.faults.has_unused and not mentions_negation(text):
        cause = _("Those numbers can be read in more than one way. Put each row and column in brackets: 8 (1,1) (2,5).")
        said.faults.causes.insert(0, cause)
        said.faults.is_understood = False
    return said


def _printed_position(text: str, largest: int) -> Answer | None:
    """Read the text as /check would. Return None unless it is clearly one position of queens."""
    if len(text) > _LONGEST_PRINTED:
        return None
    size = _SIZE_FIRST.match(text)
    rest = text[size.end() :] if size else text
    try:
        answer, *others = read_answers(rest, PuzzleKind.QUEENS)
    except Refusal:
        return None
    # The reader skips words, which is safe only in a label, as in "No conflicts: 2 4 1 3".
    unlabelled = rest if answer.form is Form.NAMES else re.sub(r"^\D*:", "", rest)
    if mentions_negation(unlabelled) or _WORD.search(unlabelled):
        return None
    side, queens = answer.board.files, answer.squares
    if others or answer.stray or side > largest or (size and int(size[1]) != side):
        return None
    numbers = len(re.findall(r"\d+", rest))
    match answer.form:
        case Form.NAMES:  # a list does not say how large its board is, unless it is full
            is_certain = len(queens) == side
        case Form.PAIRS:
            is_certain = len(queens) == side > 3 and numbers in (2 * side, 3 * side)
        case Form.COLUMNS:  # bare numbers that repeat are likelier to be a size, then rows and columns
            repeats = len({queen % side for queen in queens}) < len(queens)
            is_certain = numbers in (1, side) and ("[" in text or not repeats)
        case _:
            is_certain = True
    return answer if is_certain else None
