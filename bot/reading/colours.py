"""Boards of coloured queens, written in letters, digits or emoji: as words, lines, spaced out or in nested lists."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import isqrt
from typing import NamedTuple

from bot.errors import Refusal
from bot.i18n import _, gettext_noop
from bot.reading.answer import Answer, Form
from bot.reading.rows import is_ruler, plain_lines
from bot.reading.symbols import EMOJI, TWO_DIGITS, as_typed, letters_for
from solvers.colours.puzzle import SIZES, BadBoard, BoardFault, Puzzle

_CAPTION = re.compile(r"(?i)\b[a-z]++ ?\d*+ ?:")  # Board 2:
_PIECE = re.compile(r"\[[^\[\]{}]*+\]|[^\n\[]++")  # a list in brackets, even over several lines, or else a line
# Each of these three finds the runs of squares in one notation.
_LETTERS = re.compile(
    r"""
    (?<! [A-Z0-9?] )
    (?! (?: \d++ | [A-Z]\d\d ) (?![A-Z\d?]) )  # not a label such as 12, or a square's name such as A10
    [A-Z0-9?]++                               # a digit or a ? among letters is kept, so that a refusal can name it
    """,
    re.VERBOSE,
)
_EMOJI = re.compile(f"[{EMOJI}]++")
_DIGITS = re.compile(r"(?<![A-Z0-9-])[0-9]++(?![A-Z])")  # not a negative number, or part of a word
_SMALLEST = 3  # letters in a row, and rows; below any playable size, so a small board is told that it is too small
_MOST_BOARDS = 100  # each board takes a search to grade

_FAULTS = {
    BoardFault.NOT_A_LETTER: gettext_noop("A colour is a letter from A to Z, not {stray}."),
    BoardFault.UNEVEN: gettext_noop("The row {row} has {count} squares, where the others have {size}."),
    BoardFault.NOT_SQUARE: gettext_noop("It is {size} squares wide and {rows} high, but must be square."),
    BoardFault.SIZE: gettext_noop("It is {size}×{size}, but coloured queens is played on sizes {least} to {most}."),
    BoardFault.COLOUR_COUNT: gettext_noop("Its {size} rows need {size} colours, but it has {count}: {letters}."),
}


class _Row(NamedTuple):
    symbols: str
    line: int


@dataclass(frozen=True)
class ColouredBoard:
    puzzle: Puzzle
    line: int  # the line of the text on which it begins, or 0 if it was read from a picture
    came_with_answer: bool = False
    symbols: tuple[str, ...] = ()  # the digit or emoji for each colour, if it was written in those


def read_boards(text: str) -> list[ColouredBoard]:
    """For a text that was sent as coloured boards. If it has no whole one, the refusal says what is wrong."""
    notations = (_LETTERS, _EMOJI, _DIGITS)
    for notation in notations:
        whole = list(_whole_boards(_rows(text, notation)))
        if whole:
            return _coloured_boards(whole, with_answer=False)
    for notation in notations:
        rows = _rows(text, notation)
        if len(rows) >= _SMALLEST:
            _refuse_if_faulty(rows)
    raise Refusal(_("I found no coloured board there. Write a word for each row, like ABBB ACBB CCCD CCDD."))


def boards_beside(answers: Sequence[Answer], text: str) -> list[ColouredBoard]:
    """The coloured boards in a text that could be anything, and in which these answers were found.

    Prose and answers never make a whole board in letters or emoji. In digits they may, so those need more care.
    """
    has_answer = any(answer.fit > 1 / 2 for answer in answers)  # the numbers over a board's columns fit less
    letters, emoji = _rows(text, _LETTERS), _rows(text, _EMOJI)
    whole = list(_whole_boards(letters)) or list(_whole_boards(emoji))
    if not whole and all(answer.form is Form.COLUMNS for answer in answers):
        whole = _likely_boards_in_digits(text)
    if not whole and not has_answer:
        for rows in (letters, emoji):
            if len(rows) >= _SMALLEST and _is_patchwork(rows):
                _refuse_if_faulty(rows)
    return _coloured_boards(whole, has_answer)


def _likely_boards_in_digits(text: str) -> list[Sequence[_Row]]:
    rows = _rows(text, _DIGITS)
    boards = list(_whole_boards(rows))
    is_most_of_the_text = 2 * sum(map(len, boards)) >= len(rows)
    return list(filter(_has_regions, boards)) if is_most_of_the_text else []


def _is_patchwork(rows: Sequence[_Row]) -> bool:
    """In prose, few letters are the same as the one before. A board of queens has only two or three symbols."""
    neighbours = alike = 0
    for row in rows:
        neighbours += len(row.symbols) - 1
        alike += sum(one == other for one, other in pairwise(row.symbols))
    return 4 * alike > neighbours and len(_colours_of(rows)) > 3


def _whole_boards(rows: Sequence[_Row]) -> Iterator[Sequence[_Row]]:
    """Every run of N rows of N squares in N colours."""
    for size, alike in groupby(rows, lambda row: len(row.symbols)):
        if size in SIZES:
            yield from _boards_of_size(size, list(alike))


def _boards_of_size(size: int, rows: Sequence[_Row]) -> Iterator[Sequence[_Row]]:
    has_a_row_to_spare = len(rows) > size and len(rows) % size > 0
    has_labels = has_a_row_to_spare and is_ruler(rows[0].symbols) and not is_ruler(rows[1].symbols)
    start = 1 if has_labels else 0
    while start + size <= len(rows):
        stop = start + size
        board = rows[start:stop]
        colours = _colours_of(board)
        is_one_word = len({row.symbols for row in board}) == 1 and not is_ruler(board[0].symbols)  # INFO, in a log
        if len(colours) != size or is_one_word:
            start += 1
            continue
        # Words that happen to be as long may follow a board, but a row in its colours makes it too high.
        has_rows_left_over = stop < len(rows) < stop + size
        if has_rows_left_over and set(rows[stop].symbols) <= colours and not is_ruler(rows[stop].symbols):
            return
        yield board
        start = stop


def _has_regions(board: Sequence[_Row]) -> bool:
    """A solution repeats no digit in its row, and a grid of steps repeats only the one for an empty square."""
    doubled = {one for row in board for one, other in pairwise(row.symbols) if one == other}
    return len(doubled) >= max(2, len(board) // 3)


def _colours_of(rows: Sequence[_Row]) -> set[str]:
    return {symbol for row in rows for symbol in row.symbols}


def _rows(text: str, notation: re.Pattern[str]) -> list[_Row]:
    """The possible rows: each word, and each run of single letters such as `A A B`."""
    text = _CAPTION.sub(" ", "\n".join(plain_lines(text))).upper()
    rows: list[_Row] = []
    line = 1
    counted_to = 0
    for piece in _PIECE.finditer(text):
        line += text.count("\n", counted_to, piece.start())
        counted_to = piece.start()
        for word in _words(notation.findall(piece[0])):
            if len(word) >= _SMALLEST:
                rows += [_Row(symbols, line) for symbols in _cut(word)]
    return rows


def _words(runs: Iterable[str]) -> Iterator[str]:
    """Joins the squares that are spaced out into one word."""
    squares = (TWO_DIGITS.get(run, run) for run in runs)
    for is_spaced_out, group in groupby(squares, lambda run: len(run) == 1):
        alike = list(group)
        yield from ["".join(alike)] if is_spaced_out else alike


def _cut(word: str) -> list[str]:
    """A whole board may come in one run, as it does when Discord joins its lines."""
    side = isqrt(len(word))
    if side < SIZES[0] or side**2 != len(word):
        return [word]
    return [word[start : start + side] for start in range(0, len(word), side)]


def _coloured_boards(boards: Sequence[Sequence[_Row]], with_answer: bool) -> list[ColouredBoard]:
    if len(boards) > _MOST_BOARDS:
        cause = _("That is {count:,} boards, and I check up to {most} at a time.")
        raise Refusal(cause.format(count=len(boards), most=_MOST_BOARDS))
    return [_coloured_board(board, with_answer) for board in boards]


def _refuse_if_faulty(rows: Sequence[_Row]) -> None:
    _coloured_board(rows, with_answer=False)


def _coloured_board(rows: Sequence[_Row], with_answer: bool) -> ColouredBoard:
    written = " ".join(row.symbols for row in rows)
    letter_of = letters_for(written)
    symbol_of = {letter: as_typed(symbol) for symbol, letter in letter_of.items()}
    try:
        puzzle = Puzzle(written.translate(str.maketrans(letter_of)))
    except BadBoard as bad:
        details = {name: str(detail).translate(str.maketrans(symbol_of)) for name, detail in bad.details.items()}
        cause = _(_FAULTS[bad.fault]).format(**details)
        text = _("The coloured board on line {line} is not a valid puzzle. {cause}")
        raise Refusal(text.format(line=rows[0].line, cause=cause)) from None
    symbols = tuple(symbol_of[letter] for letter in sorted(symbol_of))
    return ColouredBoard(puzzle, rows[0].line, with_answer, symbols)
