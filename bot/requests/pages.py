"""A place in one of the series that can be browsed: all solutions, the distinct ones, or a position's completions."""

from dataclasses import dataclass, replace

from solvers.board import Square
from solvers.queens import numbering

SAMPLES = 1_000_000
LARGEST_LISTED_WHOLE = 12
MOST_COMPLETIONS = 1000  # of a larger board


@dataclass(frozen=True)
class Page:
    """One solution among those that can be browsed."""

    size: int
    number: int = 1
    distinct: bool = False
    given: tuple[Square, ...] = ()
    completions: int = 0  # how many a search found for `given`, so that stepping needs none; 0 in the other series

    @property
    def is_listed(self) -> bool:
        """Whether it is found by listing its whole series, and not from its number alone."""
        return self.distinct or self.completions > 0

    @property
    def is_sample(self) -> bool:
        return not self.is_listed and self.size > numbering.LARGEST_NUMBERED

    @property
    def is_cut_short(self) -> bool:
        """Whether there are more completions than can be browsed."""
        return self.size > LARGEST_LISTED_WHOLE and self.completions > MOST_COMPLETIONS

    @property
    def last(self) -> int:
        if self.completions:
            return MOST_COMPLETIONS if self.is_cut_short else self.completions
        if self.distinct:
            return numbering.distinct(self.size)
        return SAMPLES if self.is_sample else numbering.count(self.size)

    def step(self, by: int) -> "Page":
        return replace(self, number=(self.number - 1 + by) % self.last + 1)

    def __str__(self) -> str:
        text = f"{self.size} queens, {'sample' if self.is_sample else 'solution'} {self.number}"
        return f"{text} (distinct)" if self.distinct else text
