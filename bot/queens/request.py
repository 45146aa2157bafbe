"""Requests about N queens: a solution to show, a size to count, or a position to complete."""

import random
import re
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.errors import BadRequest, Refusal
from bot.formatting import either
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
_FEWEST_RUN_TOGETHER = 4  # digits that are read as columns, as in 2413. With fewer, as in 132, they are a size
_ONLY_NUMBERS = re.compile(r"(?:[\d ,]|queens|皇后)+")
_SQUARE_NAME = re.compile(r"\b([a-z]{1,3})(\d{1,4})\b[\s,]*", re.ASCII)
_LABEL = re.compile(r"^\D*:")  # as in "No conflicts: 2 4 1 3"
_SIZE_FIRST = re.compile(
    r"""
    \s* (\d{1,2}) (?: \s* (?:queens|皇后) )?+ [\s,]++
    (?! \d{1,2}\b (?!/) )   # not before another small number, as in the list 2 4 1 3. A row such as 1/ is no number
    """,
    re.VERBOSE,
)
# The words that end a list of holes in "without d4, with b4" and "no queen on d4 and a queen on b4".
_QUEENS_AFTER_HOLES = re.compile(r"(?<=[\d)\]])[\s,;]*+(?:and |but )?(?:with|(?:a )?queens? (?:on|at))\b")
# A word, other than what a program may print for a square.
_WORD = re.compile(
    r"""
      \b (?!true|false|none|null) [a-pr-wyz]{3,} \b   # letters with a q or an x may be a row of the board
    | (?![后皇口]) [一-鿿]
    """,
    re.VERBOSE | re.IGNORECASE,
)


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
    printed = _printed_answer(text)
    is_only_numbers = len(text) <= LONGEST and bool(_ONLY_NUMBERS.fullmatch(text))
    if printed and printed.form is not Form.NAMES and not is_only_numbers:  # no request looks like that
        return _position_in(printed)

    said = _parse_position(text, syntax)
    given = GivenQueens(said.board.files, said.queens, _holes_of(said), said.conversions)
    if printed and printed.form is Form.NAMES:
        return _on_which_board(said, given, _position_in(printed))

    # Bare numbers may be rows and columns in pairs, or the queen's column in each row, with or without a size first.
    readings = [] if said.faults else [given]
    if printed:
        readings.append(_position_in(printed))
    if is_only_numbers or not said.faults:
        readings += _columns_after_size(said)
    readings = list(dict.fromkeys(readings))
    if len(readings) == 1:
        return readings[0]
    # So many numbers may be a mistyped list of columns, and then it would mislead to name a fault in some pair.
    is_long_list = is_only_numbers and len(said.bare_numbers) >= given.size > 0
    if readings or is_long_list:
        raise _unclear_numbers(readings)
    raise said.refusal(replace(given, queens=given.queens[: given.size]))


def _columns_after_size(said: Request) -> list[GivenQueens]:
    """The position, if any, that the request would give if the numbers after its size were a column for each row."""
    if len(said.bare_numbers) != said.board.files:
        return []
    answer = _printed_answer(" ".join(map(str, said.bare_numbers)))
    return [_position_in(answer)] if answer else []


def _on_which_board(said: Request, given: GivenQueens, filled: GivenQueens) -> GivenQueens:
    """Without a size, named squares are on 8×8 if they fit there. `filled` has them on the board that they fill."""
    if said.faults:
        return filled
    if said.has_size or any_conflict(filled.size, filled.queens):
        return given
    if next(completions(given.size, given.queens), None) is None:
        cause = _("Those queens solve a {size}×{size} board, but no size was given, and they fit no solution of 8×8.")
        raise BadRequest(cause.format(size=filled.size), *offers(SOLVE_QUEENS.name, filled))
    return given


def _unclear_numbers(readings: list[GivenQueens]) -> BadRequest:
    """Names and offers each position that the numbers could mean."""
    if readings:
        named = either([f"“{reading}”" for reading in readings])
        cause = _("Those numbers could mean {readings}.").format(readings=named)
    else:
        cause = _("I can't tell what those numbers mean.")
    advice = _("Put each row and column in brackets, as in 8 (1,1) (2,5), or a whole list of columns, as in [2,4,1,3].")
    return BadRequest(f"{cause} {advice}", *offers(SOLVE_QUEENS.name, *readings))


def _holes_of(said: Request) -> tuple[Square, ...]:
    if said.board.holes and "distinct" in said.words:
        said.faults.add(_("Turning the board would move its holes, so I can't pick out distinct solutions."))
    return tuple(sorted(said.board.holes))


def _parse_position(text: str, syntax: Syntax) -> Request:
    if mentions_negation(text):
        return parse(_QUEENS_AFTER_HOLES.sub(" including ", normalise(text)), syntax)
    if len(text) <= LONGEST:
        return parse(text, syntax)
    # A large position is longer than any other request may be, so its plain names are read apart from the rest.
    text = text.lower()
    queens = [SquareName(parse_file(file), int(rank) - 1) for file, rank in _SQUARE_NAME.findall(text)]
    return parse(_SQUARE_NAME.sub("", text), syntax, queens=queens)


def _printed_answer(text: str) -> Answer | None:
    """Read the text as /check would. Return None unless it is one position of queens, and nothing is left over."""
    if len(text) > _LONGEST_PRINTED:
        return None
    size = _SIZE_FIRST.match(text)
    rest = text[size.end() :] if size else text
    try:
        answer, *others = read_answers(rest, PuzzleKind.QUEENS)
    except Refusal:
        return None
    side = answer.board.files
    has_other_size = size is not None and int(size[1]) != side
    if others or answer.stray or has_other_size or side > LARGEST_SEARCHED_WHOLE:
        return None
    # The reader skips words, which is safe only in a label. Before names, "without:" would look like one.
    unlabelled = rest if answer.form is Form.NAMES else _LABEL.sub("", rest)
    if mentions_negation(unlabelled) or _WORD.search(unlabelled):
        return None
    return answer if _is_whole_position(answer, rest) else None


def _is_whole_position(answer: Answer, text: str) -> bool:
    """A list does not say how large its board is, so it must have a queen for every row, and no number to spare."""
    side, queens = answer.board.files, answer.squares
    numbers = len(re.findall(r"\d+", text))
    match answer.form:
        case Form.NAMES:
            return len(queens) == side and numbers == side
        case Form.PAIRS:  # each pair may have its own number before it
            return len(queens) == side > 3 and numbers in (2 * side, 3 * side)
        case Form.COLUMNS:
            is_run_together = numbers == 1 and side >= _FEWEST_RUN_TOGETHER
            has_repeats = len({queen % side for queen in queens}) < len(queens)
            if has_repeats and "[" not in text:  # only brackets make such numbers a list of columns
                return False
            return numbers == side or is_run_together
    return True


def _position_in(answer: Answer) -> GivenQueens:
    return GivenQueens(answer.board.files, tuple(dict.fromkeys(answer.squares)))
