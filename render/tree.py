"""The tree of a search for queens, with the empty board at the top and a row of nodes for each row of the board.

Every node stands where it does in the finished tree, so nothing moves from one step to the next.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import product

from PIL import Image, ImageDraw

from render import shapes, theme
from render.canvas import Canvas
from render.layout import Box
from render.queens import Position, draw_position
from render.search import Mark
from render.sprite import Sprite
from render.theme import Colour
from solvers.board import Board, Square
from solvers.queens.conflicts import attacked
from solvers.trace import Pieces, StepEvent, Tree

_SIDE = 720
_LEFT, _RIGHT, _TOP = 44, 714, 64  # the edges of the rows. Their numbers are to the left, and the root is above
_ROOT_TOP = 8
_ROOT_SIDE = 44
_DROP = 14  # from the top of a row, where the lines branch, to its nodes
_BORDER = 5  # round the board in a node
_MOST_STRETCH = 1.4  # a narrow tree is spread out, but only so far that siblings still look like a group


@dataclass(frozen=True)
class _Look:
    mark: Mark
    fill: Colour
    ink: Colour


# By the latest event of a node, which is None until it has been tried.
_LOOKS = {
    None: _Look(Mark.UNTRIED, theme.PALE_GREEN, theme.PALE_GREEN),
    StepEvent.PLACE: _Look(Mark.PATH, theme.GOLD, theme.INK),
    StepEvent.SOLVE: _Look(Mark.SOLUTION, theme.GREEN, theme.WHITE),
    StepEvent.DEAD_END: _Look(Mark.DEAD_END, theme.RED, theme.WHITE),
    StepEvent.EXHAUSTED: _Look(Mark.FAILED, theme.HATCH, theme.WHITE),
}
_SYMBOLS = {StepEvent.DEAD_END: shapes.cross, StepEvent.SOLVE: shapes.tick}


@dataclass(frozen=True)
class _Style:
    """What the nodes show, and the sizes of their parts in pixels."""

    shows: Mark
    name_widths: Sequence[int]  # for each row
    name_height: int
    font: int
    gap: int  # the least space between two nodes
    board: int = 0  # the side of the board that a node has beside its name, once it has been tried
    inset: tuple[int, int, int] | None = None  # the left, top and side of one large board, where the tree leaves room

    def size(self, node: Pieces, event: StepEvent | None) -> tuple[int, int]:
        width = self.name_widths[len(node) - 1]
        if self.board and event:
            return width + self.board + _BORDER, self.board + 2 * _BORDER
        if event in _SYMBOLS:
            return width, self.name_height + self.font
        return width, self.name_height


# The more nodes a tree has, the less each can show. Row 5 of 8 queens has 37 of them side by side, so a node there has
# room only for the letter of its column. The search for 5 queens never backtracks, so its tree is a single branch.
_STYLES = {
    4: _Style(Mark.BOARDS, [48] * 4, name_height=44, font=29, gap=10, board=124),
    5: _Style(Mark.BOARDS, [84] * 5, name_height=64, font=44, gap=10, inset=(280, 322, 385)),
    6: _Style(Mark.NAMES, [46] * 6, name_height=44, font=28, gap=4),
    7: _Style(Mark.NAMES, [60] * 7, name_height=42, font=30, gap=4),
    8: _Style(Mark.LETTERS, [30, 22, 22, 15, 14, 14, 14, 22], name_height=32, font=20, gap=2),
}


def lay_out_tree(size: int, finished: Tree) -> dict[Pieces, Box]:
    """The box of each node in the finished tree, and of the root."""
    style = _STYLES[size]
    sizes = {node: style.size(node, event) for node, event in finished.items()}
    sizes[()] = _ROOT_SIDE, _ROOT_SIDE
    widths = {node: width for node, (width, _) in sizes.items()}
    places = _pack((), finished, {node: width + style.gap for node, width in widths.items()})
    left = min(places[node] - width / 2 for node, width in widths.items())
    right = max(places[node] + width / 2 for node, width in widths.items())
    stretch = min(_MOST_STRETCH, (_RIGHT - _LEFT) / (right - left))
    origin = (_LEFT + _RIGHT - (left + right) * stretch) / 2
    boxes = {}
    for node, (width, height) in sizes.items():
        x = round(origin + places[node] * stretch) - width // 2
        y = _row_top(size, len(node) - 1) + _DROP if node else _ROOT_TOP
        boxes[node] = x, y, x + width, y + height
    return boxes


def _pack(root: Pieces, tree: Tree, widths: dict[Pieces, int]) -> dict[Pieces, float]:
    """How far each node of a subtree lies to the right of its root, which stands midway above the children it tried.

    Each child's subtree goes as far left as it can without touching the earlier ones in any row.
    """
    places: dict[Pieces, float] = {}
    middle = 0.0
    for child in sorted(node for node in tree if node[:-1] == root):
        subtree = _pack(child, tree, widths)
        shifts = []  # how far right the subtree must go, for each of its nodes to clear each earlier one in its row
        for old, new in product(places, subtree):
            if len(old) == len(new):
                shifts.append(places[old] + (widths[old] + widths[new]) / 2 - subtree[new])
        shift = max(shifts, default=0)
        places |= {node: place + shift for node, place in subtree.items()}
        if tree[child]:  # it has been tried
            middle = shift / 2
    return {root: 0} | {node: place - middle for node, place in places.items()}


def _row_top(size: int, row: int) -> int:
    return _TOP + row * (_SIDE - _TOP) // size


def draw_tree(size: int, finished: Tree, tree: Tree, path: Pieces, zoom: int = 1) -> tuple[bytes, set[Mark]]:
    """Returns a PNG and the marks in it. `path` is the queens on the board, and `zoom` multiplies every length."""
    picture = _Picture(size, lay_out_tree(size, finished), zoom)
    picture.draw_rows(path)
    # Siblings share part of their lines, so the more important lines are drawn over the others.
    for node, event in tree.items():
        if event is None:
            picture.draw_edge(node, theme.DIM_GREEN, 2)
    for node, event in tree.items():
        if event is not None:
            picture.draw_edge(node, theme.GREY, 3)
    for depth in range(1, len(path) + 1):
        picture.draw_edge(path[:depth], theme.GOLD, 7)
    picture.draw_root()
    picture.draw_inset(path)
    for node, event in tree.items():
        picture.draw_node(node, event)
    file = BytesIO()
    picture.image.save(file, "PNG", compress_level=3)
    marks = {_LOOKS[event].mark for event in tree.values()}
    return file.getvalue(), marks | {Mark.PATH, _STYLES[size].shows}


class _Picture:
    def __init__(self, size: int, boxes: dict[Pieces, Box], zoom: int) -> None:
        self.image = Image.new("RGB", (_SIDE * zoom, _SIDE * zoom), theme.FRAME)
        self._size = size
        self._board = Board(size, size)
        self._style = _STYLES[size]
        self._boxes = boxes
        self._zoom = zoom

    def draw_rows(self, path: Pieces) -> None:
        """Stripes and numbers. Where the nodes have only letters, the margin names the queens of the path in full."""
        named = path if self._style.shows is Mark.LETTERS else ()
        for row in range(self._size):
            top, bottom = _row_top(self._size, row), _row_top(self._size, row + 1)
            if row % 2 == 0:
                self.image.paste(theme.STRIPE, (0, top * self._zoom, self.image.width, bottom * self._zoom))
            y = top + _DROP + self._style.name_height / 2
            if row < len(named):
                self._write(self._board.name(named[row]), 25, theme.GOLD, _LEFT / 2, y)
            else:
                self._write(str(row + 1), 25, theme.LABEL, _LEFT / 2, y)

    def draw_edge(self, node: Pieces, colour: Colour, width: int) -> None:
        """The line from the node's parent: down, across and down again."""
        left, top, right, _ = self._boxes[node]
        parent_left, parent_top, parent_right, _ = self._boxes[node[:-1]]
        x, parent_x = (left + right) // 2, (parent_left + parent_right) // 2
        corners = [(parent_x, parent_top + _DROP), (parent_x, top - _DROP), (x, top - _DROP), (x, top)]
        points = [(across * self._zoom, down * self._zoom) for across, down in corners]
        ImageDraw.Draw(self.image).line(points, colour, width * self._zoom, joint="curve")

    def draw_root(self) -> None:
        left, top, _, _ = self._boxes[()]
        self._draw_board(Position(self._size, ()), left, top, _ROOT_SIDE)

    def draw_inset(self, path: Pieces) -> None:
        if self._style.inset:
            position = Position(self._size, path, latest=path[-1] if path else None)
            self._draw_board(position, *self._style.inset)

    def draw_node(self, node: Pieces, event: StepEvent | None) -> None:
        style = self._style
        look = _LOOKS[event]
        left, top, right, _ = self._boxes[node]
        width, height = style.size(node, event)
        left += (right - left - width) // 2  # a node is smaller than its box until it has been tried
        self._draw_tile(look.fill, left, top, width, height, hollow=event is None)

        name = self._board.name(node[-1])
        if style.shows is Mark.LETTERS:
            name = name[0]
        name_width = style.name_widths[len(node) - 1]
        x = left + name_width / 2
        self._write(name, style.font, look.ink, x, top + style.name_height / 2)
        if event in _SYMBOLS:
            side = min(0.55 * name_width, 0.6 * style.font) * self._zoom
            self._stamp(_SYMBOLS[event](side, side / 3.6), look.ink, x, top + style.name_height + 0.4 * style.font)
        if style.board and event:
            blocked = self._row_after(node) if event is StepEvent.DEAD_END else ()
            position = Position(self._size, node, latest=node[-1], shaded=blocked)
            self._draw_board(position, left + name_width, top + _BORDER, style.board)

    def _draw_tile(self, fill: Colour, left: int, top: int, width: int, height: int, hollow: bool) -> None:
        zoom = self._zoom
        radius, outline = (10, 2) if width > 20 else (4, 1)  # a narrow node needs its room for the letter

        def draw(colour: Colour, inset: int) -> None:
            tile = shapes.tile((width - 2 * inset) * zoom, (height - 2 * inset) * zoom, (radius - inset) * zoom)
            self._stamp(tile, colour, left + width / 2, top + height / 2)

        draw(fill, inset=0)
        if hollow:
            draw(theme.FRAME, inset=outline)

    def _draw_board(self, position: Position, left: int, top: int, side: int) -> None:
        """Crosses on the next row show why the node has only the children that it has."""
        canvas = Canvas(self._board)
        draw_position(canvas, position)
        for square in attacked(self._size, position.queens).intersection(self._row_after(position.queens)):
            canvas.stamp(shapes.cross(0.34 * canvas.cell, 0.11 * canvas.cell), theme.MUTED, square)
        without_frame = canvas.image.crop(canvas.layout.panels[0].box)
        squares = canvas.palette.coloured(without_frame).convert("RGB")
        zoom = self._zoom
        self.image.paste(squares.resize((side * zoom, side * zoom), Image.Resampling.BOX), (left * zoom, top * zoom))

    def _row_after(self, queens: Sequence[Square]) -> Sequence[Square]:
        first = len(queens) * self._size
        return self._board.indexes[first : first + self._size]

    def _write(self, text: str, size: int, ink: Colour, x: float, y: float) -> None:
        self._stamp(shapes.label(text, size * self._zoom), ink, x, y)

    def _stamp(self, shape: Sprite, colour: Colour, x: float, y: float) -> None:
        self.image.paste(colour, shape.box(int(x * self._zoom), int(y * self._zoom)), shape.cover)
