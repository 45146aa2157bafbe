"""How to read the picture of a tour."""

from bot.i18n import _, later
from bot.words import board_name, holes
from render.close_up import LAST_NUMBERED
from render.layout import lay_out
from render.tour import Detail, detail, shows_closing_move
from render.window import Window
from solvers.board import Board

_KEYS = {
    Detail.NUMBERS: later("The numbers give the order of the squares."),
    Detail.LINES: later("The path turns from teal to orange on its way from 1 to the knight."),
    Detail.COLOURS: later(
        "The moves are too fine to draw, so a square's colour tells when it is visited: teal first, orange last. "
        "Any stripes show the knight sweeping the board, strip by strip."
    ),
}


def tour_key(board: Board, closed: bool) -> list[str]:
    return [_(_KEYS[detail(board)]), closing(closed and shows_closing_move(board)), holes.key(board), _folds(board)]


def close_up_key(window: Window, closed: bool) -> list[str]:
    key = _("The numbers give the order of the squares.")
    if window.board.area > LAST_NUMBERED:
        key = _("The first {count} squares are numbered, and later ones are dots: teal early, orange late.")
    onward = _("A line that runs off the edge is a move to or from the rest of the board.")
    return [part_shown(window), key.format(count=LAST_NUMBERED), onward, closing(closed)]


def part_shown(window: Window) -> str:
    if window.is_whole:
        return _folds(window.board)
    first, *_between, last = map(window.board.name, window.squares)
    text = _("The picture shows only {first} to {last} of the {board} board.")
    return text.format(first=first, last=last, board=board_name(window.board))


def closing(drawn: bool) -> str:
    return _("The dashed line is the move that closes the tour.") if drawn else ""


def _folds(board: Board) -> str:
    parts = len(lay_out(board).panels)
    return _("The picture folds the strip into {count} parts.").format(count=parts) if parts > 1 else ""
