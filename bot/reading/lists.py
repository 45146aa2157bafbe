"""The readings of a list of squares, by name or as pairs of row and column."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import accumulate, chain, pairwise, product
from statistics import median_low

from bot.errors import BadRequest
from bot.i18n import _
from bot.reading.answer import Answer, Attempt, Form, PuzzleKind, Stray, board_of, packed, square_at
from bot.reading.blocks import Block
from bot.reading.rows import Row
from bot.reading.tokens import FEWEST_QUEENS, Kind
from solvers.board import Board, file_name, parse_file
from solvers.knight.checking import is_move

_USUAL_SIDE = 8

_parse_file = lru_cache(maxsize=1024)(parse_file)  # a long tour names each file a thousand times


@dataclass(frozen=True)
class _Places:
    """The squares of a list before its board is known. A million of them fit in three arrays."""

    form: Form
    first: int  # what its pairs counted from. The numbers below count from 0
    across: Sequence[int]  # each name's file, or each pair's column
    along: Sequence[int]  # each name's rank, or each pair's row
    lines: Sequence[int]

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, part: slice) -> "_Places":
        return _Places(self.form, self.first, self.across[part], self.along[part], self.lines[part])

    @property
    def box(self) -> Board:
        """The smallest board that holds them."""
        return board_of(max(1, max(self.across) + 1), max(1, max(self.along) + 1))

    def cut(self, lengths: Iterable[int]) -> Iterator["_Places"]:
        for start, stop in pairwise(accumulate(lengths, initial=0)):
            yield self[start:stop]

    def as_printed(self, index: int) -> str:
        across, along = self.across[index], self.along[index]
        if self.form is Form.NAMES:
            return f"{file_name(across)}{along + 1}"
        return f"({along + self.first}, {across + self.first})"


def attempts(block: Block, expected: Board | None) -> Iterator[Attempt]:
    rows = block.rows
    typical = rows[len(rows) // 2] if block.is_slight else max(rows, key=lambda row: len(row.cells))
    is_body = [not row.is_remark or row.words == typical.words for row in rows]
    start = is_body.index(True)
    stop = len(rows) - is_body[::-1].index(True)
    if not all(is_body[start:stop]):  # a log, such as "Move to…" and "Back to…"
        return
    body = _in_numbered_order(rows[start:stop])
    # "Start: a1" may be the first square of the list, or may only repeat it. The same goes for the last line.
    heads = [(), rows[:1]] if start > 0 else [()]
    tails = [(), rows[-1:]] if stop < len(rows) else [()]
    for head, tail in product(heads, tails):
        yield from _of_rows([*head, *body, *tail], expected)


def attempts_at_pairs(
    pairs: Sequence[Sequence[str]], lines: Sequence[int], expected: Board | None
) -> Iterator[Attempt]:
    """For two columns of numbers, which may be a row and a column on each line."""
    yield from _of_places(_from_pairs(pairs, lines), [1] * len(pairs), expected)


def around(tour: Answer, holes: Collection[tuple[int, int]]) -> Answer:
    """Moves a tour that was read from names onto a board that holds both its squares and the holes (file, rank)."""
    files = packed(square % tour.board.files for square in tour.squares)
    ranks = packed(square // tour.board.files for square in tour.squares)
    hole_files, hole_ranks = zip(*holes, strict=True)
    box = Board(max(chain(files, hole_files)) + 1, max(chain(ranks, hole_ranks)) + 1)
    board = _own_board(box, is_mostly_filled=2 * len(files) > box.area - len(holes))
    if len(holes) >= board.area:
        raise BadRequest(_("That takes out every square, and leaves nothing to tour."))
    board = replace(board, holes=frozenset(board.square(*hole) for hole in holes))
    return without_return(replace(tour, board=board, squares=packed(map(board.square, files, ranks))))


def without_return(tour: Answer) -> Answer:
    """A closed tour may name its start again at the end."""
    squares = tour.squares
    comes_back = len(squares) == tour.board.area + 1 and squares[-1] == squares[0]
    if comes_back and is_move(tour.board, squares[-2], squares[-1]):
        return replace(tour, squares=squares[:-1])
    return tour


def _in_numbered_order(rows: Sequence[Row]) -> Sequence[Row]:
    """A program may print its steps backwards, in columns or square by square. Their numbers then give the order."""
    if any(len(row.numbering) != len(row.cells) for row in rows):
        return rows
    by_step: dict[int, Row] = {}
    for row in rows:
        for number, cell in zip(row.numbering, row.cells, strict=True):
            if int(number) in by_step:
                return rows
            by_step[int(number)] = row if len(row.cells) == 1 else Row(row.kind, (cell,), line=row.line)
    return [by_step[step] for step in sorted(by_step)]


def _of_rows(rows: Sequence[Row], expected: Board | None) -> Iterator[Attempt]:
    cells = chain.from_iterable(row.cells for row in rows)
    lines = list(chain.from_iterable([row.line] * len(row.cells) for row in rows))
    if rows[0].kind is Kind.NAMES:
        places = _from_names(cells, lines)
    else:
        places = _from_pairs((cell.split(",") for cell in cells), lines)
    return _of_places(places, [len(row.cells) for row in rows], expected)


def _from_names(names: Iterable[str], lines: Sequence[int]) -> _Places:
    files, ranks = packed(), packed()
    for name in names:
        letters = name.rstrip("0123456789")
        files.append(_parse_file(letters))
        ranks.append(int(name[len(letters) :]) - 1)
    return _Places(Form.NAMES, 0, files, ranks, lines)


def _from_pairs(pairs: Iterable[Sequence[str]], lines: Sequence[int]) -> _Places:
    rows, columns = packed(), packed()
    for row, column in pairs:
        rows.append(int(row))
        columns.append(int(column))
    if 0 in rows or 0 in columns:
        return _Places(Form.PAIRS, 0, columns, rows, lines)
    return _Places(Form.PAIRS, 1, packed(column - 1 for column in columns), packed(row - 1 for row in rows), lines)


def _of_places(places: _Places, row_lengths: Sequence[int], expected: Board | None) -> Iterator[Attempt]:
    box = places.box
    fitting = _fitting(expected, box, places.form)
    yield from _as_tours(places, row_lengths, box, fitting)
    yield from _as_queens(places, row_lengths, box, fitting)


def _as_tours(places: _Places, row_lengths: Sequence[int], box: Board, fitting: list[Board]) -> Iterator[Attempt]:
    """Reads the list as one tour, and as a tour on each row."""
    splits: list[Sequence[int]] = [[len(places)]]
    has_long_rows = 2 * median_low(row_lengths) > box.area  # short rows are one list that was wrapped
    if len(row_lengths) > 1 and has_long_rows:
        splits.append(row_lengths)
    for lengths in splits:
        longest = max(len(_without_moves(tour)) for tour in places.cut(lengths))
        own_board = _own_board(box, is_mostly_filled=2 * longest > box.area)
        for board in dict.fromkeys([*fitting, own_board]):
            yield _tours(places.cut(lengths), board)


def _as_queens(places: _Places, row_lengths: Sequence[int], box: Board, fitting: list[Board]) -> Iterator[Attempt]:
    """Reads the list as one solution, as a solution on each row, and as solutions that run on from row to row."""
    count = len(places)
    longest = max(row_lengths)
    side = max(box.sides)
    own_board = _own_board(board_of(side, side), is_mostly_filled=2 * count > side)
    for board in dict.fromkeys([*fitting, own_board]):
        if board.files != board.ranks or board.holes:
            continue
        size = board.files
        yield _solutions([places], board)
        if count > size and 2 * longest > size and longest >= FEWEST_QUEENS - 1:
            yield _solutions(places.cut(row_lengths), board)
        if count >= 2 * size and size >= FEWEST_QUEENS:
            yield _solutions(places.cut(size for _start in range(0, count, size)), board)


def _tours(lists: Iterable[_Places], board: Board) -> Attempt:
    for places in lists:
        yield without_return(_answer(PuzzleKind.TOUR, board, _without_moves(places)))


def _solutions(lists: Iterable[_Places], board: Board) -> Attempt:
    for places in lists:
        yield _answer(PuzzleKind.QUEENS, board, places)


def _fitting(expected: Board | None, box: Board, form: Form) -> list[Board]:
    """The expected board, or that board on its side if pairs fit only there."""
    if not expected:
        return []
    fits_upright = box.files <= expected.files and box.ranks <= expected.ranks
    fits_on_its_side = box.files <= expected.ranks and box.ranks <= expected.files
    if form is Form.PAIRS and fits_on_its_side and not fits_upright:
        return [board_of(expected.ranks, expected.files)]
    return [expected]


def _own_board(box: Board, is_mostly_filled: bool) -> Board:
    """A list does not name its board. `box` is the smallest that holds it."""
    if is_mostly_filled and min(box.sides) > 2:
        return box
    side = max(*box.sides, _USUAL_SIDE)
    return board_of(side, side)


def _answer(puzzle: PuzzleKind, board: Board, places: _Places) -> Answer:
    is_on_board = list(map(board.holds, places.across, places.along))
    strays = is_on_board.count(False)
    needed = board.area if puzzle is PuzzleKind.TOUR else board.files
    is_full = needed <= len(places) <= 1.5 * needed and 4 * strays <= len(places)
    kept, stray = places, None
    if strays:
        index = is_on_board.index(False)
        kept = places[:index]
        stray = Stray(places.as_printed(index), places.lines[index])

    has_names = places.form is Form.NAMES
    coordinates = zip(kept.along, kept.across, strict=True)
    if has_names:
        squares = packed(rank * board.files + file for rank, file in coordinates)
    else:
        squares = packed(square_at(board, row, column) for row, column in coordinates)
        # Pairs do not show which way is up, so the expected board's holes may lie elsewhere.
        board = board_of(board.files, board.ranks)
    return Answer(
        puzzle, places.form, board, squares, places.lines, is_full, places.first, stray=stray, has_names=has_names
    )


def _without_moves(places: _Places) -> _Places:
    """A list of moves, such as a1-b3 b3-c5, names each square twice."""
    if len(places) <= 2 or len(places) % 2:
        return places
    arrivals, departures = places[1:-1:2], places[2::2]
    if arrivals.across != departures.across or arrivals.along != departures.along:
        return places

    def once_each(numbers: Sequence[int]) -> Sequence[int]:
        return packed(chain(numbers[:1], numbers[1::2]))

    return replace(
        places, across=once_each(places.across), along=once_each(places.along), lines=once_each(places.lines)
    )
