"""Smooth-edged masks, each drawn once at four times its size. A mask is placed by its centre."""

from collections.abc import Callable
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from render.sprite import Sprite

SCALE = 4


def _mask(reach_x: float, reach_y: float, paint: Callable[[ImageDraw.ImageDraw, int, int], None]) -> Sprite:
    """A shape that reaches this far from its centre. `paint` gets a pen and that centre, on the enlarged mask."""
    x, y = (int(reach_x) + 1) * SCALE, (int(reach_y) + 1) * SCALE
    mask = Image.new("L", (2 * x, 2 * y))
    paint(ImageDraw.Draw(mask), x, y)
    return Sprite(mask.reduce(SCALE))


@lru_cache(maxsize=128)
def disc(radius: float) -> Sprite:
    def paint(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
        pen.circle((x, y), radius * SCALE, fill=255)

    return _mask(radius, radius, paint)


@lru_cache(maxsize=64)
def ring(radius: float, width: float) -> Sprite:
    def paint(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
        pen.circle((x, y), radius * SCALE, fill=255)
        pen.circle((x, y), (radius - width) * SCALE, fill=0)

    return _mask(radius, radius, paint)


def _stroke(pen: ImageDraw.ImageDraw, x: float, y: float, right: float, down: float, width: float) -> None:
    """A line with round ends. Its centre (x, y) is on the enlarged mask, and the other lengths are in final pixels."""
    ends = [(x + side * right * SCALE / 2, y + side * down * SCALE / 2) for side in (-1, 1)]
    pen.line(ends, fill=255, width=round(width * SCALE))
    for end in ends:
        pen.circle(end, width * SCALE / 2 - 0.5, fill=255)


@lru_cache(maxsize=64)
def line(right: int, down: int, width: float) -> Sprite:
    """A line with round ends, one of them this far from the other."""

    def paint(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
        _stroke(pen, x, y, right, down, width)

    return _mask((abs(right) + width) / 2, (abs(down) + width) / 2, paint)


@lru_cache(maxsize=16)
def dashes(right: int, down: int, width: float) -> Sprite:
    """A dashed `line`. The dashes lie in the same places at any width, so a wider line can outline a thinner one."""

    def paint(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
        for along in (-0.4, -0.2, 0, 0.2, 0.4):
            _stroke(pen, x + along * right * SCALE, y + along * down * SCALE, right * 0.09, down * 0.09, width)

    return _mask((abs(right) + width) / 2, (abs(down) + width) / 2, paint)


@lru_cache(maxsize=64)
def cross(side: float, width: float) -> Sprite:
    def paint(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
        _stroke(pen, x, y, side, side, width)
        _stroke(pen, x, y, side, -side, width)

    return _mask((side + width) / 2, (side + width) / 2, paint)


@lru_cache(maxsize=16)
def tick(side: float, width: float) -> Sprite:
    def paint(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
        arm = 0.4 * side
        _stroke(pen, x - arm * SCALE, y + arm * SCALE / 2, arm, arm, width)
        _stroke(pen, x + arm * SCALE / 2, y, 2 * arm, -2 * arm, width)

    return _mask(0.6 * side + width / 2, 0.4 * side + width / 2, paint)


@lru_cache(maxsize=64)
def tile(width: int, height: int, radius: int) -> Sprite:
    """A rectangle with round corners."""

    def paint(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
        across, down = width * SCALE // 2, height * SCALE // 2
        pen.rounded_rectangle((x - across, y - down, x + across - 1, y + down - 1), radius * SCALE, fill=255)

    return _mask(width / 2, height / 2, paint)


@lru_cache(maxsize=16)
def arrow_up(height: float, width: float) -> Sprite:
    def paint(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
        barb = 0.42 * height
        _stroke(pen, x, y, 0, height, width)
        for side in (-1, 1):
            _stroke(pen, x + side * barb * SCALE / 2, y - (height - barb) * SCALE / 2, side * barb, barb, width)

    return _mask((height + width) / 2, (height + width) / 2, paint)


@lru_cache(maxsize=16)
def pennant(height: float) -> Sprite:
    """A triangular flag without its pole, pointing right."""

    def paint(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
        half = height * SCALE / 2
        pen.polygon([(x - 1.2 * half, y - half), (x + 1.2 * half, y), (x - 1.2 * half, y + half)], fill=255)

    return _mask(0.6 * height, height / 2, paint)


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)  # Aileron, which comes with Pillow


@lru_cache(maxsize=2048)
def label(text: str, size: int) -> Sprite:
    """Text, centred vertically on the height of a digit. It is thickened because the font has no bold."""
    font = _font(size * SCALE)

    def paint(pen: ImageDraw.ImageDraw, x: int, y: int) -> None:
        baseline = (x, y + 0.35 * size * SCALE)
        pen.text(baseline, text, fill=255, font=font, anchor="ms", stroke_width=size * SCALE / 48)

    return _mask(font.getlength(text) / SCALE / 2 + 1, 0.65 * size, paint)
