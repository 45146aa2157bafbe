"""From a square as it was typed to a square of the board."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from bot.errors import BadRequest
from bot.grammar.tokens import RowColumn, SquareName, TypedSquare, quoted
from bot.i18n import _
from solvers.board import Board, Square, file_name, parse_file

_PIECES = ("n", "q")

_MOST_TOLD = 12  # enough to show how all were read


class OffBoard(BadRequest):
    def __init__(self, cause: str, nearest: Square) -> None:
        super().__init__(cause)
        self.nearest = nearest


def locate(typed: TypedSquare, board: Board) -> Square:
    return _by_name(typed, board) if isinstance(typed, SquareName) else _by_row_and_column(typed, board)


def _by_name(name: SquareName, board: Board) -> Square:
    file, letters = name.file, file_name(name.file)
    if file >= board.files and letters.startswith(_PIECES) and 0 <= parse_file(letters[1:]) < board.files:
        file = parse_file(letters[1:])  # Nf3, as in chess
    if board.holds(file, name.rank):
        return board.square(file, name.rank)
    cause = _("{square} is off the {files}×{ranks} board, which runs from a1 to {last}.").format(
        square=quoted(name), files=board.files, ranks=board.ranks, last=board.name(board.indexes[-1])
    )
    raise OffBoard(cause, board.clamp(file, name.rank))


def _by_row_and_column(typed: RowColumn, board: Board) -> Square:
    bottom, right = typed.first + board.ranks - 1, typed.first + board.files - 1
    file, rank = typed.column - typed.first, bottom - typed.row
    if board.holds(file, rank):
        square = board.square(file, rank)
        take(Note(typed.row, typed.column, typed.first, board.name(square)))
        return square
    cause = _(
        "{square} is off the {files}×{ranks} board, whose rows run from {first} to {bottom} "
        "and columns from {first} to {right}."
    ).format(square=quoted(typed), files=board.files, ranks=board.ranks, first=typed.first, bottom=bottom, right=right)
    raise OffBoard(cause, board.clamp(file, rank))


@dataclass(frozen=True)
class Note:
    row: int
    column: int
    first: int  # the number of the top row and of the left column
    square: str


_notes: ContextVar[list[Note]] = ContextVar("notes")


@contextmanager
def taking_notes() -> Iterator[list[Note]]:
    token = _notes.set([])
    try:
        yield _notes.get()
    finally:
        _notes.reset(token)


def take(note: Note) -> None:
    _notes.get([]).append(note)


def read_as(notes: Sequence[Note]) -> str:
    each = [_("row {row}, column {column} is {square}").format_map(vars(note)) for note in dict.fromkeys(notes)]
    told = [*each[:_MOST_TOLD], "…"] if len(each) > _MOST_TOLD else each
    sentence = _("Counting from {first} at the top left: {squares}.")
    return sentence.format(first=notes[0].first, squares="; ".join(told))
