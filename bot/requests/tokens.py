"""The pieces into which the grammar cuts a request."""

from dataclasses import dataclass

from solvers.board import file_name


@dataclass(frozen=True)
class Sides:
    files: int
    ranks: int

    def __str__(self) -> str:
        return f"{self.files}×{self.ranks}"


@dataclass(frozen=True)
class SquareName:
    file: int
    rank: int

    def __str__(self) -> str:
        return f"{file_name(self.file)}{self.rank + 1}"


@dataclass(frozen=True)
class RowColumn:
    """A square as programs name it, from the top left."""

    row: int
    column: int
    first: int = 1  # what they count from

    def __str__(self) -> str:
        return f"row {self.row} col {self.column}"


TypedSquare = SquareName | RowColumn
Token = Sides | int | TypedSquare | str


@dataclass(frozen=True)
class Slip:
    """Text that cannot be read for certain, and what it probably meant."""

    cause: str
    meant: Token | None
    is_stray: bool = False  # a word, but none of this command's
