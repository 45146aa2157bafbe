"""Sentences about a tour and its picture, and about why a request has no tour."""

from collections.abc import Sequence

from bot.formatting import board_title, duration, file_names_note, search_counts, shows_only
from bot.i18n import _, gettext_noop
from bot.tour.job import OptionsPicture
from bot.tour.job.solving import GaveUp, Impossible, Inconclusive, SearchStats, Unsolved
from bot.tour.request import TourRequest
from bot.tour.words import holes
from render.layout import lay_out
from render.tour import Detail, detail, shows_closing_move
from render.window import LAST_NUMBERED, Window
from solvers.board import Board, Square, file_name
from solvers.knight import Reason

_REASONS = {
    Reason.TOO_NARROW: gettext_noop(
        "With a side of 1 or 2 the knight has no room to turn, and some squares can never be reached."
    ),
    Reason.CENTRE_CUT_OFF: gettext_noop("No knight's move leads to or from the centre of a 3×3 board."),
    Reason.TOO_SMALL: gettext_noop(
        "This board is too cramped: from every start, every route leaves a square out. The nearest boards with "
        "tours are 4×3, 7×3, 5×4 and 5×5."
    ),
    Reason.ODD_AREA: gettext_noop(
        "The knight changes colour with every move, so a round trip needs as many light squares as dark ones. "
        "This board has an odd number of squares."
    ),
    Reason.FOUR_WIDE: gettext_noop(
        "On a board 4 squares wide, the knight can move from the two outer lines only to the two inner ones. A "
        "closed tour would have to alternate between outer and inner, so it would reach outer squares of only one "
        "colour."
    ),
    Reason.SHORT_STRIP: gettext_noop("A board 3 squares wide must be at least 10 long to have a closed tour."),
    Reason.START_COLOUR: gettext_noop(
        "The knight changes colour with every move, and this board has one more dark square than light. "
        "So a tour starts on a dark square, and {start} is light."
    ),
    Reason.START_INNER_LINE: gettext_noop(
        "On a board 4 squares wide, the knight can move from the two outer lines only to the two inner ones. "
        "Starting on {start}, an inner square, it would have to alternate between inner and outer, so it would "
        "reach outer squares of only one colour."
    ),
    Reason.START_TRAPPED: gettext_noop(
        "This board is so narrow that nearly every move is forced, and every route from {start} leaves a square out."
    ),
    Reason.END_COLOUR: gettext_noop(
        "The knight changes colour with every move, so after {moves:,} moves from {start} it cannot be on a "
        "square of the same colour as {end}."
    ),
    Reason.END_INNER_LINE: gettext_noop(
        "On a board 4 squares wide, a tour must start and end on the two outer lines, but {end} is on an inner one."
    ),
    Reason.END_TOO_FAR: gettext_noop(
        "A closed tour ends one move away from its start, but {end} is not a knight's move from {start}."
    ),
    Reason.END_TOO_NEAR: gettext_noop("{end} is a knight's move from {start}, so every tour between them is closed."),
    Reason.ALWAYS_CLOSED: gettext_noop("The moves are so forced that every such tour ends a move from its start."),
    Reason.END_UNREACHABLE: gettext_noop(
        "A complete search shows that every route from {start} to {end} leaves a square out."
    ),
    **holes.REASONS,
}

_PICTURE_KEYS = {
    Detail.LINES: gettext_noop("The path turns from teal to orange on its way from 1 to the knight."),
    Detail.COLOURS: gettext_noop(
        "The moves are too small to draw, so a square's colour shows when it is visited: teal first, orange last. "
        "Any stripes show the knight sweeping the board, strip by strip."
    ),
}


def asked(request: TourRequest) -> str:
    """The whole request, for a title."""
    route = _("{board} from {start}") if request.end is None else _("{board} from {start} to {end}")
    parts = [route.format(**_title_placeholders(request))]
    if request.closed or request.open:
        parts.append(_("closed") if request.closed else _("open"))
    if request.algorithm != "auto":
        parts.append(request.algorithm)
    return " · ".join(parts)


def title(request: TourRequest) -> str:
    return _("Knight's tour · {request}").format(request=asked(request))


def no_tour(request: TourRequest, reason: Reason) -> str:
    """The title when there is no tour. It names no algorithm, because none could find one."""
    heading = _("No {tour} of {board} from {start}")
    if request.end is not None:
        heading = _("No {tour} of {board} from {start} to {end}")
    elif reason.blames_the_board:
        heading = _("No {tour} of {board}")
    return heading.format(**_title_placeholders(request))


def why_not(request: TourRequest, reason: Reason) -> str:
    facts = _placeholders(request)
    if reason in holes.REASONS:
        facts |= holes.reason_placeholders(request.board, reason, request.start)
    why = _(_REASONS[reason]).format(**facts)
    if request.random and reason.blames_the_start:
        return _("A tour also works backwards.") + "\n" + why
    return why


