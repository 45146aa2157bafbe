"""What is said under a solution that is being browsed."""

from bot.i18n import _, ngettext
from bot.requests.pages import Page
from bot.words.queens import symmetry_of
from solvers.queens import numbering
from solvers.queens.checking import number_of
from solvers.queens.search import Solution
from solvers.queens.symmetry import family, symmetry


def about(page: Page, files: Solution) -> list[str]:
    if page.completions:
        gold = ngettext("Your queen is the gold one.", "Your queens are the gold ones.", len(page.given))
        return [gold if page.given else "", _how_many_fit(page)]
    if page.distinct:
        return [_place_among_all(files), symmetry_of(files) if symmetry(files) else ""]
    if page.is_sample:
        return [_("Solutions of this size are too many to number, so this is a sample: the same one every time.")]
    return [symmetry_of(files)]


def wrapping(page: Page, by: int) -> str:
    """Nothing, unless this step from the page passes an end of its series."""
    if 1 <= page.number + by <= page.last:
        return ""
    if page.last == 1:
        return _("This is the only one. `/queens show 8` has more to step through.")
    if by > 0 and page.is_cut_short:
        return _("That is as far as I go, so we wrap round to the first.")
    if by > 0:
        return _("That was the last one, so we wrap round to the first.")
    return _("That was the first one, so we wrap round to the last.")


def _how_many_fit(page: Page) -> str:
    text = ngettext("{count:,} solution fits this position.", "{count:,} solutions fit this position.", page.last)
    if page.is_cut_short:
        text = _("More than {count:,} solutions fit this position, and I stop counting there. Add a queen for fewer.")
    return text.format(count=page.last)


def _place_among_all(files: Solution) -> str:
    text = _("Among all {total:,} it is solution {number:,}. Turned and mirrored, it gives a family of {members}.")
    return text.format(total=numbering.count(len(files)), number=number_of(files), members=len(family(files)))
