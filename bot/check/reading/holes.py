"""The holes of a tour's board: named after a word, or drawn as # in a grid of steps."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from statistics import fmean

from bot.check.reading import lists
from bot.check.reading.answer import Answer, Form, PuzzleKind
from bot.check.reading.lines import HOLE_SIGN
from bot.check.reading.lists import Coordinates
from bot.errors import BadRequest, Refusal
from bot.i18n import _
from solvers.board import parse_file

Read = Callable[[str, PuzzleKind | None], list[Answer]]

# We accept fewer words for holes than a request does: in a program's log, "skip d4" is a step of its search.
_NAMED = re.compile(
    r"""(?: (?<![a-z]) (?:without|holes?(?:\ at)?) | 去掉 ) ["']? \ ?[:=：]? \ *+
        (?: \[ (?: [\s"',]*+ [a-z]\d{1,3}+ )++ [\s"',]*+ \]
          | (?: (?:[\ ,、]|and)*+ [a-z]\d{1,3}+ )++ )""",
    re.VERBOSE | re.IGNORECASE,
)
_NAME = re.compile(r"([a-z])(\d+)")
_DRAWN = re.compile(r"""(?<![^\s|,\["'])\#(?![^\s|,\]"'])""")
_FILE_LETTERS = re.compile(r"(?<!\S)a +b +c(?!\S)")
_LIKELY = 0.5  # to take # for a hole, more than this share of the moves must then be legal


def read_with_holes(read: Read, text: str, puzzle: PuzzleKind | None) -> list[Answer]:
    if puzzle is PuzzleKind.QUEENS:
        return read(text, puzzle)
    names = (name for found in _NAMED.findall(text) for name in _NAME.findall(found.lower()))
    if not (holes := {(parse_file(file), int(rank) - 1) for file, rank in names}):
        return _with_drawn_holes(read, text, puzzle)
    try:
        answers = _with_drawn_holes(read, _NAMED.sub(lambda found: ":" + "\n" * found[0].count("\n"), text), puzzle)
    except Refusal:
        # If the text fits perfectly with no holes, the word was only a caption: "Without holes: a1 b3 …".
        if _fit(answers := read(text, puzzle)) < 1:
            raise
        return answers
    return [_without(answer, holes) if answer.puzzle is PuzzleKind.TOUR else answer for answer in answers]


def _with_drawn_holes(read: Read, text: str, puzzle: PuzzleKind | None) -> list[Answer]:
    """Read the text with each lone # as a hole, if that fits better or the board has file letters (a b c).

    Otherwise a # is taken to be part of a frame, or the start of a comment.
    """
    signed, count = _DRAWN.subn(HOLE_SIGN, text)
    holed = _attempt(read, signed, PuzzleKind.TOUR) if count else []
    is_likely = any(answer.board.holes for answer in holed) and _fit(holed) > _LIKELY
    if is_likely and (_FILE_LETTERS.search(text) or _fit(holed) > _fit(_attempt(read, text, puzzle))):
        return holed
    return read(text, puzzle)


def _attempt(read: Read, text: str, puzzle: PuzzleKind | None) -> list[Answer]:
    try:
        return read(text, puzzle)
    except Refusal:
        return []


def _fit(answers: list[Answer]) -> float:
    return fmean(answer.fit for answer in answers) if answers else 0


def _without(tour: Answer, holes: Collection[Coordinates]) -> Answer:
    board = tour.board
    if tour.form is Form.NAMES and all(rank >= 0 for _file, rank in holes):
        return lists.around(tour, {*holes, *map(board.locate, board.holes)})
    if all(board.holds(*hole) for hole in holes) and len(holes) < board.area:
        return replace(tour, board=replace(board, holes=board.holes | {board.square(*hole) for hole in holes}))
    raise BadRequest(_("Those holes do not fit the board on line {line}.").format(line=tour.line))
