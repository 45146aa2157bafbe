"""`make bench`: solvers and pictures, each beside its baseline in the same run. Needs Linux, gcc and Numba."""

import heapq
import subprocess
import sys
import tempfile
from io import BytesIO
from multiprocessing.pool import ThreadPool
from pathlib import Path
from statistics import median
from time import perf_counter

from PIL import Image, ImageSequence

import render
from bot.watch import job as watch_job
from bot.watch.request import read_watched_tour
from render import text
from render.knight import game_png
from render.queens import Position, queens_png
from solvers import Board, knight, queens
from solvers.knight import construction
from solvers.knight.game import Game
from solvers.queens import counting, kernel, numbering, table
from solvers.queens.search import squares_of
from tests.benchmarks import baselines, quick_jobs
from tests.benchmarks.between import between
from tests.benchmarks.checking import checking
from tests.benchmarks.colours import colours
from tests.benchmarks.completion import completion
from tests.benchmarks.holes import holes
from tests.benchmarks.report import Report, peak_megabytes
from tests.benchmarks.screenshots import screenshots
from tests.benchmarks.taps import taps
from tests.support.known import QUEENS, TOURS


def seconds(job, *args):
    began = perf_counter()
    job(*args)
    return perf_counter() - began


def best(job, *args, runs=3):
    return min(seconds(job, *args) for _ in range(runs))


def cold_tour(side, start):
    construction.core_tour.cache_clear()
    construction.block_path.cache_clear()
    knight.find_tour(Board(side, side), start)


