"""Sentences about solutions and positions of N queens."""

from collections.abc import Sequence

from bot.formatting import queens_title, square_list
from bot.grammar.squares import first_number
from bot.i18n import _, gettext_noop, ngettext
from bot.queens.request import GivenQueens, Page, nearest_solvable
from render.canvas import RowsFromTop
from render.queens import shows_pieces
from solvers.board import Board, Square, file_name
from solvers.queens import numbering
from solvers.queens.conflicts import Conflict, Line
from solvers.queens.no_completion import Bottleneck
from solvers.queens.numbering import PUBLISHED_COUNTS, number_of
from solvers.queens.search import Solution
from solvers.queens.symmetry import Symmetry, family, symmetry

LONGEST_ALT = 1024
_MOST_CONFLICTS = 45  # every pair of the ten queens that a game can have
_MOST_REASONS = 3  # conflicts that explain a position; more would push its button off a phone's screen
_MOST_IN_TITLE = 12
_MOST_PAIRS_IN_TITLE = 8

_LINES = {
    Line.ROW: gettext_noop("{earlier} and {later} share a row"),
    Line.COLUMN: gettext_noop("{earlier} and {later} share a column"),
    Line.DIAGONAL: gettext_noop("{earlier} and {later} share a diagonal"),
}
_SYMMETRIES = {
    Symmetry.QUARTER_TURN: gettext_noop("Symmetry: a quarter turn of the board leaves it the same."),
    Symmetry.HALF_TURN: gettext_noop("Symmetry: a half turn of the board leaves it the same."),
}


def heading(page: Page) -> str:
    if page.completions:
        return _completion_heading(page)
    if page.distinct:
        text = _("{puzzle} · Distinct solution {number:,} of {last:,}")
    elif page.is_sample:
        text = _("{puzzle} · Sample {number:,}")
    else:
        text = _("{puzzle} · Solution {number:,} of {last:,}")
    return text.format(puzzle=queens_title(page.size), number=page.number, last=page.last)


def board_title(given: GivenQueens) -> str:
    return _without_holes(queens_title(given.size), given)


def own_counting(given: GivenQueens) -> RowsFromTop | None:
    """How the person numbers rows and columns, or None if they named their squares as in chess."""
    if not given.conversions:
        return None
    return RowsFromTop(given.size, first_number(given.conversions))


def counting_note(counting: RowsFromTop | None) -> str:
    if not counting:
        return ""
    return _("Squares are (row,column), counting from {first} at the top left.").format(first=counting.first)


def position_text(given: GivenQueens, counting: RowsFromTop | None) -> str:
    """The position as a request. Programs' numbers are kept only where they would be read back as the same squares."""
    if not counting or not given.queens or given.holes:
        return str(given)
    text = f"{given.size} {_names(given.size, given.queens, counting)}"
    # A request is counted from 0 only if it has a 0 in it.
    has_zero = any(counting.row(rank) == 0 or file == 0 for file, rank in map(given.board.locate, given.queens))
    return text if counting.first == 1 or has_zero else str(given)


def not_completed(given: GivenQueens, counting: RowsFromTop | None = None) -> str:
    text = _("{puzzle} · No solution with {queens}") if given.queens else _("{puzzle} · No solution")
    puzzle = _without_holes(queens_title(given.size), given, counting)
    return text.format(puzzle=puzzle, queens=_first_few(given.size, given.queens, counting))


def why_not_completed(
    size: int, clashes: Sequence[Conflict], bottleneck: Bottleneck | None, counting: RowsFromTop | None = None
) -> list[str]:
    if not bottleneck:
        unsolvable = [why_unsolvable(size)] if nearest_solvable(size) != size else []
        return [*unsolvable, *conflict_list(size, clashes[:_MOST_REASONS], counting)]
    why = _("{line} has no safe square left.")
    if bottleneck.safe:
        why = ngettext(
            "{line} has one safe square left, {safe}. With a queen there, some other row always runs out of safe "
            "squares.",
            "{line} has only these safe squares: {safe}. With a queen on any of them, some other row always runs out "
            "of safe squares.",
            len(bottleneck.safe),
        )
    safe = _names(size, bottleneck.safe, counting)
    return [why.format(line=_line_name(size, bottleneck, counting), safe=safe)]


def undecided() -> str:
    return _("Undecided: the search reached its limit before it completed this position or ruled it out.")


def holes_legend(holes: Sequence[Square]) -> str:
    return _("Striped squares are holes: no queen may stand there, but she attacks across them.") if holes else ""


def dots_legend(size: int) -> str:
    return "" if shows_pieces(size) else _("Each dot is a queen.")


def squares(size: int, queens: Sequence[Square]) -> str:
    return f"`{square_list(Board(size, size), queens)}`"


def conflict_list(size: int, clashes: Sequence[Conflict], counting: RowsFromTop | None = None) -> list[str]:
    return [f"⚠️ {conflict(size, clash, counting)}" for clash in clashes[:_MOST_CONFLICTS]]


def conflict(size: int, clash: Conflict, counting: RowsFromTop | None = None) -> str:
    earlier = _names(size, [clash.earlier], counting)
    later = _names(size, [clash.later], counting)
    return _(_LINES[clash.line]).format(earlier=earlier, later=later)


