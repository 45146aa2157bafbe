"""Judges tours and placements. Shares no code with the solvers."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from itertools import pairwise

Point = tuple[int, int]


def points(text: str) -> list[Point]:
    """The (file, rank) of every square named in a text, counted from 0."""
    found = []
    for letters, digits in re.findall(r"\b([a-z]{1,3})([1-9]\d*)\b", text):
        file = 0
        for letter in letters:
            file = file * 26 + ord(letter) - 96
        found.append((file - 1, int(digits) - 1))
    return found


def is_tour(
    path: Sequence[Point], files: int, ranks: int, *, closed: bool = False, holes: Collection[Point] = ()
) -> bool:
    steps = pairwise([*path, path[0]] if closed else path)
    return (
        len(path) == len(set(path)) == files * ranks - len(set(holes))
        and not set(path) & set(holes)
        and all(0 <= f < files and 0 <= r < ranks for f, r in path)
        and all(abs((a[0] - b[0]) * (a[1] - b[1])) == 2 for a, b in steps)
    )


def tour_ends(squares: Collection[Point]) -> set[tuple[Point, Point]]:
    """The start and end of every tour of these squares, by trying every path."""
    moves = {a: [b for b in squares if abs((a[0] - b[0]) * (a[1] - b[1])) == 2] for a in squares}

    @cache
    def ends(here: Point, left: frozenset[Point]) -> frozenset[Point]:
        onward = (ends(there, left - {there}) for there in moves[here] if there in left)
        return frozenset().union(*onward) if left else frozenset([here])

    return {(start, end) for start in squares for end in ends(start, frozenset(squares) - {start})}


def is_solution(queens: Sequence[Point], size: int) -> bool:
    lines = [(f, r, f + r, f - r) for f, r in queens]
    on_board = all(0 <= f < size and 0 <= r < size for f, r in queens)
    return on_board and len(queens) == size and all(len(set(line)) == size for line in zip(*lines, strict=True))


def solutions(size: int, placed: tuple[int, ...] = ()) -> Iterator[tuple[int, ...]]:
    """Files by rank, in lexicographic order."""
    if len(placed) == size:
        yield placed
        return
    for file in range(size):
        if all(file != other and abs(file - other) != len(placed) - rank for rank, other in enumerate(placed)):
            yield from solutions(size, (*placed, file))
