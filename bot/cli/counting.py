"""`knightqueen count`, and the subcommands that rebuild the shipped tables."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from importlib.util import find_spec
from multiprocessing.pool import ThreadPool
from time import perf_counter

from tqdm import tqdm

from bot.cli.output import ANSWERED, say, say_how_read, writing
from bot.formatting import duration, queens_title
from bot.grammar.syntax import COUNT_QUEENS
from bot.i18n import _
from bot.queens import words as queens_words
from bot.queens.request import GivenQueens, read_count
from solvers.knight import known_counts, level_generator, levels
from solvers.knight.counting import count_tours
from solvers.queens import counting, numbering, table
from solvers.queens.completion import completions
from solvers.queens.numbering import PUBLISHED_COUNTS
from solvers.queens.search import solutions
from solvers.queens.symmetry import count_distinct

_SLOW_WITHOUT_KERNEL = 14


def count(arguments: Namespace) -> int:
    board = read_count(" ".join(arguments.request), COUNT_QUEENS.in_terminal())
    if board.holes:
        return _count_with_holes(arguments, board)
    size = board.size
    if arguments.live:
        began = perf_counter()
        if size < counting.SMALLEST:
            total = sum(1 for _solution in solutions(size))
        else:
            total = counting.total(_tallies(size, counting.parts(size), arguments.threads))
        distinct = count_distinct(size, total)
        source = "live"
        note = _("Counted just now, in {time}.").format(time=duration(perf_counter() - began))
    else:
        total, distinct = numbering.count(size), numbering.distinct(size)
        source = "OEIS" if size in PUBLISHED_COUNTS else "knightqueen"
        note = queens_words.source_of_counts(size)

    if arguments.json:
        say(json.dumps({"size": size, "solutions": total, "distinct": distinct, "source": source}))
    else:
        say(*filter(None, [queens_title(size), queens_words.counts(total, distinct), note]))
    return ANSWERED


def _count_with_holes(arguments: Namespace, asked: GivenQueens) -> int:
    say_how_read(asked.conversions)
    size, holes = asked.size, list(map(asked.board.name, asked.holes))
    total = sum(1 for _solution in completions(size, (), asked.holes))
    if arguments.json:
        say(json.dumps({"size": size, "holes": holes, "solutions": total, "distinct": None, "source": "live"}))
    else:
        say(queens_words.board_title(asked), queens_words.count_with_holes(size, total))
    return ANSWERED


def rebuild_table(arguments: Namespace) -> int:
    with writing(arguments.folder):
        arguments.folder.mkdir(parents=True, exist_ok=True)
    sizes = [size for size in table.SIZES if size <= arguments.up_to]
    for size in sizes:
        prefixes = table.prefixes(size)
        tallies = _tallies(size, (counting.under(size, prefix) for prefix in prefixes), arguments.threads)
        counted = table.PrefixCounts.of(size, zip(prefixes, map(sum, tallies), strict=True))
        distinct = count_distinct(size, counted.total())
        with writing(arguments.folder):
            table.save(counted, distinct, arguments.folder)
        say(f"{queens_title(size)}: {queens_words.counts(counted.total(), distinct)}")
    return ANSWERED


def rebuild_knight_tables(arguments: Namespace) -> int:
    folder = arguments.folder
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)

    boards = tqdm(known_counts.boards(arguments.up_to), leave=False, disable=None, unit="board")
    counts = {board: count_tours(board) for board in boards}
    with writing(folder):
        known_counts.save(counts, folder)
    say(_("Boards counted: {count}").format(count=len(counts)))

    numbers = [number for number in levels.NUMBERS if level_generator.plan(number).area <= arguments.up_to]
    made = [level_generator.generate_level(number) for number in tqdm(numbers, leave=False, disable=None, unit="level")]
    with writing(folder):
        levels.save(made, folder)
    say(_("Levels made: {count}").format(count=len(made)))
    return ANSWERED


def _tallies(size: int, parts: Iterable[counting.Part], threads: int | None) -> list[list[int]]:
    tally: counting.Tally = counting.plain_tally
    if find_spec("numba"):
        from solvers.queens import kernel

        tally = kernel.tally
    else:
        threads = 1  # plain Python runs one thread at a time anyway
        if size >= _SLOW_WITHOUT_KERNEL:
            advice = _(
                'This is slow in plain Python. For the compiled counter, run in the checkout: pip install ".[fast]"'
            )
            print(advice, file=sys.stderr)

    parts = list(parts)
    # ThreadPool's threads are daemons, so Ctrl-C does not wait for the parts that they are counting.
    with ThreadPool(threads) as pool:
        results = pool.imap(lambda part: tally(part.allowed, part.marked), parts)
        return list(tqdm(results, queens_title(size), len(parts), leave=False, disable=None, unit="part"))
