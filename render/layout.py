"""Where each square lies in the picture. A long strip is folded into panels, like lines of text."""

from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from solvers.board import Board, Square

Box = tuple[int, int, int, int]

_SIZE = 680
_LARGE_SIZE = 1128  # for boards whose squares would be cramped: 1000 pixels and the margins
_CRAMPED = 14  # pixels; if squares would be smaller than this, the picture gets the large size
READABLE = 42  # the smallest square, in pixels, whose number can be read on a phone
_LARGEST_CELL = 152
_MOST_PANELS = 12
_THINNEST = 12  # pixels across a panel, however small its squares are


@dataclass(frozen=True)
class Panel:
    files: range
    ranks: range
    box: Box

    def centre(self, file: int, rank: int) -> tuple[int, int]:
        left, top, right, bottom = self.box
        x = left + (file - self.files.start + 0.5) * (right - left) / len(self.files)
        y = bottom - (rank - self.ranks.start + 0.5) * (bottom - top) / len(self.ranks)
        return int(x), int(y)


@dataclass(frozen=True)
class Layout:
    board: Board
    cell: int  # the side of a square in pixels; 0 if it is less than one
    size: tuple[int, int]
    panels: tuple[Panel, ...]

    def panel(self, square: Square) -> Panel:
        file, rank = self.board.locate(square)
        first = self.panels[0]
        # The board is cut in only one direction, so one of these two quotients is 0.
        return self.panels[file // len(first.files) + rank // len(first.ranks)]

    def centre(self, square: Square) -> tuple[int, int]:
        return self.panel(square).centre(*self.board.locate(square))


@lru_cache(maxsize=64)
def lay_out(board: Board, highest_label: int = 0) -> Layout:
    """The margins make room for the ranks' labels, which on a part of a larger board may go up to `highest_label`."""
    digits = len(str(max(board.ranks, highest_label)))
    margin = max(36, 16 + 12 * digits)
    cell, count = _fit(board, _SIZE, margin)
    if cell < _CRAMPED:
        cell, count = _fit(board, _LARGE_SIZE, margin)
    if cell >= 1:
        cell = min(int(cell), _LARGEST_CELL)

    panels = _panels(board, cell, count, margin)
    left_margin = panels[0].box[0]
    width = max(panel.box[2] for panel in panels) + left_margin
    height = max(panel.box[3] for panel in panels) + margin
    return Layout(board, int(cell), (width, height), tuple(panels))


def _panels(board: Board, cell: float, count: int, margin: int) -> list[Panel]:
    """The panels of a wide board lie one below another, and those of a tall board stand side by side."""
    short, long = board.sides
    span = ceil(long / count)  # squares along a panel
    full_length = round(span * cell)
    thickness = max(_THINNEST, round(short * cell))
    # A phone widens a picture to its screen, so a narrow one would be too tall to see whole.
    indent = max(0, (full_length + margin - count * (thickness + margin)) // 2)
    panels = []
    for index, first in enumerate(range(0, long, span)):
        part = range(first, min(first + span, long))
        length = max(1, round(len(part) * cell))
        offset = margin + index * (thickness + margin)
        if board.files >= board.ranks:
            panels.append(Panel(part, range(short), (margin, offset, margin + length, offset + thickness)))
        else:
            left = indent + offset
            bottom = margin + full_length
            panels.append(Panel(range(short), part, (left, bottom - length, left + thickness, bottom)))
    return panels


def _fit(board: Board, size: int, margin: int) -> tuple[float, int]:
    """Returns (pixels per square, panels): the fewest panels that are readable, or else the largest squares."""
    short, long = board.sides

    def cell_with(panels: int) -> float:
        along = (size - 2 * margin) / ceil(long / panels)
        across = ((size - margin) / panels - margin) / short
        return min(along, across)

    is_strip = long >= 4 * short
    most_panels = _MOST_PANELS if is_strip else 1
    best = max(range(1, most_panels + 1), key=lambda panels: min(cell_with(panels), READABLE))
    return cell_with(best), best
