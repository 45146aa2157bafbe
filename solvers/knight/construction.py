"""A tour of any board that has one, in time and memory linear in its squares.

Tour a small core around the start, and cut the margins beside it into blocks. A corner square has only two moves,
so a tour that passes through it uses both. Either can be replaced by a detour over the neighbouring block:

        . . . | X . .       C is the core's corner and D a move away from it.
        . D . | . . .       In place of C to D, ride from C to E, over all
        . . . | . E .       of the block to X, and from there to D.
        . . C | . . .

The block has corners too, so the detour goes on through a whole row of blocks. Grow sideways, then up and down.
"""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from math import inf

from solvers.board import Board, Square
from solvers.knight.finishing import path_over, tour_to
from solvers.knight.moves import moves_from

Point = tuple[int, int]
# By the move that each replaces, (corner, other square): the detour's squares, less the corner.
Detours = dict[tuple[Square, Square], Sequence[int]]


@dataclass(frozen=True)
class Cut:
    """One side of the board in parts: the blocks before the core, the core, and the blocks after it."""

    before: tuple[int, ...]
    core: int
    after: tuple[int, ...]


def cut(length: int, start: int, breadth: int) -> Cut:
    """Cut a side so that the core holds `start`, though not on an edge that has blocks beside it."""
    least_core = {3: 10, 4: 6}.get(breadth, 5)
    before = _blocks(min(start - 1, length - least_core), breadth)
    after = _blocks(min(length - start - 2, length - sum(before) - least_core), breadth)
    return Cut(before, length - sum(before) - sum(after), after)


def _blocks(room: int, breadth: int) -> tuple[int, ...]:
    """The lengths of blocks that fill as much of the room as they can."""
    if breadth < 5:
        length = {3: 4, 4: 3}[breadth]
        return (length,) * (room // length)
    if room < 6:
        return ()
    eights, rest = divmod(room - room % 2 - 6, 8)
    return (8,) * eights + {0: (6,), 2: (8,), 4: (10,), 6: (6, 6)}[rest]


@lru_cache(maxsize=256)
def core_tour(core: Board, start: Square, closed: bool, seed: int) -> Sequence[Square]:
    ends = set(moves_from(core, start) if closed else core.indexes)
    if core.ranks == 4 and core.files > 5:  # such a core grows from all four corners
        ends -= {core.square(file, rank) for file in (0, core.files - 1) for rank in (0, 3)}
    tour = tour_to(core, [start], ends, seed=seed, budget=inf)
    assert tour, "the tests solve every core"
    return tour.squares


@lru_cache(maxsize=256)
def block_path(block: Board, seed: int) -> list[Point]:
    """A detour from the corner (-1, 0) to the square (-2, 2), over the block."""
    squares = set(block.indexes)
    entry, exit_ = block.square(1, 1), (0, 3)
    if block.ranks == 3:
        entry, exit_ = block.square(0, 2), (0, 1)
    if block.ranks == 4:
        # A tour of this strip rides the outer squares of one colour, then the rest. Each half gets its own detour.
        squares = {square for square in squares if block.is_dark(square) == (block.locate(square)[1] in (1, 2))}
    path = path_over(block, entry, squares - {entry}, {block.square(*exit_)}, seed, inf)
    assert path, "the tests solve every block"
    return [block.locate(square) for square in path]


def _corridor(lengths: Sequence[int], breadth: int, outward: int, across: int, seed: int) -> list[int]:
    """One detour through a row of blocks, out and back, as offsets from the corner that it leaves."""
    out: list[int] = []
    back: list[list[int]] = []
    origin, forwards = outward, True
    for length in lengths:
        points = block_path(Board(length, breadth), seed)
        path = [origin + file * outward + rank * across for file, rank in (points if forwards else points[::-1])]
        corner = origin + (length - 1) * outward
        if corner not in path:  # half of a strip of 4 has the other far corner
            corner, across = corner + (breadth - 1) * across, -across
        at_corner, at_other = path.index(corner), path.index(corner - outward + 2 * across)
        fork = max(at_corner, at_other)
        out += path[:fork]
        back.append(path[fork:])
        origin, forwards = corner + outward, at_corner < at_other
    return out + [offset for rest in reversed(back) for offset in rest]


def _splice(path: Sequence[Square], detours: Detours) -> "array[int]":
    grown = array("I", path[:1])
    for here, there in pairwise(path):
        if (here, there) in detours:
            grown.fromlist([here + offset for offset in detours[here, there]])
        elif (there, here) in detours:
            grown.fromlist([there + offset for offset in reversed(detours[there, here])])
        grown.append(there)
    return grown


def _grow(
    path: Sequence[Square], parts: Iterable[tuple[Square, int]], side: Cut, outward: int, across: int, seed: int
) -> Sequence[Square]:
    """Add the blocks before and after each part that the path covers, given by its first square and its breadth."""
    if not side.before and not side.after:
        return path
    corridor = cache(_corridor)
    detours: Detours = {}
    for first, breadth in parts:
        last = first + (side.core - 1) * outward
        for edge, lengths, step in ((first, side.before, -outward), (last, side.after, outward)):
            corners = [(edge, across), (edge + (breadth - 1) * across, -across)] if lengths else []
            passed = [(corner, inward) for corner, inward in corners if corner not in (path[0], path[-1])]
            for corner, inward in passed if breadth == 4 else passed[:1]:
                detours[corner, corner - step + 2 * inward] = corridor(lengths, breadth, step, inward, seed)
    return _splice(path, detours)


def construct(board: Board, start: Square, closed: bool, seed: int) -> Sequence[Square]:
    """The tour must exist: ask `existence` first."""
    # A closed tour can be built from a1 and entered anywhere.
    x, y = board.locate(0 if closed else start)
    right, up = 1, board.files
    height, width = board.sides
    if board.files < board.ranks:  # think of the board as lying on its long side
        x, y, right, up = y, x, up, right
    columns = cut(width, x, height)
    rows = cut(height, y, max(width, 5))

    core = Board(columns.core, rows.core)
    left, bottom = sum(columns.before), sum(rows.before)
    origin = left * right + bottom * up
    points = map(core.locate, core_tour(core, core.square(x - left, y - bottom), closed, seed))
    path: Sequence[Square] = [origin + file * right + rank * up for file, rank in points]

    path = _grow(path, [(origin, rows.core)], columns, right, up, seed)
    widths = (*reversed(columns.before), columns.core, *columns.after)
    firsts = accumulate((part * right for part in widths), initial=bottom * up)
    path = _grow(path, zip(firsts, widths, strict=False), rows, up, right, seed)

    turn = path.index(start)
    return array("I", path[turn:]) + array("I", path[:turn]) if turn else path
