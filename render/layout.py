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
        return self.panels[file // len(first.files) + rank // len(first.ranks)]

    def centre(self, square: Square) -> tuple[int, int]:
        return self.panel(square).centre(*self.board.locate(square))


@lru_cache(maxsize=64)
def lay_out(board: Board, highest_label: int = 0) -> Layout:
    margin = max(36, 16 + 12 * len(str(max(board.ranks, highest_label))))
    cell, count = _fit(board, _SIZE, margin)
    if cell < _CRAMPED:
        cell, count = _fit(board, _LARGE_SIZE, margin)
    cell = min(int(cell), 152) or cell

    short, long = board.sides
    span, thickness = ceil(long / count), max(_THINNEST, round(short * cell))
    # A phone widens a picture to its screen, so a narrow one would be too tall to see whole.
    indent = max(0, (round(span * cell) + margin - count * (thickness + margin)) // 2)
    panels = []
    for index, first in enumerate(range(0, long, span)):
        part = range(first, min(first + span, long))
        length, offset = max(1, round(len(part) * cell)), margin + index * (thickness + margin)
        if board.files >= board.ranks:
            panels.append(Panel(part, range(short), (margin, offset, margin + length, offset + thickness)))
        else:
            left, bottom = indent + offset, margin + round(span * cell)
            panels.append(Panel(range(short), part, (left, bottom - length, left + thickness, bottom)))
    size = max(panel.box[2] for panel in panels) + panels[0].box[0], max(panel.box[3] for panel in panels) + margin
    return Layout(board, int(cell), size, tuple(panels))


def _fit(board: Board, size: int, margin: int) -> tuple[float, int]:
    """Returns (pixels per square, panels): the fewest panels that are readable, or else the largest squares."""
    short, long = board.sides
    counts = range(1, _MOST_PANELS + 1 if long >= 4 * short else 2)
    fits = [(min((size - 2 * margin) / ceil(long / n), ((size - margin) / n - margin) / short), n) for n in counts]
    return max(fits, key=lambda fit: min(fit[0], READABLE))
