"""Finds the grids of squares in a picture, by the dark lines between the squares."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import reduce
from itertools import product
from statistics import LinearRegression, linear_regression
from typing import NamedTuple

from PIL import Image, ImageChops

from solvers.colours.puzzle import SIZES

_LINE_CONTRAST = 10  # grey levels below the lightest pixel nearby; our own thin lines at 260 px have little more
_SMALLEST_SQUARE = 10  # pixels
_MOST_SQUARES = 400  # enough for three boards, and few enough to compare each with all the others
_MOST_RUNS = 150_000  # a busy screen has under 60,000, and a fine pattern can have half a million
_RUN = re.compile(rb"\0{3,}")  # shorter runs are mostly noise, and a photo has very many


class _Square(NamedTuple):
    x: float
    y: float
    side: float


# These two are plain tuples, because a picture has tens of thousands of each.
_Box = tuple[int, int, int, int]  # left, top, right and bottom
_Run = tuple[int, int, int]  # the start and end of some pixels side by side that are on no line, and the run's number


@dataclass(frozen=True)
class Grid:
    size: int
    across: LinearRegression  # from a column to the x of its centre
    down: LinearRegression  # from a row to the y of its centre

    def point(self, column: float, row: float) -> tuple[int, int]:
        """The pixel at this place. The centre of the top left square is at (0, 0)."""
        return int(self.across.intercept + column * self.across.slope), int(self.down.intercept + row * self.down.slope)


def find_grids(image: Image.Image) -> Iterator[Grid]:
    lines = _lines(image)
    squares = sorted(_squares(lines), key=lambda square: square.side)[-_MOST_SQUARES:]
    while squares:
        grid = _grid_through(_take_joined(squares))
        if grid and _is_whole(grid, lines):
            yield grid


def _grid_through(places: dict[_Square, tuple[int, int]]) -> Grid | None:
    """The grid that fits these squares best, if there are enough of them to make a board."""
    columns = _from_0([column for column, _row in places.values()])
    rows = _from_0([row for _column, row in places.values()])
    size = max(columns) + 1
    # A queen or a line may hide a square's outline, so two thirds of the squares are enough.
    if size not in SIZES or max(rows) + 1 != size or len(places) < size * size * 2 / 3:
        return None
    across = linear_regression(columns, [square.x for square in places])
    down = linear_regression(rows, [square.y for square in places])
    return Grid(size, across, down)


def _from_0(numbers: list[int]) -> list[int]:
    lowest = min(numbers)
    return [number - lowest for number in numbers]


def _take_joined(squares: list[_Square]) -> dict[_Square, tuple[int, int]]:
    """Removes the last square and all that are joined to it by neighbours, and gives each a column and a row."""
    places = {squares.pop(): (0, 0)}
    waiting = list(places)
    for square in waiting:
        column, row = places[square]
        neighbours = [other for other in squares if _are_neighbours(square, other)]
        for other in neighbours:
            right, down = other.x - square.x, other.y - square.y
            step = max(abs(right), abs(down))
            places[other] = column + round(right / step), row + round(down / step)
            squares.remove(other)
            waiting.append(other)
    return places


def _are_neighbours(a: _Square, b: _Square) -> bool:
    """Thick borders make squares differ a little in size, and push their centres a little out of line."""
    aside, apart = sorted((abs(a.x - b.x), abs(a.y - b.y)))
    are_alike = 0.8 < a.side / b.side < 1.25
    are_in_line = aside < 0.15 * a.side
    return are_alike and are_in_line and 0.9 * a.side < apart < 1.5 * a.side


def _is_whole(grid: Grid, lines: Image.Image) -> bool:
    """Whether nothing covers a part of the board, and no crop has cut it out of a larger one."""
    return all(_Rules(grid, lines, are_upright).are_whole() for are_upright in (True, False))


@dataclass(frozen=True)
class _Rules:
    """The lines between a grid's columns, or else those between its rows. Places are measured in squares."""

    grid: Grid
    lines: Image.Image
    are_upright: bool

    def are_whole(self) -> bool:
        size = self.grid.size
        between = [place + 0.5 for place in range(size - 1)]
        for line, square in product(between, range(size)):
            if not self._is_drawn(line, square - 0.4, square + 0.4):
                return False
        for outside in (-0.7, -0.62, size - 0.38, size - 0.3):
            if sum(self._goes_on(line, outside) for line in between) > len(between) * 2 / 3:
                return False
        return True

    def _goes_on(self, line: float, outside: float) -> bool:
        """Just outside a board that was cut, its lines go on. A frame would also be beside them."""
        return self._is_drawn(line, outside, outside) and not self._is_drawn(line + 0.27, outside, outside)

    def _is_drawn(self, line: float, start: float, end: float) -> bool:
        """Whether most of this stretch of a line is drawn, give or take a tenth of a square."""
        left, top = self._point(line - 0.1, start)
        right, bottom = self._point(line + 0.1, end)
        by_column, by_row = self.lines.crop((left, top, right + 1, bottom + 1)).getprojection()
        drawn = by_row if self.are_upright else by_column
        return sum(drawn) > len(drawn) * 2 / 3

    def _point(self, line: float, along: float) -> tuple[int, int]:
        return self.grid.point(line, along) if self.are_upright else self.grid.point(along, line)


def _lines(image: Image.Image) -> Image.Image:
    """Marks each pixel that is darker than one nearby. A mean would lose a thin line where it meets a thick one."""
    grey = image.convert("L")
    nearby = (ImageChops.offset(grey, *shift) for shift in ((2, 0), (-2, 0), (0, 2), (0, -2)))
    lightest = reduce(ImageChops.lighter, nearby)
    return ImageChops.subtract(lightest, grey).point(lambda darker_by: darker_by > _LINE_CONTRAST)


def _squares(lines: Image.Image) -> Iterator[_Square]:
    for left, top, right, bottom in _patches(lines):
        width, height = right - left, bottom - top
        if width >= _SMALLEST_SQUARE and 0.8 < width / height < 1.25:
            yield _Square((left + right) / 2, (top + bottom) / 2, (width + height) / 2)


def _patches(lines: Image.Image) -> Iterable[_Box]:
    """The box of each connected patch between the lines. Runs of pixels that touch are joined by union–find."""
    pixels, width = lines.tobytes(), lines.width
    if pixels.count(b"\1\0\0\0") > _MOST_RUNS:
        return []
    parents: list[int] = []  # by the number of a run
    boxes: dict[int, _Box] = {}  # by the number of a patch's root, which is its latest run
    above: list[_Run] = []
    for y in range(lines.height):
        row = []
        waiting = above[::-1]  # the runs above that may still touch one in this row, with the leftmost last
        for found in _RUN.finditer(pixels[y * width : (y + 1) * width]):
            start, end = found.span()
            run = len(parents)
            parents.append(run)
            left, top, right = start, y, end
            while waiting:
                start_above, end_above, run_above = waiting[-1]
                if start_above >= end:
                    break
                patch = _root(parents, run_above)
                if end_above > start and patch != run:
                    parents[patch] = run
                    old_left, old_top, old_right, _bottom = boxes.pop(patch)
                    left, top, right = min(left, old_left), min(top, old_top), max(right, old_right)
                if end_above > end:  # it may touch the next run too
                    break
                waiting.pop()
            boxes[run] = left, top, right, y + 1
            row.append((start, end, run))
        above = row
    return boxes.values()


def _root(parents: list[int], run: int) -> int:
    while parents[run] != run:
        parents[run] = parents[parents[run]]  # this shortens the way for the next time
        run = parents[run]
    return run
