"""Paragraphs that gave no answer: whether one was meant as an answer, and why it could not be read.

If we skipped a malformed answer, we might wrongly report that all answers are right.
"""

from collections import Counter
from collections.abc import Mapping

from bot.check.reading.answer import Answer, PuzzleKind
from bot.check.reading.lines import Line, LineKind
from bot.check.reading.numbers import without_echoes
from bot.check.reading.paragraphs import Paragraph, is_too_short, looks_like_labels
from bot.i18n import _


def may_be_an_answer(paragraph: Paragraph, first: Answer, captions: Mapping[str, int]) -> bool:
    """`captions` are those of the answers that were read, each with a line that has it."""
    top = paragraph[0]
    comes_before = top.number < first.line
    # This is prose, unless an answer on another line has the same caption.
    if top.words and (top.is_remark or len(paragraph) == 1):
        return captions.get(top.words, top.number) != top.number
    if is_too_short(paragraph):  # an echo of the input, a total or labels
        return not comes_before and any(len(line.items) > 1 and not _are_labels(line) for line in paragraph)
    if len(paragraph) == 1 and top.kind is LineKind.MARKS:  # a banner, or a board's first row
        return top.length == first.board.files
    return not (comes_before and _is_empty_board(paragraph))


def why_unread(paragraph: Paragraph, puzzle: PuzzleKind | None) -> str:
    if is_too_short(paragraph):
        return _("The answer on line {line} is incomplete.").format(line=paragraph[0].number)
    lines = without_echoes(paragraph)
    top, (usual, _count) = lines[0], Counter(line.length for line in lines).most_common(1)[0]
    if top.kind in (LineKind.NAMES, LineKind.PAIRS) and any(min(line.items) < 0 for line in lines):
        odd = next(line for line in lines if min(line.items) < 0)
        return _("Line {line} names a square that is off any board.").format(line=odd.number)
    if top.kind not in (LineKind.NAMES, LineKind.PAIRS) and (odds := [line for line in lines if line.length != usual]):
        text = _("Line {line} has {count} entries, where the lines around it have {usual}.")
        return text.format(line=odds[0].number, count=odds[0].length, usual=usual)
    if _is_empty_board(lines):
        return _("The board on line {line} is empty.").format(line=top.number)
    # Rows of zeros with at most two ones (one, or a mistaken second) were meant as a board of queens.
    if len(lines) != usual and all(max(line.items) <= 1 and line.items.count(1) <= 2 for line in lines):
        text = _("The board on line {line} is {usual} squares wide and {rows} high, but queens need a square one.")
        return text.format(line=top.number, rows=len(lines), usual=usual)
    texts = {
        None: _("I can't read what begins on line {line} as a tour or as queens."),
        PuzzleKind.TOUR: _("I can't read what begins on line {line} as a tour."),
        PuzzleKind.QUEENS: _("I can't read what begins on line {line} as queens."),
    }
    return texts[puzzle].format(line=top.number)


def _are_labels(line: Line) -> bool:
    return line.kind is LineKind.NUMBERS and looks_like_labels(line.items)


def _is_empty_board(lines: Paragraph) -> bool:
    return len(lines) > 1 and all(max(line.items) <= 0 for line in lines)
