"""A board of coloured regions, and the units that each take one queen."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from functools import lru_cache, partial
from statistics import mode
from string import ascii_lowercase, ascii_uppercase

from solvers.board import Board, Square
from solvers.colours.masks import Mask, grid_of, squares_in

SIZES = range(4, 12)  # no smaller board has an answer, and eleven colours are as many as can be told apart


_TO_CAPITALS = str.maketrans(ascii_lowercase, ascii_uppercase)  # `str.upper` would also turn ß into SS


class UnitKind(Enum):
    COLOUR = "colour"
    RANK = "rank"
    FILE = "file"


@dataclass(frozen=True)
class Unit:
    kind: UnitKind
    index: int


class BoardFault(Enum):
    NOT_A_LETTER = "a colour is a letter from A to Z, not {stray!r}"
    UNEVEN = "most ranks have {size} squares, but {row} has {count}"
    NOT_SQUARE = "a board must be square, not {size} wide and {rows} high"
    SIZE = "a board has {least} to {most} ranks, not {size}"
    COLOUR_COUNT = "a board of {size} ranks needs {size} colours, not {count}"


class BadBoard(ValueError):
    """The letters are not a puzzle. A caller can use `fault` and `details` to say why in another language."""

    def __init__(self, fault: BoardFault, **details: object) -> None:
        super().__init__(fault.value.format(**details))
        self.fault = fault
        self.details = details

    def __reduce__(self) -> tuple[object, ...]:
        """It may be raised in a worker process, and must then be pickled."""
        return partial(BadBoard, self.fault, **self.details), ()


@dataclass(frozen=True)
class Puzzle:
    letters: str  # one capital letter for each square and one word for each rank, the top rank first

    def __post_init__(self) -> None:
        rows = self.letters.split(" ")
        size = mode(map(len, rows))
        if strays := sorted(set(self.letters) - set(ascii_uppercase + " ")):
            raise BadBoard(BoardFault.NOT_A_LETTER, stray=strays[0])
        if odd := [row for row in rows if len(row) != size]:
            raise BadBoard(BoardFault.UNEVEN, row=odd[0][:20], count=len(odd[0]), size=size)
        if len(rows) != size:
            raise BadBoard(BoardFault.NOT_SQUARE, size=size, rows=len(rows))
        if size not in SIZES:
            raise BadBoard(BoardFault.SIZE, size=size, least=SIZES[0], most=SIZES[-1])
        alphabet = self.alphabet
        if len(alphabet) != size:
            raise BadBoard(BoardFault.COLOUR_COUNT, size=size, count=len(alphabet), letters=" ".join(alphabet))

    @classmethod
    def parse(cls, text: str) -> "Puzzle":
        """Reads one letter for each square, in either case, and one word or line for each rank, the top rank first."""
        if not text.strip():
            raise ValueError("a board needs a word of letters for each rank")
        return cls(" ".join(text.split()).translate(_TO_CAPITALS))

    @classmethod
    def of(cls, regions: Sequence[Mask]) -> "Puzzle":
        """The board whose colours A, B, … have these squares."""
        size = len(regions)
        letters = [""] * size**2
        for colour, region in enumerate(regions):
            for square in squares_in(region):
                letters[square] = ascii_uppercase[colour]
        ranks = ["".join(letters[first : first + size]) for first in range(0, size**2, size)]
        return cls(" ".join(reversed(ranks)))

    def __str__(self) -> str:
        return self.letters

    @property
    def size(self) -> int:
        return self.letters.count(" ") + 1

    @property
    def board(self) -> Board:
        return Board(self.size, self.size)

    @property
    def alphabet(self) -> str:
        """The letter of each colour."""
        return "".join(sorted(set(self.letters) - {" "}))

    @property
    def regions(self) -> tuple[Mask, ...]:
        """The squares of each colour."""
        return _regions(self.letters)

    @property
    def split_colours(self) -> list[int]:
        """The colours that are in several pieces."""
        return [colour for colour, region in enumerate(self.regions) if not grid_of(self.size).is_connected(region)]

    def colour_of(self, square: Square) -> int:
        file, rank = self.board.locate(square)
        ranks = self.letters.split()[::-1]
        return self.alphabet.index(ranks[rank][file])

    def squares(self, unit: Unit) -> tuple[Square, ...]:
        grid = grid_of(self.size)
        of_kind = {UnitKind.COLOUR: self.regions, UnitKind.RANK: grid.ranks, UnitKind.FILE: grid.files}[unit.kind]
        return squares_in(of_kind[unit.index])

    def ruled_out_by(self, queen: Square) -> frozenset[Square]:
        """The other squares of its rank, file and colour, and those that it touches."""
        region = self.regions[self.colour_of(queen)]
        return frozenset(squares_in(region | grid_of(self.size).attacks[queen])) - {queen}


@lru_cache(maxsize=256)
def _regions(letters: str) -> tuple[Mask, ...]:
    """Cached here and not on the Puzzle, since each move reads a new Puzzle from the database."""
    by_square = "".join(reversed(letters.split()))
    regions = dict.fromkeys(sorted(set(by_square)), 0)
    for square, letter in enumerate(by_square):
        regions[letter] |= 1 << square
    return tuple(regions.values())
