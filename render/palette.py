"""The palettes. We draw with palette indexes from the start, so a finished picture needs no conversion."""

from collections.abc import Iterable
from functools import cache
from string import ascii_uppercase

from PIL import Image

from render import theme
from render.theme import DARK, FAINT, FRAME, GOLD, GREEN, INK, LABEL, LIGHT, MUTED, PATH, RED, WHITE, Colour, blend


class Palette:
    def __init__(self, colours: Iterable[Colour]) -> None:
        self.colours = list(dict.fromkeys(colours))
        self.channels = _channels(self.colours)
        self._indexes = {colour: index for index, colour in enumerate(self.colours)}
        self._image = Image.new("P", (1, 1))
        self._image.putpalette(self.channels)

    def index(self, colour: Colour) -> int:
        """The index of a colour that is in the palette."""
        return self._indexes[colour]

    def nearest(self, image: Image.Image) -> Image.Image:
        """Converts an RGB image to palette indexes, held in a greyscale image so that Pillow copies them unchanged."""
        indexes = image.quantize(palette=self._image, dither=Image.Dither.NONE)
        return Image.frombytes("L", image.size, indexes.tobytes())

    def coloured(self, indexes: Image.Image) -> Image.Image:
        image = indexes.copy()
        image.putpalette(self.channels)
        return image


@cache
def tinted(palette: Palette, tint: Colour) -> bytes:
    """A table for `bytes.translate` that maps each index to the index of the same colour with this tint."""
    blends = [blend(colour, tint, 0.25) for colour in palette.colours]
    row = Image.frombytes("RGB", (len(blends), 1), _channels(blends))
    return palette.nearest(row).tobytes().ljust(256, b"\0")


def _channels(colours: Iterable[Colour]) -> bytes:
    return b"".join(map(bytes, colours))


def _between(firsts: Iterable[Colour], last: Colour, count: int) -> list[Colour]:
    """`count` blends between each of `firsts` and `last`, for drawing smooth edges."""
    return [blend(first, last, index / (count + 1)) for first in firsts for index in range(1, count + 1)]


_COMMON = [
    *(FRAME, LABEL, LIGHT, DARK, FAINT, INK, WHITE, GOLD, RED, GREEN, MUTED, *PATH),
    *_between([FRAME], LABEL, 5),
    *_between([WHITE, LIGHT, DARK], INK, 5),
    *_between([GOLD, RED], INK, 2),
]

BOARD = Palette(
    [
        *_COMMON,
        *_between([RED, GREEN, MUTED, GOLD], LIGHT, 3),
        *_between([RED, GREEN, MUTED, GOLD], DARK, 3),
        *_between([RED, GREEN, *PATH], WHITE, 2),
        *_between(PATH, FAINT, 2),
    ]
)
# LARGE_TOUR is for tours, and MANY_QUEENS for queens, on boards so large that the squares cannot be told apart.
LARGE_TOUR = Palette([*_COMMON, *(blend(shade, WHITE, light) for shade in PATH for light in theme.SWELL)])
MANY_QUEENS = Palette([*_COMMON, *theme.STARS, *_between(theme.STARS, INK, 2)])

# The regions of coloured queens, those that are easiest to tell apart first. All are light enough for a dark queen.
REGIONS = [
    (96, 164, 248),  # blue
    (252, 228, 88),  # yellow
    (240, 92, 88),  # red
    (100, 200, 108),  # green
    (172, 120, 232),  # purple
    (200, 200, 204),  # grey
    (252, 160, 52),  # orange
    (252, 176, 216),  # pink
    (128, 236, 236),  # cyan
    (168, 120, 80),  # brown
    (112, 116, 128),  # dark grey
]
_INITIALS = {"B": 0, "Y": 1, "R": 2, "G": 3, "P": 4, "W": 5, "O": 6, "C": 8, "K": 10}  # W is white, and K is black


def region_indexes(letters: str) -> list[int]:
    """The index in REGIONS for each of a board's letters.

    A is the first colour, B the second and so on. A board with a letter beyond K is taken to be written in initials,
    such as R for red, and its other letters get the colours that are left over.
    """
    places = [ascii_uppercase.index(letter) for letter in letters]
    if max(places) < len(REGIONS):
        return places
    named = {_INITIALS[letter] for letter in letters if letter in _INITIALS}
    left_over = (index for index in range(len(REGIONS)) if index not in named)
    return [_INITIALS[letter] if letter in _INITIALS else next(left_over) for letter in letters]


COLOURED = Palette(
    [
        *(FRAME, LABEL, INK, WHITE, GOLD, RED, *REGIONS),
        *_between([FRAME], LABEL, 5),
        *_between([*REGIONS, WHITE, GOLD], INK, 2),
        *_between([*REGIONS, RED], WHITE, 2),
    ]
)
