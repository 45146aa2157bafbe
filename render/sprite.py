"""Shapes and pieces, ready to be copied onto a picture.

Blending a smooth edge with the picture pixel by pixel is slow. But nearly always a single colour lies under the edge,
which we call the ground. So a sprite is blended with each ground once, and after that it is only copied.
"""

import re
from functools import cached_property, lru_cache

from PIL import Image

from render.layout import Box
from render.palette import Palette
from render.theme import Colour

Point = tuple[int, int]

# An edge has two shades between ground and colour. More would not show, and would swell a GIF.
_IN_THIRDS = [round(cover / 85) * 85 for cover in range(256)]
_EDGE = re.compile(b"\0(?=[^\0])|(?<=[^\0])\0")


class Sprite:
    def __init__(self, cover: Image.Image, colours: Image.Image | None = None) -> None:
        """`cover` is the opacity of each pixel, centred on the sprite. A shape has no `colours`; a piece does."""
        self.width, self._height = cover.size
        cover = cover.point(_IN_THIRDS)
        # Crop to a margin of one pixel, since blank space would enlarge every frame of a GIF.
        left, top, right, bottom = cover.getbbox() or (0, 0, 1, 1)
        self._kept = left - 1, top - 1, right + 1, bottom + 1
        self.cover, self.colours = cover.crop(self._kept), colours and colours.crop(self._kept)
        self.outline = self.cover.point([0] + [255] * 255, "1")

    def box(self, x: int, y: int) -> Box:
        """Where it lies when its centre is here."""
        left, top, right, bottom = self._kept
        x, y = x - self.width // 2, y - self._height // 2
        return x + left, y + top, x + right, y + bottom

    @cached_property
    def surroundings(self) -> list[Point]:
        """A few transparent pixels right beside the sprite. The picture's colour at these points gives the ground."""
        beside, width = [found.start() for found in _EDGE.finditer(self.cover.tobytes())], self.cover.width
        return [(index % width, index // width) for index in beside[:: len(beside) // 6 | 1]]


@lru_cache(maxsize=1024)
def blended(sprite: Sprite, colour: Colour | None, ground: Colour, palette: Palette) -> Image.Image:
    image = Image.new("RGB", sprite.cover.size, ground)
    image.paste(sprite.colours or colour or ground, mask=sprite.cover)
    return palette.nearest(image)
