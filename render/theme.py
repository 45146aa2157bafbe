"""Every colour, and the one palette that all pictures share."""

from functools import cache

from PIL import Image

Colour = tuple[int, int, int]

FRAME = (36, 40, 56)
LABEL = (204, 208, 220)
LIGHT = (244, 236, 220)
DARK = (208, 192, 160)
FAINT = (228, 216, 196)  # in place of DARK where squares are tiny, so that the pattern does not fight the path
INK = (28, 28, 44)
WHITE = (255, 255, 255)
GOLD = (244, 188, 60)
RED = (208, 44, 52)
GREEN = (20, 140, 84)
MUTED = (144, 124, 96)

# From start to finish. All are dark enough to carry white numerals.
_JOURNEY = ((0, 140, 132), (24, 112, 204), (100, 72, 204), (184, 48, 152), (224, 60, 72), (228, 116, 16))
_SHADES = 32


def blend(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def gradient(share: float) -> Colour:
    """The colour of a path at this share of its length."""
    place = share * (len(_JOURNEY) - 1)
    index = min(int(place), len(_JOURNEY) - 2)
    return blend(_JOURNEY[index], _JOURNEY[index + 1], place - index)


_PATH = [gradient(index / (_SHADES - 1)) for index in range(_SHADES)]


def shade(step: int, steps: int) -> Colour:
    """`gradient` for a step counted from 0, rounded to the palette."""
    return _PATH[round(step / max(steps - 1, 1) * (_SHADES - 1))]


@cache
def palette() -> Image.Image:
    """The flat colours, and the blends between them that smooth edges need."""
    colours = [FRAME, LABEL, LIGHT, DARK, FAINT, INK, WHITE, GOLD, RED, GREEN, MUTED, *_PATH]
    ramps = [(FRAME, LABEL, 6), (INK, WHITE, 8), (INK, LIGHT, 6), (INK, DARK, 5), (INK, GOLD, 4), (INK, RED, 3)]
    ramps += [(square, mark, 3) for square in (LIGHT, DARK) for mark in (RED, GREEN, MUTED, GOLD)]
    ramps += [(colour, WHITE, 3) for colour in (RED, GREEN, *_PATH[::2])]
    ramps += [(colour, FAINT, 2) for colour in _PATH]
    for a, b, count in ramps:
        colours += [blend(a, b, index / (count + 1)) for index in range(1, count + 1)]
    image = Image.new("P", (1, 1))
    image.putpalette([channel for colour in colours for channel in colour])
    return image


def in_palette(image: Image.Image) -> Image.Image:
    return image.quantize(palette=palette(), dither=Image.Dither.NONE)
