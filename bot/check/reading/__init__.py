"""Reading what a program printed.

Most layouts are handled by general rules: we try each way to read a paragraph, and keep the one that fits best. A few
notations are recognised specially and rewritten first: FEN (in `marks`), and six spellings such as `{0: 1, 1: 3}` or
rows of true and false (`_RESPELLINGS` in `lines`). Boards of coloured queens have a reader of their own, `colours`.

line        the numbers, names or pairs on one line of text, without frames and captions
paragraph   lines that belong together
reading     what a paragraph would be in one form, such as a grid of steps from 0: one answer, or several
fit         the share of a reading that keeps the puzzle's rules
"""

import re
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from statistics import fmean

from bot.check.reading import lists, numbers
from bot.check.reading.answer import Answer, Form, PuzzleKind, Reading
from bot.check.reading.colours import ColouredBoard, coloured_boards, is_puzzle, letter_boards
from bot.check.reading.holes import read_with_holes
from bot.check.reading.lines import LineKind, lines_of
from bot.check.reading.paragraphs import Paragraph, is_too_short, looks_like_labels, paragraphs
from bot.check.reading.unread_lines import may_be_an_answer, why_unread
from bot.errors import BadRequest, Refusal
from bot.i18n import _
from solvers.board import Board

__all__ = [
    "Answer",
    "ColouredBoard",
    "Form",
    "Found",
    "NoAnswer",
    "PuzzleKind",
    "read_answers",
    "read_any",
    "split_puzzle",
]

_PUZZLE = re.compile(r"(?i)\s*(?:(?P<tour>tour|周游|周遊)|(?P<queens>queens|皇后)|colou?rs|彩色|颜色|顏色)(?![a-z'])")
_TOO_CLOSE = 0.05  # fits that differ by less than this are a tie, and we ask rather than guess
# A wrong reading of more squares than this will not fit well by chance, so we stop at the first that does.
_BEYOND_CHANCE = 1000
_LONGEST_LETTERED = 1 << 20  # characters; it matches the largest file that chat accepts


class NoAnswer(BadRequest):
    """Nothing in the text looks like an answer, not even like a broken one."""


@dataclass(frozen=True)
class Found:
    """What a text holds. It has answers or boards of coloured queens, and never both."""

    answers: list[Answer]
    coloured_boards: list[ColouredBoard]
    skipped_lines: tuple[int, ...] = ()  # those with numbers or marks that are part of no answer


def split_puzzle(text: str) -> tuple[PuzzleKind | None, str]:
    """`tour`, `queens` or `colours` before an answer settles which puzzle it is."""
    if not (found := _PUZZLE.match(text)):
        return None, text
    return PuzzleKind(found.lastgroup or PuzzleKind.COLOURS), text[found.end() :]


def read_any(text: str, puzzle: PuzzleKind | None = None, board: Board | None = None) -> Found:
    """Read a text. `puzzle` and `board` are what it is expected to hold, if that is known.

    A valid coloured board wins over any answers. Letters that are not a valid board are refused, unless the text also
    holds a tour or queens, which is then returned instead.
    """
    if puzzle is PuzzleKind.COLOURS:
        if len(text) > _LONGEST_LETTERED:
            raise Refusal(_("The file is over {most} MB.").format(most=_LONGEST_LETTERED >> 20))
        return Found([], coloured_boards(list(letter_boards(text))))
    may_be_lettered = puzzle is not PuzzleKind.TOUR and len(text) <= _LONGEST_LETTERED
    boards = [board for board in letter_boards(text) if board.is_patchwork] if may_be_lettered else []
    try:
        answers = read_with_holes(read_answers, text, puzzle)
    except Refusal:
        if not boards:
            raise
        answers = []
    has_answer = not all(map(_may_be_labels, answers))
    if any(map(is_puzzle, boards)) or (boards and not has_answer):
        return Found([], coloured_boards(boards, has_answer))
    return Found(answers, [])


