"""Reads a coloured board from a screenshot. A misread board is worse than none, so every doubt ends in a refusal."""

import math
from collections.abc import Iterator, Sequence
from colorsys import rgb_to_hsv
from functools import cache
from itertools import chain, combinations, pairwise, product
from statistics import median_low
from string import ascii_uppercase
from typing import NamedTuple, cast

from PIL import Image

from bot.check.grids import Grid, find_grids
from bot.check.images import open_image
from bot.errors import Refusal
from bot.i18n import _
from render.palette import REGIONS
from render.theme import Colour
from solvers.colours.puzzle import SIZES, Puzzle

# Where a square's colour is taken, in squares from its centre. The ring lies outside a cross or a crown, and far
# enough from the edge that compression has not mixed in the next colour. Our queens' discs leave only corners.
_RING = [(x, y) for x, y in product((-0.3, -0.15, 0, 0.15, 0.3), repeat=2) if 0.3 in (abs(x), abs(y))]
_CORNERS = [(x, y) for x, y in product((-0.4, -0.3, 0.3, 0.4), repeat=2) if 0.4 in (abs(x), abs(y))]

# Distances between colours, in RGB. The two nearest of LinkedIn's are 45 apart.
_NOISE = 30  # heavy compression moves a colour this far
_DISTINCT = 15  # nobody would draw two regions in colours closer than this
_DOUBT = 10  # of two colours, one is clearly the nearer only if it is nearer by this much

_DARKENING = 0.8  # LinkedIn multiplies each channel of the square under the pointer by about this
_MOST_SUSPECTS = 3  # squares that may be darkened; each doubles the readings to try


class _Reading(NamedTuple):
    """One way to sort the squares into as many regions as the board has rows."""

    regions: frozenset[frozenset[int]]
    colours: list[Colour]  # of each square
    spread: float  # the longest distance between two colours that were merged
    is_clear: bool  # the distances leap between the regions, and nowhere within one


def read_screenshot(data: bytes) -> Puzzle:
    image = open_image(data)
    grids = list(find_grids(image)) if image else []
    if not image or not grids:
        raise _no_board()
    readings = (_read(image, grid) for grid in grids)
    puzzles = {puzzle for puzzle in readings if puzzle}
    if len(puzzles) > 1:
        raise Refusal(_("That picture has more than one board. Crop it to the one that you mean."))
    if not puzzles:
        raise _unclear_colours()
    return puzzles.pop()


def _no_board() -> Refusal:
    text = _(
        "I can't make out a coloured board in that picture. Crop a screenshot to the whole board, "
        "of {least} to {most} rows. If the lines between its squares are faint, type it instead, with a letter for "
        "each colour and a word for each row: ABBB ACBB CCCD CCDD. A tour or a queens solution has to be sent as text."
    )
    return Refusal(text.format(least=SIZES[0], most=SIZES[-1]))


def _unclear_colours() -> Refusal:
    text = _(
        "I can see a grid in that picture, but not one clear colour for each region. Take the screenshot again with "
        "the pointer off the board, or type the board, with a letter for each colour and a word for each row: "
        "ABBB ACBB CCCD CCDD. A tour or a queens solution has to be sent as text."
    )
    return Refusal(text)


def _read(image: Image.Image, grid: Grid) -> Puzzle | None:
    """Any of the suspect squares may be darkened, so every choice of them is tried, and one reading must stand out."""
    found = [_colour(image, grid, column, row) for row, column in product(range(grid.size), repeat=2)]
    colours = [colour for colour in found if colour]
    if len(colours) < len(found):
        return None
    suspects = list(_suspects(colours))
    if len(suspects) > _MOST_SUSPECTS:
        return None
    choices = chain.from_iterable(combinations(suspects, count) for count in range(len(suspects) + 1))
    readings = [_group(_lightened(colours, dict(choice)), grid.size) for choice in choices]
    best = _unrivalled([reading for reading in readings if reading])
    if not best:
        return None
    puzzle = _puzzle(best)
    # A lightened square might match a far colour by chance, so such a reading must leave each colour in one piece.
    if best.colours != colours and puzzle.split_colours:
        return None
    return None if _is_chequered(puzzle) else puzzle


def _unrivalled(readings: list[_Reading]) -> _Reading | None:
    """The first clear reading, unless one with other regions is also clear or fits the colours as closely."""
    best = next((reading for reading in readings if reading.is_clear), None)
    if not best:
        return None
    rivals = [reading for reading in readings if reading.is_clear or reading.spread <= best.spread]
    return best if all(rival.regions == best.regions for rival in rivals) else None


