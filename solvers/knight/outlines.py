"""Boards with holes that are good to look at: in one piece, with a short outline and, at first, symmetric."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from random import Random

from solvers.board import Board, Square
from solvers.knight.moves import move_table

_CHANGES = 300
_SYMMETRIC_ATTEMPTS = 400  # by then a small board has run out of symmetric shapes

# Where it puts a file and a rank, on a board whose last of either is `last`.
Symmetry = Callable[[int, int, int], tuple[int, int]]
_SYMMETRIES: tuple[Symmetry, ...] = (
    lambda file, rank, last: (last - file, rank),
    lambda file, rank, last: (last - file, last - rank),
    lambda file, rank, last: (rank, file),
    lambda file, rank, last: (last - rank, last - file),
)


def boards(side: int, area: int, chance: Random) -> Iterator[Board]:
    """One after another without end, and none twice."""
    whole, seen = Board(side, side), []
    for attempt in count():
        symmetry = _SYMMETRIES[attempt % len(_SYMMETRIES)] if attempt < _SYMMETRIC_ATTEMPTS else _no_symmetry
        squares = _shape(whole, area, symmetry, chance)
        if squares not in seen and not _flaws(whole, squares, area) and _is_one_piece(whole, squares):
            seen.append(squares)
            yield Board(side, side, holes=frozenset(whole.indexes) - squares)


def _shape(whole: Board, area: int, symmetry: Symmetry, chance: Random) -> set[Square]:
    """Adds and removes squares, each with its mirror image, and keeps every change that costs nothing."""
    twins = [{square, whole.square(*symmetry(*whole.locate(square), whole.files - 1))} for square in whole.indexes]
    whims = [_below(2, chance) for _square in whole.indexes]  # or the same few shapes would always win
    beside = _beside(whole)

    def cost(squares: set[Square]) -> int:
        outline_and_whims = sum(4 - len(squares & beside[square]) + whims[square] for square in squares)
        return outline_and_whims + 4 * _flaws(whole, squares, area)

    best: set[Square] = set()
    least = cost(best)
    for _change in range(_CHANGES):
        changed = best ^ twins[_below(whole.area, chance)]
        if len(changed) != area:
            changed ^= twins[_below(whole.area, chance)]
        if (price := cost(changed)) <= least:
            best, least = changed, price
    return best


def _no_symmetry(file: int, rank: int, last: int) -> tuple[int, int]:
    return file, rank


def _below(limit: int, chance: Random) -> int:
    return int(chance.random() * limit)  # only `random` promises the same numbers in every Python


def _flaws(whole: Board, squares: set[Square], area: int) -> int:
    """How far these squares are from filling the frame, and from a fair chance of a few tours."""
    moves, side = move_table(whole), whole.files
    ways = [len(squares.intersection(moves[square])) for square in squares]
    files, ranks = {square % side for square in squares}, {square // side for square in squares}
    light = sum((square % side + square // side) % 2 for square in squares)
    return (
        2 * abs(len(squares) - area)
        + (2 * side - len(files) - len(ranks))  # empty lines
        + abs(2 * light - len(squares)) // 2  # a tour alternates colours
        + 2 * ways.count(0)  # squares that are cut off
        + max(0, ways.count(1) - 1)  # dead ends, but for one
        + max(0, sum(ways) // 2 - area * 8 // 5)  # so many moves that tours would abound
    )


def _is_one_piece(whole: Board, squares: set[Square]) -> bool:
    beside, reached, edge = _beside(whole), set(), {min(squares)}
    while edge:
        reached |= edge
        edge = {other for square in edge for other in beside[square] & squares} - reached
    return reached == squares


@cache
def _beside(board: Board) -> list[set[Square]]:
    steps = (0, 1), (1, 0), (0, -1), (-1, 0)
    return [
        {board.square(file + right, rank + up) for right, up in steps if board.holds(file + right, rank + up)}
        for file, rank in map(board.locate, board.indexes)
    ]
