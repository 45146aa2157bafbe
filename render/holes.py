"""How a hole looks."""

from functools import lru_cache

from PIL import Image, ImageDraw

from render import theme
from render.shapes import SCALE

_STRIPES = 4  # across a side


@lru_cache(maxsize=8)
def tile(cell: int) -> Image.Image:
    """Far darker than any square, and hatched. The stripes of neighbours join up."""
    side = cell * SCALE
    image = Image.new("RGB", (side, side), theme.FRAME)
    pen = ImageDraw.Draw(image)
    for stripe in range(2 * _STRIPES + 1):
        reach = stripe * side / _STRIPES
        pen.line([(reach + side, -side), (-side, reach + side)], theme.HATCH, max(1, side // 22))
    return image.reduce(SCALE)
