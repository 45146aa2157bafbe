"""Reading what a program printed. No layout is known by name: a few general rules find the readings, and the best wins.

line        the numbers, names or pairs on one line of text, without frames and captions
paragraph   lines that belong together
reading     what a paragraph would be in one form, such as a grid of steps from 0: one answer, or several
fit         the share of a reading that keeps the puzzle's rules
"""

import re
from collections.abc import Iterable
from contextlib import nullcontext, suppress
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

__all__ = ["Answer", "ColouredBoard", "Form", "PuzzleKind", "read_answers", "read_any", "split_puzzle"]

_PUZZLE = re.compile(r"(?i)\s*(?:(?P<tour>tour|周游|周遊)|(?P<queens>queens|皇后)|colou?rs|彩色|颜色|顏色)(?![a-z'])")
_TOO_CLOSE = 0.05
_BEYOND_CHANCE = 1000  # squares: so many keep the rules only in the right reading
_LONGEST_LETTERED = 1 << 20  # characters


def split_puzzle(text: str) -> tuple[PuzzleKind | None, str]:
    """`tour`, `queens` or `colours` before an answer settles which puzzle it is."""
    if not (found := _PUZZLE.match(text)):
        return None, text
    return PuzzleKind(found.lastgroup or PuzzleKind.COLOURS), text[found.end() :]


def read_any(text: str, puzzle: PuzzleKind | None = None) -> tuple[list[Answer], list[ColouredBoard]]:
    """Answers, or boards of coloured queens, which come first if one is a whole puzzle. One list is empty."""
    if puzzle is PuzzleKind.COLOURS:
        if len(text) > _LONGEST_LETTERED:
            raise Refusal(_("The file is over {most} MB.").format(most=_LONGEST_LETTERED >> 20))
        return [], coloured_boards(list(letter_boards(text)))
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
        return [], coloured_boards(boards, has_answer)
    return answers, []


def read_answers(text: str, puzzle: PuzzleKind | None = None) -> list[Answer]:
    """Raises Refusal rather than pass over what may be an answer, or guess between two puzzles."""
    answers: list[Answer] = []
    slight, unread = [], []
    captions: dict[str, int] = {}  # of what was read, each with its last line
    for paragraph in paragraphs(lines_of(text)):
        if is_too_short(paragraph):
            slight.append(paragraph)
        elif reading := _best_reading(paragraph, puzzle):
            answers += reading
            captions[paragraph[0].words] = paragraph[0].number
        else:
            unread.append(paragraph)
    if unread and not answers and not unread[0][0].is_remark:
        raise BadRequest(why_unread(unread[0], puzzle))

    answers = sorted([*answers, *_that_belong(slight, answers, puzzle)], key=lambda answer: answer.line)
    if not answers:
        raise BadRequest(_("I found no answer there: no grid of steps, list of squares, board or row of columns."))
    lines_read = {answer.line for answer in answers}
    for paragraph in (*unread, *(each for each in slight if each[0].number not in lines_read)):
        if may_be_an_answer(paragraph, answers[0], captions):
            raise BadRequest(why_unread(paragraph, puzzle))
    return _once(answers)


def _may_be_labels(answer: Answer) -> bool:
    """The numbers that head a board's columns also read as queens."""
    return answer.form is Form.COLUMNS and looks_like_labels([queen % answer.board.files for queen in answer.squares])


def _best_reading(paragraph: Paragraph, puzzle: PuzzleKind | None) -> Reading:
    best: dict[PuzzleKind, tuple[float, Reading]] = {}
    readings = lists.readings if paragraph[0].kind in (LineKind.NAMES, LineKind.PAIRS) else numbers.readings
    for reading in readings(paragraph):
        of = reading[0].puzzle
        if puzzle in (None, of):
            fit = fmean(answer.fit for answer in reading)
            if fit > 1 - _TOO_CLOSE and len(reading[0].squares) > _BEYOND_CHANCE:
                return reading
            if of not in best or fit > best[of][0]:
                best[of] = fit, reading
    if len(best) > 1 and abs(best[PuzzleKind.TOUR][0] - best[PuzzleKind.QUEENS][0]) < _TOO_CLOSE:
        cause = _("What begins on line {line} could be a tour or queens. Put the word tour or queens before it.")
        raise Refusal(cause.format(line=paragraph[0].number))
    return max(best.values(), key=lambda scored: scored[0])[1] if best else []


def _that_belong(slight: Iterable[Paragraph], answers: list[Answer], puzzle: PuzzleKind | None) -> list[Answer]:
    """`1 2 3 4` is a label above a board, but a wrong answer among other such rows."""
    found: list[Answer] = []
    for paragraph in (each for each in slight if not each[0].is_remark):
        with suppress(Refusal) if answers else nullcontext():
            found += _best_reading(paragraph, puzzle)
    shapes = {(answer.form, answer.board) for answer in answers}
    if found and not shapes:
        largest = max(found, key=lambda answer: answer.board.area)
        shapes = {(largest.form, largest.board)}
    return [answer for answer in found if (answer.form, answer.board) in shapes]


def _once(answers: list[Answer]) -> list[Answer]:
    """An answer that is printed twice in a row, as a board and as a list, is one."""
    kept: list[Answer] = []
    merged = False
    for answer in answers:
        if kept and kept[-1].board.holes and answer.form is Form.NAMES:  # a list cannot show the holes of its grid
            holed = lists.around(answer, list(map(kept[-1].board.locate, kept[-1].board.holes)))
            answer = holed if holed.restates(kept[-1]) else answer
        if merged := bool(kept) and not merged and answer.form is not kept[-1].form and answer.restates(kept[-1]):
            if answer.form is Form.NAMES:  # which alone says which way is up
                kept[-1] = answer
        else:
            kept.append(answer)
    return kept
