"""`knightqueen queens`."""

from argparse import Namespace

from bot.cli import ANSWERED
from bot.cli.output import say
from bot.cli.puzzles.printing import WIDEST_GRID, no_answer, picture_suffix, say_json, write_picture
from bot.jobs.queens import files_of
from bot.requests.queens import LARGEST_IN_TERMINAL, read_page
from bot.words import pages
from bot.words import queens as words
from render import text
from render.queens import Position, queens_png
from solvers.board import Board
from solvers.queens.checking import number_of
from solvers.queens.search import squares_of
from solvers.queens.symmetry import family


def queens(arguments: Namespace) -> int:
    page = read_page(" ".join(arguments.request), LARGEST_IN_TERMINAL)
    size, suffix = page.size, picture_suffix(arguments.output, (".png",))
    if not page.last:
        return no_answer(arguments, "no_solution", words.no_solution(size), words.why_unsolvable(size))

    files = files_of(page)
    squares = squares_of(files, size)
    names = text.names(Board(size, size), squares)
    if suffix:
        write_picture(arguments.output, queens_png(Position(size, squares)))
    if arguments.json:
        place = {"sample": page.number} if page.is_sample else {"number": page.number, "solutions": page.last}
        if page.distinct:
            place |= {"distinct": True, "number_among_all": number_of(files), "family": len(family(files))}
        say_json({"size": size, **place, "files": files}, names)
        return ANSWERED
    if size <= WIDEST_GRID:
        say(text.queens_grid(size, squares), end="\n\n")
    say(words.heading(page), *filter(None, pages.about(page, files) if page.distinct else []))
    if not suffix or size <= WIDEST_GRID:
        say(" ".join(names))
    return ANSWERED
