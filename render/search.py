"""The steps of a search, one by one or as a film."""

from collections.abc import Iterable, Iterator, Sequence

from PIL import ImageChops

from render import gif, theme
from render.canvas import Canvas
from render.knight import mark_choice, mark_stuck
from render.path import draw_path
from render.queens import Position, draw_position
from solvers.board import Board
from solvers.knight.moves import free_moves
from solvers.trace import Event, Step

_FILM_MS, _SLOWEST_MS, _HOLD_MS = 26_000, 900, 1800


def queens_step(board: Board, step: Step) -> Canvas:
    canvas, size, last = Canvas(board), board.files, step.placed[-1]
    failed = [] if step.event is Event.PLACE else [board.square(file, len(step.placed)) for file in range(size)]
    draw_position(canvas, Position(size, step.placed, show_attacks=True, latest=last, shaded=failed))
    if step.event is not Event.PLACE:
        mark_stuck(canvas, last)
    return canvas


def knight_step(board: Board, step: Step, count_exits: bool) -> Canvas:
    canvas, path = Canvas(board), step.placed
    if step.event is not Event.PLACE:
        canvas.tint(theme.RED, path[-1])
    draw_path(canvas, path)
    if step.event is not Event.PLACE:
        mark_stuck(canvas, path[-1])
    elif count_exits:
        for square in free_moves(board, path):
            mark_choice(canvas, square, str(len(free_moves(board, (*path, square)))))
    return canvas


def film(cover: Canvas, steps: Iterable[Canvas], count: int) -> bytes:
    """`count` steps, after a cover for those whose GIFs do not play."""
    pace = min(_SLOWEST_MS, _FILM_MS // count)
    durations: Sequence[int] = [pace] * (count - 1) + [_HOLD_MS]

    def frames() -> Iterator[bytes]:
        shown = cover.image
        yield gif.frame(shown, (0, 0, *shown.size), _HOLD_MS)
        for canvas, duration in zip(steps, durations, strict=True):
            changed = ImageChops.difference(shown, canvas.image).getbbox() or (0, 0, 1, 1)
            shown = canvas.image
            yield gif.frame(shown, changed, duration)

    return gif.loop(cover.image.size, frames())
