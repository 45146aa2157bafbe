"""Gathers rows into blocks. A block's rows follow each other, and are of one kind and one width."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise
from math import inf
from statistics import median_low
from typing import TypeVar

from bot.reading.limits import MOST_ANSWERS, check_limit
from bot.reading.rows import Row, is_ruler
from bot.reading.tokens import FEWEST_QUEENS, Kind

Shape = tuple[Kind, int, int]
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Block:
    rows: Sequence[Row]
    has_file_letters: bool = False  # whether a b c… stands above or below it

    @property
    def top(self) -> Row:
        return self.rows[0]

    @property
    def layout(self) -> tuple[Shape, str]:
        """Its last row's shape and caption, since the first may follow a prompt. A list may wrap at any point."""
        last = self.rows[-1]
        return shape_of(last), last.words if last.kind is Kind.CELLS or last.is_remark else ""

    @property
    def is_slight(self) -> bool:
        """Whether it could as well be a heading, a total or a log as an answer."""
        cells = sum(len(row.cells) for row in self.rows)
        is_one_word_each = len(self.rows) > 1 and shape_of(self.top)[2] > 0
        return all(row.is_remark for row in self.rows) or (cells < FEWEST_QUEENS and not is_one_word_each)

    def parts(self) -> list["Block"]:
        """Splits it at gaps that are wider than usual, and where captions change. It leaves no ruler by itself."""
        usual = median_low([row.line - above.line for above, row in pairwise(self.rows)] or [0])
        parts = [[self.top]]
        for above, row in pairwise(self.rows):
            begins_caption = row.words and not above.words
            ends_caption = above.words and not row.words and row.kind is Kind.CELLS  # a list may only have wrapped
            is_apart = row.line - above.line > usual or begins_caption or ends_caption
            if is_apart and not _is_ruler(parts[-1]):
                parts.append([])
                check_limit(len(parts), MOST_ANSWERS)
            parts[-1].append(row)
        if len(parts) > 1 and _is_ruler(parts[-1]):
            ruler = parts.pop()
            parts[-1] += ruler
        return [Block(tuple(rows), self.has_file_letters) for rows in parts]


def blocks_of(rows: Iterable[Row]) -> Iterator[Block]:
    # Solid lines such as +---+---+ go first, so that the rows between them are beside each other.
    rows = _without_frames(rows, most_cells=1)
    rows = _without_frames(rows, most_cells=inf)
    for group, beside in _with_neighbours(_groups(rows)):
        is_labels = _is_ruler(group) and any(_could_have_labels(other) for other in beside)
        only_counts = len(group[0].cells) == 1 and is_ruler([row.cells[0] for row in group])
        if group[0].cells and not is_labels and not only_counts:
            has_letters = any(_is_ruler(other) and other[0].cells[0].isalpha() for other in beside)
            yield Block(group, has_letters)


def shape_of(row: Row) -> Shape:
    """Its kind, its width, and its length if it is one long cell such as .Q.. or 2413. A list may have any width."""
    if row.kind is not Kind.CELLS:
        return row.kind, 0, 0
    is_one_word = len(row.cells) == 1 and len(row.cells[0]) >= 3 + row.cells[0].isdecimal()
    return row.kind, len(row.cells), len(row.cells[0]) if is_one_word else 0


def is_frame(row: Row) -> bool:
    """Whether it could be a line that is only drawn. It could also be a row of a board, as - - - - or -*-- is."""
    return row.kind is Kind.CELLS and not any(cell.strip("-=+_*#~.·:") for cell in row.cells)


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