def tours(report):
    per_square = best(baselines.warnsdorff, 200) / baselines.warnsdorff(200)
    for side, start in ((1000, 0), (999, 999 * 999 // 2)):
        report.at_least(
            f"tour of {side}×{side}, per square", best(cold_tour, side, start) / side**2, per_square, 50, "ns"
        )
        report.at_most(
            "  its peak memory", peak_megabytes(f"knight.find_tour(Board({side}, {side}), {start})"), 200, " MB"
        )
    for small, large in ((316, 1000), (1000, 3162)):
        growth = best(cold_tour, large, 0) / best(cold_tour, small, 0)
        report.at_most(f"time from side {small} to {large}, ten times the squares", growth, 12, "×")

    board = Board(8, 8)
    openings = [tuple(map(board.parse, case["moves"].split())) for case in TOURS["partial"]]
    slowest = max(seconds(knight.finish_tour, board, opening) for opening in openings)
    report.at_most("slowest hard opening decided", slowest * 1000, 250, " ms")
    slowest = max(seconds(Game(board, opening).advice) for opening in openings)
    report.at_most("  its whole hint, with how far to go back", slowest * 1000, 250, " ms")


def plain_python(report):
    """The jobs that take seconds even so, each against the way that a student would write it."""
    ours = best(knight.backtrack, Board(8, 8), 0)
    report.at_least("classic search of 8×8 from a1", ours, best(baselines.backtrack, 8), 2)
    tour = knight.find_tour(Board(2000, 2000), 0)
    ours = best(text.step_grid, tour)
    report.at_least("tour of 2000×2000 as a grid", ours, best(baselines.step_grid, 2000, tour.squares), 2)
    ours = best(lambda: list(queens.solutions(13)))
    report.at_least("all solutions of 13 queens", ours, best(baselines.list_queens, 13), 2)


def pictures(report):
    every = [knight.find_tour(Board(8, 8), start) for start in range(64)]
    frames = baselines.rgb_frames(render.tour_gif(every[0]))
    ours = median(seconds(render.tour_gif, tour) for tour in every[1:])
    report.at_least(f"8×8 GIF of a new tour, {frames[0].width} px", ours, best(baselines.save_all, frames), 25)
    report.at_most(
        "  the largest of all 64 starts", max(len(render.tour_gif(tour)) for tour in every) / 1e3, 400, " kB"
    )
    report.at_most("30×30 GIF", len(render.tour_gif(knight.find_tour(Board(30, 30), 0))) / 1e6, 2, " MB")
    report.at_most(
        "  its peak memory", peak_megabytes("render.tour_gif(knight.find_tour(Board(30, 30), 0))"), 100, " MB"
    )


def stills(report):
    """Each is the median over many positions, so it leaves out the sprites that a worker makes only once."""

    def queens_game(index):
        squares = squares_of(queens.solution(8, index + 1), 8)
        return seconds(queens_png, Position(8, squares[:5], latest=squares[4]))

    def knights_game(start):
        tour = knight.find_tour(Board(8, 8), start)
        return seconds(game_png, tour.board, tour.squares[:30], tour.squares[30:33])

    def largest_tour(start):
        return seconds(render.tour_png, knight.find_tour(Board(1000, 1000), start))

    for name, measure, count in [
        ("a queens game", queens_game, 92),
        ("a knight's game", knights_game, 64),
        ("a 1000×1000 tour", largest_tour, 10),
    ]:
        report.figure(f"PNG of {name}", median(map(measure, range(count))) * 1000, " ms")


def lessons(report):
    tours = ["5 a1", "5 c3", "6 a1", "8 a1", "8 a1 edges", "8 a1 h1 warnsdorff"]
    searches = [watch_job.QueensSearch(8), *(watch_job.TourSearch(read_watched_tour(typed)) for typed in tours)]
    first_step = max(seconds(watch_job.draw_step, search, watch_job.MOST_STEPS) for search in searches)
    report.at_most("slowest step of a search, with its tracing", first_step * 1000, 200, " ms")

    films = [watch_job.draw_film(search).film.data for search in searches]
    lengths = [
        sum(frame.info["duration"] for frame in ImageSequence.Iterator(Image.open(BytesIO(each)))) for each in films
    ]
    report.at_most("largest film of a search", max(map(len, films)) / 1e6, 2, " MB")
    report.at_most("  the longest", max(lengths) / 1000, 60, " s")
    report.at_most("  the making of that of 8 queens", best(watch_job.draw_film, searches[0]), 1, " s")


def command_line(report):
    requests = ["tour 4000 --json", "tour 3x5333333 -o a.png", "tour 5333333x3", "tour 5x3200000 c3 closed -o a.png"]
    requests += ["queens 1000000 --json -o a.png", "count 16 --live --threads 1024"]
    quiet = "import os, sys, bot.cli; sys.stdout = open(os.devnull, 'w')"
    with tempfile.TemporaryDirectory() as folder:
        for request in requests:
            words = request.replace("a.png", f"{folder}/a.png").split()
            peak = peak_megabytes(f"{quiet}; assert not bot.cli.main({words}); sys.stdout = sys.__stdout__")
            report.at_most(f"peak memory of {request}", peak, 500, " MB")


def quick_lane(report):
    """The slowest request of each kind that runs there, in CPU time."""
    for name, jobs in quick_jobs.KINDS.items():
        slowest, request = max((quick_jobs.cpu_seconds(job), request) for request, job in jobs())
        report.at_most(f"quick lane, {name}: {request}", slowest * 1000, 200, " ms")


def live_count(threads):
    with ThreadPool(threads) as pool:
        tallies = pool.map(lambda part: kernel.tally(part.allowed, part.marked), counting.parts(16), 1)
    assert counting.total(tallies) == QUEENS["total"]["16"]


def counts(report):
    def run(*command):
        assert "14772512" in subprocess.check_output(command, text=True).replace(",", "")

    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["gcc", "-O3", Path(__file__).with_name("baseline.c"), "-o", f"{folder}/c"], check=True)
        in_c = best(run, f"{folder}/c", "16", runs=2)
    in_turn = [(seconds(live_count, 1), seconds(live_count, 2)) for _ in range(8)]
    one, two = map(min, zip(*in_turn, strict=True))
    report.at_least("count of 16, one thread against C", one, in_c, 2, "s")
    report.at_least("  two threads against one", two, one, 1.7, "s")
    command = best(run, Path(sys.executable).with_name("knightqueen"), "count", "16", "--live")
    report.at_least("  the whole command against C", command, in_c, 2, "s")


def numbered(report):
    """The search inside a prefix starts from its nearer end, so the middle of a full prefix is the worst case."""

    def cold_solution(size, number):
        table.load.cache_clear()
        numbering.solution.__wrapped__(size, number)

    slowest = 0
    for size in range(13, 19):
        counts = table.load(size).counts
        for index in heapq.nlargest(15, range(len(counts)), key=counts.__getitem__):
            slowest = max(slowest, best(cold_solution, size, sum(counts[:index]) + counts[index] // 2 + 1, runs=2))
    report.at_least("slowest solution by number, against listing size 12", slowest, best(baselines.list_queens, 12), 1)
    report.at_most("  the tables", sum(path.stat().st_size for path in table.FOLDER.iterdir()) / 1e3, 500, " kB")


if __name__ == "__main__":
    report = Report()
    knights = tours, between, holes, pictures, stills, lessons, command_line, checking
    others = plain_python, quick_lane, counts, numbered, completion, colours, screenshots, taps
    for benchmark in (*knights, *others):
        if benchmark.__name__ in sys.argv or len(sys.argv) == 1:
            benchmark(report)
    sys.exit(bool(report.missed))
