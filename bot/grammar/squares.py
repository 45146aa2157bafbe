"""From a square as it was typed to a square of the board."""

from collections.abc import Iterable

from bot.errors import BadRequest
from bot.grammar.tokens import Landmark, RowColumn, SquareName, Token, TypedSquare, quoted
from bot.i18n import _
from solvers.board import Board, Square, file_name, parse_file

_PIECES = ("n", "q")  # the letters that chess puts before a square, as in Nf3
_MOST_DESCRIBED = 12  # enough to show how the rest were read

# The squares that were typed as a row and a column, each with the name that it turned out to have.
Conversions = tuple[tuple[RowColumn, str], ...]


class OffBoard(BadRequest):
    def __init__(self, cause: str, nearest: Square) -> None:
        super().__init__(cause)
        self.nearest = nearest


def locate(typed: TypedSquare, board: Board) -> Square:
    """The one square that is meant. Raises BadRequest if it is off the board, or could be any of several."""
    square, *others = squares_meant(typed, board)
    if others:
        names = _(", ").join(map(board.name, [square, *others]))
        raise BadRequest(_("That could be any of {squares}. Name one of them.").format(squares=names))
    return square


def squares_meant(typed: TypedSquare, board: Board) -> list[Square]:
    """Only a landmark, such as "corner", can mean more than one. Raises OffBoard."""
    match typed:
        case SquareName():
            return [_by_name(typed, board)]
        case RowColumn():
            return [_by_row_and_column(typed, board)]
        case Landmark():
            return _by_landmark(typed, board)


def conversions_of(tokens: Iterable[Token], board: Board) -> Conversions:
    """Each square that was typed as a row and a column, with its name. They must all be on the board."""
    return tuple((token, board.name(locate(token, board))) for token in tokens if isinstance(token, RowColumn))


def describe_conversions(conversions: Conversions) -> str:
    """Programs number rows in different ways, so a reply says how they were read. Empty if none were typed."""
    if not conversions:
        return ""
    text = _("row {row}, column {column} is {square}")
    each = [text.format(row=typed.row, column=typed.column, square=name) for typed, name in dict.fromkeys(conversions)]
    if len(each) > _MOST_DESCRIBED:
        each[_MOST_DESCRIBED:] = ["…"]
    sentence = _("Counting from {first} at the top left: {squares}.")
    return sentence.format(first=first_number(conversions), squares=_("; ").join(each))


def first_number(conversions: Conversions) -> int:
    """Whether the rows and columns count from 0 or from 1. All those of one request count alike."""
    typed, _name = conversions[0]
    return typed.first


def _by_name(name: SquareName, board: Board) -> Square:
    file = name.file
    letters = file_name(file)
    if file >= board.files and letters.startswith(_PIECES):  # on a board wide enough, nf is a file
        without_piece = parse_file(letters[1:])
        if 0 <= without_piece < board.files:
            file = without_piece
    if board.holds(file, name.rank):
        return board.square(file, name.rank)
    cause = _("{square} is off the {files}×{ranks} board, which runs from a1 to {last}.").format(
        square=quoted(name), files=board.files, ranks=board.ranks, last=board.name(board.indexes[-1])
    )
    raise OffBoard(cause, board.clamp(file, name.rank))


def _by_row_and_column(typed: RowColumn, board: Board) -> Square:
    bottom = typed.first + board.ranks - 1
    right = typed.first + board.files - 1
    file, rank = typed.column - typed.first, bottom - typed.row
    if board.holds(file, rank):
        return board.square(file, rank)
    cause = _(
        "{square} is off the {files}×{ranks} board, whose rows run from {first} to {bottom} "
        "and columns from {first} to {right}."
    ).format(square=quoted(typed), files=board.files, ranks=board.ranks, first=typed.first, bottom=bottom, right=right)
    raise OffBoard(cause, board.clamp(file, rank))


def _by_landmark(landmark: Landmark, board: Board) -> list[Square]:
    """The squares that a landmark may mean, from the bottom left. A side of even length has two middle lines."""
    right, top = board.files - 1, board.ranks - 1
    files, ranks = {
        Landmark.TOP_LEFT: ([0], [top]),
        Landmark.TOP_RIGHT: ([right], [top]),
        Landmark.BOTTOM_LEFT: ([0], [0]),
        Landmark.BOTTOM_RIGHT: ([right], [0]),
        Landmark.CORNER: ([0, right], [0, top]),
        Landmark.CENTRE: ([right // 2, board.files // 2], [top // 2, board.ranks // 2]),
    }[landmark]
    return sorted({board.square(file, rank) for file in files for rank in ranks})
