"""Sentences about boards with holes."""

from collections.abc import Iterator, Sequence

from bot.formatting import square_list
from bot.i18n import _, gettext_noop
from bot.tour.request import TourRequest
from render.text import HOLE
from solvers.board import Board, Square
from solvers.knight import Reason
from solvers.knight.holes import analyse, squares_at_fault

_MOST_IN_SENTENCE = 8

REASONS = {
    Reason.NO_WAY_IN: gettext_noop("No knight's move leads to or from {squares}."),
    Reason.CUT_OFF: gettext_noop("The holes split the board: no moves lead from the rest of it to {squares}."),
    Reason.COLOUR_COUNT: gettext_noop(
        "The knight changes colour with every move, so the dark and light squares can differ in number by one at most. "
        "The holes leave {dark} dark and {light} light."
    ),
    Reason.DEAD_ENDS: gettext_noop(
        "A square with only one move is a dead end, where a tour must start or finish. "
        "A tour has two ends, but there are {count} dead ends: {squares}."
    ),
    Reason.DEAD_END_COLOUR: gettext_noop(
        "A tour must start or finish on {squares}, because only one move leads there. But the knight changes "
        "colour with every move. {ends_rule}"
    ),
    Reason.ALL_SEARCHED: gettext_noop("I searched all the routes, and found no {tour}."),
    Reason.DEAD_END_IN_LOOP: gettext_noop(
        "A closed tour needs a way into each square and another way out, but only one move leads to {squares}."
    ),
    Reason.START_SCARCE_COLOUR: gettext_noop(
        "The knight changes colour with every move, and {start} is the wrong colour to start on. {ends_rule}"
    ),
    Reason.START_NO_DEAD_END: gettext_noop(
        "A square with only one move is a dead end, where a tour must start or finish. This board has two "
        "({squares}), so a tour can't start on {start}."
    ),
    Reason.START_DEAD_END_COLOUR: gettext_noop(
        "Only one move leads to {squares}, so a tour from {start} must finish there. But the knight changes "
        "colour with every move. {ends_rule}"
    ),
    Reason.START_SEARCHED: gettext_noop(
        "I searched all the routes from {start}, and each of them leaves a square out."
    ),
    Reason.END_NO_DEAD_END: gettext_noop("Only one move leads to {squares}, so a tour from {start} must finish there."),
}


def reason_placeholders(board: Board, reason: Reason, start: Square) -> dict[str, object]:
    """The values for those placeholders in REASONS that come from the holes rather than from the request."""
    found = analyse(board)
    squares = squares_at_fault(board, reason, start)
    rule = _("With {dark} dark squares and {light} light, a tour has one end on each colour.")
    if found.dark > found.light:
        rule = _("With {dark} dark squares and {light} light, a tour has both ends on dark ones.")
    elif found.dark < found.light:
        rule = _("With {dark} dark squares and {light} light, a tour has both ends on light ones.")
    counts = {"dark": found.dark, "light": found.light}
    return {**counts, "count": len(squares), "squares": _first_few(board, squares), "ends_rule": rule.format(**counts)}


def legend(board: Board) -> str:
    return _("Striped squares are holes: the knight may jump over them, but not land there.") if board.holes else ""


def grid_legend(board: Board) -> str:
    return _("In the grid, {mark} is a hole.").format(mark=HOLE) if board.holes else ""


def alt_text(text: str, board: Board) -> str:
    """A picture's description, with the board's holes added."""
    if not board.holes:
        return text
    return f"{text} " + _("Holes: {squares}.").format(squares=square_list(board, sorted(board.holes)))


def describe_offer(asked: TourRequest, offered: TourRequest) -> str:
    """Say how the offered request differs, for when its button's label is cut short."""
    board = asked.board
    if not board.holes or board.sides != offered.board.sides:
        return ""
    put_back = board.holes - offered.board.holes
    taken_out = offered.board.holes - board.holes
    if put_back:
        text = _("With {squares} put back, there is a {tour}.")
    elif taken_out:
        text = _("With {squares} taken out too, there is a {tour}.")
    else:
        text = _("With the same holes, there is a {tour}.")
    changed = sorted(put_back or taken_out)
    found = text.format(squares=_first_few(board, changed), tour=_("closed tour") if offered.closed else _("tour"))
    return " ".join([found, *_other_route(asked, offered)])


def _other_route(asked: TourRequest, offered: TourRequest) -> Iterator[str]:
    named = asked.board.name
    if not asked.random and offered.start != asked.start:
        yield _("It starts on {start}, not {asked}.").format(start=named(offered.start), asked=named(asked.start))
    if asked.end is None or offered.end == asked.end:
        return
    if offered.end is None:
        yield _("It need not end on {end}.").format(end=named(asked.end))
    else:
        yield _("It ends on {end}, not {asked}.").format(end=named(offered.end), asked=named(asked.end))


def _first_few(board: Board, squares: Sequence[Square]) -> str:
    names = ", ".join(map(board.name, squares[:_MOST_IN_SENTENCE]))
    rest = len(squares) - _MOST_IN_SENTENCE
    return _("{squares} and {count} more").format(squares=names, count=rest) if rest > 0 else names
