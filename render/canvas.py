"""A framed board to draw on, which remembers what part of it has changed."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from io import BytesIO

from PIL import Image

from render import shapes, theme
from render.layout import Box, Layout, Panel, lay_out
from render.theme import Colour
from solvers.board import Board, Square, file_name

Point = tuple[int, int]

_LABEL_SIZE = 21


class Canvas:
    def __init__(self, board: Board, origin: Point = (0, 0)) -> None:
        """`origin` is the file and rank to name the bottom left square by, where this is part of a larger board."""
        self.layout = lay_out(board, origin[1] + board.ranks)
        self.board, self.cell = board, self.layout.cell
        self.image = _empty_board(self.layout, origin).copy()
        self._changed: Box | None = (0, 0, *self.image.size)

    def stamp(self, mask: Image.Image, colour: Colour, square: Square, shift: Point = (0, 0)) -> None:
        x, y = self.layout.centre(square)
        self._paste(colour, mask, _around((x + shift[0], y + shift[1]), mask))

    def piece(self, sprite: Image.Image, square: Square, shift: int = 0) -> None:
        x, y = self.layout.centre(square)
        self._paste(sprite, sprite, _around((x + shift, y), sprite))

    def tint(self, colour: Colour, square: Square) -> None:
        self.stamp(Image.new("L", (self.cell, self.cell), 64), colour, square)

    def join(self, a: Square, b: Square, colour: Colour, width: float) -> None:
        """A line between two squares. Across a fold, each panel gets its part."""
        for panel in {self.layout.panel(a), self.layout.panel(b)}:
            (ax, ay), (bx, by) = (panel.centre(*self.board.locate(square)) for square in (a, b))
            mask = shapes.line(bx - ax, by - ay, width)
            box = _around(((ax + bx) // 2, (ay + by) // 2), mask)
            if len(self.layout.panels) > 1:
                left, top, right, bottom = shown = _overlap(box, panel.box)
                mask, box = mask.crop((left - box[0], top - box[1], right - box[0], bottom - box[1])), shown
            self._paste(colour, mask, box)

    @contextmanager
    def passing(self, sprite: Image.Image, square: Square) -> Iterator[None]:
        """Show a piece for the length of the block."""
        box = _around(self.layout.centre(square), sprite)
        beneath = self.image.crop(box)
        self.piece(sprite, square)
        yield
        self._paste(beneath, None, box)

    def take_change(self) -> Box:
        """A box around all that was drawn since the last call."""
        box, self._changed = self._changed, None
        return _overlap(box or (0, 0, 1, 1), (0, 0, *self.image.size))

    def png(self) -> bytes:
        return encode_png(theme.in_palette(self.image))

    def _paste(self, paint: Colour | Image.Image, mask: Image.Image | None, box: Box) -> None:
        self.image.paste(paint, box, mask)
        left, top, right, bottom = self._changed or box
        self._changed = min(left, box[0]), min(top, box[1]), max(right, box[2]), max(bottom, box[3])


def encode_png(image: Image.Image) -> bytes:
    file = BytesIO()
    image.save(file, "PNG", compress_level=3)
    return file.getvalue()


def _around(centre: Point, image: Image.Image) -> Box:
    left, top = centre[0] - image.width // 2, centre[1] - image.height // 2
    return left, top, left + image.width, top + image.height


def _overlap(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


@lru_cache(maxsize=8)
def _empty_board(layout: Layout, origin: Point) -> Image.Image:
    image = Image.new("RGB", layout.size, theme.FRAME)
    for panel in layout.panels:
        if layout.cell >= 4:
            image.paste(_squares(panel, layout.cell, sum(origin)), panel.box)
        _label(image, panel, origin)
    return image


def _squares(panel: Panel, cell: int, parity: int) -> Image.Image:
    pattern = bytes((file + rank + parity) % 2 for rank in reversed(panel.ranks) for file in panel.files)
    image = Image.frombytes("P", (len(panel.files), len(panel.ranks)), pattern)
    image.putpalette([*(theme.DARK if cell >= 30 else theme.FAINT), *theme.LIGHT])
    left, top, right, bottom = panel.box
    return image.resize((right - left, bottom - top)).convert("RGB")


def _label(image: Image.Image, panel: Panel, origin: Point) -> None:
    left, top, right, bottom = panel.box

    def write(text: str, x: int, y: int, align_right: bool = False) -> None:
        mask = shapes.label(text, _LABEL_SIZE)
        image.paste(theme.LABEL, _around((x - align_right * mask.width // 2, y), mask), mask)

    widest = 13 * len(file_name(origin[0] + panel.files[-1])) + 8
    for file in panel.files[:: _stride(widest, (right - left) / len(panel.files))]:
        write(file_name(origin[0] + file), panel.centre(file, 0)[0], bottom + 17)
    stride = _stride(28, (bottom - top) / len(panel.ranks))
    for rank in panel.ranks[(-panel.ranks.start - 1) % stride :: stride]:
        write(str(origin[1] + rank + 1), left - 9, panel.centre(0, rank)[1], align_right=True)


def _stride(room: int, cell: float) -> int:
    """Label every square if there is room, or else a round number of them, well apart."""
    if cell >= room:
        return 1
    strides: list[int] = [lead * 10**power for power in range(9) for lead in (1, 2, 5)]
    return next(stride for stride in strides if stride * cell >= 2 * room)
