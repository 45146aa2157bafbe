"""`knightqueen watch`, which saves the pictures of /watch. It loads neither Discord nor the database."""

import os
import sys
from argparse import Namespace
from pathlib import Path

from bot.cli.output import ANSWERED, NO_ANSWER, say, write_picture, writing
from bot.errors import Refusal
from bot.grammar.holes import unpacked
from bot.grammar.squares import describe_conversions
from bot.i18n import _
from bot.tour import words as tour_words
from bot.tour.job import solving
from bot.tour.job.alternatives import alternatives
from bot.tour.request import LARGEST_WATCHED, TourRequest
from bot.tour.words import holes
from bot.watch import job, words
from bot.watch.job import MOST_STEPS, QueensSearch, TourSearch
from bot.watch.request import read_watched_size, read_watched_tour
from bot.watch.words import Lesson, QueensLesson, TourLesson, TreeLesson

_SLIDE_ZOOM = 3  # 2,160 pixels, which is the height of a 4K screen


def watch(arguments: Namespace) -> int:
    try:
        return _watch(arguments.request, arguments.output, arguments.tree)
    except Refusal as refusal:
        # The refusal is printed with this example, so make it the nearest request that works.
        for offer in [offer for offer in refusal.offers if offer.startswith("/watch ")][:1]:
            options = "--tree -o tree.png" if arguments.tree else "-o film.gif"
            arguments.example = f"{unpacked(offer).removeprefix('/')} {options}"
        raise


def _watch(request: list[str], path: Path, as_tree: bool) -> int:
    typed = " ".join(request).split()
    puzzles = [word for word in typed if word.lower() in ("queens", "tour")]
    if len(puzzles) != 1:
        raise Refusal(_("Name one puzzle to watch, either queens or tour."))
    typed.remove(puzzles[0])

    if puzzles[0].lower() == "queens":
        search = QueensSearch(read_watched_size(" ".join(typed)))
        _check_file(path, as_tree, f"/watch queens {search.size}")
        return _save_tree(path, search) if as_tree else _save_film(path, QueensLesson(search))
    if as_tree:
        raise Refusal(_("Only the search for queens is drawn as a tree, so leave out --tree for a tour."))

    asked = read_watched_tour(" ".join(typed))
    _check_file(path, as_tree, f"/watch tour {asked}")
    if asked.conversions:
        print(describe_conversions(asked.conversions), file=sys.stderr)
    tour = solving.choose_start(asked)
    if failure := solving.rule_out(tour):
        say(*_why_no_tour(tour, failure))
        return NO_ANSWER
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


def _why_no_tour(request: TourRequest, failure: solving.Impossible | solving.Inconclusive) -> list[str]:
    if isinstance(failure, solving.Inconclusive):
        return [tour_words.undecided()]
    nearest = [each.with_named_holes for each in alternatives(request) if max(each.board.sides) <= LARGEST_WATCHED]
    offer = [_("The nearest request that works: {request}").format(request=each) for each in nearest[:1]]
    return [tour_words.no_tour(request), tour_words.why_not(request, failure.reason), *offer]
