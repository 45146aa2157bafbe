"""The board, its squares and their names."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from string import ascii_lowercase

Square = int


class Files(tuple[int, ...]):
    """The file of the queen on each rank, from rank 1 upward. Its type keeps these numbers from passing as squares."""

    __slots__ = ()


def file_name(file: int) -> str:
    """0 is a, 25 is z, 26 is aa."""
    if file < 26:
        return ascii_lowercase[file]
    return file_name(file // 26 - 1) + ascii_lowercase[file % 26]


def parse_file(name: str) -> int:
    """The inverse of `file_name`."""
    number = 0
    for letter in name:
        number = number * 26 + ascii_lowercase.index(letter) + 1
    return number - 1


def _is_whole(number: object) -> bool:
    return hasattr(number, "__index__")  # this also accepts NumPy's integers, which are not `int`s


@dataclass(frozen=True)
class Board:
    files: int
    ranks: int
    _: KW_ONLY
    holes: frozenset[Square] = frozenset()  # they keep their numbers and names, but no piece may stand there

    def __post_init__(self) -> None:
        if not (_is_whole(self.files) and _is_whole(self.ranks)):
            raise TypeError(f"a board's sides are whole numbers, not {self.files!r} and {self.ranks!r}")
        if self.files < 1 or self.ranks < 1:
            raise ValueError(f"a board needs a file and a rank, not {self.files}x{self.ranks}")
        holes = tuple(self.holes)  # any iterable will do
        for hole in holes:
            Board(self.files, self.ranks).check(hole)
        object.__setattr__(self, "holes", frozenset(map(int, holes)))
        if not self.area:
            raise ValueError("a board needs a square that is no hole")

    def __repr__(self) -> str:
        holes = f", holes={sorted(self.holes)}" if self.holes else ""
        return f"Board(files={self.files!r}, ranks={self.ranks!r}{holes})"

    @property
    def squares(self) -> Sequence[Square]:
        """The squares in play: all but the holes."""
        if not self.holes:
            return self.indexes
        return [square for square in self.indexes if square not in self.holes]

    @property
    def area(self) -> int:
        """How many squares are in play."""
        return self.files * self.ranks - len(self.holes)

    @property
    def indexes(self) -> range:
        """The number of every square and hole, for tables that are looked up by square."""
        return range(self.files * self.ranks)

    @property
    def sides(self) -> tuple[int, int]:
        """The shorter side, then the longer."""
        return min(self.files, self.ranks), max(self.files, self.ranks)

    def holds(self, file: int, rank: int) -> bool:
        return 0 <= file < self.files and 0 <= rank < self.ranks

    def square(self, file: int, rank: int) -> Square:
        if not self.holds(file, rank):
            raise ValueError(f"file {file}, rank {rank} is not on {self}")
        return rank * self.files + file

    def clamp(self, file: int, rank: int) -> Square:
        """The square nearest to a place that may lie off the board."""
        file = max(0, min(file, self.files - 1))
        rank = max(0, min(rank, self.ranks - 1))
        return self.square(file, rank)

    def locate(self, square: Square) -> tuple[int, int]:
        """The file and rank of a square."""
        if not _is_whole(square):
            raise TypeError(f"a square is a number, not {square!r}; Board.parse reads a name")
        if not 0 <= square < self.files * self.ranks:
            raise ValueError(f"square {square} is not on {self}")
        return square % self.files, square // self.files

    def check(self, square: Square) -> None:
        """Raises ValueError unless the square is in play."""
        self.locate(square)
        if square in self.holes:
            raise ValueError(f"{self.name(square)} is a hole")

    def distinct(self, squares: Iterable[Square]) -> tuple[Square, ...]:
        """Returns the squares as a tuple. Raises ValueError if one is out of play or is given twice."""
        if isinstance(squares, Files):
            if len(squares) != self.ranks:
                raise ValueError(f"a solution of size {len(squares)} does not fit {self}")
            squares = [self.square(file, rank) for rank, file in enumerate(squares)]
        counted = Counter(squares)
        for square, times in counted.items():
            self.check(square)
            if times > 1:
                raise ValueError(f"{self.name(square)} is given twice")
        return tuple(map(int, counted))

    def is_dark(self, square: Square) -> bool:
        file, rank = self.locate(square)
        return (file + rank) % 2 == 0

    def name(self, square: Square) -> str:
        file, rank = self.locate(square)
        return f"{file_name(file)}{rank + 1}"

    def parse(self, name: str) -> Square:
        found = re.fullmatch("([a-z]+)([0-9]+)", name.lower())
        if not found:
            raise ValueError(f"{name!r} is not the name of a square")
        letters, digits = found.groups()
        return self.square(parse_file(letters), int(digits) - 1)


def check_board(board: object) -> None:
    if not isinstance(board, Board):
        raise TypeError(f"pass a Board, such as Board(8, 8), not {board!r}")
