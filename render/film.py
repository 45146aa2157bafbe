"""The steps of a search as a GIF of at most a minute and 2 MB.

Each step gets its own frame until 60% of the frames or bytes are used up. After that the film skips as many steps as it
must in order to end on the last step.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import ceil

from PIL import ImageChops

from render import gif
from render.search import Drawing, Mark
from solvers.trace import Step

_MOST_BYTES = 2_000_000
_MOST_FRAMES = 240
_SHARE_BEFORE_SKIPPING = 0.6
_RUNNING_MS = 54_000  # all the steps together
_SLOWEST_MS = 900  # one step
_HOLD_MS = 2000  # the first frame, and the last


@dataclass(frozen=True)
class Film:
    data: bytes
    marks: set[Mark]
    steps_before_skipping: int  # how many of the first steps have a frame each


def make_film(steps: Sequence[Step], draw: Callable[[Step], Drawing]) -> Film:
    """The first frame shows the last step, so that people whose GIFs do not play still see the result."""
    before = draw(steps[-1]).canvas.image
    frames = [gif.frame(before, (0, 0, *before.size), _HOLD_MS)]
    pace = min(_SLOWEST_MS, _RUNNING_MS // min(len(steps), _MOST_FRAMES))
    marks: set[Mark] = set()
    number = steps_before_skipping = 0

    while number < len(steps):
        number += _stride(frames, len(steps) - number)
        drawing = draw(steps[number - 1])
        image = drawing.canvas.image
        changed = ImageChops.difference(before, image).getbbox() or (0, 0, 1, 1)
        frames.append(gif.frame(image, changed, pace if number < len(steps) else _HOLD_MS))
        before = image
        marks |= drawing.marks
        if number == steps_before_skipping + 1:
            steps_before_skipping = number
    return Film(gif.loop(before.size, frames), marks, steps_before_skipping)


def _stride(frames: Sequence[bytes], steps_left: int) -> int:
    """How many steps the next frame must advance, assuming that later frames are as large as the largest so far."""
    sizes = [len(frame) for frame in frames]
    frames_left = steps_left
    if len(frames) > _SHARE_BEFORE_SKIPPING * _MOST_FRAMES:
        frames_left = _MOST_FRAMES - len(frames)
    if sum(sizes) > _SHARE_BEFORE_SKIPPING * _MOST_BYTES:
        frames_left = min(frames_left, (_MOST_BYTES - sum(sizes)) // max(sizes) - 1)  # one to spare
    return ceil(steps_left / max(1, frames_left))
