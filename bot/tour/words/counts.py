"""Sentences about how many tours there are."""

from bot.formatting import board_name, board_title
from bot.i18n import _, ngettext
from bot.tour.request import TourRequest
from bot.tour.words import why_not
from solvers.board import Board, Square
from solvers.knight.existence import obstacle
from solvers.knight.known_counts import MOST_SQUARES, TourCount, look_up


def title(board: Board, start: Square | None) -> str:
    asked = board_title(board)
    if start is not None:
        asked = _("{board} from {start}").format(board=asked, start=board.name(start))
    return _("How many tours · {request}").format(request=asked)


def lines(board: Board, start: Square | None) -> list[str]:
    """The count that was asked for. If that of the start is unknown, those of the whole board stand in for it."""
    count = look_up(board, start)
    if count.from_anywhere == 0:
        return [_("This board has no tour, from any square."), *_why_none(board, board.squares[0])]
    sentences = [] if start is None else _from_start(board, start, count)
    if start is not None and count.tours is not None:
        return sentences
    if start is None or count.from_anywhere:
        sentences.append(_from_anywhere(count.from_anywhere))
    if count.closed_tours is not None:
        sentences.append(_closed(count.closed_tours))
    if look_up(board).source == "OEIS":
        sentences.append(_("These are the published counts: OEIS A165134 and A001230."))
    if count.from_anywhere is None:
        sentences.append(_limits(board))
    return sentences


def closed_lines(board: Board, start: Square | None) -> list[str]:
    count = look_up(board)
    if count.closed_tours is None:
        return [_("We do not know how many closed tours this board has."), _limits(board)]
    sentences = [_closed(count.closed_tours)]
    if count.closed_tours and start is not None:
        sentences.append(_("Each of them can start on {start}, in either direction.").format(start=board.name(start)))
    if count.closed_tours and count.source == "OEIS":
        sentences.append(_("These are the published counts: OEIS A165134 and A001230."))
    return sentences


def legend(start: Square | None) -> str:
    """How to read the picture. With a start it needs no words, since the knight stands on the count just given."""
    return _("Each square shows how many tours start there.") if start is None else ""


def alt_text(board: Board) -> str:
    numbers = look_up(board).by_start or ()
    starts = ", ".join(f"{board.name(square)} {tours}" for square, tours in enumerate(numbers))
    text = _("The {board} board, with the number of tours from each square: {starts}")
    return text.format(board=board_name(board), starts=starts)


def _from_start(board: Board, start: Square, count: TourCount) -> list[str]:
    name = board.name(start)
    if count.tours is None:
        return [_("We do not know how many tours start on {start}.").format(start=name)]
    if count.tours == 0:
        return [_("No tour starts on {start}.").format(start=name), *_why_none(board, start)]
    text = ngettext("{count:,} tour starts on {start}.", "{count:,} tours start on {start}.", count.tours)
    return [text.format(count=count.tours, start=name)]


def _from_anywhere(tours: int | None) -> str:
    if tours is None:
        return _("We do not know how many tours this board has.")
    text = ngettext("{count:,} tour in all.", "{count:,} tours in all, counting each direction separately.", tours)
    return text.format(count=tours)


def _closed(closed: int) -> str:
    if closed == 0:
        return _("No tour of this board is closed.")
    return _("{count:,} closed tours, counting each loop once.").format(count=closed)


def _why_none(board: Board, start: Square) -> list[str]:
    reason = obstacle(board, start)
    return [why_not(TourRequest(board, start), reason)] if reason else []


def _limits(board: Board) -> str:
    if board.holes:
        return _("We count tours only on boards without holes.")
    text = _("We have counted every board of up to {most} squares. For 7×7 and 8×8 we have the published totals.")
    return text.format(most=MOST_SQUARES)
