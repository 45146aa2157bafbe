"""`knightqueen watch`, which saves the pictures of /watch. It loads neither Discord nor the database."""

import os
from argparse import Namespace
from pathlib import Path

from bot.cli.output import ANSWERED, say, say_how_read, write_picture, writing
from bot.cli.puzzles import no_tour
from bot.errors import Refusal
from bot.grammar.syntax import WATCH_QUEENS, WATCH_TOUR
from bot.i18n import _
from bot.tour.job import solving
from bot.tour.words import holes
from bot.watch import job, words
from bot.watch.job import MOST_STEPS, QueensSearch, TourSearch
from bot.watch.request import read_watched_queens, read_watched_tour
from bot.watch.words import Lesson, QueensLesson, TourLesson, TreeLesson

_SLIDE_ZOOM = 3  # 2,160 pixels, which is the height of a 4K screen


def watch(arguments: Namespace) -> int:
    typed, path = " ".join(arguments.request).split(), arguments.output
    puzzles = [word for word in typed if word.lower() in ("queens", "tour")]
    if len(puzzles) != 1:
        raise Refusal(_("Name one puzzle to watch, either queens or tour."))
    typed.remove(puzzles[0])

    if puzzles[0].lower() == "queens":
        if arguments.tree:
            typed.append("tree")
        watched = read_watched_queens(" ".join(typed), WATCH_QUEENS.in_terminal())
        search, as_tree = QueensSearch(watched.size), watched.as_tree
        _check_file(path, as_tree, f"/watch queens {watched}")
        return _save_tree(path, search) if as_tree else _save_film(path, QueensLesson(search))
    if arguments.tree:
        raise Refusal(_("Only the search for queens is drawn as a tree, so leave out --tree for a tour."))

    asked = read_watched_tour(" ".join(typed), WATCH_TOUR.in_terminal())
    _check_file(path, False, f"/watch tour {asked}")
    say_how_read(asked.conversions)
    tour = solving.choose_start(asked)
    failure = solving.rule_out(tour)
    if failure:
        return no_tour(arguments, tour, failure, WATCH_TOUR)
    return _save_film(path, TourLesson(TourSearch(tour)))


def _check_file(path: Path, as_tree: bool, offer: str) -> None:
    """A search can take many seconds, so find out beforehand whether its picture can be saved."""
    if path.suffix.lower() != (".png" if as_tree else ".gif"):
        raise Refusal(_("A film's file name must end in .gif. With --tree, the name must end in .png."), offer)
    is_new = not os.path.lexists(path)
    with writing(path):
        path.open("ab").close()
        if is_new:
            path.unlink()


def _save_film(path: Path, lesson: Lesson) -> int:
    result = job.draw_film(lesson.search)
    write_picture(path, result.film.data)
    key = [lesson.legend(result.film.marks), holes.legend(lesson.board)]
    say(*filter(None, [lesson.title(), *words.summary(result), *key]))
    return ANSWERED


def _save_tree(path: Path, search: QueensSearch) -> int:
    lesson, picture = TreeLesson(search), job.draw_tree_step(search, MOST_STEPS, _SLIDE_ZOOM)
    write_picture(path, picture.data)
    say(lesson.title(), lesson.legend(picture.marks))
    return ANSWERED
