"""Completes positions on boards that are too large to search whole.

While many ranks are empty, almost any safe square leads to a solution. So an attempt puts most of the queens on safe
squares at random, and searches only for the last few. If that search fails or runs out of budget, the next attempt
starts afresh, guesses fewer queens and searches for longer. A search that fails with no queen guessed is a proof.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from random import Random

from solvers.board import Square
from solvers.queens import completion
from solvers.queens.completion import SafeSquares, Undecided, search
from solvers.queens.conflicts import any_conflict

# The budget counts work and not seconds, so every machine gives the same verdict. All attempts take a few seconds.
_ATTEMPTS = 15
# A placement costs more when there are more safe squares, so the budget is in placements times safe squares.
_FIRST_BUDGET = 200_000
_GROWTH = 1.35
# How many queens the first attempt leaves to the search, and how many more each later one does. With fewer, the guesses
# too often leave no solution. With more, the search is slow.
_FEWEST_SEARCHED = 50
_MORE_SEARCHED = 15
# Each solution takes two placements of its own, so this lists at most 1,000, and gives up within a tenth of a second.
_PLACEMENTS_TO_LIST = 2000


def complete(
    size: int, given: Sequence[Square], holes: Collection[Square] = (), seed: int = 0
) -> tuple[Square, ...] | None:
    """The squares of one solution, in order, or None if there is none. Raises Undecided if every attempt runs out."""
    if any_conflict(size, given):
        return None
    rng = Random(seed)  # only random() is used: Python keeps its sequence the same in every version
    start = SafeSquares(size, given, holes)
    lines = sorted(start.empty_lines(), key=start.count)  # the least room first
    if lines and not start.mask(lines[0]):
        return None

    for attempt in range(_ATTEMPTS):
        safe = SafeSquares(size, given, holes)
        searched = _FEWEST_SEARCHED + attempt * _MORE_SEARCHED
        guessed = max(0, size - len(given) - searched)
        guesses = list(islice(_guesses(safe, lines, rng), guessed))
        squares = sorted(safe.all(), key=lambda _square: rng.random())  # shuffled
        placements = _FIRST_BUDGET * _GROWTH**attempt / (1 + len(squares))
        with suppress(Undecided):
            found = next(search(size, (*given, *guesses), squares, placements), None)
            if found or not guesses:
                return found
    raise Undecided


def completions(size: int, given: Sequence[Square]) -> Iterator[tuple[Square, ...]]:
    """Every completion, starting from one that `complete` finds.

    Any other completion keeps the first few of the queens that were added, and lacks the next one. So we take them off
    one by one, last first, and search with a hole in her place. While most of them are kept, that search is short.
    """
    if first := complete(size, given):
        yield first
        added = sorted(set(first).difference(given))
        while added:
            lacking = added.pop()
            yield from completion.completions(size, (*given, *added), holes={lacking})


def all_if_few(size: int, given: Sequence[Square]) -> list[tuple[Square, ...]] | None:
    """Every completion, if the board is so nearly full that a short search finds them all. Otherwise None."""
    if size - len(given) <= _FEWEST_SEARCHED and not any_conflict(size, given):
        with suppress(Undecided):
            return list(search(size, given, SafeSquares(size, given).all(), _PLACEMENTS_TO_LIST))
    return None


def _guesses(safe: SafeSquares, lines: list[range], rng: Random) -> Iterator[Square]:
    """Adds a queen on a random safe square of each line that still has one."""
    for line in lines:
        mask = safe.mask(line)
        if not mask:
            continue
        place = int(rng.random() * len(line))
        while not mask >> place & 1:
            place = int(rng.random() * len(line))
        safe.add(line[place])
        yield line[place]
