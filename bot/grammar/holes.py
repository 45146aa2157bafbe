"""Packs a set of holes into a short word, such as %0000000g004 for d4 and e5, so that a request fits a button's id.

Each square of a 12×12 board is one bit, and each digit holds five bits.
"""

import re
from collections.abc import Iterable

from solvers.board import Board, file_name

LARGEST_SIDE_WITH_HOLES = 12
_DIGITS = "0123456789abcdefghjkmnpqrstvwxyz"  # without i, l, o and u, they never spell a word of the grammar
PACKED = f"%[{_DIGITS}]{{1,29}}"

Coordinates = tuple[int, int]  # file and rank

_LONGEST_UNPACKED = 56  # characters in a request; a game's button ids need the rest of Discord's 100


def pack(places: Iterable[Coordinates]) -> str:
    bits = sum(1 << (rank * LARGEST_SIDE_WITH_HOLES + file) for file, rank in places)
    return "%" + "".join(_DIGITS[bits >> shift & 31] for shift in range(0, bits.bit_length(), 5))


def unpack(word: str) -> list[Coordinates]:
    bits = sum(_DIGITS.index(digit) << (5 * index) for index, digit in enumerate(word.removeprefix("%")))
    places = []
    for bit in range(bits.bit_length()):
        if bits >> bit & 1:
            rank, file = divmod(bit, LARGEST_SIDE_WITH_HOLES)
            places.append((file, rank))
    return places


def unpacked(line: str) -> str:
    """Replaces each packed word with the names of its holes, such as `without d4 e5`, for people to read."""

    def names(word: re.Match[str]) -> str:
        holes = [f"{file_name(file)}{rank + 1}" for file, rank in unpack(word[0])]
        return " ".join(["without", *holes])

    return re.sub(PACKED, names, line)


def with_hole_names(request: str, board: Board) -> str:
    if not board.holes:
        return request
    return " ".join([request, "without", *map(board.name, sorted(board.holes))])


def with_holes(request: str, board: Board) -> str:
    """Adds the board's holes to a request: by name if that fits a button's id, and otherwise packed."""
    text = with_hole_names(request, board)
    if board.holes and len(text) > _LONGEST_UNPACKED:
        return f"{request} {pack(map(board.locate, board.holes))}"
    return text
