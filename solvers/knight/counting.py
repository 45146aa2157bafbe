"""Counts tours without listing them.

What a knight can still do depends on where he stands and which squares are free, and not on how he got there. So all
paths grow together, a move at a time, and those that reach the same position are merged and counted.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from solvers.board import Board, Square
from solvers.knight.existence import obstacle
from solvers.knight.moves import move_table

Squares = int  # a set, in which bit n stands for square n


@dataclass(frozen=True)
class Counted:
    by_start: tuple[int, ...]  # for each square, the tours that start there
    closed: int  # round trips, each counted once wherever it starts and whichever way it runs


def count_tours(board: Board) -> Counted:
    """Counts the tours of a board without holes. Of start squares that mirror each other, only one is searched."""
    representatives = [min(_symmetric_squares(board, square)) for square in board.indexes]
    ends: dict[Square, Counter[Square]] = {}
    for start in set(representatives):
        ends[start] = Counter() if obstacle(board, start) else tours_by_end(board, start)
    by_start = tuple(ends[start].total() for start in representatives)
    # A round trip passes a1, and can be ridden from there in two directions.
    closed = sum(ends[0][end] for end in move_table(board)[0]) // 2
    return Counted(by_start, closed)


def tours_by_end(board: Board, start: Square) -> Counter[Square]:
    """How many tours from this start end on each square."""
    moves = move_table(board)
    reach = [(1 << square, _set_of(moves[square])) for square in board.squares]
    others = _set_of(board.squares) - (1 << start)
    paths = Counter({(start, others): 1})  # how many paths lead to each pair of the knight's square and the free ones
    for _move in range(board.area - 1):
        longer: Counter[tuple[Square, Squares]] = Counter()
        for (here, free), count in paths.items():
            if _dead_ends(reach, here, free) <= 1:  # a tour has only one last square
                for onward in moves[here]:
                    if free & 1 << onward:
                        longer[onward, free - (1 << onward)] += count
        paths = longer
    return Counter({end: count for (end, _free), count in paths.items()})


def _set_of(squares: Iterable[Square]) -> Squares:
    return sum(1 << square for square in squares)


def _dead_ends(reach: list[tuple[Squares, Squares]], here: Square, free: Squares) -> int:
    """How many free squares lack a way in and another way out. `reach` pairs each square with those a move away."""
    usable = free | 1 << here
    once = twice = 0  # the squares that are a move away from at least one usable square, and from at least two
    for square, neighbours in reach:
        if usable & square:
            twice |= once & neighbours
            once |= neighbours
    return (free & ~twice).bit_count()


def _symmetric_squares(board: Board, square: Square) -> list[Square]:
    """Where the board's symmetries put a square. As many tours start on each of these."""
    file, rank = board.locate(square)
    other_file = board.files - 1 - file
    other_rank = board.ranks - 1 - rank
    places = [(file, rank), (file, other_rank), (other_file, rank), (other_file, other_rank)]
    if board.files == board.ranks:
        places += [(up, across) for across, up in places]
    return [board.square(*place) for place in places]
