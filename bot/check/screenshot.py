"""Reads a coloured board from a screenshot. A misread board is worse than none, so every doubt ends in a refusal."""

import math
import re
from collections.abc import Callable, Sequence
from colorsys import rgb_to_hsv
from functools import cache
from io import BytesIO
from itertools import combinations, pairwise, product
from statistics import median_low
from string import ascii_uppercase
from typing import cast

from PIL import Image, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from bot.check.grids import Grid, find_grids
from bot.errors import Refusal
from bot.i18n import _
from render.palette import REGIONS
from render.theme import Colour
from solvers.colours.puzzle import SIZES, Puzzle

_MOST_BYTES = 10 << 20
_MOST_MEGAPIXELS = 25
_WORKING_PIXELS = 1920 * 1080  # a larger picture is shrunk, and its grid lines still show
_SHORTEST_SIDE = 50  # pixels; no board fits in less

_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0\0\0",
    "TIFF": rb"II\*\0|MM\0\*",
    "AVIF": rb"....ftypavi[fs]",
    "HEIC": rb"....ftyp(hei[cx]|m[is]f1)",
    "JPEG XL": rb"\xff\x0a|\0\0\0\x0cJXL ",
    "SVG": rb"(<\?xml[^>]*>\s*)?(<![^>]*>\s*)*<svg\b",
}
# `Image.open` would apply a size limit of its own, with a warning, before we could apply ours.
_DECODERS: dict[str, Callable[[BytesIO], Image.Image]] = {
    "PNG": PngImagePlugin.PngImageFile,
    "JPEG": JpegImagePlugin.JpegImageFile,
    "WebP": WebPImagePlugin.WebPImageFile,
}

# Where a square's colour is taken, in squares from its centre. The ring lies outside a cross or a crown, and far
# enough from the edge that compression has not mixed in the next colour. Our queens' discs leave only corners.
_RING = [(x, y) for x, y in product((-0.3, -0.15, 0, 0.15, 0.3), repeat=2) if 0.3 in (abs(x), abs(y))]
_CORNERS = [(x, y) for x, y in product((-0.4, -0.3, 0.3, 0.4), repeat=2) if 0.4 in (abs(x), abs(y))]

# Distances between colours, in RGB. The two nearest of LinkedIn's are 45 apart.
_NOISE = 30  # heavy compression moves a colour this far
_DISTINCT = 15  # nobody would draw two regions in colours closer than this


def is_picture(data: bytes) -> bool:
    return _format(data) is not None


def refuse_if_too_large(size: int) -> None:
    if size > _MOST_BYTES:
        raise Refusal(_("That picture is over {most} MB. Crop it to the board.").format(most=_MOST_BYTES >> 20))


def read_screenshot(data: bytes) -> Puzzle:
    image = _decode(data)
    puzzles = {puzzle for grid in find_grids(image) if (puzzle := _read(image, grid))}
    if len(puzzles) > 1:
        raise Refusal(_("That picture has more than one board. Crop it to the one that you mean."))
    if not puzzles:
        raise _no_board()
    return puzzles.pop()


def _no_board() -> Refusal:
    text = _(
        "I can't make out a coloured board in that picture. Crop a screenshot to the whole board, "
        "of {least} to {most} rows, or send the board as letters. A tour or a queens solution has to be sent as text."
    )
    return Refusal(text.format(least=SIZES[0], most=SIZES[-1]))


def _format(data: bytes) -> str | None:
    return next((name for name, start in _SIGNATURES.items() if re.match(start, data[:1024], re.DOTALL)), None)


def _decode(data: bytes) -> Image.Image:
    refuse_if_too_large(len(data))
    name = _format(data)
    if name and name not in _DECODERS:
        raise Refusal(_("I can't read {format} pictures. Send a PNG, JPEG or WebP.").format(format=name))
    try:
        file = _DECODERS[name or "PNG"](BytesIO(data))
        if file.width * file.height > _MOST_MEGAPIXELS * 10**6:
            text = _("That picture is over {most} megapixels. Crop it to the board.")
            raise Refusal(text.format(most=_MOST_MEGAPIXELS))
        if min(file.size) < _SHORTEST_SIDE:
            raise _no_board()
        return _small_and_upright(file)
    except Refusal:
        raise
    except Exception as error:  # Pillow has no one exception for a damaged file.
        raise Refusal(_("That picture is damaged, so I can't open it. Take the screenshot again.")) from error


