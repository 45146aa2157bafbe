"""A backtracking search as steps that can be replayed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from solvers.board import Square

# Is shown all that stands on the board, after each placement.
Watch = Callable[[Sequence[int]], None]


class Event(Enum):
    PLACE = auto()
    DEAD_END = auto()  # nothing can follow the last piece, so it comes off
    EXHAUSTED = auto()  # all that could follow it has failed, so it comes off


@dataclass(frozen=True)
class Step:
    event: Event
    placed: tuple[Square, ...]  # the last one is the piece that the step is about


@dataclass
class Trace:
    """Keeps the first `limit` steps of a search and counts them all.

    A search reports only its placements. Its retreats follow from how much shorter the next report is.
    """

    limit: int
    steps: list[Step] = field(default_factory=list)
    total: int = 0
    _depth: int = 0

    def see(self, placed: Sequence[Square]) -> None:
        retreats = self._depth + 1 - len(placed)
        self._depth = len(placed)
        self.total += retreats + 1
        if len(self.steps) < self.limit:
            for retreat in range(retreats):
                standing = self.steps[-1].placed[:-1] if retreat else self.steps[-1].placed
                self.steps.append(Step(Event.EXHAUSTED if retreat else Event.DEAD_END, standing))
            self.steps.append(Step(Event.PLACE, tuple(placed)))
            del self.steps[self.limit :]
