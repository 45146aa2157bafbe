"""Queens on a board, from a game of four to a solution of a million."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt

from PIL import Image, ImageDraw

from render import pieces, shapes, theme
from render.canvas import Canvas, RowsFromTop
from render.layout import lay_out
from render.palette import MANY_QUEENS
from render.window import Window
from solvers.board import Board, Square
from solvers.queens.conflicts import Conflict, attacked, conflicts, first_conflicts

_SMALLEST_CELL_FOR_PIECES = 16
_LARGEST_WITH_GIVEN = 36  # on a larger board, the disc of a given queen could cover the next queen
_SMALLEST_GIVEN = 36  # pixels; a given queen is drawn for a square at least this large, so that a phone shows her gold
_CLOSE_UP_SIDES = range(8, 21)
_LARGEST_STAR = 0.015  # of the picture's width, so that a dot stays within a square of a 21×21 board
_MOST_DISCS = 20_000  # with more queens than this, each is one pixel
_LINE_AMONG_STARS = 7  # pixels, which still show on a phone
_ADDED_STAR = theme.STARS[6]  # blue


@dataclass(frozen=True)
class Position:
    size: int
    queens: Sequence[Square]
    given: Sequence[Square] = ()  # the queens that a solution had to include, in gold
    show_conflicts: bool = False
    show_attacks: bool = False
    latest: Square | None = None
    to_place: Square | None = None
    to_lift: Square | None = None
    shaded: Sequence[Square] = ()  # in red
    holes: Sequence[Square] = ()
    counting: RowsFromTop | None = None

    @property
    def board(self) -> Board:
        return Board(self.size, self.size, holes=frozenset(self.holes))


def shows_pieces(size: int, given: Sequence[Square] = ()) -> bool:
    """Whether the squares are large enough for pieces. If they are not, each queen is drawn as a point of light."""
    if given:
        return size <= _LARGEST_WITH_GIVEN
    return lay_out(Board(size, size)).cell >= _SMALLEST_CELL_FOR_PIECES


def queens_png(position: Position) -> bytes:
    if not shows_pieces(position.size, position.given):
        return stars_png(position)
    canvas = Canvas(position.board, counting=position.counting)
    draw_position(canvas, position)
    return canvas.png()


def stars_png(position: Position) -> bytes:
    canvas = Canvas(position.board, palette=MANY_QUEENS, counting=position.counting)
    if position.given:
        _draw_given_stars(canvas, position)
    else:
        _draw_stars(canvas, position.queens)
    return canvas.png()


def conflict_window(board: Board, conflict: Conflict) -> Window | None:
    """A square window with both queens in it, or None if they are too far apart for a close-up."""
    file, rank = board.locate(conflict.earlier)
    other_file, other_rank = board.locate(conflict.later)
    middle = board.square((file + other_file + 1) // 2, (rank + other_rank + 1) // 2)
    for side in _CLOSE_UP_SIDES:
        window = Window.around(board, middle, side)
        if {conflict.earlier, conflict.later}.issubset(window.squares):
            return window
    return None


def conflict_png(position: Position, window: Window) -> bytes:
    """The given queens within a square window, and the conflicts among them."""
    given = set(position.given)
    shown = [index for index, square in enumerate(window.squares) if square in given]
    canvas = window.canvas(position.counting)
    draw_position(canvas, Position(len(window.files), shown, given=shown, show_conflicts=True))
    return canvas.png()


def draw_position(canvas: Canvas, position: Position) -> None:
    cell, size, queens = canvas.cell, position.size, position.queens
    clashes = conflicts(size, queens) if position.show_conflicts else []
    holes = canvas.board.holes
    given_cell = max(cell, _SMALLEST_GIVEN)
    clashing = {square for clash in clashes for square in (clash.earlier, clash.later)}

    for square in position.shaded:
        if square not in holes:
            canvas.tint(theme.RED, square)
    if position.latest is not None:
        canvas.tint(theme.GOLD, position.latest)
        canvas.stamp(shapes.disc(0.48 * cell), theme.GOLD, position.latest)  # the tint alone is lost on a dark square
    if position.show_attacks:
        for square in attacked(size, queens) - holes:
            mark_attacked(canvas, square)
    for square in position.given:
        if given_cell > cell:  # the disc may reach over the frame, which has the same colour
            canvas.stamp(shapes.disc(0.48 * given_cell + 4), theme.GOLD, square)
        canvas.stamp(shapes.disc(0.48 * given_cell), theme.FRAME, square)
    if position.to_place is not None:
        canvas.tint(theme.GREEN, position.to_place)
        canvas.stamp(shapes.ring(0.48 * cell, 0.07 * cell), theme.GREEN, position.to_place)
    if position.to_lift is not None:
        canvas.tint(theme.RED, position.to_lift)
    for clash in clashes:
        canvas.join(clash.earlier, clash.later, theme.RED, 0.07 * cell)

    for square in queens:
        if square in position.given:
            canvas.piece(pieces.queen(round(0.72 * given_cell), theme.GOLD), square)
        else:
            canvas.piece(pieces.queen(round(0.86 * cell), theme.FRAME), square)
    for square in clashing:
        mark_clash(canvas, square)
    if position.to_lift is not None:
        _mark_lift(canvas, position.to_lift)


def mark_attacked(canvas: Canvas, square: Square) -> None:
    canvas.stamp(shapes.cross(0.15 * canvas.cell, 0.045 * canvas.cell), theme.MUTED, square)


def mark_clash(canvas: Canvas, square: Square) -> None:
    radius = max(8, 0.16 * canvas.cell)
    corner = round(canvas.cell / 2 - radius - 1), round(0.2 * canvas.cell)  # clear of all eight lines
    canvas.stamp(shapes.disc(radius), theme.RED, square, corner)
    canvas.stamp(shapes.label("!", round(1.55 * radius)), theme.WHITE, square, corner)


def _mark_lift(canvas: Canvas, square: Square) -> None:
    radius = max(17, 0.21 * canvas.cell)
    inset = round(canvas.cell / 2 - 0.9 * radius)
    canvas.stamp(shapes.disc(radius), theme.WHITE, square, (-inset, inset))
    canvas.stamp(shapes.disc(0.88 * radius), theme.RED, square, (-inset, inset))
    canvas.stamp(shapes.arrow_up(0.95 * radius, 0.22 * radius), theme.WHITE, square, (-inset, inset))


def _star_radius(count: int) -> float:
    return max(1.0, 100 / sqrt(count))


def _draw_given_stars(canvas: Canvas, position: Position) -> None:
    """Given queens are gold, and larger while they are few. The rest are blue, so that gold stands out."""
    given = set(position.given)
    largest = _LARGEST_STAR * canvas.image.width
    radius = min(largest, _star_radius(position.size))
    given_radius = min(largest, _star_radius(len(given)))
    canvas.fill(theme.INK, canvas.layout.panels[0].box)
    for queen in position.queens:
        if queen not in given:
            canvas.stamp(shapes.disc(radius), _ADDED_STAR, queen)
    for queen in position.given:
        canvas.stamp(shapes.disc(given_radius), theme.GOLD, queen)

    # The lines go on top, or the dots would hide a short one.
    joined = [(position.shaded[0], position.shaded[-1])] if position.shaded else []
    if position.show_conflicts:
        joined += [(clash.earlier, clash.later) for clash in first_conflicts(position.size, position.queens)]
    pen = ImageDraw.Draw(canvas.image)  # a sprite for each of these long lines would take too much memory
    for a, b in joined:
        pen.line([canvas.centre(a), canvas.centre(b)], MANY_QUEENS.index(theme.RED), _LINE_AMONG_STARS)


def _draw_stars(canvas: Canvas, queens: Sequence[Square]) -> None:
    """Where pieces would be specks, each queen is a point of light on a night sky, tinted by her rank."""
    size = canvas.board.files
    box = canvas.layout.panels[0].box
    if size > _MOST_DISCS:
        left, _, right, _ = box
        canvas.image.paste(MANY_QUEENS.nearest(_sky(size, queens, side=right - left)), box)
        return
    canvas.fill(theme.INK, box)
    star = shapes.disc(_star_radius(size))
    for queen in queens:
        rank = queen // size
        canvas.stamp(star, theme.STARS[rank * len(theme.STARS) // size], queen)


def _sky(size: int, queens: Sequence[Square], side: int) -> Image.Image:
    """A square picture in which each queen makes her pixel brighter."""
    brightness = bytearray(side * side)
    for queen in queens:
        x = (queen % size) * side // size
        y = side - 1 - (queen // size) * side // size
        pixel = y * side + x
        brightness[pixel] = 255 - (255 - brightness[pixel]) // 3  # two thirds of the way to full brightness
    hues = Image.new("RGB", (1, len(theme.STARS)))
    hues.putdata(theme.STARS[::-1])
    sky = Image.new("RGB", (side, side), theme.INK)
    sky.paste(hues.resize(sky.size, Image.Resampling.NEAREST), mask=Image.frombytes("L", sky.size, brightness))
    return sky
