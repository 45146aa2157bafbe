"""Gathers rows into blocks. A block's rows follow each other, and are of one kind and one width."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, pairwise
from math import inf
from statistics import median_low
from typing import NamedTuple, TypeVar

from bot.reading.limits import MOST_ANSWERS, check_limit
from bot.reading.rows import Row, is_ruler
from bot.reading.tokens import FEWEST_QUEENS, Kind

_FRAME_SYMBOLS = "-=+_*#~.·:"
_T = TypeVar("_T")


class Shape(NamedTuple):
    """What the rows of one block have in common. Lists of squares may wrap at any point, so they have only a kind."""

    kind: Kind
    cells: int = 0
    characters: int = 0  # if the row is one long cell, such as .Q.. or 2413


class Layout(NamedTuple):
    """What a program's answers have in common."""

    shape: Shape
    caption: str


@dataclass(frozen=True, slots=True)
class Block:
    rows: Sequence[Row]
    has_file_letters: bool = False  # whether a b c… stands above or below it
    heading: Row | None = None  # the words or the lone number above it, such as "Solution 1"

    @property
    def top(self) -> Row:
        return self.rows[0]

    @property
    def layout(self) -> Layout:
        last = self.rows[-1]  # the first row may follow a prompt
        may_have_wrapped = last.kind is not Kind.CELLS and not last.is_remark  # its caption is then on an earlier row
        return Layout(shape_of(last), "" if may_have_wrapped else last.words)

    @property
    def is_slight(self) -> bool:
        """Whether it could as well be a heading, a total or a log as an answer."""
        if all(row.is_remark for row in self.rows):
            return True
        has_several_long_cells = len(self.rows) > 1 and shape_of(self.top).characters > 0
        return not has_several_long_cells and sum(len(row.cells) for row in self.rows) < FEWEST_QUEENS

    def parts(self) -> list["Block"]:
        """Splits it at gaps that are wider than usual, and where captions change. It leaves no ruler by itself."""
        if len(self.rows) == 1:
            return [self]
        usual_gap = median_low(row.line - above.line for above, row in pairwise(self.rows))
        parts = [[self.top]]
        for above, row in pairwise(self.rows):
            begins_caption = row.words and not above.words
            ends_caption = above.words and not row.words and row.kind is Kind.CELLS  # a list may only have wrapped
            is_apart = row.line - above.line > usual_gap or begins_caption or ends_caption
            if is_apart and not _is_ruler(parts[-1]):
                parts.append([])
                check_limit(len(parts), MOST_ANSWERS)
            parts[-1].append(row)
        if len(parts) > 1 and _is_ruler(parts[-1]):
            ruler = parts.pop()
            parts[-1] += ruler
        first, *others = parts
        return [replace(self, rows=first), *(Block(rows, self.has_file_letters) for rows in others)]


def blocks_of(rows: Iterable[Row]) -> Iterator[Block]:
    # Solid lines such as +---+---+ go first, so that the rows between them are beside each other.
    rows = _without_frames(rows, most_cells=1)
    rows = _without_frames(rows, most_cells=inf)
    heading = None
    for group, beside in _with_neighbours(_groups(rows)):
        is_labels = _is_ruler(group) and any(_could_have_labels(other) for other in beside)
        is_a_count = len(group[0].cells) == 1 and is_ruler([row.cells[0] for row in group])  # 1, 2, 3 down the page
        if group[0].cells and not is_labels and not is_a_count:
            has_letters = any(_is_ruler(other) and other[0].cells[0].isalpha() for other in beside)
            yield Block(group, has_letters, heading)
            heading = None
        last = group[-1]
        is_lone_number = len(group) == len(last.cells) == 1 and last.cells[0].isdecimal()
        if last.words or is_lone_number:
            heading = last


def shape_of(row: Row) -> Shape:
    if row.kind is not Kind.CELLS:
        return Shape(row.kind)
    if len(row.cells) != 1:
        return Shape(row.kind, len(row.cells))
    cell = row.cells[0]
    shortest = FEWEST_QUEENS if cell.isdecimal() else 3  # a shorter number is no row of columns
    return Shape(row.kind, 1, len(cell) if len(cell) >= shortest else 0)


def is_frame(row: Row) -> bool:
    """Whether it could be a line that is only drawn. It could also be a row of a board, as - - - - or -*-- is."""
    return row.kind is Kind.CELLS and not any(cell.strip(_FRAME_SYMBOLS) for cell in row.cells)


def _without_frames(rows: Iterable[Row], most_cells: float) -> Iterator[Row]:
    """A frame is kept if it has the shape of a row beside it, because only a reading can then tell what it is."""
    for row, beside in _with_neighbours(rows):
        if len(row.cells) > most_cells or not is_frame(row) or shape_of(row) in map(shape_of, beside):
            yield row


def _with_neighbours(items: Iterable[_T]) -> Iterator[tuple[_T, list[_T]]]:
    """Yields each item with the one before it and the one after it, where there are such."""
    before = current = None
    for after in chain(items, [None]):
        if current is not None:
            yield current, [item for item in (before, after) if item is not None]
        before, current = current, after


def _groups(rows: Iterable[Row]) -> Iterator[list[Row]]:
    group: list[Row] = []
    for row in rows:
        if group and not _continues(group[-1], row):
            yield group
            group = []
        group.append(row)
    if group:
        yield group


def _continues(above: Row, row: Row) -> bool:
    if shape_of(above) != shape_of(row):
        return False
    if row.kind is not Kind.CELLS or row.words == above.words:
        return True
    return not row.words and not above.is_remark  # the first row may follow a caption or a prompt on its line


def _is_ruler(group: Sequence[Row]) -> bool:
    """It may stand twice: below one board, and above the next."""
    return len(group) <= 2 and all(len(row.cells) > 2 and is_ruler(row.cells) for row in group)


def _could_have_labels(group: Sequence[Row]) -> bool:
    return group[0].kind is Kind.CELLS and not Block(group).is_slight
