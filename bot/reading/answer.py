"""One answer, as it was read, and how well that reading fits."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from functools import cached_property, lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from solvers.board import Board, Square
from solvers.knight.checking import is_move

# One way to read a block. Its answers are made one at a time, and None means that the block cannot be read that way.
Attempt = Iterable["Answer | None"]
Reading = Sequence["Answer"]  # the answers of an attempt that was kept

_LONGER_THAN_ANY_SIDE = 2 * 10**9


class PuzzleKind(StrEnum):
    TOUR = "tour"
    QUEENS = "queens"
    COLOURS = "colours"  # a coloured board to grade, rather than an answer to judge


class Form(Enum):
    """How an answer is written. The forms that say most about which way is up come first."""

    NAMES = auto()
    PAIRS = auto()
    STEPS = auto()  # a grid with each square's step
    MARKS = auto()  # a board with the queens marked
    COLUMNS = auto()  # the queen's column for each row
    VISITS = auto()  # the squares in turn, each by its place in reading order


class Stray(NamedTuple):
    """A square or a column that is off the board."""

    text: str
    line: int


@dataclass(frozen=True)
class Answer:
    puzzle: PuzzleKind
    form: Form
    board: Board
    squares: Sequence[Square]  # a list of squares is kept only as far as its stray
    # The lines of the text. A list of squares has one for each square, a board has one for each row from the top, and
    # a list of columns has only one.
    lines: Sequence[int]
    is_full: bool = True  # whether it has the shape of a whole answer on its board, however wrong it is
    first: int = 1  # what its numbers count from
    steps: Sequence[int] = ()  # for a grid of steps, the number written on each of `squares`
    stray: Stray | None = None
    has_names: bool = False  # whether it names its squares, or labels them as a chessboard does
    is_blank_solution: bool = False  # whether it is a blank board under a heading such as "Solution 1"

    @property
    def line(self) -> int:
        """Where it begins. A list may have been printed backwards, and a board upside down."""
        return min(self.lines[0], self.lines[-1])

    @property
    def first_row(self) -> int:
        """The number of its top row and of its left column. In some forms, `first` is that of a step instead."""
        return self.first if self.form in (Form.PAIRS, Form.COLUMNS) else 1

    @property
    def is_complete(self) -> bool:
        needed = self.board.area if self.puzzle is PuzzleKind.TOUR else self.board.files
        return len(self.squares) == needed

    @property
    def is_blank(self) -> bool:
        """A program may print its board before it begins, with at most the first piece on it."""
        return self.form in (Form.STEPS, Form.MARKS) and len(self.squares) <= 1

    @cached_property
    def fit(self) -> float:
        """The share of its moves or queens that keep the rules: high for a wrong answer, low for a wrong reading."""
        board, squares = self.board, self.squares
        if self.puzzle is PuzzleKind.QUEENS:
            queens = len(squares) + 1 if self.stray else len(squares)
            return _count_safe(board.files, squares) / max(1, queens)
        reached = {onward for square, onward in pairwise(squares) if is_move(board, square, onward)}
        reached.difference_update(squares[:1])  # a move back to the start reaches nothing new
        return len(reached) / max(1, len(squares) - 1)

    @cached_property
    def misnumbered_at(self) -> int | None:
        """The index of the first square whose step is out of turn, or is on another square too."""
        for wanted, step in enumerate(self.steps, self.first):
            if step != wanted:
                index = wanted - self.first
                is_repeat = index > 0 and step == self.steps[index - 1]
                return index - 1 if is_repeat else index
        return None

    @property
    def is_right(self) -> bool:
        if not self.is_complete or self.stray or self.misnumbered_at is not None:
            return False
        return self.fit == 1 and self.board.holes.isdisjoint(self.squares)

    @property
    def is_likely(self) -> bool:
        """Whether the text meant it, where nothing says what to expect. A table of timings is not likely."""
        return self._is_likely_tour() if self.puzzle is PuzzleKind.TOUR else self._is_likely_queens()

    def _is_likely_tour(self) -> bool:
        if self.fit > 1 / 2 and not self._goes_row_by_row():  # by chance, at most a quarter of the moves are legal
            return True
        if self.form is Form.VISITS or not self.is_complete or self.misnumbered_at is not None:
            return False
        return len(set(self.squares)) == len(self.squares)

    def _goes_row_by_row(self) -> bool:
        """A list of queens does, and its queens often stand a knight's move apart."""
        ranks = (square // self.board.files for square in self.squares)
        rises = {later - earlier for earlier, later in pairwise(ranks)}
        return len(self.squares) >= 4 and rises in ({1}, {-1})

    def _is_likely_queens(self) -> bool:
        size, count = self.board.files, len(self.squares)
        if self.form is Form.MARKS:
            return count < 2 * size
        columns = len({queen % size for queen in self.squares})
        if self.form is Form.COLUMNS:  # the form gives each queen a row, so only the columns say anything
            is_spread = columns >= max(3, size - 2)
        else:
            rows = len({queen // size for queen in self.squares})
            is_spread = count in (columns, rows)
        if self.is_full and is_spread:
            return True
        return count > 1 and self.fit >= 3 / 4  # by chance, half are safe

    def line_of(self, index: int) -> int:
        """The line that has this one of its squares."""
        if self.form is Form.COLUMNS:
            return self.line
        if self.form in (Form.NAMES, Form.PAIRS):
            return self.lines[index]
        if self.form is Form.VISITS:
            return self.lines[index // self.board.files]
        rank = self.squares[index] // self.board.files
        return self.lines[self.board.ranks - 1 - rank]

    def fingerprints(self) -> Iterator[bytes]:
        """Its squares as they are, and then as each way of turning or mirroring the board leaves them.

        Two answers have the same fingerprint if their squares have the same files and ranks, whatever their boards.
        """
        for swap, mirror, flip in product((False, True), repeat=3):
            places = packed()
            for square in self.squares:
                rank, file = divmod(square, self.board.files)
                if mirror:
                    file = self.board.files - 1 - file
                if flip:
                    rank = self.board.ranks - 1 - rank
                if swap:
                    file, rank = rank, file
                places.append(rank * _LONGER_THAN_ANY_SIDE + file)
            if self.puzzle is PuzzleKind.QUEENS:
                places = packed(sorted(places))
            yield places.tobytes()


def _count_safe(size: int, queens: Sequence[Square]) -> int:
    """How many queens no earlier queen attacks. Listing the conflicts would take several times the memory."""
    is_safe = [True] * len(queens)
    # Two squares share a row, a column or a diagonal when one of these sums of rank and file is the same for both.
    for per_rank, per_file in ((1, 0), (0, 1), (1, 1), (1, -1)):
        taken = set()
        for index, queen in enumerate(queens):
            line = queen // size * per_rank + queen % size * per_file
            if line in taken:
                is_safe[index] = False
            taken.add(line)
    return sum(is_safe)


def packed(numbers: Iterable[int] = ()) -> "array[int]":
    """An array holds large numbers in a fifth of the memory that a list takes."""
    return array("q", numbers)


@lru_cache
def board_of(files: int, ranks: int) -> Board:
    """Thousands of answers can then share one board."""
    return Board(files, ranks)


def square_at(board: Board, row: int, column: int) -> Square:
    """Rows count from 0 at the top."""
    return (board.ranks - 1 - row) * board.files + column
