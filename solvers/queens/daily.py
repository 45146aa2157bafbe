"""The puzzle of a date: a few fixed queens that leave exactly one solution."""

from datetime import date
from hashlib import sha256
from itertools import count as counter
from itertools import islice

from solvers.board import Square
from solvers.queens.completion import completions
from solvers.queens.game import Game
from solvers.queens.numbering import count, solution
from solvers.queens.search import squares_of

_SIZES_FROM_MONDAY = (7, 7, 8, 8, 9, 9, 10)


def puzzle(day: date) -> Game:
    size = _SIZES_FROM_MONDAY[day.weekday()]

    def lot(name: object) -> int:
        """Chance that is the same on every machine and in every Python."""
        return int.from_bytes(sha256(f"{day} {name}".encode()).digest())

    def settles(queens: list[Square]) -> bool:
        return len(list(islice(completions(size, queens), 2))) == 1

    answer = squares_of(solution(size, lot("solution") % count(size) + 1), size)
    clues = 2 if size < 9 else 3
    for attempt in counter():
        # Some solutions cannot be pinned down by so few queens.
        fixed = sorted(answer, key=lambda square: lot(f"{attempt} {square}"))[: clues + attempt // 20]
        if settles(fixed):
            break
    return Game(size, fixed=tuple(sorted(fixed)))
