"""Reading what a program printed. No layout is known by name: a few general rules find the readings, and the best wins.

line        the numbers, names or pairs on one line of text, without frames and captions
paragraph   lines that belong together
reading     what a paragraph would be in one form, such as a grid of steps from 0: one answer, or several
fit         the share of a reading that keeps the puzzle's rules
"""

import re
from collections import Counter
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from statistics import fmean

from bot.answers import lists, tables
from bot.answers.answer import Answer, Form, Puzzle, Reading
from bot.answers.lines import Kind, lines_of
from bot.answers.paragraphs import Paragraph, is_slight, paragraphs
from bot.errors import BadRequest, Refusal
from bot.i18n import _

__all__ = ["Answer", "Form", "Puzzle", "read_answers", "split_puzzle"]

_PUZZLE = re.compile(r"(?i)\s*(?:(?P<tour>tour|周游|周遊)|queens|皇后)(?![a-z'])")
_TOO_CLOSE = 0.05
_BEYOND_CHANCE = 1000  # squares: so many keep the rules only in the right reading


def split_puzzle(text: str) -> tuple[Puzzle | None, str]:
    """`tour` or `queens` before an answer settles which puzzle it is."""
    if not (found := _PUZZLE.match(text)):
        return None, text
    return Puzzle.TOUR if found["tour"] else Puzzle.QUEENS, text[found.end() :]


def read_answers(text: str, puzzle: Puzzle | None = None) -> list[Answer]:
    """Raises Refusal rather than pass over what may be an answer, or guess between two puzzles."""
    answers: list[Answer] = []
    slight, unread = [], []
    captions: dict[str, int] = {}  # of what was read, each with its last line
    for paragraph in paragraphs(lines_of(text)):
        if is_slight(paragraph):
            slight.append(paragraph)
        elif reading := _best_reading(paragraph, puzzle):
            answers += reading
            captions[paragraph[0].words] = paragraph[0].number
        else:
            unread.append(paragraph)

    for paragraph in unread:
        top = paragraph[0]
        is_prose = top.words and captions.get(top.words, top.number) == top.number  # no answer elsewhere looks so
        if not (answers and len(paragraph) == 1 and (is_prose or top.kind is Kind.MARKS)):
            raise BadRequest(_why_unread(paragraph, puzzle))
    answers += _that_belong(slight, answers, puzzle)
    if not answers:
        raise BadRequest(_("I found no answer there: no grid of steps, list of squares, board or row of columns."))
    return _once(sorted(answers, key=lambda answer: answer.line))


def _best_reading(paragraph: Paragraph, puzzle: Puzzle | None) -> Reading:
    best: dict[Puzzle, tuple[float, Reading]] = {}
    readings = lists.readings if paragraph[0].kind in (Kind.NAMES, Kind.PAIRS) else tables.readings
    for reading in readings(paragraph):
        of = reading[0].puzzle
        if puzzle in (None, of):
            fit = fmean(answer.fit for answer in reading)
            if fit > 1 - _TOO_CLOSE and len(reading[0].squares) > _BEYOND_CHANCE:
                return reading
            if of not in best or fit > best[of][0]:
                best[of] = fit, reading
    if len(best) > 1 and abs(best[Puzzle.TOUR][0] - best[Puzzle.QUEENS][0]) < _TOO_CLOSE:
        cause = _("What begins on line {line} could be a tour or queens. Put the word tour or queens before it.")
        raise Refusal(cause.format(line=paragraph[0].number))
    return max(best.values(), key=lambda scored: scored[0])[1] if best else []


def _that_belong(slight: Iterable[Paragraph], answers: list[Answer], puzzle: Puzzle | None) -> list[Answer]:
    """`1 2 3 4` is a label above a board, but a wrong answer among other such rows."""
    found: list[Answer] = []
    for paragraph in slight:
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
        if merged := bool(kept) and not merged and answer.form is not kept[-1].form and answer.restates(kept[-1]):
            if answer.form is Form.NAMES:  # which alone says which way is up
                kept[-1] = answer
        else:
            kept.append(answer)
    return kept


def _why_unread(paragraph: Paragraph, puzzle: Puzzle | None) -> str:
    lines = tables.without_echoes(paragraph)
    top, (usual, _count) = lines[0], Counter(line.length for line in lines).most_common(1)[0]
    if top.kind in (Kind.NAMES, Kind.PAIRS) and any(min(line.items) < 0 for line in lines):
        odd = next(line for line in lines if min(line.items) < 0)
        return _("Line {line} names a square that is off any board.").format(line=odd.number)
    if top.kind not in (Kind.NAMES, Kind.PAIRS) and (odds := [line for line in lines if line.length != usual]):
        text = _("Line {line} has {count} entries, where the lines around it have {usual}.")
        return text.format(line=odds[0].number, count=odds[0].length, usual=usual)
    if len(lines) > 1 and len(lines) != usual and all(max(line.items) <= 1 for line in lines):
        text = _("The board on line {line} has {rows} rows of {usual} squares, but queens need a square one.")
        return text.format(line=top.number, rows=len(lines), usual=usual)
    texts = {
        None: _("I can't read what begins on line {line} as a tour or as queens."),
        Puzzle.TOUR: _("I can't read what begins on line {line} as a tour."),
        Puzzle.QUEENS: _("I can't read what begins on line {line} as queens."),
    }
    return texts[puzzle].format(line=top.number)
