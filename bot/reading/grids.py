"""The readings of a block of numbers or symbols: as boards, as a list of columns on each row, or as pairs."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, product
from math import isqrt

from bot.reading import lists
from bot.reading.answer import Answer, Attempt, Form, PuzzleKind, Stray, board_of, packed, square_at
from bot.reading.blocks import Block
from bot.reading.limits import MOST_CELLS, MOST_HOLES, check_limit
from bot.reading.rows import is_number, is_ruler
from bot.reading.tokens import BLANK, FEWEST_QUEENS
from solvers.board import Board, Square
from solvers.knight.checking import is_move

_QUEENS = set("Qq♛♕👑👸后皇")
_BLANKS = set("0.·-_+=~#□⬜Oo口F")
_HOLE = "#"
_UNUSED = -1  # what a symbol among numbers stands for
_SMALLEST_SIDE = 3
_MOST_SYMBOLS = 4  # on a board of queens: the queen, and light, dark and attacked squares
_LONGEST_COORDINATE = 7  # digits
_MOST_WIDTHS_TRIED = 400  # cells. A longer list with no line ends is tried only as a square or the expected board


@dataclass(frozen=True)
class Grid:
    rows: Sequence[Sequence[str]]  # the top one first
    lines: Sequence[int]
    has_names: bool = False

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def board(self) -> Board:
        return board_of(self.width, self.height)

    def cells(self) -> Iterator[str]:
        return chain.from_iterable(self.rows)

    def column(self, index: int) -> list[str]:
        return [row[index] for row in self.rows]

    def rows_between(self, start: int, stop: int) -> "Grid":
        return Grid(self.rows[start:stop], self.lines[start:stop], self.has_names)

    def columns_between(self, start: int, stop: int) -> "Grid":
        return Grid([row[start:stop] for row in self.rows], self.lines, self.has_names)

    def upside_down(self) -> "Grid":
        return Grid(self.rows[::-1], self.lines[::-1], self.has_names)

    def stacked_boards(self, height: int) -> Iterator["Grid"]:
        for start in range(0, self.height, height):
            yield self.rows_between(start, start + height)

    def folded_rows(self, width: int) -> Iterator["Grid"]:
        """Makes a board of each row, as if the row had lost its line ends."""
        for row, line in zip(self.rows, self.lines, strict=True):
            rows = [row[start : start + width] for start in range(0, len(row), width)]
            yield Grid(rows, [line] * len(rows))


def attempts(block: Block, expected: Board | None) -> Iterator[Attempt]:
    """The plainest come first, so that they win a tie."""
    for grid in _with_and_without_frames(block):
        yield from _of_grid(grid, block.has_file_letters, expected)
        for words in _with_and_without_row_numbers(grid):
            lengths = set(map(len, words.cells()))
            if len(lengths) == 1 and min(lengths) >= _SMALLEST_SIDE:
                yield from _of_grid(_spelt_out(words), has_file_letters=False, expected=expected)


def _spelt_out(words: Grid) -> Grid:
    """Takes each cell for a row that was written without spaces, such as .Q.. or 2413."""
    lines = list(chain.from_iterable([line] * words.width for line in words.lines))
    grid = Grid(list(words.cells()), lines)
    check_limit(grid.width * grid.height, MOST_CELLS)
    return grid


def _with_and_without_frames(block: Block) -> Iterator[Grid]:
    """A row of one symbol is either an empty row of the board, or a line that is drawn between rows or boards."""
    yield Grid([row.cells for row in block.rows], [row.line for row in block.rows])
    filled = [row for row in block.rows if is_number(row.cells[0]) or len(set("".join(row.cells))) > 1]
    if 0 < len(filled) < len(block.rows):
        yield Grid([row.cells for row in filled], [row.line for row in filled])


def _with_and_without_row_numbers(grid: Grid) -> Iterator[Grid]:
    yield grid
    if grid.width > 1 and is_ruler(grid.column(0)):
        yield grid.columns_between(1, grid.width)


def _with_and_without_labels(grid: Grid, has_file_letters: bool) -> Iterator[Grid]:
    """Yields the grid with and without each outer row and column that could be labels or a frame."""
    for top, bottom in product(_ways_to_cut(grid.rows[0]), _ways_to_cut(grid.rows[-1])):
        if grid.height - top - bottom < _SMALLEST_SIDE:
            continue
        body = grid.rows_between(top, grid.height - bottom)
        cut_off = [*grid.rows[:top], *grid.rows[grid.height - bottom :]]
        has_letters = has_file_letters or any(row[-1].isalpha() for row in cut_off)
        left_edge = body.column(0)
        for left, right in product(_ways_to_cut(left_edge), _ways_to_cut(body.column(-1))):
            inner = body.columns_between(left, grid.width - right)
            is_chessboard = has_letters and left and "1" in (left_edge[0], left_edge[-1])
            if is_chessboard:
                upright = inner.upside_down() if left_edge[0] == "1" else inner
                inner = replace(upright, has_names=True)
            yield inner


def _ways_to_cut(edge: Sequence[str]) -> tuple[int, ...]:
    """How many lines may be cut off at this edge. A row of labels may begin with a corner."""
    is_frame = edge.count(edge[0]) == len(edge) and not is_number(edge[0])
    return (0, 1) if is_frame or is_ruler(edge) or is_ruler(edge[1:]) else (0,)


def _of_grid(grid: Grid, has_file_letters: bool, expected: Board | None) -> Iterator[Attempt]:
    for inner in _with_and_without_labels(grid, has_file_letters):
        for height, read in product(_heights(inner, expected), _BOARD_READERS):
            yield map(read, inner.stacked_boards(height))
    for inner in _with_and_without_row_numbers(grid):
        if inner.width == 1:  # one list, with a cell on each line
            yield from _of_lists(Grid([inner.column(0)], inner.lines[:1]), expected)
        elif inner.width > 2:
            yield from _of_lists(inner, expected)
        elif all(is_number(cell) and len(cell) <= _LONGEST_COORDINATE for cell in inner.cells()):
            yield from lists.attempts_at_pairs(inner.rows, inner.lines, expected)


def _of_lists(grid: Grid, expected: Board | None) -> Iterator[Attempt]:
    """Each row is a whole answer: the queens' columns, or a board that has lost its line ends."""
    yield from _as_columns(grid, expected)
    for width, read in product(_widths(grid, expected), _BOARD_READERS):
        yield map(read, grid.folded_rows(width))


