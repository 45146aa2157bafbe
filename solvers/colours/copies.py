"""Recognises a puzzle that has been disguised: turned, mirrored, recoloured, padded, or with a few squares changed."""

from collections import Counter
from collections.abc import Iterator
from hashlib import blake2s
from itertools import product

from solvers.colours.puzzle import Puzzle


def is_near_copy(puzzle: Puzzle, other: Puzzle) -> bool:
    """Whether `puzzle` is like `other`, or has it inside. Only colours are compared, and not the answers."""
    # This allows 5 changed squares on a 6×6, 9 on a 7×7 and 25 on a 10×10. The closest generated puzzles that we have
    # seen at those sizes differ in 6, 13 and 46.
    most_changed = (other.size - 3) ** 2 // 2 + 1
    if puzzle.size > other.size:  # it has many parts, and so many chances to be alike by accident
        most_changed //= 2
    pairs = product(_parts(puzzle, other.size), _orientations(other))
    return any(_changed_squares(part, turned) <= most_changed for part, turned in pairs)


def fingerprint(puzzle: Puzzle) -> str:
    """A short name that stays the same when the board is turned, mirrored or recoloured. It is stored."""
    # Each colour is named by the first square that has it.
    forms = [bytes(squares.index(letter) for letter in squares) for squares in _orientations(puzzle)]
    return blake2s(min(forms), digest_size=8).hexdigest()


def _parts(puzzle: Puzzle, size: int) -> Iterator[str]:
    """The letters of each square block of this size."""
    rows = puzzle.letters.split()
    for top, left in product(range(puzzle.size - size + 1), repeat=2):
        yield "".join(row[left : left + size] for row in rows[top : top + size])


def _orientations(puzzle: Puzzle) -> Iterator[str]:
    """The letters of the squares, for each of the eight ways to turn or mirror the board."""
    rows = puzzle.letters.split()
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows), strict=True)]  # a quarter turn
        yield "".join(rows)
        yield "".join(reversed(rows))


def _changed_squares(squares: str, others: str) -> int:
    """Pairs each colour with one of the other board, the largest overlaps first, and counts the squares left over."""
    partners: dict[str, str] = {}
    changed = len(squares)
    for (colour, other), overlap in Counter(zip(squares, others, strict=True)).most_common():
        if colour not in partners and other not in partners.values():
            partners[colour] = other
            changed -= overlap
    return changed
