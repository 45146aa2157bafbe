"""How many solutions open with each prefix. `knightqueen table` computes the files in `tables/`."""

import json
import lzma
import sys
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path

from solvers.queens.search import mirrored, placements

SIZES = range(10, 19)
FOLDER = Path(__file__).with_name("tables")


@dataclass(frozen=True)
class PrefixCounts:
    """The number of solutions for every prefix of `depth` files. A prefix, read in base `size`, is its own index.

    Prefixes that start on the right half of the board are left out: they mirror the others.
    """

    size: int
    counts: "array[int]"

    @classmethod
    def of(cls, size: int, counts: Iterable[tuple[Sequence[int], int]]) -> "PrefixCounts":
        """Builds the table from pairs of a prefix and its count, one for each of `prefixes(size)`."""
        first_files = (size + 1) // 2
        length = first_files * size ** (depth(size) - 1)
        table = cls(size, array("H", [0]) * length)
        for prefix, count in counts:
            table.counts[table.span(prefix).start] = count
        return table

    def span(self, prefix: Sequence[int]) -> slice:
        """The slice of `counts` for all the prefixes that begin with this one."""
        index = 0
        for file in prefix:
            index = index * self.size + file
        width = self.size ** (depth(self.size) - len(prefix))
        return slice(index * width, (index + 1) * width)

    def under(self, prefix: Sequence[int]) -> int:
        """How many solutions open with a prefix of 1 to `depth` files."""
        if 2 * prefix[0] >= self.size:
            prefix = mirrored(prefix, self.size)
        return sum(self.counts[self.span(prefix)])

    def total(self) -> int:
        return sum(self.under([file]) for file in range(self.size))


def depth(size: int) -> int:
    """The length of the stored prefixes: enough to leave at most 13 ranks to search, and keep counts under 65,536."""
    return max(4, size - 13)


def prefixes(size: int) -> list[tuple[int, ...]]:
    """The prefixes that the table must count: those without a conflict that start on the left half."""
    return list(takewhile(lambda prefix: 2 * prefix[0] < size, placements(size, depth(size))))


@cache
def load(size: int) -> PrefixCounts:
    """Reads what `save` wrote: the low bytes of all the counts, and then their high bytes."""
    planes = lzma.decompress((FOLDER / f"{size}.xz").read_bytes())
    low, high = planes[: len(planes) // 2], planes[len(planes) // 2 :]
    pairs = bytearray(len(planes))
    pairs[::2], pairs[1::2] = (low, high) if sys.byteorder == "little" else (high, low)
    return PrefixCounts(size, array("H", pairs))


@cache
def load_totals(size: int) -> dict[str, int]:
    """The numbers of "all" solutions and of the "distinct" ones."""
    return dict(json.loads((FOLDER / f"{size}.json").read_text()))


def save(table: PrefixCounts, distinct: int, folder: Path) -> None:
    # All the low bytes and then all the high ones compress better than pairs do.
    planes = bytes(count & 255 for count in table.counts) + bytes(count >> 8 for count in table.counts)
    (folder / f"{table.size}.xz").write_bytes(lzma.compress(planes))
    (folder / f"{table.size}.json").write_text(json.dumps({"all": table.total(), "distinct": distinct}) + "\n")
