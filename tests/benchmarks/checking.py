"""Reading and judging: ten times the input should take about ten times as long, whatever its shape."""

import subprocess
import sys
import tracemalloc
from contextlib import suppress
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from bot.check.job.report import Mark, check_text
from bot.errors import Refusal
from render import text
from solvers import Board, knight

KNIGHTQUEEN = Path(sys.executable).with_name("knightqueen")
FIVE_LINES = """import sys
rows = [line.split() for line in open(sys.argv[1])]
at = {int(step): (y, x) for y, row in enumerate(rows) for x, step in enumerate(row)}
path = [at[step] for step in range(1, len(rows) ** 2 + 1)]
assert all(abs((a - c) * (b - d)) == 2 for (a, b), (c, d) in zip(path, path[1:]))
"""
MOST_GROWTH = 12
# This is within every limit, since a refusal would hide how the time grows. With 200,000 the boards on one line would
# have 400×400 squares, and only the larger input would also be read as one board.
BYTES = 198_000
# Each is repeated until it fills a file.
HOSTILE = {
    "combining accents": "\u0301\u0316",
    "4×4 boards": ".Q..\n...Q\nQ...\n..Q.\n\n",
    "4×4 boards on one line": ".Q.. ...Q Q... ..Q. ",
    "rows of columns": "1 5 8 6 3 7 2 4\n",
    "999-digit lines": "9" * 999 + "\n",
    "one number": "9",
    "long runs in FEN": "q99999999/",
    "FEN": "1Q2/3Q/Q3/2Q1 ",
    "one square": "a1 ",
    "pairs": "(0, 1) ",
    "holes": "without a1 ",
    "drawn holes": "1 # 3\n",
    "brackets": "[",
    "spaces": " ",
    "frames": "| ",
    "dashes": "- ",
    "captions": "Solution 1: 2 4 1 3 ",
    "colons": "a:",
    "letters": "AABB ",
    "coloured emoji": "🟥🟦🟩🟨\n",
    "names that run together": "a1b3",
    "different short lines": "".join(f"{number}\n" for number in range(1000, 3000)),
    "a name on each line": "".join(f"{file}{rank}\n" for file in "abcdefgh" for rank in range(100, 200)),
    "a pair on each line": "10 2\n",
    "blocks of one line": "123\n1 22\n",
}
OVERSIZED = {"4×4 boards": 1, "999-digit lines": 10, "long runs in FEN": 2}  # megabytes
MOST_MEGABYTES = 120  # for the whole process, while it checks the largest file that chat accepts
# It prints its own peak, because a new process inherits the ru_maxrss of its parent.
CHECK_IN_CHAT = """import contextlib, re, sys
from bot.check.job.pictures import check_output
from bot.errors import Refusal
with contextlib.suppress(Refusal):
    check_output(sys.stdin.buffer.read(), None, None, "en-US")
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


def cpu_seconds(output, is_right=False):
    began, mark = process_time(), None
    with suppress(Refusal):
        mark = check_text(output, None, None).mark
    assert mark is Mark.RIGHT or not is_right
    return process_time() - began


def growth(report, name, small, large, is_right=False):
    # The small one runs ten times in each turn, so that both sides meet as much of the machine's noise.
    in_turn = [(mean(cpu_seconds(small) for _ in range(10)), cpu_seconds(large, is_right)) for _ in range(3)]
    less, more = map(mean, zip(*in_turn, strict=True))
    tenfold = 10 * (more / len(large)) / (less / len(small))  # a larger board has longer names as well as more of them
    report.at_most(f"checking ten times as much, {name} ({more:.2f} s)", tenfold, MOST_GROWTH, "×")


def peak_megabytes(piece):
    output = piece.encode() * ((1 << 20) // len(piece.encode()))
    kilobytes = subprocess.run([sys.executable, "-c", CHECK_IN_CHAT], input=output, capture_output=True, check=True)
    return int(kilobytes.stdout) / 1000


def printed(side):
    tour = knight.find_tour(Board(side, side), 0)
    return {"grid": text.step_grid(tour), "list": " ".join(text.names(tour.board, tour.squares))}


def in_the_terminal(report):
    """Whole commands, start-up included. The best of several runs, taken in turn, leaves out the machine's noise."""

    def best_of(*commands):
        runs = [[seconds_to_run(command) for command in commands] for _ in range(7)]
        return map(min, zip(*runs, strict=True))

    with TemporaryDirectory() as folder:
        small, large = Path(folder, "small.txt"), Path(folder, "large.txt")
        small.write_text(printed(8)["grid"])
        rows = printed(700)["grid"].splitlines()[:-1]
        large.write_text("\n".join(row.split(maxsplit=1)[1] for row in rows))
        ours, baseline = best_of([KNIGHTQUEEN, "check", small], [KNIGHTQUEEN, "tour", "6"])
        report.at_most(f"checking one small file ({ours:.2f} s), against `tour 6`", ours / baseline, 1.5, "×")
        ours, baseline = best_of([KNIGHTQUEEN, "check", large], [sys.executable, "-c", FIVE_LINES, large])
        report.at_most(f"checking a grid of 700×700 ({ours:.2f} s), against five lines", ours / baseline, 3, "×")


def seconds_to_run(command):
    began = perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - began


def checking(report):
    in_the_terminal(report)
    for sides in ((63, 200), (316, 1000)):
        small, large = map(printed, sides)
        for form in small:
            growth(report, f"a {form} of side {sides[1]}", small[form], large[form], is_right=True)
    for name, piece in HOSTILE.items():
        count = BYTES // len(piece.encode())
        growth(report, name, piece * (count // 10), piece * count)
    peak, name = max((peak_megabytes(piece), name) for name, piece in HOSTILE.items())
    report.at_most(f"the memory of a worker that checks 1 MB, at worst ({name})", peak, MOST_MEGABYTES, " MB")

    largest = cpu_seconds(large["grid"], is_right=True)
    for name, megabytes in OVERSIZED.items():
        output = HOSTILE[name] * (megabytes * 10**6 // len(HOSTILE[name]))
        what = f"refusing {megabytes} MB of {name}, against the largest grid"
        report.at_least(what, cpu_seconds(output), largest, 1, "s")
        tracemalloc.start()
        cpu_seconds(output)
        report.at_most("  its peak memory", tracemalloc.get_traced_memory()[1] / 1e6, 200, " MB")
        tracemalloc.stop()
