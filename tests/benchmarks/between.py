"""Tours between two random squares: how long the largest takes, and how many stay undecided."""

import random
from statistics import median
from time import process_time

from solvers import Board, knight
from solvers.knight import construction
from tests.benchmarks.report import peak_megabytes
from tests.support.known import is_tour

_COUNT = 1000


def pair(board, chance):
    """Two random squares whose colours allow a tour."""
    while True:
        start, end = chance.sample(board.indexes, 2)
        if board.is_dark(start) + board.is_dark(end) == (2 if board.area % 2 else 1):
            return start, end


def cold_seconds(board, start, end):
    construction.core_tour.cache_clear()
    construction.block_path.cache_clear()
    began = process_time()
    knight.find_tour(board, start, end=end)
    return process_time() - began


def largest(report):
    board, chance = Board(1000, 1000), random.Random(1)
    pairs = [pair(board, chance) for _ in range(30)]
    in_turn = [(cold_seconds(board, start, None), cold_seconds(board, start, end)) for start, end in pairs]
    free, steered = zip(*in_turn, strict=True)
    baseline = median(free)
    for name, seconds in (("1000×1000 between two squares", median(steered)), ("  the slowest of 30", max(steered))):
        times = f"{seconds * 1000:.0f} ms against {baseline * 1000:.0f} with no end"
        report.at_most(f"{name} ({times})", seconds / baseline, 25, "×")
    start, end = pairs[steered.index(max(steered))]
    peak = peak_megabytes(f"knight.find_tour(Board(1000, 1000), {start}, end={end})")
    report.at_most("  its peak memory", peak, 200, " MB")


def random_boards(report):
    chance, undecided, times = random.Random(1), 0, []
    for _ in range(_COUNT):
        board = Board(chance.randint(6, 200), chance.randint(6, 200))
        start, end = pair(board, chance)
        began = process_time()
        try:
            tour = knight.find_tour(board, start, end=end)
        except knight.Undecided:
            undecided += 1
        else:
            times.append(1000 * (process_time() - began))
            assert is_tour(board, tour.squares, start) and tour.end == end
    detail = f"(median {median(times):.0f} ms, slowest {max(times):.0f} ms)"
    report.row("pairs of squares left undecided, sides 6 to 200", f"{undecided} of {_COUNT:,}", not undecided, detail)


def between(report):
    largest(report)
    random_boards(report)
