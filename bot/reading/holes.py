"""The holes that a text names for a tour's board, as in "without d4 e4"."""

import re
from dataclasses import replace

from bot.errors import BadRequest
from bot.i18n import _
from bot.reading import lists
from bot.reading.answer import Answer, Form
from solvers.board import parse_file

Holes = set[tuple[int, int]]  # each a file and a rank

# We accept fewer words for holes than a request does: in a program's log, "skip d4" is a step of its search.
_NAMED = re.compile(
    r"""
    (?: [Ww]ithout | [Hh]oles?(?:\ at)? | 去掉 )
    ["']? \ ? [:=：]? \ *+                                      # the word may be a key, as it is in JSON
    (?:
        \[ (?: [\s"',]*+ [A-Za-z]\d{1,3}+ )++ [\s"',]*+ \]    # ["d4", "e4"]
      | (?: (?: [\ ,、] | and )*+ [A-Za-z]\d{1,3}+ )++           # d4, e4 and e5
    )
    """,
    re.VERBOSE,
)


def take_holes(text: str) -> tuple[str, Holes]:
    """Returns the text without the holes that it names, but with all its lines."""
    holes = set()
    for phrase in _NAMED.finditer(text):
        for name in re.finditer(r"([a-z])(\d+)", phrase[0].lower()):
            holes.add((parse_file(name[1]), int(name[2]) - 1))
    if not holes:
        return text, holes
    return _NAMED.sub(lambda phrase: ":" + "\n" * phrase[0].count("\n"), text), holes


def with_holes(tour: Answer, holes: Holes) -> Answer:
    board = tour.board
    # A list of names has only the smallest board that holds it, and the holes may lie outside that.
    if tour.form is Form.NAMES and all(rank >= 0 for _file, rank in holes):
        return lists.around(tour, {*holes, *map(board.locate, board.holes)})
    if len(holes) >= board.area or not all(board.holds(*hole) for hole in holes):
        raise BadRequest(_("Those holes do not fit the board on line {line}.").format(line=tour.line))
    squares = {board.square(*hole) for hole in holes}
    return replace(tour, board=replace(board, holes=board.holes | squares))
