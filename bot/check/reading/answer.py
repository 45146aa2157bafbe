"""One answer, as it was read, and how well that reading fits."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from itertools import pairwise, product

from solvers.board import Board, Square
from solvers.knight.checking import is_move
from solvers.queens.conflicts import first_conflicts


class PuzzleKind(StrEnum):
    TOUR = "tour"
    QUEENS = "queens"
    COLOURS = "colours"  # a coloured board to grade, rather than an answer to judge


class Form(Enum):
    STEPS = auto()  # a grid with each square's step
    VISITS = auto()  # the squares in turn, each by its place in reading order
    NAMES = auto()
    PAIRS = auto()
    MARKS = auto()  # a board with the queens marked
    COLUMNS = auto()  # the queen's column for each row


@dataclass(frozen=True, slots=True)
class Answer:
    puzzle: PuzzleKind
    form: Form
    board: Board
    squares: Sequence[Square]
    line: int  # the line of the text on which it begins
    first: int = 1  # what its numbers count from
    steps: Sequence[int] = ()  # for a grid of steps, the number written on each of `squares`
    off_board_column: int | None = None  # the first column given that puts a queen off the board

    @property
    def fit(self) -> float:
        """The share of its moves or queens that keep the rules: high for a wrong answer, low for a wrong reading."""
        squares = self.squares
        if self.puzzle is PuzzleKind.QUEENS:
            attacked = sum(1 for _ in first_conflicts(self.board.files, squares)) / max(1, len(squares))
            # Queens often stand a knight's move apart, so a list of them can fit well as a tour too. A list with as
            # many squares as the board has ranks is probably queens, so its conflicts count only half.
            is_full_list = self.form in (Form.NAMES, Form.PAIRS) and len(squares) == self.board.ranks
            return 1 - (attacked / 2 if is_full_list else attacked)
        return sum(is_move(self.board, *move) for move in pairwise(squares)) / max(1, len(squares) - 1)

    @property
    def misnumbered_at(self) -> int | None:
        """The index of the first square whose step is out of turn, or is on another square too."""
        with_next = enumerate(pairwise([*self.steps, None]))
        return next((index for index, (step, after) in with_next if step != self.first + index or step == after), None)

    def restates(self, other: "Answer") -> bool:
        """Whether both are the same answer, ignoring which way is up and whether rows or columns come first."""
        if (self.puzzle, self.board.sides) != (other.puzzle, other.board.sides):
            return False
        if any(answer.off_board_column is not None or answer.misnumbered_at is not None for answer in (self, other)):
            return False
        collect: Callable[[Iterable[Square]], object] = list if self.puzzle is PuzzleKind.TOUR else sorted
        theirs = collect(other.squares)
        return any(collect(turned) == theirs for turned in _orientations(self.board, self.squares))


Reading = list[Answer]  # what one way of reading makes of a paragraph


def square_at(board: Board, row: int, column: int) -> Square:
    """Rows count from 0 at the top."""
    return (board.ranks - 1 - row) * board.files + column


def _orientations(board: Board, squares: Sequence[Square]) -> Iterator[Iterator[Square]]:
    def turn(square: Square, swap: bool, mirror: bool, flip: bool) -> Square:
        rank, file = divmod(square, board.files)
        file, rank = board.files - 1 - file if mirror else file, board.ranks - 1 - rank if flip else rank
        return file * board.ranks + rank if swap else rank * board.files + file

    for way in product((False, True), repeat=3):
        yield (turn(square, *way) for square in squares)