def _suspects(colours: list[Colour]) -> Iterator[tuple[int, Colour]]:
    """The squares that may be darkened, each with the colour that it would have had.

    Such a square looks like another square darkened, and not clearly more like another square as that one is.
    """
    for square, colour in enumerate(colours):
        others = colours[:square] + colours[square + 1 :]
        red, green, blue = (round(channel / _DARKENING) for channel in colour)
        lighter = red, green, blue
        as_it_is = min(math.dist(colour, other) for other in others)
        as_darkened = min(math.dist(lighter, other) for other in others) * _DARKENING
        if as_darkened <= min(_NOISE, as_it_is + _DOUBT):
            yield square, lighter


def _lightened(colours: list[Colour], lighter: dict[int, Colour]) -> list[Colour]:
    return [lighter.get(square, colour) for square, colour in enumerate(colours)]


def _puzzle(reading: _Reading) -> Puzzle:
    regions = sorted(reading.regions, key=min)
    size = len(regions)
    shades = [_median([reading.colours[square] for square in region]) for region in regions]
    letters = [""] * (size * size)
    for region, letter in zip(regions, _letters(shades), strict=True):
        for square in region:
            letters[square] = letter
    rows = ("".join(letters[start : start + size]) for start in range(0, len(letters), size))
    return Puzzle(" ".join(rows))


def _is_chequered(puzzle: Puzzle) -> bool:
    """Connected regions have at least size × (size - 1) like neighbours. A tinted chessboard has next to none."""
    rows = puzzle.letters.split()
    columns = zip(*rows, strict=True)
    neighbours = chain.from_iterable(map(pairwise, [*rows, *columns]))
    return sum(one == other for one, other in neighbours) < puzzle.size * (puzzle.size - 1) / 2


def _colour(image: Image.Image, grid: Grid, column: int, row: int) -> Colour | None:
    """The colour that two thirds of a square's points agree on."""
    width, height = image.size
    for points in _RING, _CORNERS:
        places = [grid.point(column + x, row + y) for x, y in points]
        seen = [cast(Colour, image.getpixel((x, y))) for x, y in places if x in range(width) and y in range(height)]
        colour = _median(seen)
        agreed = sum(math.dist(colour, each) <= _NOISE for each in seen) >= len(points) * 2 / 3
        is_black = max(colour) <= 60  # no region is
        may_be_a_disc = min(colour) >= 235 and points is _RING
        if agreed and not is_black and not may_be_a_disc:
            return colour
    return None


def _median(colours: Sequence[Colour]) -> Colour:
    red, green, blue = map(median_low, zip(*colours, strict=True))
    return red, green, blue


def _group(colours: list[Colour], count: int) -> _Reading | None:
    """Merges the nearest colours until `count` regions are left, each distinct and varying only by noise."""
    region_of: dict[Colour, frozenset[int]] = {}
    for square, colour in enumerate(colours):
        region_of[colour] = region_of.get(colour, frozenset()) | {square}
    left = len(region_of)
    spread = 0.0
    has_leapt = False
    for distance, a, b in sorted((math.dist(a, b), a, b) for a, b in combinations(region_of, 2)):
        if region_of[a] is region_of[b]:
            continue
        # Noise makes distances of every size up to its own, so a leap in them is a difference that was drawn.
        is_leap = distance >= max(2 * spread, _DISTINCT)
        if left == count and distance >= _DISTINCT:
            return _Reading(frozenset(region_of.values()), colours, spread, is_clear=is_leap and not has_leapt)
        if left <= count or distance > _NOISE:
            return None
        both = region_of[a] | region_of[b]
        region_of.update({colours[square]: both for square in both})
        left -= 1
        spread = distance
        has_leapt = has_leapt or is_leap
    return None


def _letters(shades: Sequence[Colour]) -> str:
    """A different letter for each shade, such that the letters' colours are, in all, nearest to the shades."""
    costs = [[math.dist(_look(shade), _look(ours)) for ours in REGIONS] for shade in shades]

    @cache
    def best(taken: frozenset[int]) -> tuple[float, str]:
        """The cost and the letters for the remaining shades, once the first have taken these colours of ours."""
        if len(taken) == len(shades):
            return 0, ""
        choices = []
        for ours, cost in enumerate(costs[len(taken)]):
            if ours not in taken:
                cost_of_rest, letters = best(taken | {ours})
                choices.append((cost + cost_of_rest, ascii_uppercase[ours] + letters))
        return min(choices)

    _cost, letters = best(frozenset())
    return letters


def _look(colour: Colour) -> tuple[float, float, float]:
    """A point on a colour wheel, and a brightness. A pastel lies on the rim with its full colour, and has its name."""
    hue, _saturation, brightness = rgb_to_hsv(*colour)
    # The channels of our greys differ by 16 at most, and those of LinkedIn's dull brown by 27.
    strength = min(max((brightness - min(colour) - 16) / 11, 0), 1)
    return strength * math.cos(hue * math.tau), strength * math.sin(hue * math.tau), brightness / 170
