"""The assignment: what a program was asked for, written as a request for a tour or for queens."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import ClassVar

from bot.errors import BadRequest
from bot.grammar import chinese
from bot.grammar.parser import Request, parse
from bot.grammar.squares import Conversions
from bot.grammar.syntax import ALGORITHMS, Part, Syntax
from bot.grammar.tokens import normalise, quoted
from bot.i18n import _, gettext_noop
from bot.queens.request import LARGEST_LISTED_WHOLE
from bot.reading import PuzzleKind
from solvers.board import Board, Square
from solvers.queens import numbering
from solvers.queens.completion import LARGEST_SEARCHED_WHOLE

LARGEST_IN_CHAT = 200

_TOO_LARGE = gettext_noop("I mark boards with sides up to {most:,}.")
_REFUSED = ("count", *ALGORITHMS)  # a request may have these, but no list of answers can be checked against them
_TOUR = Syntax(
    "/check",
    Part.ROUTE,
    range(1, 1001),
    _TOO_LARGE,
    words=("closed", "open"),
    implied=("tour", "knight", "show", "solve", "all", *_REFUSED),
)
_QUEENS = Syntax(
    "/check",
    Part.QUEENS,
    range(1, 1_000_001),
    _TOO_LARGE,
    words=("all", "distinct"),
    implied=("queens", "show", "solve", "including", *_REFUSED),
)
_TOUR_WORDS = ("tour", "knight", *chinese.spellings("tour"), *chinese.spellings("knight"))
_PRINT = re.compile(r"\b(?:print|output|list)\b|[输輸]出|打印|列[出印]")
_HOW_MANY = re.compile(
    r"""
    (\d+) \ ?
    (?= (?: (?:distinct|unique|fundamental) \ )? solutions  # 92 solutions, or 12 distinct solutions
      | [个個种種组組]解 )
    """,
    re.VERBOSE,
)
_AMBIGUOUS = re.compile("distinct|unique")  # with "all", people mean either every solution or one of each family
_ANY_WAY_UP = re.compile(r"\bany way up\b|方向不限")
_COUNTING = re.compile(
    r"""
      \b (?: count(?:ed|ing)\ )? from\ ([01]) \b (?! [\ ,]* \d )  # "from 0", but not the square in "from 0, 3"
    | [从從] \ ? ([01]) \ ? [算数數]起
    """,
    re.VERBOSE,
)


class BadAssignment(BadRequest):
    """The assignment has to be changed before the output can get a mark."""


@dataclass(frozen=True)
class TourTask:
    puzzle: ClassVar = PuzzleKind.TOUR
    board: Board
    # Any one of these squares will do. "From a corner" gives four, and none means that the student may choose.
    starts: tuple[Square, ...] = ()
    ends: tuple[Square, ...] = ()
    closed: bool = False
    is_upright: bool = False  # the start was given by its place on the page, such as "top left" or "(2,3)"


@dataclass(frozen=True)
class QueensTask:
    puzzle: ClassVar = PuzzleKind.QUEENS
    board: Board
    given: tuple[Square, ...] = ()
    wants_all: bool = False
    distinct: bool = False  # turned and mirrored copies of a solution count as the same one
    is_upright: bool = False  # the given queens were given by their places on the page


Task = TourTask | QueensTask


@dataclass(frozen=True)
class Assignment:
    task: Task
    task_from_0: Task | None = None  # what it means if its rows and columns count from 0, where that was left open
    any_way_up: bool = False

    @property
    def puzzle(self) -> PuzzleKind:
        return self.task.puzzle


def read_assignment(text: str, *, in_terminal: bool = False) -> Assignment:
    """A refusal offers nothing, because the other readers' offers would solve the puzzle rather than mark it."""
    try:
        return _assignment(_PRINT.sub(" ", normalise(text)), in_terminal)
    except BadRequest as refusal:
        raise BadAssignment(_("I can't mark against that assignment. {cause}").format(cause=refusal)) from None