def why_unsolved(request: TourRequest, failure: Unsolved) -> tuple[str, str]:
    """A title and the reason, for chat and the terminal alike."""
    match failure:
        case Impossible(reason):
            return no_tour(request, reason), why_not(request, reason)
        case GaveUp(stats):
            text = _("{algorithm} gave up after {work}. There may still be a tour: try the algorithm auto.")
            return title(request), text.format(algorithm=stats.algorithm, work=work(stats))
        case Inconclusive():
            undecided = _("Undecided: the search reached its limit before it found such a tour or ruled one out.")
            return title(request), undecided


def options_legend(request: TourRequest, reason: Reason, options: OptionsPicture) -> str:
    """What the picture under `no_tour` shows."""
    sentences = []
    if options.ringed:
        sentences.append(_("Red rings mark the squares at fault."))
    if options.any_works:
        if request.random or reason.blames_the_end or not options.shows_asked:
            sentences.append(_("Dots mark where such a tour can end."))
        else:
            sentences.append(_("Dots mark where such a tour can start."))
    return " ".join(sentences)


def orientation(board: Board) -> str:
    """Say which way files and ranks run, and what files past z are called. A small square board needs neither."""
    note = file_names_note(board)
    if board.files == board.ranks:
        return note
    if board.files == 1:
        text = _("The board has one file, and its {ranks:,} ranks run up.")
    elif board.ranks == 1:
        text = _("The board has one rank, and its {files:,} files run across.")
    elif note:  # "files a–all" would be confusing on a board 1,000 wide, so we give their count
        text = _("{files:,} files run across, and {ranks:,} ranks run up.")
    else:
        text = _("Files a–{file} run across, and ranks 1–{ranks} run up.")
    sentence = text.format(file=file_name(board.files - 1), files=board.files, ranks=board.ranks)
    return f"{sentence} {note}".strip()


def route(board: Board, start: Square, end: Square, closed: bool) -> str:
    sentence = _("An open tour from {start} to {end}.")
    if start == end:
        sentence = _("{start} is the only square, so the tour needs no move.")
    elif closed:
        sentence = _("A closed tour from {start} to {end}, which is one move from the start.")
    return sentence.format(start=board.name(start), end=board.name(end))


def step_counts(stats: SearchStats) -> list[str]:
    if stats.placements is None or stats.backtracks is None:
        return []
    return search_counts(stats.placements, stats.backtracks)


def work(stats: SearchStats) -> str:
    return " · ".join([*step_counts(stats), duration(stats.seconds)])


def solved_by(stats: SearchStats) -> str:
    """Only a classic search has work that is worth knowing."""
    if stats.algorithm == "auto":
        return ""
    return _("Solved by {algorithm}: {work}").format(algorithm=stats.algorithm, work=work(stats))


def tour_legend(board: Board, closed: bool) -> list[str]:
    return [
        _(_PICTURE_KEYS[detail(board)]) if detail(board) in _PICTURE_KEYS else "",
        closing(closed and shows_closing_move(board)),
        holes.legend(board),
        _folds(board),
    ]


def close_up_legend(windows: Sequence[Window], closed: bool) -> list[str]:
    dots = ""
    if windows[0].board.area > LAST_NUMBERED:
        text = _("The first {count} squares are numbered, and later ones are dots: teal early, orange late.")
        dots = text.format(count=LAST_NUMBERED)
    if len(windows) == 1:
        return [part_shown(windows[0]), dots, closing(closed)]
    return [_("One part shows the start, and the other the end."), dots]


def part_shown(window: Window) -> str:
    return _folds(window.board) if window.is_whole else shows_only(window.board, window.squares)


def closing(drawn: bool) -> str:
    return _("The dashed line is the move that closes the tour.") if drawn else ""


def _placeholders(request: TourRequest) -> dict[str, object]:
    board = request.board
    return {
        "tour": _kind_of_tour(request),
        "board": board_title(board),
        "start": board.name(request.start),
        "end": "" if request.end is None else board.name(request.end),
        "moves": board.area - 1,
    }


def _title_placeholders(request: TourRequest) -> dict[str, object]:
    placeholders = _placeholders(request)
    if request.random:
        placeholders["start"] = _("any square")
    return placeholders


def _kind_of_tour(request: TourRequest) -> str:
    if request.closed:
        return _("closed tour")
    return _("open tour") if request.open else _("tour")


def _folds(board: Board) -> str:
    parts = len(lay_out(board).panels)
    return _("The board is long, so the picture shows it in {count} parts.").format(count=parts) if parts > 1 else ""
