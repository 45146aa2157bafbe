"""The subcommands, with their options and their help.

Each names its handler as text, "module:function", so that only the module of the subcommand that runs is imported.
"""

import argparse
import textwrap
from argparse import ArgumentParser, ArgumentTypeError, RawDescriptionHelpFormatter
from collections.abc import Sequence
from pathlib import Path
from typing import TypeAlias

from bot.grammar import syntax
from bot.grammar.syntax import Syntax
from solvers.knight.classic import BUDGET
from solvers.knight.known_counts import MOST_SQUARES
from solvers.queens.numbering import LARGEST_NUMBERED

Subcommands: TypeAlias = "argparse._SubParsersAction[ArgumentParser]"

_QUEENS_TABLES = "Rebuild the tables that number the solutions."
_KNIGHT_TABLES = "Rebuild the tour counts and the knight puzzle's levels."
_FOR_CONTRIBUTORS = f"""for contributors:
  table          {_QUEENS_TABLES}
  knight-tables  {_KNIGHT_TABLES}"""


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(
        "knightqueen",
        description="The knight's tour and N queens, on Discord and in the terminal.",
        epilog=_FOR_CONTRIBUTORS,
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    _add_hosting(commands)
    _add_tours(commands)
    _add_queens(commands)
    _add_watch(commands)
    _add_check(commands)
    _add_count(commands)
    _add_tables(commands)
    return parser


def with_output_file(line: str) -> str:
    """An example of `watch` is complete only with the file to write."""
    if not line.startswith("watch"):
        return line
    return f"{line} -o tree.png" if line.endswith("tree") else f"{line} -o film.gif"


def _add_hosting(commands: Subcommands) -> None:
    _add(commands, "run", "bot.cli.hosting:run", "Start the bot on Discord.")

    backup = _add(commands, "backup", "bot.cli.hosting:backup", "Copy the bot's database. The bot may keep running.")
    backup.add_argument("file", type=Path, metavar="FILE", help="the copy, which replaces any file of that name")

    demo = _add(commands, "demo", "bot.cli.hosting:demo", "Try the bot in a local browser, without a token.")
    demo.add_argument("--port", type=_port, help="the port to listen on (default: any free port)")
    demo.add_argument("--no-browser", action="store_true", help="print the address without opening a browser")


def _add_tours(commands: Subcommands) -> None:
    tour = _add(commands, "tour", "bot.cli.puzzles:tour", "Find a knight's tour.")
    _take_request(tour, syntax.TOUR_IN_TERMINAL)
    tour.add_argument("-o", "--output", type=Path, metavar="FILE", help="also draw it, as .png or .gif")

    compare = _add(commands, "compare", "bot.cli.puzzles:compare", "Look for a tour with every algorithm.")
    _take_request(compare, syntax.COMPARE)

    about_budget = f"how many placements a classic search may make (default: {BUDGET:,})"
    for parser in (tour, compare):
        parser.add_argument("--budget", type=_budget, metavar="N", help=about_budget)
        parser.add_argument("--json", action="store_true", help="print JSON")


def _add_queens(commands: Subcommands) -> None:
    queens = _add(commands, "queens", "bot.cli.puzzles:queens", "Show solutions of N queens, or complete a position.")
    _take_request(queens, syntax.SHOW_IN_TERMINAL, syntax.SOLVE_QUEENS)
    queens.add_argument("-o", "--output", type=Path, metavar="FILE", help="also draw it, as .png")
    queens.add_argument("--json", action="store_true", help="print JSON")


def _add_watch(commands: Subcommands) -> None:
    watch = _add(commands, "watch", "bot.cli.watch:watch", "Save a backtracking search as a film, or draw its tree.")
    _take_request(watch, syntax.WATCH_QUEENS, syntax.WATCH_TOUR)
    watch.set_defaults(json=False)
    watch.add_argument("-o", "--output", type=Path, required=True, metavar="FILE", help=".gif, or .png for the tree")
    watch.add_argument("--tree", action="store_true", help="draw the search tree of N queens")


def _add_check(commands: Subcommands) -> None:
    check = _add(commands, "check", "bot.cli.check:check", "Check the tours, queens or coloured boards in files.")
    check.set_defaults(example='check homework --expect "tour 8 from d6 closed"')
    check.add_argument("files", nargs="+", metavar="PATH", help="a file, a folder, a zip, or - for standard input")
    check.add_argument(
        "--puzzle", choices=("tour", "queens", "colours"), help="the kind of puzzle in the files (default: detect it)"
    )
    check.add_argument(
        "--expect", metavar="REQUEST", help='the assignment, such as "tour 8 from d6 closed" or "queens 8 all"'
    )
    check.add_argument(
        "--encoding", metavar="NAME", help="of files and names that are not UTF-8, such as gbk (default: the system's)"
    )
    check.add_argument("-o", "--output", type=Path, metavar="FOLDER", help="save a picture of each fault there")
    formats = check.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print JSON")
    formats.add_argument("--csv", action="store_true", help="print a table with a row for each student")


def _add_count(commands: Subcommands) -> None:
    count = _add(commands, "count", "bot.cli.counting:count", "Count the solutions of N queens.")
    _take_request(count, syntax.COUNT_QUEENS)
    count.add_argument("--json", action="store_true", help="print JSON")
    count.add_argument("--live", action="store_true", help="count by searching now, instead of looking the number up")
    _take_threads(count)


def _add_tables(commands: Subcommands) -> None:
    # Without `help`, argparse leaves these two out of its list. They are listed apart, under it.
    queens = commands.add_parser("table", description=_QUEENS_TABLES)
    queens.set_defaults(handler="bot.cli.counting:rebuild_table")
    queens.add_argument("folder", type=Path, help="the folder to write the files to")
    about_size = "the largest size (default: %(default)s)"
    queens.add_argument("--up-to", type=_positive, default=LARGEST_NUMBERED, metavar="N", help=about_size)
    _take_threads(queens)

    knight = commands.add_parser("knight-tables", description=_KNIGHT_TABLES)
    knight.set_defaults(handler="bot.cli.counting:rebuild_knight_tables")
    knight.add_argument("folder", type=Path, help="the folder to write the files to")
    about_area = "count boards of up to N squares (default: %(default)s)"
    knight.add_argument("--up-to", type=_positive, default=MOST_SQUARES, metavar="N", help=about_area)


def _add(commands: Subcommands, name: str, handler: str, about: str) -> ArgumentParser:
    parser = commands.add_parser(name, help=about, description=about)
    parser.set_defaults(handler=handler)
    return parser


def _take_threads(parser: ArgumentParser) -> None:
    about = "how many threads to use (default: one for each core)"
    parser.add_argument("--threads", type=_positive, metavar="N", help=about)


def _take_request(parser: ArgumentParser, *syntaxes: Syntax) -> None:
    """The subcommand takes a request as in chat, and its help ends with the words and the examples."""
    examples = [with_output_file(f"{each.subcommand} {text}") for each in syntaxes for text in each.examples]
    lines = [*_word_lists(syntaxes), "", "examples:"]
    lines += [f"  knightqueen {example}" for example in dict.fromkeys(examples)]
    parser.formatter_class = RawDescriptionHelpFormatter
    parser.epilog = "\n".join(lines)
    parser.set_defaults(example=examples[0])
    parser.add_argument("request", nargs="*", help="a board's size, squares and words, in any order")


def _word_lists(syntaxes: Sequence[Syntax]) -> list[str]:
    """Where two commands of chat share a subcommand, the first of them has all its words."""
    words: dict[str | None, str] = {}
    for each in syntaxes:
        words.setdefault(each.subcommand, ", ".join(each.in_terminal().listed_words))
    return [textwrap.fill(f"words of {name}: {listed}", 78, subsequent_indent="  ") for name, listed in words.items()]


def _positive(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 1024:
        raise ArgumentTypeError("needs a whole number from 1 to 1024")
    return int(text)


def _budget(text: str) -> int:
    digits = text.replace(",", "").replace("_", "")
    if not digits.isdecimal() or not 0 < len(digits.lstrip("0")) <= 15:
        raise ArgumentTypeError("needs a whole number of placements, such as 100,000,000")
    return int(digits)


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("needs a whole number up to 65535")
    return int(text)
