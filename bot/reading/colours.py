"""Boards of coloured queens, written in letters, digits or emoji: as words, lines, spaced out or in nested lists."""

import re
from collections.abc import Iterator, Sequence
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

_CAPTION = re.compile(r"(?i)\b[a-z]++ ?\d*+ ?:")
_PIECE = re.compile(r"\[[^\[\]{}]*+\]|[^\n\[]++")  # a list is one piece, even over several lines
# Each finds the squares in one notation. Among letters, a number is a label and a name such as a10 is a square.
_LETTERS = re.compile(r"(?<![A-Z0-9?])(?!(?:\d++|[A-Z]\d\d)(?![A-Z?\d]))[A-Z0-9?]++")
_EMOJI = re.compile(f"[{EMOJI}]++")
_DIGITS = re.compile(r"(?<![A-Z0-9-])[0-9]++(?![A-Z])")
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


def whole_boards(text: str, *, is_meant: bool, answers: Sequence[Answer]) -> list[ColouredBoard]:
    """Every run of N rows of N squares in N colours. Prose and answers in letters are never that, but digits may be."""
    with_answer = any(answer.fit > 1 / 2 for answer in answers)  # the numbers over a board's columns fit less
    for notation in (_LETTERS, _EMOJI, _DIGITS):
        rows = _rows(text, notation)
        boards = list(_whole_among(rows))
        if notation is _DIGITS and not is_meant:
            is_whole_text = 2 * sum(map(len, boards)) >= len(rows)
            is_unexplained = all(answer.form is Form.COLUMNS for answer in answers)
            boards = list(filter(_has_regions, boards)) if is_whole_text and is_unexplained else []
        if len(boards) > _MOST_BOARDS:
            cause = _("That is {count:,} boards, and I check up to {most} at a time.")
            raise Refusal(cause.format(count=len(boards), most=_MOST_BOARDS))
        if boards:
            return [_coloured_board(board, with_answer) for board in boards]
    return []


def refuse_as_a_board(text: str, *, is_meant: bool) -> None:
    """Says what is wrong with a text that has no whole board, if it was meant as one or is a patchwork of colours."""
    for notation in (_LETTERS, _EMOJI, _DIGITS) if is_meant else (_LETTERS, _EMOJI):
        rows = _rows(text, notation)
        if len(rows) >= _SMALLEST and (is_meant or _is_patchwork(rows)):
            _coloured_board(rows, with_answer=False)
    if is_meant:
        raise Refusal(_("I found no coloured board there. Write a word for each row, like ABBB ACBB CCCD CCDD."))


def _is_patchwork(rows: Sequence[_Row]) -> bool:
    """In prose, few letters are the same as the one before. A board of queens has only two or three symbols."""
    neighbours = alike = 0
    for row in rows:
        neighbours += len(row.symbols) - 1
        alike += sum(one == other for one, other in pairwise(row.symbols))
    return 4 * alike > neighbours and len(_colours_of(rows)) > 3


def _whole_among(rows: Sequence[_Row]) -> Iterator[Sequence[_Row]]:
    for size, group in groupby(rows, lambda row: len(row.symbols)):
        alike = list(group)
        if size not in SIZES:
            continue
        has_labels = [is_ruler(row.symbols) for row in alike[:2]] == [True, False] and len(alike) % size
        start = 1 if has_labels else 0
        while start + size <= len(alike):
            board = alike[start : start + size]
            after = alike[start + size : start + 2 * size]
            colours = _colours_of(board)
            is_one_word = len({row.symbols for row in board}) == 1 and not is_ruler(board[0].symbols)  # INFO, in a log
            if len(colours) != size or is_one_word:
                start += 1
                continue
            # Words that happen to be as long may follow a board, but a row in its colours makes it too high.
            if 0 < len(after) < size and set(after[0].symbols) <= colours and not is_ruler(after[0].symbols):
                break
            yield board
            start += size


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
    line, counted = 1, 0
    for piece in _PIECE.finditer(text):
        line, counted = line + text.count("\n", counted, piece.start()), piece.start()
        fields = [TWO_DIGITS.get(field, field) for field in notation.findall(piece[0])]
        for is_spaced, alike in groupby(fields, lambda field: len(field) == 1):
            group = list(alike)
            words = ["".join(group)] if is_spaced else group
            rows += [_Row(row, line) for word in words if len(word) >= _SMALLEST for row in _cut(word)]
    return rows


def _cut(word: str) -> list[str]:
    """A whole board may come in one run, as it does when Discord joins its lines."""
    side = isqrt(len(word))
    # Boards start at 4×4, and a run of 9 letters is more likely to be one row than a board.
    return [word[at : at + side] for at in range(0, len(word), side)] if side > 3 and side**2 == len(word) else [word]


def _coloured_board(board: Sequence[_Row], with_answer: bool) -> ColouredBoard:
    rows, line = " ".join(row.symbols for row in board), board[0].line
    lettered = letters_for(rows)
    typed = {lettered[symbol]: as_typed(symbol) for symbol in sorted(lettered, key=lettered.__getitem__)}
    try:
        return ColouredBoard(Puzzle(rows.translate(str.maketrans(lettered))), line, with_answer, (*typed.values(),))
    except BadBoard as bad:
        details = {name: str(detail).translate(str.maketrans(typed)) for name, detail in bad.details.items()}
        text = _("The coloured board on line {line} is not a valid puzzle. {cause}")
        raise Refusal(text.format(line=line, cause=_(_FAULTS[bad.fault]).format(**details))) from None
