"""Random boards with holes: how many the solver decides, and how quickly."""

import random
from collections import Counter
from time import process_time

from solvers import Board, knight

_COUNT = 1500
_SEARCHED = (knight.Reason.ALL_SEARCHED, knight.Reason.START_SEARCHED, knight.Reason.END_UNREACHABLE)


def requests(count, seed=1):
    """Sides from 3 to 12, with up to a quarter of the squares gone.

    Holes at random mostly fail the colour count. So three requests in four have colours that suit, for the board, the
    start and the end alike.
    """
    chance = random.Random(seed)
    while count:
        whole, fair = Board(chance.randint(3, 12), chance.randint(3, 12)), count % 4
        board = Board(whole.files, whole.ranks, holes=chance.sample(whole.squares, chance.randint(1, whole.area // 4)))
        kind = ("anywhere", "start", "start", "end", "closed")[count % 5]
        start, end = chance.sample(board.squares, 2)
        colour = {square: 1 if board.is_dark(square) else -1 for square in board.squares}
        surplus = sum(colour.values())
        suits = {
            "anywhere": abs(surplus) <= 1,
            "start": surplus in (0, colour[start]),
            "end": 2 * surplus == colour[start] + colour[end],
            "closed": surplus == 0,
        }
        if suits[kind] or not fair:
            count -= 1
            yield board, None if kind == "anywhere" else start, kind == "closed", end if kind == "end" else None


def verdict(board, start, closed, end):
    try:
        knight.find_tour(board, start, closed, end=end)
    except knight.NoTour as failure:
        return "none, by search" if failure.reason in _SEARCHED else "none, for a plain reason"
    except knight.Undecided:
        return "undecided"
    return "a tour"


def holes(report):
    verdicts, times = Counter(), []
    for request in requests(_COUNT):
        began = process_time()
        verdicts[verdict(*request)] += 1
        times.append(1000 * (process_time() - began))
    times.sort()
    mix = "; ".join(f"{name}: {count}" for name, count in verdicts.most_common())
    undecided = verdicts["undecided"]
    report.row("boards with holes left undecided", f"{undecided} of {_COUNT:,}", undecided <= _COUNT / 100, f"({mix})")
    report.at_most("  time to decide one, p99", times[_COUNT * 99 // 100], 250, " ms")
    report.at_most("  the slowest", times[-1], 1000, " ms")
