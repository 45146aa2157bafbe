"""A GIF written frame by frame, each holding only the rectangle that changed.

Discord's resizer has mishandled local palettes, transparency and unstated disposal. So every frame is opaque, uses
the one global palette, and is marked to stay in place.
"""

from collections.abc import Iterable

from PIL import GifImagePlugin, Image

from render.layout import Box
from render.palette import BOARD

_STAYS = 1  # GIF's "do not dispose": the next frame is drawn on top of this one
_TRAILER = b";"


def frame(image: Image.Image, changed: Box, milliseconds: int) -> bytes:
    patch = image.crop(changed)
    return b"".join(GifImagePlugin.getdata(patch, changed[:2], duration=milliseconds, disposal=_STAYS))


def loop(size: tuple[int, int], frames: Iterable[bytes]) -> bytes:
    screen = Image.new("P", size)
    screen.putpalette(BOARD.channels)
    header, _ = GifImagePlugin.getheader(screen, info={"loop": 0})
    return b"".join([*header, *frames, _TRAILER])
