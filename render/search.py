"""One step of a search: the pieces, the choices that have failed, and those still to try."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from render import shapes, theme
from render.canvas import Canvas
from render.knight import mark_choice, mark_failed
from render.path import draw_path, line_width
from render.queens import Position, draw_position, mark_attacked
from solvers.board import Board, Square
from solvers.queens.conflicts import attacked
from solvers.trace import Level, Step


class Mark(Enum):
    """The kinds of mark that a picture can contain, so that its message can explain just those."""

    ATTACKED = auto()
    UNTRIED = auto()
    FAILED = auto()
    BLOCKED_RANK = auto()
    # Only a search tree has the rest. Its nodes show boards, names of squares or letters of columns.
    BOARDS = auto()
    NAMES = auto()
    LETTERS = auto()
    PATH = auto()
    DEAD_END = auto()
    SOLUTION = auto()


@dataclass(frozen=True)
class Drawing:
    canvas: Canvas
    marks: set[Mark] = field(default_factory=set)

    def cross_out(self, step: Step, failed: Sequence[Square]) -> None:
        """Crosses out the squares that have failed, and also the last piece if this step takes it back."""
        for square in failed:
            mark_failed(self.canvas, square)
        if step.takes_back:
            mark_failed(self.canvas, step.placed[-1], in_corner=True)
        if failed or step.takes_back:
            self.marks.add(Mark.FAILED)


def queens_step(board: Board, step: Step, stack: Sequence[Level]) -> Drawing:
    """Each rank is a level, so the board has room for the whole stack."""
    canvas = Canvas(board)
    drawing = Drawing(canvas)
    size = board.files
    on_empty_ranks = board.indexes[len(step.placed) * size :]

    is_blocked = step.takes_back and not stack[-1].tried  # the next rank had no safe square to try
    blocked = on_empty_ranks[:size] if is_blocked else ()
    draw_position(canvas, Position(size, step.placed, shaded=blocked))
    if blocked:
        drawing.marks.add(Mark.BLOCKED_RANK)
    for square in attacked(size, step.placed).intersection(on_empty_ranks):
        mark_attacked(canvas, square)
        drawing.marks.add(Mark.ATTACKED)
    for level in stack:
        for square in level.left:
            canvas.stamp(shapes.ring(0.19 * canvas.cell, 0.05 * canvas.cell), theme.GREEN, square)
            drawing.marks.add(Mark.UNTRIED)
    drawing.cross_out(step, [square for level in stack for square in level.tried])
    return drawing


def knight_step(board: Board, step: Step, top: Level, label: Callable[[Square], str]) -> Drawing:
    """Only the top of the stack is marked: the path has since crossed the choices of lower levels."""
    canvas = Canvas(board)
    drawing = Drawing(canvas)
    knight = step.placed[-1]
    if step.takes_back:
        canvas.tint(theme.RED, knight)
    if top.left:
        canvas.join(knight, top.left[0], theme.GREEN, line_width(canvas) + 1.5, shapes.dashes)
    draw_path(canvas, step.placed)
    for square in top.left:
        mark_choice(canvas, square, label(square))
        drawing.marks.add(Mark.UNTRIED)
    drawing.cross_out(step, top.tried)
    return drawing
