"""Draws coloured queens. Regions have thick borders and marks differ in shape, so it can be read without colour."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from render import pieces, shapes, theme
from render.canvas import Canvas
from render.layout import Box
from render.palette import COLOURED, REGIONS, region_indexes
from render.queens import mark_clash
from solvers.board import Square
from solvers.colours import Puzzle
from solvers.colours.masks import grid_of, squares_in

_BORDER = 3  # pixels to either side of the line between two regions
_LARGEST_LABEL = 36  # pixels; a letter of this size is easy to read on a phone


@dataclass(frozen=True)
class Marks:
    """What a game shows beside its queens."""

    ruled_out: Collection[Square] = ()  # small crosses
    crossed: Collection[Square] = ()  # larger ones
    clashes: Sequence[tuple[Square, Square]] = ()
    # The remaining fields show a hint.
    framed: Collection[Square] = ()
    reason: Collection[Square] = ()  # dots
    out: Collection[Square] = ()  # crosses on dark discs
    to_place: Square | None = None


def colours_png(puzzle: Puzzle, queens: Sequence[Square] = (), marks: Marks | None = None) -> bytes:
    marks = marks or Marks()
    canvas = Canvas(puzzle.board, palette=COLOURED)
    cell = canvas.cell
    _paint(canvas, puzzle)
    _frame(canvas, marks.framed)

    for square in marks.ruled_out:
        canvas.stamp(shapes.cross(0.15 * cell, 0.045 * cell), theme.INK, square)
    for square in {*marks.crossed} - {*marks.ruled_out, *marks.out}:
        canvas.stamp(shapes.cross(0.25 * cell, 0.065 * cell), theme.INK, square)
    for square in marks.out:
        canvas.stamp(shapes.disc(0.32 * cell), theme.INK, square)
        canvas.stamp(shapes.cross(0.26 * cell, 0.08 * cell), theme.WHITE, square)
    for square in marks.reason:
        _dot(canvas, square, 0.19 * cell)
    if marks.to_place is not None:
        _dot(canvas, marks.to_place, 0.33 * cell)
        canvas.stamp(shapes.disc(0.12 * cell), theme.INK, marks.to_place)

    for square in queens:
        canvas.stamp(shapes.disc(0.43 * cell), theme.WHITE, square)
    for width, colour in (0.12, theme.WHITE), (0.07, theme.RED):
        for clash in marks.clashes:
            canvas.join(*clash, colour, width * cell)
    for square in queens:
        canvas.piece(pieces.queen(round(0.72 * cell), theme.FRAME), square)
    _label_pieces(canvas, puzzle)
    for square in {queen for clash in marks.clashes for queen in clash}:
        mark_clash(canvas, square)
    return canvas.png()


def _paint(canvas: Canvas, puzzle: Puzzle) -> None:
    """Paints the regions and their borders. Nothing is dimmed for a hint, since a dimmed orange would look brown."""
    for region, index in zip(puzzle.regions, region_indexes(puzzle.alphabet), strict=True):
        ground = REGIONS[index]
        grid_line = theme.blend(ground, theme.INK, 1 / 3)
        for square in squares_in(region):
            canvas.fill(grid_line, canvas.box(square))
            canvas.fill(ground, canvas.box(square, inset=1))
    for region in puzzle.regions:
        for box in _outline(canvas, squares_in(region), _BORDER):
            canvas.fill(theme.INK, box)


def _label_pieces(canvas: Canvas, puzzle: Puzzle) -> None:
    """Each piece of a split colour has the colour's letter in its top left corner, where no mark hides it."""
    grid = grid_of(puzzle.size)
    side = min(_LARGEST_LABEL, round(0.44 * canvas.cell))
    to_corner = (side - canvas.cell) // 2
    for colour in puzzle.split_colours:
        for piece in grid.pieces(puzzle.regions[colour]):
            top_rank = max(squares_in(piece)) // puzzle.size
            square = min(squares_in(piece & grid.ranks[top_rank]))
            left, top, _right, _bottom = canvas.box(square)
            canvas.fill(theme.INK, (left, top, left + side, top + side))
            canvas.stamp(shapes.label(puzzle.alphabet[colour], side), theme.WHITE, square, (to_corner, to_corner))


def _frame(canvas: Canvas, squares: Collection[Square]) -> None:
    for reach, colour in (_BORDER + 3, theme.INK), (_BORDER, theme.WHITE):
        for box in _outline(canvas, squares, reach):
            canvas.fill(colour, box)


def _outline(canvas: Canvas, squares: Collection[Square], reach: int) -> Iterator[Box]:
    """A box for each side that lies between one of these squares and the outside, `reach` pixels to either side."""
    places = set(map(canvas.board.locate, squares))
    for square in squares:
        file, rank = canvas.board.locate(square)
        left, top, right, bottom = canvas.box(square)
        sides = {
            (file - 1, rank): (left, top, left, bottom),
            (file + 1, rank): (right, top, right, bottom),
            (file, rank + 1): (left, top, right, top),
            (file, rank - 1): (left, bottom, right, bottom),
        }
        for neighbour, (x1, y1, x2, y2) in sides.items():
            if neighbour not in places:
                yield x1 - reach, y1 - reach, x2 + reach, y2 + reach


def _dot(canvas: Canvas, square: Square, radius: float) -> None:
    canvas.stamp(shapes.disc(radius), theme.INK, square)
    canvas.stamp(shapes.disc(radius - 0.05 * canvas.cell), theme.WHITE, square)