def symmetry_of(files: Sequence[int]) -> str:
    """Most solutions have none, which is not worth a line."""
    found = symmetry(files)
    return _(_SYMMETRIES[found]) if found else ""


def no_solution(size: int) -> str:
    return _("{puzzle} · No solution").format(puzzle=queens_title(size))


def why_unsolvable(size: int) -> str:
    """Explain why there is no solution. Only sizes 2 and 3 have none."""
    if size == 2:
        return _("On a 2×2 board a queen attacks all three other squares.")
    return _(
        "On a 3×3 board, a queen in the middle row either attacks all of another row, or forces the other two "
        "queens into one column."
    )


def counts(total: int, distinct: int) -> str:
    solutions = ngettext("{count:,} solution", "{count:,} solutions", total).format(count=total)
    return _("{solutions}, {distinct:,} distinct under rotation and reflection.").format(
        solutions=solutions, distinct=distinct
    )


def count_with_holes(size: int, total: int) -> str:
    text = ngettext(
        "{count:,} solution avoids the holes, out of {all:,} on the whole board.",
        "{count:,} solutions avoid the holes, out of {all:,} on the whole board.",
        total,
    )
    return text.format(count=total, all=numbering.count(size))


def source_of_counts(size: int) -> str:
    """Only counts that are not our own are cited."""
    return _("These are the published counts: OEIS A000170 and A002562.") if size in PUBLISHED_COUNTS else ""


def alt_text(size: int, queens: Sequence[Square]) -> str:
    if not queens:
        return _("An empty {size}×{size} board.").format(size=size)
    text = _("The {size}×{size} board, with queens on {squares}")
    text = text.format(size=size, squares=square_list(Board(size, size), queens))
    short = _("The {size}×{size} board, with {count} queens.").format(size=size, count=len(queens))
    return text if len(text) <= LONGEST_ALT else short


def about_page(page: Page, files: Solution) -> list[str]:
    if page.completions:
        return [_how_many_fit(page)]
    if page.distinct:
        return [_place_among_all(files), symmetry_of(files)]
    if page.is_sample:
        return [_("Solutions of this size are too many to number, so this is a sample: the same one every time.")]
    return [symmetry_of(files)]


def wrapping(page: Page, by: int) -> str:
    """Return a notice if stepping by `by` wraps round an end of the series, or else an empty string."""
    if 1 <= page.number + by <= page.last:
        return ""
    if page.last == 1:
        return _("This is the only one. `/queens show 8` has more to step through.")
    if by > 0 and page.is_cut_short:
        return _("That is as far as I go, so we wrap round to the first.")
    if by > 0:
        return _("That was the last one, so we wrap round to the first.")
    return _("That was the first one, so we wrap round to the last.")


def _completion_heading(page: Page) -> str:
    given = page.position
    queens = _first_few(page.size, page.given)
    if page.last == 1:
        text = _("{puzzle} · A solution with {queens}") if page.given else _("{puzzle} · A solution")
        return text.format(puzzle=board_title(given), queens=queens)
    if page.holes and not page.given:
        text = _("{puzzle} · Solution {number:,} of {last:,}")
        return text.format(puzzle=board_title(given), number=page.number, last=page.last)
    position = queens_title(page.size)
    if page.given:
        position = _("{puzzle} with {queens}").format(puzzle=position, queens=queens)
    if not page.is_cut_short:
        text = _("{position} · Completion {number:,} of {last:,}")
    elif given.is_large:
        text = _("{position} · Completion {number:,}")
    else:
        text = _("{position} · Completion {number:,} of the first {last:,}")
    return text.format(position=_without_holes(position, given), number=page.number, last=page.last)


def _without_holes(title: str, given: GivenQueens, counting: RowsFromTop | None = None) -> str:
    if not given.holes:
        return title
    return _("{board} without {squares}").format(board=title, squares=_first_few(given.size, given.holes, counting))


def _first_few(size: int, squares: Sequence[Square], counting: RowsFromTop | None = None) -> str:
    most = _MOST_PAIRS_IN_TITLE if counting else _MOST_IN_TITLE
    names = _names(size, squares[:most], counting)
    return f"{names} …" if len(squares) > most else names


def _names(size: int, squares: Sequence[Square], counting: RowsFromTop | None) -> str:
    board = Board(size, size)
    if not counting:
        return square_list(board, squares)
    return " ".join(f"({counting.row(rank)},{counting.column(file)})" for file, rank in map(board.locate, squares))


def _line_name(size: int, bottleneck: Bottleneck, counting: RowsFromTop | None) -> str:
    rank, file = divmod(bottleneck.squares[0], size)
    if bottleneck.line is Line.ROW:
        return _("Row {rank}").format(rank=counting.row(rank) if counting else rank + 1)
    return _("Column {file}").format(file=counting.column(file) if counting else file_name(file))


def _how_many_fit(page: Page) -> str:
    """As a rule the heading gives the count, and this is empty."""
    if page.last == 1:
        return _("This is the only solution that fits.")
    if page.is_cut_short and not page.position.is_large:
        return _("More than {count:,} solutions fit. Add a queen to narrow them down.").format(count=page.last)
    return ""


def _place_among_all(files: Solution) -> str:
    text = _(
        "This is solution {number:,} of all {total:,}. Turning and mirroring it gives {members} in all, counting "
        "this one."
    )
    return text.format(total=numbering.count(len(files)), number=number_of(files), members=len(family(files)))
