"""A backtracking search as steps that can be replayed.

step      a piece put on the board, or taken back
choices   the squares that can follow some pieces, in the order in which the search tries them
level     the choices for one piece, and how far the search has come with them
stack     a level for each piece on the board, and one on top for the next
node      the pieces on the board after a placement. Its parent is the same pieces without the last
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from solvers.board import Square

Pieces = tuple[Square, ...]  # in the order in which they were placed
Choices = Callable[[Pieces], Sequence[Square]]

# A callback that a search calls after each placement, with all the pieces on the board.
Watch = Callable[[Sequence[int]], None]


class StepEvent(Enum):
    PLACE = auto()
    SOLVE = auto()  # the placement that ends the search
    DEAD_END = auto()  # nothing can follow the last piece, so it comes off
    EXHAUSTED = auto()  # all that could follow it has failed, so it comes off


@dataclass(frozen=True)
class Level:
    tried: Sequence[Square] = ()  # the choices that have failed
    chosen: Square | None = None
    left: Sequence[Square] = ()  # the choices that are still to try


@dataclass(frozen=True, slots=True)
class Step:
    number: int  # from 1
    event: StepEvent
    placed: Pieces  # the last one is the piece that the step is about
    backtracks: int  # so far, including this step

    @property
    def placements(self) -> int:
        return self.number - self.backtracks

    @property
    def takes_back(self) -> bool:
        return self.event in (StepEvent.DEAD_END, StepEvent.EXHAUSTED)

    def top(self, choices_after: Choices) -> Level:
        """The level for the next piece."""
        onward = choices_after(self.placed)
        return Level(tried=onward) if self.takes_back else Level(left=onward)

    def stack(self, choices_after: Choices) -> list[Level]:
        """The levels, first piece first. Choices are tried in order, so those before the chosen one have failed."""
        levels = []
        for depth, chosen in enumerate(self.placed):
            choices = choices_after(self.placed[:depth])
            index = choices.index(chosen)
            levels.append(Level(choices[:index], chosen, choices[index + 1 :]))
        return [*levels, self.top(choices_after)]


# The latest event of each node, or None for a choice that is still to try. The root, with no pieces, is left out.
Tree = dict[Pieces, StepEvent | None]


def search_tree(steps: Sequence[Step], choices_after: Choices) -> Tree:
    """The tree as it stands after these steps, which are the first of a search."""
    last = steps[-1]
    tree: Tree = {}
    for depth, level in enumerate(last.stack(choices_after)):
        for choice in level.left:
            tree[*last.placed[:depth], choice] = None
    for step in steps:
        tree[step.placed] = step.event
    return tree


@dataclass
class Trace:
    """Records the steps of a search.

    A search reports only its placements, so we work out the backtracks: if a report of five pieces is followed by a
    report of four, two pieces were taken back before the new one was placed.
    """

    steps: list[Step] = field(default_factory=list)
    _standing: list[Pieces] = field(default_factory=list)  # the board as it was when each piece on it was placed
    _backtracks: int = 0

    def see(self, placed: Sequence[Square]) -> None:
        event = StepEvent.DEAD_END
        while len(self._standing) >= len(placed):
            self._backtracks += 1
            self._add(event, self._standing.pop())
            event = StepEvent.EXHAUSTED
        self._standing.append(tuple(placed))
        self._add(StepEvent.PLACE, self._standing[-1])

    def mark_solved(self) -> None:
        self.steps[-1] = replace(self.steps[-1], event=StepEvent.SOLVE)

    def _add(self, event: StepEvent, placed: Pieces) -> None:
        self.steps.append(Step(len(self.steps) + 1, event, placed, self._backtracks))
