"""How many tours start on each square."""

from collections.abc import Sequence

from render import pieces, shapes
from render.canvas import Canvas
from render.palette import Palette
from render.theme import FRAME, GOLD, INK, LABEL, LIGHT, PATH, WHITE, Colour, blend
from solvers.board import Board, Square

_BLUE = PATH[6]
# From few tours to many, each with the ink that can be read on it.
_SHADES = [
    *((blend(WHITE, _BLUE, share), INK) for share in (0.16, 0.28, 0.4, 0.52)),
    *((blend(_BLUE, INK, share), WHITE) for share in (0.1, 0.3, 0.5)),
]
_PAIRS = [*_SHADES, (FRAME, LABEL), (LIGHT, INK), (GOLD, INK), (WHITE, INK)]
_PALETTE = Palette(blend(ground, ink, step / 6) for ground, ink in _PAIRS for step in range(7))
_SMALLEST_WITH_COMMAS = 24  # pixels; if commas would make the numerals smaller than this, they are left out


def counts_png(board: Board, by_start: Sequence[int], start: Square | None = None) -> bytes:
    """The more tours, the deeper the blue. The knight stands on `start`, which is gold."""
    canvas = Canvas(board, palette=_PALETTE)
    most = max(by_start)
    commas = "," if _size_to_fit(f"{most:,}", canvas.cell) >= _SMALLEST_WITH_COMMAS else ""
    size = _size_to_fit(f"{most:{commas}}", canvas.cell)
    shades = _shades(by_start)
    for square, tours in enumerate(by_start):
        ground, ink = (GOLD, INK) if square == start else shades[tours]
        _tile(canvas, square, ground)
        lowered = round(0.26 * canvas.cell) if square == start else 0
        canvas.stamp(shapes.label(f"{tours:{commas}}", size), ink, square, (0, lowered))
    if start is not None:
        raised = round(0.19 * canvas.cell)
        canvas.piece(pieces.knight(round(0.56 * canvas.cell), INK), start, (0, -raised))
    return canvas.png()


def _shades(by_start: Sequence[int]) -> dict[int, tuple[Colour, Colour]]:
    """Shades go by sorted position, not by size: the corners' counts are so large that all others would be pale."""
    numbers = sorted(set(by_start) - {0})
    step = (len(_SHADES) - 1) / max(1, len(numbers) - 1)
    return {0: (LIGHT, INK)} | {number: _SHADES[round(place * step)] for place, number in enumerate(numbers)}


def _size_to_fit(text: str, cell: int) -> int:
    size = max(20, round(0.36 * cell))
    while shapes.label(text, size).width > 0.84 * cell + 6:
        size -= 1
    return size


def _tile(canvas: Canvas, square: Square, colour: Colour) -> None:
    """Fills a square and gives it a dark edge, which keeps one long number apart from the next."""
    canvas.fill(FRAME, canvas.box(square))
    canvas.fill(colour, canvas.box(square, inset=1))
