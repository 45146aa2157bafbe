"""A tour of any board that has one, in time and memory linear in its squares.

Tour a small core around the start, and cut the margins beside it into blocks. A corner square has only two moves,
so a tour that passes through it uses both. Either can be replaced by a detour over the neighbouring block:

        . . . | X . .       C is the core's corner and D a move away from it.
        . D . | . . .       In place of C to D, ride from C to E, over all
        . . . | . E .       of the block to X, and from there to D.
        . . C | . . .

The block has corners too, so the detour goes on through a whole row of blocks. Grow sideways, then up and down.
Most blocks and most rows differ only in position, so each kind is worked out once and copied with a `Stencil`.
"""

import re
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from math import inf

from solvers.board import Board, Square
from solvers.knight.finishing import path_over, tour_to
from solvers.knight.moves import moves_from
from solvers.knight.stencil import ANYWHERE, Stencil

Point = tuple[int, int]


@dataclass(frozen=True)
class Cut:
    """One side of the board in parts: the blocks before the core, the core, and the blocks after it."""

    before: tuple[int, ...]
    core: int
    after: tuple[int, ...]


@dataclass(frozen=True)
class Corner:
    """C in the diagram above, and two directions. A direction is what one step that way adds to a square's number."""

    square: Square
    outward: int  # towards the blocks
    across: int  # along the edge, towards its other corner

    @property
    def partner(self) -> Square:
        """D in the diagram."""
        return self.square - self.outward + 2 * self.across

    def opposite(self, breadth: int) -> "Corner":
        """The corner at the other end of an edge that is `breadth` squares long."""
        return Corner(self.square + (breadth - 1) * self.across, self.outward, -self.across)


@dataclass(frozen=True)
class Edge:
    """An edge of a part that is already toured, and the lengths of the blocks beyond it."""

    corner: Corner
    breadth: int
    blocks: tuple[int, ...]


@dataclass(frozen=True)
class Crossing:
    """A detour's way over one block, in two parts: the next block's detour goes between them."""

    way_out: Stencil
    way_back: Stencil  # last square first
    far_corner: Corner  # where the next block's detour leaves from, as if this one had left from square 0
    forwards: bool  # whether the next block's detour runs from E to X


def cut(length: int, start: int, breadth: int) -> Cut:
    """Cut a side so that the core holds `start`, though not on an edge that has blocks beside it."""
    least_core = {3: 10, 4: 6}.get(breadth, 5)  # a strip needs a longer core to have a tour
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
    # Blocks have even lengths. Most are 8 long, and the last one or two make up the remaining 6 to 12.
    even_room = room - room % 2
    eights = (even_room - 6) // 8
    rest = even_room - 8 * eights
    return (8,) * eights + ((6, 6) if rest == 12 else (rest,))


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
    entry = block.square(0, 2) if block.ranks == 3 else block.square(1, 1)  # E in the diagram
    last = block.square(0, 1) if block.ranks == 3 else block.square(0, 3)  # X
    if block.ranks == 4:
        # On a strip of 4, a tour covers the outer squares of one colour together with the inner squares of the other,
        # and then the rest. Each half gets its own detour.
        inner = range(block.files, 3 * block.files)
        squares = {square for square in squares if block.is_dark(square) == (square in inner)}
    path = path_over(block, entry, squares - {entry}, {last}, seed, inf)
    assert path, "the tests solve every block"
    return [block.locate(square) for square in path]


def _crossing(length: int, breadth: int, outward: int, across: int, forwards: bool, seed: int) -> Crossing:
    """The way over a block that lies in the direction `outward`, as offsets from the corner that the detour leaves."""
    path = [(file + 1) * outward + rank * across for file, rank in block_path(Board(length, breadth), seed)]
    if not forwards:
        path.reverse()
    corner = Corner(length * outward, outward, across)
    if corner.square not in path:  # half of a strip of 4 has the other far corner
        corner = corner.opposite(breadth)
    at_corner = path.index(corner.square)
    at_partner = path.index(corner.partner)
    fork = max(at_corner, at_partner)
    way_out = Stencil.of(path[:fork])
    way_back = Stencil.of(reversed(path[fork:]))
    return Crossing(way_out, way_back, corner, forwards=at_corner < at_partner)


