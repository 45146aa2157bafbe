"""The colours that the pictures share."""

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

# The colours that a path runs through from start to finish. All are dark enough to carry white numerals.
_GRADIENT_STOPS = ((0, 140, 132), (24, 112, 204), (100, 72, 204), (184, 48, 152), (224, 60, 72), (228, 116, 16))
_SHADES = 32


def blend(a: Colour, b: Colour, share: float) -> Colour:
    """The colour that lies this share of the way from `a` to `b`."""
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


HATCH = blend(FRAME, LABEL, 2 / 6)  # the stripes on a hole

# A search tree is drawn on the colour of the frame, where thin strokes of GREEN would be too dark to read.
STRIPE = blend(FRAME, LABEL, 0.06)
GREY = blend(FRAME, LABEL, 0.6)
PALE_GREEN = (120, 212, 164)
DIM_GREEN = blend(FRAME, PALE_GREEN, 0.5)


def gradient(share: float) -> Colour:
    """The colour of a path at this share of its length."""
    place = share * (len(_GRADIENT_STOPS) - 1)
    index = min(int(place), len(_GRADIENT_STOPS) - 2)
    return blend(_GRADIENT_STOPS[index], _GRADIENT_STOPS[index + 1], place - index)


PATH = [gradient(index / (_SHADES - 1)) for index in range(_SHADES)]
STARS = [blend(colour, WHITE, 0.35) for colour in PATH]
# A path that is too fine for lines is drawn in bands, which have these shares of white in turn.
SWELL = (0.0, 0.1, 0.2, 0.3, 0.4, 0.3, 0.2, 0.1)


def shade(step: int, steps: int) -> Colour:
    """`gradient` for a step counted from 0, rounded to the palette."""
    share = step / max(steps - 1, 1)
    return PATH[round(share * (_SHADES - 1))]
