"""Known answers, and judging the solvers' values with the referee."""

import json
from pathlib import Path

from tests.support import referee

FIXTURES = Path(__file__).parent.parent / "fixtures"
TOURS = json.loads((FIXTURES / "tours.json").read_text())
QUEENS = json.loads((FIXTURES / "queens.json").read_text())


def points_of(squares, files):
    return [(square % files, square // files) for square in squares]


def is_tour(board, squares, start, closed=False):
    path = points_of(squares, board.files)
    return squares[0] == start and referee.is_tour(path, board.files, board.ranks, closed=closed)


def is_solution(files):
    return referee.is_solution([(file, rank) for rank, file in enumerate(files)], len(files))
