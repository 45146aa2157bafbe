"""The part of a request that takes squares out of its board."""

from dataclasses import replace

from bot.i18n import _
from bot.requests.packing import LARGEST_SIDE, pack
from bot.requests.reading import Reading
from bot.requests.tokens import SquareName, Token
from solvers.board import Board, Square

_LONGEST_SPELLED = 56  # of a request; the ids of a game need the rest of their 100 characters


def take_holes(reading: Reading, whole: Board) -> Board:
    """The squares after `without` are holes, up to the next word or board. They leave the reading."""
    kept: list[Token] = []
    holes: set[Square] = set()
    for token in reading.tokens:
        if isinstance(token, SquareName) and kept[-1:] == ["without"]:
            holes.add(whole.square(token.file, token.rank))
        else:
            kept.append(token)
    reading.tokens = kept

    if "without" not in kept:
        return whole
    if not holes:
        reading.faults.append(_("Name the squares to take out, such as: without d4 e5."))
    elif max(whole.sides) > LARGEST_SIDE:
        reading.faults.append(_("Holes work on sides up to {most}.").format(most=LARGEST_SIDE))
    elif len(holes) == whole.area:
        reading.faults.append(_("That takes out every square, and leaves nothing to tour."))
    else:
        return replace(whole, holes=frozenset(holes))
    return whole


def in_play(reading: Reading, board: Board, name: Token | None) -> Square | None:
    """The square that was named as a start or an end, unless it is a hole."""
    if not isinstance(name, SquareName):
        return None
    square = board.square(name.file, name.rank)
    if square in board.holes:
        reading.faults.append(_("{square} is a hole, so a tour can't start or end there.").format(square=name))
        return None
    return square


def spelled(request: str, board: Board) -> str:
    return " ".join([request, "without", *map(board.name, sorted(board.holes))]) if board.holes else request


def fitted(request: str, board: Board) -> str:
    """`spelled` while that fits a button's id, and packed from there on."""
    text = spelled(request, board)
    if board.holes and len(text) > _LONGEST_SPELLED:
        return f"{request} {pack(map(board.locate, board.holes))}"
    return text
