"""The knight and the queen, drawn on a square of 100 by 100 with y downward."""

from collections.abc import Sequence
from functools import lru_cache

from PIL import Image, ImageDraw

from render.shapes import SCALE
from render.sprite import Sprite
from render.theme import GOLD, INK, WHITE, Colour

# A point, then any run of straight lines (x, y) and Bézier curves (two handles, then x, y).
Outline = Sequence[tuple[float, ...]]

_KNIGHT: Outline = [
    (29, 82),
    (29, 69, 42, 63, 47, 54),
    (48, 52, 49, 49, 48, 46),
    (44, 51, 38, 51, 33, 54),
    (30, 56, 29, 62, 24, 62),
    (18, 62, 10, 57, 12, 51),
    (15, 43, 22, 36, 25, 29),
    (27, 24, 30, 21, 34, 19),
    (33, 8),
    (38, 9, 42, 13, 44, 16),
    (49, 7),
    (52, 10, 54, 13, 54, 17),
    (75, 21, 83, 47, 79, 82),
]
_MANE: Outline = [(54, 17), (75, 21, 83, 47, 79, 82), (69, 82), (72, 54, 68, 33, 53, 26)]
_CROWN: Outline = [
    (27, 72),
    (25, 60, 19, 48, 13, 31),
    (31, 53),
    (30, 21),
    (43, 50),
    (50, 16),
    (57, 50),
    (70, 21),
    (69, 53),
    (87, 31),
    (81, 48, 75, 60, 73, 72),
    (73, 76, 74, 79, 76, 82),
    (24, 82),
    (26, 79, 27, 76, 27, 72),
]
_BAND: Outline = [(25.5, 66), (40, 62, 60, 62, 74.5, 66), (73, 74), (60, 70, 40, 70, 27, 74)]
_PEARLS = [(12, 28), (30, 18), (50, 13), (70, 18), (88, 28)]


def _base(left: float, right: float) -> Outline:
    return [
        (left + 6, 82),
        (right - 6, 82),
        (right - 2, 82, right, 86, right, 92),
        (left, 92),
        (left, 86, left + 2, 82, left + 6, 82),
    ]


def _points_along(outline: Outline) -> list[complex]:
    """Twelve points on each line or curve. As complex numbers, points can be added and scaled."""
    points = [complex(*outline[0])]
    for part in outline[1:]:
        start = points[-1]
        *handles, end = [complex(x, y) for x, y in zip(part[::2], part[1::2], strict=True)]
        first, second = handles or (start, end)
        points += [_bezier(start, first, second, end, step / 12) for step in range(1, 13)]
    return points


def _bezier(a: complex, b: complex, c: complex, d: complex, t: float) -> complex:
    return (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d


class _Sketch:
    def __init__(self, size: int) -> None:
        self._image = Image.new("RGBA", (size * SCALE, size * SCALE))
        self._pen = ImageDraw.Draw(self._image)
        self._unit = size * SCALE / 100

    def shape(self, outline: Outline, fill: Colour) -> None:
        points = _points_along(outline)
        pixels = [(point.real * self._unit, point.imag * self._unit) for point in points]
        self._pen.polygon(pixels, fill=fill)
        self._pen.line([*pixels, pixels[0]], fill=INK, width=round(3.2 * self._unit))
        for point in points:  # to round off the line's corners
            self.dot(point.real, point.imag, 1.5, INK)

    def dot(self, x: float, y: float, radius: float, fill: Colour) -> None:
        self._pen.circle((x * self._unit, y * self._unit), radius * self._unit, fill=fill)

    def finished(self) -> Sprite:
        image = self._image.reduce(SCALE)
        return Sprite(image.getchannel("A"), image.convert("RGB"))


@lru_cache(maxsize=32)
def knight(size: int, body: Colour) -> Sprite:
    sketch = _Sketch(size)
    sketch.shape(_KNIGHT, body)
    sketch.shape(_MANE, GOLD)
    sketch.shape(_base(22, 86), body)
    sketch.dot(35, 32, 3.2, WHITE if body == INK else INK)
    return sketch.finished()


@lru_cache(maxsize=64)
def queen(size: int, body: Colour) -> Sprite:
    sketch = _Sketch(size)
    sketch.shape(_CROWN, body)
    sketch.shape(_BAND, GOLD)
    sketch.shape(_base(19, 81), body)
    for x, y in _PEARLS:
        sketch.dot(x, y, 6.6, INK)
        sketch.dot(x, y, 4, GOLD)
    return sketch.finished()