def _heights(grid: Grid, expected: Board | None) -> list[int]:
    """How many rows each board may have, where several stand on top of each other."""
    if grid.width < _SMALLEST_SIDE:
        return []
    heights = [grid.width, grid.height]
    if expected and grid.width in expected.sides:
        heights.insert(0, expected.files * expected.ranks // grid.width)
    return [height for height in dict.fromkeys(heights) if height >= _SMALLEST_SIDE and grid.height % height == 0]


def _widths(grid: Grid, expected: Board | None) -> list[int]:
    """How many columns a board may have, where each row of the grid is a whole board."""
    area = grid.width
    if area <= _SMALLEST_SIDE**2:
        return []
    widths = [*expected.sides, isqrt(area)] if expected else [isqrt(area)]
    if grid.height == 1 and area <= _MOST_WIDTHS_TRIED and all(map(is_number, grid.cells())):
        widths += range(_SMALLEST_SIDE, area)
    divisors = [width for width in dict.fromkeys(widths) if area % width == 0]
    return [width for width in divisors if min(width, area // width) >= _SMALLEST_SIDE]


def _as_marks(grid: Grid) -> Answer | None:
    if grid.height != grid.width or len(set(grid.rows[0])) > _MOST_SYMBOLS:
        return None
    marks = _queen_symbols(Counter(grid.cells()), grid.width)
    if marks is None:
        return None
    board = grid.board
    queens = packed()
    for row, cells in enumerate(grid.rows):
        queens.extend(square_at(board, row, column) for column, cell in enumerate(cells) if cell in marks)
    return Answer(PuzzleKind.QUEENS, Form.MARKS, board, queens, grid.lines, has_names=grid.has_names)


def _queen_symbols(counts: Counter[str], size: int) -> set[str] | None:
    """Which symbols of a board are queens, or None if that is unclear."""
    known = {symbol for symbol in counts if not _QUEENS.isdisjoint(symbol)}
    if known:
        is_squares = all(len(symbol) <= 3 for symbol in counts)
        return known if is_squares and len(counts) - len(known) < _MOST_SYMBOLS else None
    if len(counts) == 1:
        return set()
    as_many_as_queens = {symbol for symbol in counts if counts[symbol] == size}
    if len(counts) <= 3 and len(as_many_as_queens) == 1:
        return as_many_as_queens
    if len(counts) == 2:  # the queen is the symbol that does not look blank, or else the rarer one
        return {min(counts, key=lambda symbol: (set(symbol) <= _BLANKS, counts[symbol]))}
    numbered = {str(number) for number in range(1, size + 1)}
    is_numbered = len(counts) == size + 1 and all(counts[number] == 1 for number in numbered)
    return numbered if is_numbered else None


def _as_steps(grid: Grid) -> Answer | None:
    by_square = grid.upside_down()  # squares are numbered from the bottom row
    numbers = _numbers(by_square)
    if numbers is None or not _gives_an_order(numbers):
        return None
    board = _board_with_holes(by_square) if _UNUSED in numbers else grid.board
    first = _first_step(board, numbers)
    visited = (square for square, step in enumerate(numbers) if step >= first)
    squares = packed(sorted(visited, key=numbers.__getitem__))
    if len(squares) < board.area and _fills_a_smaller_board(board, squares):  # the rest may be an array's border
        return None
    steps = [numbers[square] for square in squares]
    return Answer(
        PuzzleKind.TOUR, Form.STEPS, board, squares, grid.lines, first=first, steps=steps, has_names=grid.has_names
    )


def _gives_an_order(numbers: Iterable[int]) -> bool:
    """A grid with the same few numbers all over it only marks its squares, as a grid of 0 and 1 does."""
    steps = [number for number in numbers if number > 0]
    return len(set(steps)) ** 2 >= len(steps)


def _board_with_holes(by_square: Grid) -> Board:
    holes = packed(square for square, cell in enumerate(by_square.cells()) if cell == _HOLE)
    check_limit(len(holes), MOST_HOLES)
    return replace(by_square.board, holes=frozenset(holes)) if holes else by_square.board


def _fills_a_smaller_board(board: Board, squares: Collection[Square]) -> bool:
    files = len({square % board.files for square in squares})
    if files == board.files or len(squares) <= _SMALLEST_SIDE**2:
        return False
    ranks = len({square // board.files for square in squares})
    return ranks < board.ranks and len(squares) == files * ranks


def _first_step(board: Board, numbers: Sequence[int]) -> int:
    """A lone 0 is the first step if a knight's move leads from it to step 1. Otherwise it is an unvisited square."""
    if numbers.count(0) != 1 or 1 not in numbers or board.area in numbers:
        return 1
    return 0 if is_move(board, numbers.index(0), numbers.index(1)) else 1


def _as_visits(grid: Grid) -> Answer | None:
    numbers = _numbers(grid)
    if not numbers:
        return None
    board = grid.board
    first = min(numbers)
    if first not in (0, 1) or max(numbers) - first >= board.area:
        return None
    squares = packed(square_at(board, *divmod(number - first, board.files)) for number in numbers)
    return Answer(PuzzleKind.TOUR, Form.VISITS, board, squares, grid.lines, is_full=False, first=first)


_BOARD_READERS = (_as_marks, _as_steps, _as_visits)


def _numbers(grid: Grid) -> list[int] | None:
    """None if a letter stands for a number, as K may for the knight, or if no cell is a number."""
    with suppress(ValueError):
        return list(map(int, grid.cells()))
    symbols = Counter(cell for cell in grid.cells() if not is_number(cell))
    has_lone_letter = any(symbol.isalnum() and count == 1 for symbol, count in symbols.items())
    if has_lone_letter or symbols.total() == grid.width * grid.height:
        return None
    return [_UNUSED if cell in symbols else int(cell) for cell in grid.cells()]


def _as_columns(grid: Grid, expected: Board | None) -> Iterator[Attempt]:
    """Reads each row as the column of each row's queen, such as 2 4 1 3."""
    if grid.width < _SMALLEST_SIDE or not all(is_number(cell) or cell == BLANK for cell in grid.cells()):
        return
    values = set(chain.from_iterable(map(_columns_in, grid.rows)))
    is_part_of_a_board = values == {0, 1} or (len(values) <= 3 and grid.height > 2)
    if max(values) < 0 or is_part_of_a_board or _has_one_too_many(_columns_in(grid.rows[0]), expected):
        return
    if _counts_both_ways(grid):  # each solution may be printed twice, counted from 0 and from 1
        return
    from_0 = sum(_counts_from_0(_columns_in(row)) for row in grid.rows)
    first = 0 if 2 * from_0 >= grid.height else 1
    sizes = [grid.width]
    if expected and expected.files > grid.width:  # it stops short
        sizes.append(expected.files)
    for size in sizes:
        strays = sum(cell != BLANK and int(cell) >= size + first for cell in grid.cells())
        if 4 * strays <= grid.width * grid.height and (size >= FEWEST_QUEENS or expected):
            yield _solutions_in(grid, size, first)


def _columns_in(row: Sequence[str]) -> list[int]:
    return [_UNUSED if cell == BLANK else int(cell) for cell in row]


def _has_one_too_many(columns: Sequence[int], expected: Board | None) -> bool:
    """Whether a row is a solution without its first or last number, which may be a label, a total or a real fault."""
    is_in_doubt = len(columns) == expected.files + 1 if expected else not _is_solution(columns)
    return is_in_doubt and (_is_solution(columns[1:]) or _is_solution(columns[:-1]))


def _is_solution(columns: Sequence[int]) -> bool:
    if not _is_permutation(columns) or min(columns) not in (0, 1):
        return False
    return _queens_in(columns, size=len(columns), first=min(columns), line=0).is_right


def _is_permutation(columns: Sequence[int]) -> bool:
    return len(columns) == len(set(columns)) == max(columns) - min(columns) + 1


def _counts_both_ways(grid: Grid) -> bool:
    lowest = {min(columns) for columns in map(_columns_in, grid.rows) if _is_permutation(columns)}
    return 0 in lowest and 1 in lowest


def _counts_from_0(columns: Sequence[int]) -> bool:
    """A program that counts from 1 leaves 0 for each of the last rows, if they have no queen yet."""
    if 0 not in columns:
        return False
    is_unfilled = columns[0] > 0 and columns[-1] == 0 and (columns[-2] == 0 or len(columns) in columns)
    return not is_unfilled


def _solutions_in(grid: Grid, size: int, first: int) -> Attempt:
    for row, line in zip(grid.rows, grid.lines, strict=True):
        yield _queens_in(_columns_in(row), size, first, line)


def _queens_in(columns: Sequence[int], size: int, first: int, line: int) -> Answer:
    board = board_of(size, size)
    queens = packed()
    stray = None
    for row, column in enumerate(columns):
        if first <= column < first + size:
            queens.append(square_at(board, row, column - first))
        elif column >= first and not stray:
            stray = Stray(str(column), line)
    is_full = len(columns) == size
    return Answer(PuzzleKind.QUEENS, Form.COLUMNS, board, queens, [line], is_full, first, stray=stray)
