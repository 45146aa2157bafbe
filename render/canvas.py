"""A framed board to draw on, with its labels and holes. It remembers which part has changed, for GIF frames."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from io import BytesIO
from typing import Any

from PIL import Image, ImageDraw

from render import shapes, theme
from render.layout import READABLE, Box, Layout, Panel, lay_out
from render.palette import BOARD, Palette, tinted
from render.shapes import SCALE
from render.sprite import Point, Sprite, blended
from render.theme import Colour
from solvers.board import Board, Square, file_name

Pen = Callable[[int, int, float], Sprite]  # makes the sprite of a line from (pixels right, pixels down, width)

_LABEL_SIZE = 21
_SMALLEST_CHEQUERED = 4  # pixels; smaller squares are not drawn
_SMALLEST_DARK = 30  # pixels; on smaller squares the pattern is faint
_HOLE_STRIPES = 4  # how many stripes cross each side of a hole


@dataclass(frozen=True)
class RowsFromTop:
    """Labels for somebody who numbers the rows and columns from the top left, as programs do."""

    ranks: int  # of the whole board
    first: int  # the number of the first row and column: 0 or 1

    def row(self, rank: int) -> int:
        return self.ranks - 1 - rank + self.first

    def column(self, file: int) -> int:
        return file + self.first


class Canvas:
    def __init__(
        self, board: Board, origin: Point = (0, 0), palette: Palette = BOARD, counting: RowsFromTop | None = None
    ) -> None:
        """If `board` is part of a larger board, `origin` is the file and rank there of its bottom left square."""
        highest_label = counting.ranks if counting else origin[1] + board.ranks
        self.layout = lay_out(board, highest_label)
        self.board = board
        self.cell = self.layout.cell
        self.palette = palette
        self.centre = cache(self.layout.centre)
        self.image = _empty_board(self.layout, origin, palette, counting).copy()
        self._pixels: Any = self.image.load()
        self._changes: list[Box] = [(0, 0, *self.image.size)]

    def stamp(self, shape: Sprite, colour: Colour, square: Square, shift: Point = (0, 0)) -> None:
        """Draws a shape on the centre of a square, or `shift` pixels to the right of it and down."""
        self._place(shape, colour, square, shift)

    def piece(self, piece: Sprite, square: Square, shift: Point = (0, 0)) -> None:
        self._place(piece, None, square, shift)

    def fill(self, colour: Colour, box: Box) -> None:
        self._paste(self.palette.index(colour), box)

    def box(self, square: Square, inset: int = 0) -> Box:
        x, y = self.centre(square)
        left, top = x - self.cell // 2, y - self.cell // 2
        return left + inset, top + inset, left + self.cell - inset, top + self.cell - inset

    def tint(self, colour: Colour, square: Square) -> None:
        box = self.box(square)
        pixels = self.image.crop(box).tobytes().translate(tinted(self.palette, colour))
        self._paste(Image.frombytes("L", (self.cell, self.cell), pixels), box)

    def join(self, a: Square, b: Square, colour: Colour, width: float, pen: Pen = shapes.line) -> None:
        """Draws a line between two squares. If they are in different panels, each panel gets its part of the line."""
        if len(self.layout.panels) == 1:
            self._paste(*self._line(self.centre(a), self.centre(b), colour, width, pen))
        else:
            self.join_places(self.board.locate(a), self.board.locate(b), colour, width, pen)

    def join_places(self, a: Point, b: Point, colour: Colour, width: float, pen: Pen = shapes.line) -> None:
        """Like `join`, but takes (file, rank) pairs. One end may be off the board; the line then stops at the edge."""
        ends_on_board = [self.board.square(*place) for place in (a, b) if self.board.holds(*place)]
        for panel in {self.layout.panel(end) for end in ends_on_board}:
            line, box, outline = self._line(panel.centre(*a), panel.centre(*b), colour, width, pen)
            shown = _overlap(box, panel.box)
            left, top, right, bottom = shown
            part = left - box[0], top - box[1], right - box[0], bottom - box[1]  # the same box, within the line's image
            self._paste(line.crop(part), shown, outline.crop(part))

    @contextmanager
    def temporary_piece(self, piece: Sprite, square: Square) -> Iterator[None]:
        """Draws a piece on entering the `with` block, and erases it again on leaving."""
        box = piece.box(*self.centre(square))
        beneath = self.image.crop(box)
        self.piece(piece, square)
        yield
        self._paste(beneath, box)

    def take_change(self) -> Box:
        """A box around all that was drawn since the last call."""
        if not self._changes:
            return 0, 0, 1, 1  # a frame may not be empty
        lefts, tops, rights, bottoms = zip(*self._changes, strict=True)
        self._changes.clear()
        around = min(lefts), min(tops), max(rights), max(bottoms)
        return _overlap(around, (0, 0, *self.image.size))

    def png(self) -> bytes:
        # Large squares make long runs of one colour, which run-length encoding compresses more quickly.
        strategy = zlib.Z_RLE if self.cell >= READABLE else zlib.Z_DEFAULT_STRATEGY
        return encode_png(self.image, self.palette, strategy)

    def _place(self, sprite: Sprite, colour: Colour | None, square: Square, shift: Point) -> None:
        x, y = self.centre(square)
        box = sprite.box(x + shift[0], y + shift[1])
        left, top, _, _ = box
        # The ground is the colour that we see most often around the sprite.
        seen = [self._pixels[left + across, top + down] for across, down in sprite.surroundings]
        ground = self.palette.colours[max(seen, key=seen.count)]
        self._paste(blended(sprite, colour, ground, self.palette), box, sprite.outline)

    def _line(self, a: Point, b: Point, colour: Colour, width: float, pen: Pen) -> tuple[Image.Image, Box, Image.Image]:
        shape = pen(b[0] - a[0], b[1] - a[1], width)
        box = shape.box((a[0] + b[0]) // 2, (a[1] + b[1]) // 2)
        # A line crosses both light and dark squares, so its edge is blended with a colour between the two.
        return blended(shape, colour, theme.FAINT, self.palette), box, shape.outline

    def _paste(self, patch: Image.Image | int, box: Box, outline: Image.Image | None = None) -> None:
        self.image.paste(patch, box, outline)
        self._changes.append(box)


def encode_png(indexes: Image.Image, palette: Palette, strategy: int = zlib.Z_RLE) -> bytes:
    file = BytesIO()
    palette.coloured(indexes).save(file, "PNG", compress_level=3, compress_type=strategy)
    return file.getvalue()


def _overlap(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


@lru_cache(maxsize=8)
def _empty_board(layout: Layout, origin: Point, palette: Palette, counting: RowsFromTop | None) -> Image.Image:
    image = Image.new("RGB", layout.size, theme.FRAME)
    for panel in layout.panels:
        if layout.cell >= _SMALLEST_CHEQUERED:
            image.paste(_squares(panel, layout.cell, sum(origin)), panel.box)
        _label(image, panel, origin, counting)
    if layout.cell:
        for hole in layout.board.holes:
            x, y = layout.centre(hole)
            image.paste(_hole_tile(layout.cell), (x - layout.cell // 2, y - layout.cell // 2))
    return palette.nearest(image)


def _squares(panel: Panel, cell: int, parity: int) -> Image.Image:
    """The chequered pattern, drawn with one pixel for each square and then enlarged."""
    pattern = bytes((file + rank + parity) % 2 for rank in reversed(panel.ranks) for file in panel.files)
    image = Image.frombytes("P", (len(panel.files), len(panel.ranks)), pattern)
    dark = theme.DARK if cell >= _SMALLEST_DARK else theme.FAINT
    image.putpalette([*dark, *theme.LIGHT])
    left, top, right, bottom = panel.box
    return image.resize((right - left, bottom - top)).convert("RGB")


def _label(image: Image.Image, panel: Panel, origin: Point, counting: RowsFromTop | None) -> None:
    left, top, right, bottom = panel.box

    def write(text: str, x: int, y: int, align_right: bool = False) -> None:
        label = shapes.label(text, _LABEL_SIZE)
        if align_right:
            x -= label.width // 2
        image.paste(theme.LABEL, label.box(x, y), label.cover)

    def file_label(file: int) -> str:
        return str(counting.column(origin[0] + file)) if counting else file_name(origin[0] + file)

    def rank_label(rank: int) -> str:
        return str(counting.row(origin[1] + rank) if counting else origin[1] + rank + 1)

    widest = 13 * len(file_label(panel.files[-1])) + 8
    stride = _stride(widest, (right - left) / len(panel.files))
    for file in panel.files[::stride]:
        write(file_label(file), panel.centre(file, 0)[0], bottom + 17)
    stride = _stride(28, (bottom - top) / len(panel.ranks))
    first_round = -(panel.ranks.start + 1) % stride  # the ranks with labels are 5, 10, 15 and not 1, 6, 11
    for rank in panel.ranks[first_round::stride]:
        write(rank_label(rank), left - 9, panel.centre(0, rank)[1], align_right=True)


def _stride(room: int, cell: float) -> int:
    """How many squares apart the labels are: 1 if each has `room` pixels, or else 2, 5, 10, 20 and so on."""
    if cell >= room:
        return 1
    strides: list[int] = [lead * 10**power for power in range(9) for lead in (1, 2, 5)]
    return next(stride for stride in strides if stride * cell >= 2 * room)


@lru_cache(maxsize=8)
def _hole_tile(cell: int) -> Image.Image:
    """The picture of a hole: far darker than any square, with stripes that join up with those of the next hole."""
    side = cell * SCALE
    image = Image.new("RGB", (side, side), theme.FRAME)
    pen = ImageDraw.Draw(image)
    for stripe in range(2 * _HOLE_STRIPES + 1):
        reach = stripe * side / _HOLE_STRIPES
        pen.line([(reach + side, -side), (-side, reach + side)], theme.HATCH, max(1, side // 22))
    return image.reduce(SCALE)
