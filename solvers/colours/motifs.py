"""Small shapes, of which each new board repeats one, so that it has a look of its own."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from solvers.colours.masks import Grid, Mask, mask_of

MOTIFS = (  # a word a row
    "###",
    "####",
    "#. ##",
    "## ##",
    "### .#.",
    "#.. ###",
    "##. .##",
    "#.# ###",
    ".#. ### .#.",
    "#.. #.. ###",
    "### .#. .#.",
    "#.. ##. .##",
    "##. .#. .##",
)


@cache
def places(grid: Grid, motif: str) -> list[Mask]:
    """Everywhere that it fits, any way round."""
    return sorted(
        {
            mask_of((rank + up) * grid.size + file + across for across, up in squares)
            for squares in _turns(motif)
            for file, rank in product(range(grid.size), repeat=2)
            if all(0 <= file + across < grid.size and 0 <= rank + up < grid.size for across, up in squares)
        }
    )


def _turns(motif: str) -> Iterator[list[tuple[int, int]]]:
    squares = [(x, y) for y, row in enumerate(motif.split()) for x, mark in enumerate(row) if mark == "#"]
    for across, up in product((1, -1), repeat=2):
        yield [(x * across, y * up) for x, y in squares]
        yield [(y * up, x * across) for x, y in squares]
