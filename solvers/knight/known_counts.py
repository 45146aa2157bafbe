"""What is known about the number of tours. `knightqueen knight-tables` computes `tables/counts.json`."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from math import isqrt
from pathlib import Path
from typing import Literal

from solvers.board import Board, Square
from solvers.knight.counting import Counted
from solvers.knight.existence import obstacle

MOST_SQUARES = 36
FILE = Path(__file__).with_name("tables") / "counts.json"

# From the On-Line Encyclopedia of Integer Sequences: (tours, A165134; closed tours, A001230 for the even side)
_PUBLISHED: dict[Board, tuple[int | None, int | None]] = {
    Board(7, 7): (165_575_218_320, 0),
    Board(8, 8): (19_591_828_170_979_904, 13_267_364_410_532),
}

Source = Literal["knightqueen", "OEIS", "proof"]


@dataclass(frozen=True)
class TourCount:
    """None stands for a number that is not known."""

    tours: int | None  # counted from the start square, if one was given; a tour and its reverse count as two
    closed_tours: int | None  # a closed tour counts once, wherever it starts and whichever way it runs
    source: Source | None
    from_anywhere: int | None  # the number of tours from all start squares together
    by_start: tuple[int, ...] | None = None  # for each square, the tours that start there


def look_up(board: Board, start: Square | None = None) -> TourCount:
    ruled_out = start is not None and obstacle(board, start) is not None
    if counted := _counted(board):
        total = sum(counted.by_start)
        tours = total if start is None else counted.by_start[start]
        return TourCount(tours, counted.closed, "knightqueen", total, counted.by_start)

    source: Source | None
    if board in _PUBLISHED:
        anywhere, closed = _PUBLISHED[board]
        source = "OEIS"
    else:
        anywhere = _zero_if_proved(board, closed=False)
        closed = _zero_if_proved(board, closed=True)
        source = "proof" if closed == 0 else None
    if ruled_out:
        return TourCount(0, closed, "proof", anywhere)
    return TourCount(anywhere if start is None else None, closed, source, anywhere)


def boards(most_squares: int = MOST_SQUARES) -> list[Board]:
    """The boards in the table, smallest first. A tall board is left out, since it is a wide one turned on its side."""
    found = []
    for area in range(1, min(most_squares, MOST_SQUARES) + 1):
        found += [Board(area // ranks, ranks) for ranks in range(1, isqrt(area) + 1) if area % ranks == 0]
    return found


def save(counts: Mapping[Board, Counted], folder: Path) -> None:
    """Writes one line for each board, with the counts by start square in the order a1, b1, and so on."""
    lines = (f'"{board.files}x{board.ranks}": {json.dumps(vars(counted))}' for board, counted in counts.items())
    (folder / FILE.name).write_text("{\n" + ",\n".join(lines) + "\n}\n")


@cache
def _load() -> dict[str, Counted]:
    rows = json.loads(FILE.read_text())
    return {sides: Counted(tuple(row["by_start"]), row["closed"]) for sides, row in rows.items()}


def _counted(board: Board) -> Counted | None:
    """The table's counts for the board, if it has them. A tall board takes those of the wide one."""
    short, long = board.sides
    counted = None if board.holes else _load().get(f"{long}x{short}")
    if not counted or board.files == long:
        return counted
    on_its_side = (file * long + rank for file, rank in map(board.locate, board.indexes))
    return Counted(tuple(counted.by_start[square] for square in on_its_side), counted.closed)


def _zero_if_proved(board: Board, *, closed: bool) -> int | None:
    starts = board.squares if board.holes else [0]  # a whole board that has a tour has one from a1
    return 0 if all(obstacle(board, start, closed=closed) for start in starts) else None