def _assignment(text: str, in_terminal: bool) -> Assignment:
    text, any_way_up = _ANY_WAY_UP.subn(" ", text)
    stated = {int(found[1] or found[2]) for found in _COUNTING.finditer(text)}
    text = _COUNTING.sub(" ", text)
    task, conversions = _task(text, in_terminal, counts_from_0=stated == {0})
    counted_from = {typed.first for typed, _name in conversions}
    if stated and stated != counted_from:
        raise BadRequest(_("Write “from 0” or “from 1” only after a row and a column that are counted that way."))
    task_from_0 = None
    if not stated and counted_from == {1}:
        with suppress(BadRequest):  # counted from 0, the last row or column is off the board
            task_from_0, _conversions = _task(text, in_terminal, counts_from_0=True)
    return Assignment(task, task_from_0, bool(any_way_up))


def _task(text: str, in_terminal: bool, counts_from_0: bool) -> tuple[Task, Conversions]:
    is_queens = "queen" in text or "皇后" in text
    if is_queens == any(word in text for word in _TOUR_WORDS):
        raise BadRequest(_("Name one puzzle, tour or queens."))
    how_many = []
    if is_queens:
        how_many = [int(number) for number in _HOW_MANY.findall(text)]
        text = _HOW_MANY.sub(" ", text)
    syntax = _QUEENS if is_queens else _TOUR
    if not in_terminal:
        syntax = replace(syntax, sides=range(1, LARGEST_IN_CHAT + 1))
    said = parse(text, syntax, counts_from_0=counts_from_0)
    if "count" in said.words:
        raise BadRequest(_("I mark tours and solutions, but not a count of them."))
    algorithm = said.word(ALGORITHMS)
    if algorithm:
        cause = _("An answer does not show which algorithm found it, so leave out {word}.")
        raise BadRequest(cause.format(word=quoted(algorithm)))
    task = _queens(said, how_many) if is_queens else _tour(said)
    if said.faults:
        raise BadRequest(said.faults.causes[0])
    if task.board.area == 1:
        raise BadRequest(_("An answer on a single square is too small to recognise."))
    return task, said.conversions


def _tour(said: Request) -> TourTask:
    """Here `open` allows a closed tour too, as it does in most textbooks."""
    if "all" in said.words:
        raise BadRequest(_("The word “all” works only for queens."))
    if said.ends_on_its_start:
        return TourTask(said.board, said.starts, (), closed=True, is_upright=said.is_upright)
    closed = said.word(("closed", "open")) == "closed"
    return TourTask(said.board, said.starts, said.ends, closed, said.is_upright)


def _queens(said: Request, how_many: list[int]) -> QueensTask:
    size = said.board.files
    given = said.queens
    says_all = "all" in said.words
    distinct = "distinct" in said.words
    wants_all = bool(says_all or distinct or how_many)
    if given and size > LARGEST_SEARCHED_WHOLE:
        raise BadRequest(_("I mark given queens for sizes up to {most}.").format(most=LARGEST_SEARCHED_WHOLE))
    if given and (distinct or how_many):
        raise BadRequest(_("With given queens, ask for one solution or for all, with no other word or number."))
    if wants_all and size > LARGEST_LISTED_WHOLE:
        raise BadRequest(_("I mark whole lists of solutions for sizes up to {most}.").format(most=LARGEST_LISTED_WHOLE))
    if how_many or (says_all and _AMBIGUOUS.search(said.text)):
        distinct = _means_distinct(size, how_many)
    return QueensTask(said.board, given, wants_all, distinct, said.is_upright)


def _means_distinct(size: int, how_many: list[int]) -> bool:
    """Only the number of solutions can settle it."""
    every, distinct = numbering.count(size), numbering.distinct(size)
    if how_many == [every]:
        return False
    if how_many == [distinct]:
        return True
    cause = _(
        "There are {every:,} solutions, or {distinct:,} without turned and mirrored copies. "
        "Write “queens {size} all” for the first, or “queens {size} distinct” for the second."
    )
    raise BadRequest(cause.format(every=every, distinct=distinct, size=size))