def _small_and_upright(image: Image.Image) -> Image.Image:
    """The picture in RGB, on white where it was transparent."""
    if image.mode == "I;16":  # Converting 16-bit grey would clip it and not scale it.
        image = image.point(lambda grey: grey / 256)
    if image.mode not in ("RGB", "RGBA"):
        image = image.convert("RGBA")
    image = image.reduce(math.ceil(math.sqrt(image.width * image.height / _WORKING_PIXELS)))
    image = ImageOps.exif_transpose(image).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _read(image: Image.Image, grid: Grid) -> Puzzle | None:
    size = grid.size
    found = [_colour(image, grid, column, row) for row, column in product(range(size), repeat=2)]
    colours = [colour for colour in found if colour]
    if len(colours) < len(found) or not (regions := _group(colours, size)):
        return None
    shades = list(map(_median, regions))
    letter_of = {colour: letter for region, letter in zip(regions, _letters(shades), strict=True) for colour in region}
    letters = "".join(letter_of[colour] for colour in colours)
    rows = [letters[at : at + size] for at in range(0, len(letters), size)]
    # Connected regions have at least size × (size - 1) like neighbours. A chessboard, however tinted, has next to none.
    like_neighbours = sum(a == b for line in (*rows, *zip(*rows, strict=True)) for a, b in pairwise(line))
    return Puzzle(" ".join(rows)) if like_neighbours >= size * (size - 1) / 2 else None


def _colour(image: Image.Image, grid: Grid, column: int, row: int) -> Colour | None:
    """The colour that two thirds of a square's points agree on. White may be a disc, and black is never a region."""
    width, height = image.size
    for points in _RING, _CORNERS:
        places = [grid.point(column + x, row + y) for x, y in points]
        seen = [cast(Colour, image.getpixel((x, y))) for x, y in places if x in range(width) and y in range(height)]
        colour = _median(seen)
        agreed = sum(math.dist(colour, each) <= _NOISE for each in seen) >= len(points) * 2 / 3
        if agreed and max(colour) > 60 and (min(colour) < 235 or points is _CORNERS):
            return colour
    return None


def _median(colours: Sequence[Colour]) -> Colour:
    red, green, blue = map(median_low, zip(*colours, strict=True))
    return red, green, blue


def _group(colours: Sequence[Colour], count: int) -> list[list[Colour]] | None:
    """Merges the nearest colours into `count` groups, which must lie far further apart than any that were merged."""
    group_of = {colour: [colour] for colour in colours}
    left, merged = len(group_of), 0.0
    for distance, a, b in sorted((math.dist(a, b), a, b) for a, b in combinations(group_of, 2)):
        if group_of[a] is group_of[b]:
            continue
        if left <= count:
            certain = left == count and merged <= _NOISE and distance >= max(2 * merged, _DISTINCT)
            return list({group[0]: group for group in group_of.values()}.values()) if certain else None
        both = group_of[a] + group_of[b]
        group_of.update(dict.fromkeys(both, both))
        left, merged = left - 1, distance
    return None


def _letters(shades: Sequence[Colour]) -> str:
    """A different letter for each shade, such that the letters' colours are, in all, nearest to the shades."""
    costs = [[math.dist(_look(shade), _look(ours)) for ours in REGIONS] for shade in shades]

    @cache
    def best(taken: frozenset[int]) -> tuple[float, str]:
        if len(taken) == len(shades):
            return 0, ""
        return min(
            (cost + rest, ascii_uppercase[place] + letters)
            for place, cost in enumerate(costs[len(taken)])
            if place not in taken
            for rest, letters in [best(taken | {place})]
        )

    return best(frozenset())[1]


def _look(colour: Colour) -> tuple[float, float, float]:
    """A point on a colour wheel, and a brightness. A pastel lies on the rim with its full colour, and has its name."""
    hue, brightness = rgb_to_hsv(*colour)[0], max(colour)
    # The channels of our greys differ by 16 at most, and those of LinkedIn's dull brown by 27.
    strength = min(max((brightness - min(colour) - 16) / 11, 0), 1)
    return strength * math.cos(hue * math.tau), strength * math.sin(hue * math.tau), brightness / 170
