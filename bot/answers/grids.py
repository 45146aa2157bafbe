"""What a rectangle of numbers can be. Each reader gives None where its form is out of the question."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.answers.answer import Answer, Form, Puzzle, square_at
from bot.answers.lines import HOLE
from solvers.board import Board

Grid = Sequence[Sequence[int]]  # the top row first
Reader = Callable[[Grid, int], Answer | None]  # is also given the line on which the grid begins


def marks(grid: Grid, line: int) -> Answer | None:
    """Queens are all the same number, or are numbered, among zeros or blanks."""
    if not len(grid) == len(grid[0]) > 2:
        return None
    board, cells = _by_square(grid)
    queens = [square for square in reversed(board.indexes) if cells[square] > 0]
    if len({cells[queen] for queen in queens}) != 1 and len(queens) != len(grid):
        return None
    return Answer(Puzzle.QUEENS, Form.MARKS, board, queens, line)


def steps_from_0(grid: Grid, line: int) -> Answer | None:
    return _steps(grid, line, 0) if _may_count_from_0(grid) else None


def steps_from_1(grid: Grid, line: int) -> Answer | None:
    """A single 0 is the start, unless all the rest is right and it is the one square that the knight did not reach."""
    answer = _steps(grid, line, 1)
    return answer if answer and (not _may_count_from_0(grid) or answer.fit == 1) else None


def visits(grid: Grid, line: int) -> Answer | None:
    """Not a board at all, but a list that fills one: the squares in turn, numbered along the rows."""
    board, numbers = Board(len(grid[0]), len(grid)), [number for row in grid for number in row]
    first = min(numbers)
    if min(board.sides) < 3 or first not in (0, 1) or max(numbers) - first >= board.area or not _varied(numbers):
        return None
    squares = [square_at(board, *divmod(number - first, board.files)) for number in numbers]
    return Answer(Puzzle.TOUR, Form.VISITS, board, squares, line, first)


READERS: tuple[Reader, ...] = (marks, steps_from_0, steps_from_1, visits)


def _steps(grid: Grid, line: int, first: int) -> Answer | None:
    board, cells = _by_square(grid)
    squares = sorted((square for square, step in enumerate(cells) if step >= first), key=cells.__getitem__)
    steps = [cells[square] for square in squares]
    is_count = steps and steps[0] <= 2 and steps[len(steps) // 2] <= board.area and _varied(steps)
    if min(board.sides) < 3 or not is_count:
        return None
    holes = frozenset(square for square, cell in enumerate(cells) if cell == HOLE)
    return Answer(Puzzle.TOUR, Form.STEPS, replace(board, holes=holes), squares, line, first, steps)


def _may_count_from_0(grid: Grid) -> bool:
    last = sum(len(row) - row.count(HOLE) for row in grid)
    return sum(row.count(0) for row in grid) == 1 and not any(last in row for row in grid)


def _varied(numbers: Sequence[int]) -> bool:
    return len(set(numbers)) > 0.6 * len(numbers)


def _by_square(grid: Grid) -> tuple[Board, list[int]]:
    return Board(len(grid[0]), len(grid)), [cell for row in reversed(grid) for cell in row]
