"""The readings of a list of squares, by name or as pairs of row and column."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from statistics import median_low

from bot.check.reading.answer import Answer, Form, PuzzleKind, Reading, square_at
from bot.check.reading.lines import Line, LineKind
from bot.check.reading.paragraphs import Paragraph
from bot.errors import BadRequest
from bot.i18n import _
from solvers.board import Board, Square
from solvers.knight.checking import is_move

Coordinates = tuple[int, int]  # file and rank

_USUAL_SIDE = 8


def readings(paragraph: Paragraph) -> Iterator[Reading]:
    """Yield the list as a tour and as queens.

    A list does not say how large its board is. We take the smallest board that holds it, unless it has half or fewer of
    the squares or queens for that board. Then it is probably unfinished, and we take a square board of at least 8×8.
    """
    whole = paragraph[0]._replace(items=[item for line in paragraph for item in line.items])
    if (lowest := min(whole.items)) < 0:
        return
    first = 1 if whole.kind is LineKind.PAIRS and lowest else 0
    reach = [max(whole.items[start::2]) + 1 - first for start in (0, 1)]
    box = Board(*reach) if whole.kind is LineKind.NAMES else Board(*reversed(reach))
    side, usual = max(reach), median_low(line.length for line in paragraph)
    roomy = _roomy(box)

    if len(paragraph) > 1 and usual >= box.area:
        yield [_tour(line, box, first) for line in paragraph]
    else:
        yield [_tour(whole, box if 2 * whole.length > box.area else roomy, first)]
    if len(paragraph) > 1 and usual == side:
        yield [_answer(PuzzleKind.QUEENS, line, Board(side, side), first) for line in paragraph]
    # Allow a wrong answer some extra queens, but more than two for each rank must be a tour.
    elif whole.length <= 2 * side:
        yield [_answer(PuzzleKind.QUEENS, whole, Board(side, side) if 2 * whole.length > side else roomy, first)]


def around(tour: Answer, holes: Collection[Coordinates]) -> Answer:
    """Move a tour that was read from names onto a board that holds both its squares and these holes."""
    places = list(map(tour.board.locate, tour.squares))
    board = Board(*(max(axis) + 1 for axis in zip(*places, *holes, strict=True)))
    if not 0 < board.area - len(holes) < 2 * len(places):
        board = _roomy(board)
    if len(holes) == board.area:
        raise BadRequest(_("That takes out every square, and leaves nothing to tour."))
    board = replace(board, holes=frozenset(board.square(*hole) for hole in holes))
    return replace(tour, board=board, squares=_once_each(board, [board.square(*place) for place in places]))


def _roomy(box: Board) -> Board:
    side = max(*box.sides, _USUAL_SIDE)
    return Board(side, side)


def _answer(puzzle: PuzzleKind, line: Line, board: Board, first: int) -> Answer:
    places = zip(line.items[::2], line.items[1::2], strict=True)
    if line.kind is LineKind.NAMES:
        return Answer(puzzle, Form.NAMES, board, [board.square(*place) for place in places], line.number)
    squares = [square_at(board, row - first, column - first) for row, column in places]
    return Answer(puzzle, Form.PAIRS, board, squares, line.number, first)


def _tour(line: Line, board: Board, first: int) -> Answer:
    listed = _answer(PuzzleKind.TOUR, line, board, first)
    return replace(listed, squares=_once_each(board, listed.squares))


def _once_each(board: Board, squares: Sequence[Square]) -> Sequence[Square]:
    """Drop repeats that are only notation: a list of moves (a1-b3 b3-c5), or a closed tour's start named again."""
    if len(squares) > 2 and squares[1:-1:2] == squares[2::2] and not len(squares) % 2:
        squares = [squares[0], *squares[1::2]]
    returns = len(squares) == board.area + 1 and squares[-1] == squares[0] and is_move(board, *squares[-2:])
    return squares[:-1] if returns else squares