def _corridor(blocks: Sequence[int], breadth: int, outward: int, across: int, backwards: bool, seed: int) -> Stencil:
    """One detour through a row of blocks, out and back, anchored at the corner that it leaves."""
    cross = cache(_crossing)
    way_out = array("I")
    way_back = array("I")  # last square first
    corner = ANYWHERE
    forwards = True
    for length in blocks:
        crossing = cross(length, breadth, outward, across, forwards, seed)
        way_out += crossing.way_out.at(corner)
        way_back += crossing.way_back.at(corner)
        corner += crossing.far_corner.square
        across = crossing.far_corner.across
        forwards = crossing.forwards
    if backwards:
        return Stencil(way_back + way_out[::-1])
    return Stencil(way_out + way_back[::-1])


def _edges(first: Square, breadth: int, side: Cut, along: int, across: int) -> list[Edge]:
    """The edges at the two ends of a toured part, if they have blocks beyond them. The part is `side.core` long."""
    last = first + (side.core - 1) * along
    before = Edge(Corner(first, -along, across), breadth, side.before)
    after = Edge(Corner(last, along, across), breadth, side.after)
    return [edge for edge in (before, after) if edge.blocks]


def _exits(edge: Edge, path: Sequence[Square]) -> list[Corner]:
    """The corners from which detours leave: one, or both on a strip of 4, where a detour covers half of each block."""
    corners = edge.corner, edge.corner.opposite(edge.breadth)
    # Where the path starts or ends, it uses only one of the corner's two moves.
    passed_through = [corner for corner in corners if corner.square not in (path[0], path[-1])]
    return passed_through if edge.breadth == 4 else passed_through[:1]


def _grow(path: "array[Square]", edges: Sequence[Edge], seed: int) -> "array[Square]":
    """The path with a detour over the blocks beyond each edge."""
    if not edges:
        return path
    exits = {}
    for edge in edges:
        for corner in _exits(edge, path):
            exits[corner.square] = corner, edge
    corridor = cache(_corridor)
    grown = array("I")
    for square in path:
        if square not in exits:
            grown.append(square)
            continue
        corner, edge = exits[square]
        backwards = grown[-1] == corner.partner  # the path runs from D to C
        detour = corridor(edge.blocks, edge.breadth, corner.outward, corner.across, backwards, seed).at(square)
        if backwards:
            grown += detour
            grown.append(square)
        else:
            grown.append(square)
            grown += detour
    return grown


def _index(square: Square, path: "array[Square]") -> int:
    """`path.index(square)`, four times as quick: it looks for the square's bytes."""
    its_bytes = array("I", [square]).tobytes()
    wanted = re.compile(re.escape(its_bytes))  # unlike `bytes.find`, a pattern can search an array without a copy
    found = wanted.search(path)
    while found and found.start() % path.itemsize:  # these bytes straddle two squares
        found = wanted.search(path, found.start() + 1)
    assert found, "a tour visits every square"
    return found.start() // path.itemsize


def construct(board: Board, start: Square, closed: bool, seed: int) -> Sequence[Square]:
    """Builds the tour. The caller must first check with `existence.obstacle` that there is one."""
    # A closed tour can be built from a1 and entered anywhere.
    x, y = board.locate(0 if closed else start)
    right, up = 1, board.files  # what a step in each direction adds to a square's number
    height, width = board.sides
    if board.files < board.ranks:  # think of the board as lying on its long side
        x, y = y, x
        right, up = up, right
    columns = cut(width, x, height)
    rows = cut(height, y, max(width, 5))

    core = Board(columns.core, rows.core)
    left, bottom = sum(columns.before), sum(rows.before)
    origin = left * right + bottom * up
    start_in_core = core.square(x - left, y - bottom)
    points = map(core.locate, core_tour(core, start_in_core, closed, seed))
    path = array("I", [origin + file * right + rank * up for file, rank in points])

    # Sideways, the core grows into a band as wide as the board. Then each part of the band grows up and down.
    path = _grow(path, _edges(origin, rows.core, columns, along=right, across=up), seed)
    edges = []
    first = bottom * up
    for breadth in (*reversed(columns.before), columns.core, *columns.after):
        edges += _edges(first, breadth, rows, along=up, across=right)
        first += breadth * right
    path = _grow(path, edges, seed)

    # Move the squares before `start` to the end. Only a closed tour has any.
    turn = _index(start, path)
    path += path[:turn]
    del path[:turn]
    return path