def read_answers(text: str, puzzle: PuzzleKind | None = None) -> list[Answer]:
    """Read every tour and position of queens. Raises Refusal rather than skip a possible answer or guess its puzzle."""
    answers: list[Answer] = []
    short, unread = [], []
    captions: dict[str, int] = {}  # the caption of each paragraph that was read, and the last line where it began one
    for paragraph in paragraphs(lines_of(text)):
        if is_too_short(paragraph):
            short.append(paragraph)
        elif reading := _best_reading(paragraph, puzzle):
            answers += reading
            captions[paragraph[0].words] = paragraph[0].number
        else:
            unread.append(paragraph)
    if unread and not answers and not unread[0][0].is_remark:
        raise BadRequest(why_unread(unread[0], puzzle))

    answers = sorted([*answers, *_short_answers(short, answers, puzzle)], key=lambda answer: answer.line)
    if not answers:
        raise NoAnswer(_("I found no answer there: no grid of steps, list of squares, board or row of columns."))
    lines_read = {answer.line for answer in answers}
    for paragraph in (*unread, *(each for each in short if each[0].number not in lines_read)):
        if may_be_an_answer(paragraph, answers[0], captions):
            raise BadRequest(why_unread(paragraph, puzzle))
    return _without_restatements(answers)


def _may_be_labels(answer: Answer) -> bool:
    """The numbers that head a board's columns also read as queens."""
    return answer.form is Form.COLUMNS and looks_like_labels([queen % answer.board.files for queen in answer.squares])


def _best_reading(paragraph: Paragraph, puzzle: PuzzleKind | None) -> Reading:
    best: dict[PuzzleKind, tuple[float, Reading]] = {}
    readings = lists.readings if paragraph[0].kind in (LineKind.NAMES, LineKind.PAIRS) else numbers.readings
    for reading in readings(paragraph):
        kind = reading[0].puzzle
        if puzzle in (None, kind):
            fit = fmean(answer.fit for answer in reading)
            if fit > 1 - _TOO_CLOSE and len(reading[0].squares) > _BEYOND_CHANCE:
                return reading
            if kind not in best or fit > best[kind][0]:
                best[kind] = fit, reading
    if len(best) > 1 and abs(best[PuzzleKind.TOUR][0] - best[PuzzleKind.QUEENS][0]) < _TOO_CLOSE:
        cause = _("What begins on line {line} could be a tour or queens. Put the word tour or queens before it.")
        raise Refusal(cause.format(line=paragraph[0].number))
    return max(best.values(), key=lambda scored: scored[0])[1] if best else []


def _short_answers(short: Iterable[Paragraph], answers: list[Answer], puzzle: PuzzleKind | None) -> list[Answer]:
    """Read the short paragraphs, and keep those that have the same form and board as the other answers.

    For example, `1 2 3 4` above a grid is a row of labels, but among rows such as `2 4 1 3` it is a wrong answer.
    """
    found: list[Answer] = []
    for paragraph in (each for each in short if not each[0].is_remark):
        with suppress(Refusal) if answers else nullcontext():
            found += _best_reading(paragraph, puzzle)
    shapes = {(answer.form, answer.board) for answer in answers}
    if found and not shapes:
        largest = max(found, key=lambda answer: answer.board.area)
        shapes = {(largest.form, largest.board)}
    return [answer for answer in found if (answer.form, answer.board) in shapes]


def _without_restatements(answers: list[Answer]) -> list[Answer]:
    """An answer that is printed twice in a row, as a board and as a list, is one."""
    kept: list[Answer] = []
    merged = False
    for answer in answers:
        if kept and kept[-1].board.holes and answer.form is Form.NAMES:  # a list cannot show the holes of its grid
            holed = lists.around(answer, list(map(kept[-1].board.locate, kept[-1].board.holes)))
            answer = holed if holed.restates(kept[-1]) else answer
        if merged := bool(kept) and not merged and answer.form is not kept[-1].form and answer.restates(kept[-1]):
            if answer.form is Form.NAMES:  # keep the list of names, the only form that says which way is up
                kept[-1] = answer
        else:
            kept.append(answer)
    return kept
