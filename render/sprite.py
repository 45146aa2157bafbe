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

# Tables that replace each opacity with another. An edge has only two shades between ground and colour, because more
# would not show, and would swell a GIF.
_IN_THIRDS = bytes(round(opacity / 85) * 85 for opacity in range(256))
_ALL_OR_NOTHING = bytes(255 if opacity else 0 for opacity in range(256))

_VISIBLE_RUN = re.compile(rb"[^\0]+")


class Sprite:
    def __init__(self, cover: Image.Image, colours: Image.Image | None = None) -> None:
        """`cover` is the opacity of each pixel, centred on the sprite. A shape has no `colours`; a piece does."""
        self.width, self._height = cover.size
        cover = _translated(cover, _IN_THIRDS)
        # Crop to a margin of one pixel, since blank space would enlarge every frame of a GIF.
        left, top, right, bottom = cover.getbbox() or (0, 0, 1, 1)
        self._kept = left - 1, top - 1, right + 1, bottom + 1
        self.cover = cover.crop(self._kept)
        self.colours = colours.crop(self._kept) if colours else None
        self.outline = _translated(self.cover, _ALL_OR_NOTHING).convert("1", dither=Image.Dither.NONE)

    def box(self, x: int, y: int) -> Box:
        """Where it lies when its centre is here."""
        left, top, right, bottom = self._kept
        x, y = x - self.width // 2, y - self._height // 2
        return x + left, y + top, x + right, y + bottom

    @cached_property
    def surroundings(self) -> list[Point]:
        """A few transparent pixels right beside the sprite. The picture's colour at these points gives the ground."""
        beside: set[int] = set()
        for run in _VISIBLE_RUN.finditer(self.cover.tobytes()):
            beside.update((run.start() - 1, run.end()))
        stride = (len(beside) // 6) | 1  # odd, so that the points lie to the left and to the right in turn
        width = self.cover.width
        return [(index % width, index // width) for index in sorted(beside)[::stride]]


def _translated(image: Image.Image, table: bytes) -> Image.Image:
    """Like `image.point`, which takes longer to read its table than we take to translate a small image."""
    return Image.frombytes("L", image.size, image.tobytes().translate(table))


@lru_cache(maxsize=1024)
def blended(sprite: Sprite, colour: Colour | None, ground: Colour, palette: Palette) -> Image.Image:
    """The sprite on this ground, as palette indexes. A shape needs a `colour`, and a piece has its own."""
    image = Image.new("RGB", sprite.cover.size, ground)
    image.paste(sprite.colours or colour or ground, mask=sprite.cover)
    return palette.nearest(image)
