"""The readings of lines of numbers: one board or several, a list, or an answer on each line."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import dropwhile, product
from math import isqrt
from typing import TypeVar

from bot.check.reading import lists
from bot.check.reading.answer import Answer, Form, PuzzleKind, Reading, square_at
from bot.check.reading.lines import BLANK, HOLE, Line, LineKind
from bot.check.reading.paragraphs import Paragraph, looks_like_labels
from solvers.board import Board

T = TypeVar("T")

_SMALLEST_AREA = 12  # 3×4 is the smallest board with a tour, apart from 1×1
# Discord drops the line ends of pasted text, so up to this many numbers we try every width of grid. No paste is longer,
# and for a longer list we try only a square.
_LONGEST_PASTED = 4000

Grid = Sequence[Sequence[int]]  # the top row first
# Takes a grid and the line on which it begins. Returns None if the grid cannot be in that form.
Reader = Callable[[Grid, int], Answer | None]


def readings(paragraph: Paragraph) -> Iterator[Reading]:
    lines = without_echoes(paragraph)
    top = lines[0]
    labels = 1 if looks_like_labels([line.items[0] for line in lines]) else 0
    # Each line is a row written without spaces, such as 2413. A real board is at least four wide.
    if all(line.digits > 3 and line.length == 1 + labels for line in lines):
        yield from _of_lines([_split_digits(line, line.items[-1]) for line in lines])
        return
    yield from _of_lines(lines)
    if len(lines) == 1 and top.digits > 3 and top.length <= _LONGEST_PASTED // top.digits:
        yield from _of_lines([_split_digits(top, number) for number in top.items])


def without_echoes(lines: Paragraph) -> Paragraph:
    """Drop short lines above an answer. They often echo the input, which is up to three numbers: a size and a start."""
    most = min(3, max(line.length for line in lines) // 2)
    return list(dropwhile(lambda line: line.length <= most, lines))


def _split_digits(line: Line, number: int) -> Line:
    return line._replace(items=[int(digit) for digit in f"{abs(number):0{line.digits}}"])


def _of_lines(lines: Paragraph) -> Iterator[Reading]:
    rows, top = [line.items for line in lines], lines[0]
    if len(rows) > 1:
        yield from _of_table(rows, top)
        yield from _of_each_line(lines)
        whole = sum(len(set(row)) == len(row) > max(row) - min(row) for row in rows)  # rows that name each column once
        if looks_like_labels([row[0] for row in rows]) and 2 * whole <= len(rows):
            yield from _of_each_line([line._replace(items=line.items[1:]) for line in lines])

    numbers = [number for row in rows for number in row]
    # One long list that was wrapped has a short last line, and is over twice as wide as it is high.
    is_wrapped = top.length > max(lines[-1].length, 2 * len(rows))
    if len(rows) == 1 or top.length == 1 or is_wrapped:
        yield from _columns([top._replace(items=numbers)])
        widths = range(3, len(numbers) // 3 + 1) if len(numbers) <= _LONGEST_PASTED else [isqrt(len(numbers))]
        for width in widths:
            if not len(numbers) % width and len(numbers) >= _SMALLEST_AREA:
                yield from _boards(_without_labels(_cut(numbers, width)), top)


def _of_table(rows: Grid, top: Line) -> Iterator[Reading]:
    for grid in _without_labels(rows):
        width = len(grid[0])
        yield from _boards([grid], top)
        # Two columns may be (row, column) pairs, if the numbers fit 8×8 or a board of twice as many rows as pairs.
        if width == 2 and len(grid) == len(rows) and max(map(max, grid)) <= 2 * max(4, len(grid)):
            yield from lists.readings([top._replace(kind=LineKind.PAIRS, items=[item for row in grid for item in row])])
        elif len(grid) > width > 2 and not len(grid) % width:
            yield from _together([(part, top.number + index * width) for index, part in enumerate(_cut(grid, width))])


def _of_each_line(lines: Paragraph) -> Iterator[Reading]:
    yield from _columns(lines)
    side = isqrt(lines[0].length)
    # With at most one number above 0, it is a row of a large board.
    is_full = sum(number > 0 for number in lines[0].items) > 1
    if is_full and all(line.length == side * side for line in lines):
        yield from _together([(_cut(line.items, side), line.number) for line in lines])


def _boards(grids: Iterable[Grid], top: Line) -> Iterator[Reading]:
    for grid in grids:
        yield from _together([(grid, top.number)])


def _together(grids: Sequence[tuple[Grid, int]]) -> Iterator[Reading]:
    """Several boards, each with its line, all read in the same way."""
    for read in _GRID_READERS:
        answers = [answer for grid, line in grids if (answer := read(grid, line))]
        if len(answers) == len(grids):
            yield answers


def _columns(lines: Paragraph) -> Iterator[Reading]:
    """Read each line as the column of each row's queen, such as `2 4 1 3`.

    If most lines have the same length, that is the size of all. A line that lacks a queen is then unfinished, rather
    than an answer for a smaller board.
    """
    (usual, agreeing), *_others = Counter(line.length for line in lines).most_common(1)
    sizes = [usual if 2 * agreeing > len(lines) else line.length for line in lines]
    numbers = Counter(number for line in lines for number in line.items)
    highest = sum(line.items.count(size) for line, size in zip(lines, sizes, strict=True))
    first = 0 if numbers[0] > highest and not _stops_short(lines[0].items) else 1
    answers = [_queens_by_row(line, size, first) for line, size in zip(lines, sizes, strict=True)]

    on_board = sum(count for number, count in numbers.items() if number <= max(sizes))
    files_used = sum(len({queen % answer.board.files for queen in answer.squares}) for answer in answers)
    # More than eight zeros and ones are a marked board, the smallest of which is 3×3.
    is_binary = max(numbers, default=0) <= 1 and numbers.total() > 8
    # Solutions start at size 4. A wrong answer may have a few numbers off the board, so we allow a quarter.
    could_be = min(sizes) > 3 and on_board >= 0.75 * numbers.total() and not is_binary
    stands_alone = len(lines) == 1 and BLANK not in lines[0].items[:2]
    # Even wrong answers use most files (over 60%), whereas the rows of a marked board use few.
    if could_be and (stands_alone or files_used > 0.6 * sum(sizes)):
        yield answers


def _stops_short(columns: Sequence[int]) -> bool:
    """A program that counts from 1 leaves 0 for each row that has no queen yet."""
    return columns[-2:] == [0, 0] and columns[0] > 0


def _queens_by_row(line: Line, size: int, first: int) -> Answer:
    board = Board(max(1, size), max(1, size))
    placed = [(row, column - first) for row, column in enumerate(line.items) if column >= first]
    squares = [square_at(board, *place) for place in placed if max(place) < size]
    off_board = next((column + first for row, column in placed if max(row, column) >= size), None)
    return Answer(PuzzleKind.QUEENS, Form.COLUMNS, board, squares, line.number, first, off_board_column=off_board)


def _without_labels(rows: Grid) -> Iterator[Grid]:
    """Yield the grid with and without each outer row or column that looks like labels, the most trimmed first."""
    for top, bottom in product(_margins(rows[0]), _margins(rows[-1])):
        body = rows[top : len(rows) - bottom]
        if len(body) > 1 and len(set(map(len, body))) == 1:
            for left, right in product(*(_margins([row[edge] for row in body]) for edge in (0, -1))):
                if len(body[0]) - left - right > 1:
                    yield [row[left : len(row) - right] for row in body]


def _margins(edge: Sequence[int]) -> tuple[int, ...]:
    return (1, 0) if looks_like_labels(edge) else (0,)


def _cut(items: Sequence[T], length: int) -> list[Sequence[T]]:
    return [items[start : start + length] for start in range(0, len(items), length)]


def _as_marks(grid: Grid, line: int) -> Answer | None:
    """Queens are all the same number, or are numbered, among zeros or blanks."""
    if not len(grid) == len(grid[0]) > 2:
        return None
    board, cells = _by_square(grid)
    queens = [square for square in reversed(board.indexes) if cells[square] > 0]
    if len({cells[queen] for queen in queens}) != 1 and len(queens) != len(grid):
        return None
    return Answer(PuzzleKind.QUEENS, Form.MARKS, board, queens, line)


def _as_steps_from_0(grid: Grid, line: int) -> Answer | None:
    return _steps(grid, line, 0) if _may_count_from_0(grid) else None


def _as_steps_from_1(grid: Grid, line: int) -> Answer | None:
    """A lone 0 usually means that steps count from 0. If all moves from 1 on are legal, it may just be unvisited."""
    answer = _steps(grid, line, 1)
    return answer if answer and (not _may_count_from_0(grid) or answer.fit == 1) else None


def _as_visits(grid: Grid, line: int) -> Answer | None:
    """Read the numbers as the squares in the order visited, where squares are numbered along the rows."""
    board, numbers = Board(len(grid[0]), len(grid)), [number for row in grid for number in row]
    first = min(numbers)
    if min(board.sides) < 3 or first not in (0, 1) or max(numbers) - first >= board.area or not _varied(numbers):
        return None
    squares = [square_at(board, *divmod(number - first, board.files)) for number in numbers]
    return Answer(PuzzleKind.TOUR, Form.VISITS, board, squares, line, first)


_GRID_READERS: tuple[Reader, ...] = (_as_marks, _as_steps_from_0, _as_steps_from_1, _as_visits)


def _steps(grid: Grid, line: int, first: int) -> Answer | None:
    board, cells = _by_square(grid)
    squares = sorted((square for square, step in enumerate(cells) if step >= first), key=cells.__getitem__)
    steps = [cells[square] for square in squares]
    # Steps start at 0 or 1 (2 if the first is missing), and at least half of them fit the board.
    is_count = steps and steps[0] <= 2 and steps[len(steps) // 2] <= board.area and _varied(steps)
    if min(board.sides) < 3 or not is_count:
        return None
    holes = frozenset(square for square, cell in enumerate(cells) if cell == HOLE)
    return Answer(PuzzleKind.TOUR, Form.STEPS, replace(board, holes=holes), squares, line, first, steps)


def _may_count_from_0(grid: Grid) -> bool:
    last = sum(len(row) - row.count(HOLE) for row in grid)
    return sum(row.count(0) for row in grid) == 1 and not any(last in row for row in grid)


def _varied(numbers: Sequence[int]) -> bool:
    # A faulty tour repeats a few numbers, but a marked board or a table of queens' columns repeats most.
    return len(set(numbers)) > 0.6 * len(numbers)


def _by_square(grid: Grid) -> tuple[Board, list[int]]:
    return Board(len(grid[0]), len(grid)), [cell for row in reversed(grid) for cell in row]
