"""Boards of coloured queens, written in letters: as words, lines, spaced letters or nested lists."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby, pairwise
from math import isqrt
from string import ascii_uppercase

from bot.check.reading.lines import plain_rows
from bot.errors import Refusal
from bot.i18n import _, gettext_noop
from solvers.colours.puzzle import BadBoard, BoardFault, Puzzle

_CAPTION = re.compile(r"(?i)\b[a-z]++ ?\d*+ ?:")
_PIECE = re.compile(r"\[[^\[\]{}]*+\]|[^\n\[]++")  # a list is one piece, even over several lines
_FIELD = re.compile(r"[A-Z0-9?]++")
_NO_ROW = re.compile(r"\d+|[A-Z]\d\d")  # a label, or a square such as a10
_SMALLEST = 3  # letters in a row, and rows; below any playable size, so a small board is told that it is too small
_MOST_LABELS = 20  # rows to trim from around a board, which bounds the work on a long text
_MOST_BOARDS = 100  # each board takes a search to grade

_FAULTS = {
    BoardFault.NOT_A_LETTER: gettext_noop("A colour is a letter from A to Z, not {stray}."),
    BoardFault.UNEVEN: gettext_noop("The row {row} has {count} squares, where the others have {size}."),
    BoardFault.NOT_SQUARE: gettext_noop("It is {size} squares wide and {rows} high, but must be square."),
    BoardFault.SIZE: gettext_noop("It is {size}×{size}, but coloured queens is played on sizes {least} to {most}."),
    BoardFault.COLOUR_COUNT: gettext_noop("Its {size} rows need {size} colours, but it has {count}: {letters}."),
}


@dataclass(frozen=True)
class _Row:
    letters: str
    line: int
    last_line: int


@dataclass(frozen=True)
class Letters:
    rows: Sequence[str]  # the top one first
    line: int  # the line of the text on which it begins

    @property
    def is_patchwork(self) -> bool:
        """Whether the letters look like regions of colour, rather than prose or a board of queens.

        Over a third of neighbouring letters must match, which is rare in prose. At most half may be Q, X, O or
        non-letters, since those are what a board of queens is drawn with.
        """
        pairs = [pair for row in self.rows for pair in pairwise(row)]
        pairs += [pair for above, below in pairwise(self.rows) for pair in zip(above, below, strict=False)]
        squares = "".join(self.rows)
        is_drawn = 2 * sum(letter in "QXO" or not letter.isalpha() for letter in squares) > len(squares)
        return 3 * sum(one == other for one, other in pairs) > len(pairs) and not is_drawn


@dataclass(frozen=True)
class ColouredBoard:
    puzzle: Puzzle
    line: int  # the line of the text on which it begins
    came_with_answer: bool = False


def letter_boards(text: str) -> Iterator[Letters]:
    board: list[_Row] = []
    for row in _without_prose(list(_rows("\n".join(plain_rows(text))))):
        if board and len(board) >= len(board[-1].letters) and _is_apart(board, row):
            yield _trimmed(board)
            board = []
        board.append(row)
    if len(board) >= _SMALLEST:
        yield _trimmed(board)


def coloured_boards(boards: list[Letters], with_answer: bool = False) -> list[ColouredBoard]:
    if not boards:
        raise Refusal(
            _("I found no board of letters there. Write a word for each row, like AABBB AABCC DDBCC DDEEC DEEEC.")
        )
    if len(boards) > _MOST_BOARDS:
        text = _("That is {count:,} boards, and I check up to {most} at a time.")
        raise Refusal(text.format(count=len(boards), most=_MOST_BOARDS))
    return [_coloured_board(letters, with_answer) for letters in boards]


def is_puzzle(letters: Letters) -> bool:
    with suppress(BadBoard):
        return bool(Puzzle(" ".join(letters.rows)))
    return False


def _is_apart(board: Sequence[_Row], row: _Row) -> bool:
    """Whether a wider gap than usual comes before the row."""
    return row.line - board[-1].last_line > board[-1].line - board[-2].last_line


def _rows(text: str) -> Iterator[_Row]:
    """Yield the possible rows: each word, and each run of single letters such as `A A B`."""
    text, line, counted = _CAPTION.sub(" ", text).upper(), 1, 0
    for piece in _PIECE.finditer(text):
        line, counted = line + text.count("\n", counted, piece.start()), piece.start()
        last_line = line + piece[0].count("\n")
        fields = [field for field in _FIELD.findall(piece[0]) if not _NO_ROW.fullmatch(field)]
        for is_spaced, alike in groupby(fields, lambda field: len(field) == 1):
            for word in ["".join(alike)] if is_spaced else alike:
                if len(word) >= _SMALLEST:
                    yield from (_Row(letters, line, last_line) for letters in _cut(word))


def _cut(word: str) -> list[str]:
    """A whole board may come in one run, as it does when Discord joins its lines."""
    side = isqrt(len(word))
    # Boards start at 5×5, and a run of 9 letters is more likely to be one row than a board.
    return [word[at : at + side] for at in range(0, len(word), side)] if side > 4 and side**2 == len(word) else [word]


def _without_prose(rows: Sequence[_Row]) -> Iterator[_Row]:
    """Keep the rows that repeat letters as a board does, and any row as long as a neighbour that is kept for that."""
    words = ["", *(row.letters for row in rows), ""]
    repeats = [False, *map(_repeats, words, words[1:-1], words[2:]), False]
    for at, row in enumerate(rows, 1):
        if repeats[at] or any(repeats[near] and len(words[near]) == len(words[at]) for near in (at - 1, at + 1)):
            yield row


def _repeats(above: str, word: str, below: str) -> bool:
    # Prose has the odd double letter, so we ask for at least two matches and a third of the word.
    return max(_alike(word, other) for other in (word[1:], above, below)) >= max(2, len(word) / 3)


def _trimmed(board: list[_Row]) -> Letters:
    """Drop labels above and below the board, such as a word or `a b c d e`, until it is square."""
    for _attempt in range(min(_MOST_LABELS, len(board) - _SMALLEST)):
        width = len(board[len(board) // 2].letters)
        labels = [edge for edge, inner in ((0, 1), (-1, -2)) if _is_label(board[edge].letters, board[inner].letters)]
        if _is_square(board) or not labels:
            break
        del board[min(labels, key=lambda edge: len(board[edge].letters) == width)]
    return Letters([row.letters for row in board], board[0].line)


def _is_square(board: Sequence[_Row]) -> bool:
    return all(len(row.letters) == len(board) for row in board)


def _is_label(word: str, neighbour: str) -> bool:
    # A word of prose has few double letters (under a quarter), and mostly differs from the row next to it.
    is_prose = 4 * _alike(word, word[1:]) < len(word) and 2 * _alike(word, neighbour) < len(word)
    return is_prose or ascii_uppercase.startswith(word)


def _alike(word: str, other: str) -> int:
    return sum(map(str.__eq__, word, other))


def _coloured_board(letters: Letters, with_answer: bool) -> ColouredBoard:
    try:
        return ColouredBoard(Puzzle(" ".join(letters.rows)), letters.line, with_answer)
    except BadBoard as bad:
        text = _("The board of letters on line {line} is not a valid puzzle. {cause}")
        raise Refusal(text.format(line=letters.line, cause=_(_FAULTS[bad.fault]).format(**bad.details))) from None
