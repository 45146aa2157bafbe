"""A board of coloured regions, and the units that each take one queen."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from string import ascii_letters, ascii_uppercase

from solvers.board import Board, Square
from solvers.colours.masks import Mask, grid_of, mask_of, squares_in

SIZES = range(5, 11)


class UnitKind(Enum):
    COLOUR = "colour"
    RANK = "rank"
    FILE = "file"


@dataclass(frozen=True)
class Unit:
    kind: UnitKind
    index: int


@dataclass(frozen=True)
class Puzzle:
    letters: str  # a capital a square, a word a rank, the top rank first

    def __post_init__(self) -> None:
        ranks = self.letters.split(" ")
        size = len(ranks)
        if stray := sorted(set(self.letters) - set(ascii_uppercase + " ")):
            raise ValueError(f"a colour is a letter from A to Z, not {stray[0]!r}")
        if size not in SIZES:
            raise ValueError(f"a board has {SIZES[0]} to {SIZES[-1]} ranks, not {size}")
        for word in ranks:
            if len(word) != size:
                raise ValueError(f"each of {size} ranks needs {size} squares, but {word} has {len(word)}")
        if len(self.alphabet) != size:
            raise ValueError(f"a board of {size} ranks needs {size} colours, not {len(self.alphabet)}")
        for letter, region in zip(self.alphabet, self.regions, strict=True):
            if not grid_of(size).is_connected(region):
                raise ValueError(f"the squares of colour {letter} are not connected")

    @classmethod
    def parse(cls, text: str) -> "Puzzle":
        """A letter a square, in either case, and a word or a line a rank, the top rank first."""
        if not text.strip():
            raise ValueError("a board needs a word of letters for each rank")
        return cls(" ".join(text.split()).translate(str.maketrans(ascii_letters, ascii_uppercase * 2)))

    @classmethod
    def of(cls, regions: Sequence[Mask]) -> "Puzzle":
        """The board whose colours A, B, … have these squares."""
        size = len(regions)
        letter = {square: ascii_uppercase[colour] for colour in range(size) for square in squares_in(regions[colour])}
        return cls(" ".join("".join(map(letter.__getitem__, squares_in(rank))) for rank in grid_of(size).ranks[::-1]))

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
    def regions(self) -> list[Mask]:
        """The squares of each colour."""
        by_square = "".join(reversed(self.letters.split()))
        return [mask_of(at for at, found in enumerate(by_square) if found == letter) for letter in self.alphabet]

    def colour_of(self, square: Square) -> int:
        file, rank = self.board.locate(square)
        return self.alphabet.index(self.letters.split()[-1 - rank][file])

    def squares(self, unit: Unit) -> tuple[Square, ...]:
        grid = grid_of(self.size)
        of_kind = {UnitKind.COLOUR: self.regions, UnitKind.RANK: grid.ranks, UnitKind.FILE: grid.files}[unit.kind]
        return tuple(squares_in(of_kind[unit.index]))

    def ruled_out_by(self, queen: Square) -> frozenset[Square]:
        """The other squares of its rank, file and colour, and those that it touches."""
        region = self.regions[self.colour_of(queen)]
        return frozenset(squares_in(region | grid_of(self.size).attacks[queen])) - {queen}
