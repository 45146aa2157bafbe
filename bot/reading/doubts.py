"""Which blocks were meant as answers. Where that is in doubt and would matter, the text is refused."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile
from typing import NamedTuple

from bot.errors import BadRequest
from bot.i18n import _
from bot.reading.answer import Answer, Form, PuzzleKind, Reading
from bot.reading.blocks import Block, Layout, is_frame, shape_of
from bot.reading.rows import Row, is_ruler
from bot.reading.tokens import Kind
from solvers.board import Board

# These are the words of a heading such as "Solution No. 1 of 92:" or "第1个解", without its numbers.
_SOLUTION = re.compile(r"(?i)(?:solution|answer|tour)(?: no| number)?(?: of)?|第 ?[个個种種组組] ?解法?|解法?|方案")


class ReadBlock(NamedTuple):
    block: Block
    reading: Reading  # empty if the block has none


class _Style(NamedTuple):
    """How an answer is printed."""

    form: Form
    layout: Layout


class _Headed(NamedTuple):
    answer: Answer
    heading: str | None  # its words, which are empty if it is only a number
    is_numbered: bool = False  # whether the heading counts it as a solution


class NoAnswer(BadRequest):
    """Nothing in the text looks like an answer, not even like a broken one."""


def answers_meant(read: Sequence[ReadBlock], puzzle: PuzzleKind | None, expected: Board | None) -> list[Answer]:
    """Leaves out headings, totals and starting boards.

    A program prints all its answers alike. So if some are right, a faulty block counts only if it has their layout.
    """
    sure = _surely_answers(read)
    sure_layouts = {each.block.layout for each in sure}
    sample = sure[0] if sure else None
    headed: list[_Headed] = []
    for block, reading in _without_restatements(read):
        is_blank = all(answer.is_blank for answer in reading)
        if reading and (not sure or is_blank or block.layout in sure_layouts):
            headed += _with_headings(block, reading)
        elif _may_be_an_answer(block, bool(reading), sample):
            raise BadRequest(_why_unread(block, [each.block for each in read]))
    return _without_starting_boards(headed, puzzle, expected)


def _surely_answers(read: Sequence[ReadBlock]) -> list[ReadBlock]:
    """The blocks with a right answer, or else those that have a reading and are too large to be anything else."""
    right = [each for each in read if any(answer.is_right for answer in each.reading)]
    return right or [each for each in read if each.reading and not each.block.is_slight]


def _without_restatements(read: Sequence[ReadBlock]) -> Sequence[ReadBlock]:
    """An answer that is printed again in another style is one answer."""
    by_style: dict[_Style, list[Answer]] = {}
    for block, reading in read:
        for answer in reading:
            by_style.setdefault(_Style(answer.form, block.layout), []).append(answer)
    if len(by_style) < 2:
        return read

    def importance(style: _Style) -> tuple[int, int, int]:
        answers = by_style[style]
        return sum(answer.is_right for answer in answers), len(answers), -style.form.value

    main = max(by_style, key=importance)
    stated = {next(answer.fingerprints()) for answer in by_style[main]}

    def is_restated(answer: Answer) -> bool:
        if answer.form is main.form:
            return next(answer.fingerprints()) in stated
        return not stated.isdisjoint(answer.fingerprints())  # a board and its list may be any way up

    kept = []
    for each in read:
        if all(_Style(answer.form, each.block.layout) == main for answer in each.reading):
            kept.append(each)
            continue
        new = [answer for answer in each.reading if not is_restated(answer)]
        if new:
            kept.append(ReadBlock(each.block, new))
    return kept


def _with_headings(block: Block, reading: Reading) -> list[_Headed]:
    """A heading belongs only to the first answer below it. A caption on the answer's own line comes before it."""
    first, *others = reading
    headed = _Headed(first, block.top.words or None)
    if block.heading and not block.top.words:
        words = block.heading.words.strip(": ")
        is_numbered = bool(block.heading.cells and _SOLUTION.fullmatch(words))
        headed = _Headed(first, words, is_numbered)
    return [headed, *(_Headed(answer, None) for answer in others)]


def _without_starting_boards(
    headed: Sequence[_Headed], puzzle: PuzzleKind | None, expected: Board | None
) -> list[Answer]:
    """A starting board is blank, comes before the answers, and is not headed as they are."""
    answers = [each.answer for each in headed]
    if answers and all(each.is_numbered for each in headed):
        return [replace(answer, is_blank_solution=True) if answer.is_blank else answer for answer in answers]
    begun = list(dropwhile(lambda answer: answer.is_blank, answers))
    headings = {each.heading for each in headed if not each.answer.is_blank} - {None}
    for place, (answer, heading, is_numbered) in enumerate(headed):
        is_in_doubt = is_numbered or heading in headings or place >= len(answers) - len(begun)
        if begun and answer.is_blank and is_in_doubt:
            cause = _("The board on line {line} is empty. Print only the finished answers.")
            raise BadRequest(cause.format(line=answer.line))
    if begun:
        return begun
    # With nothing else, the program never placed its pieces, or took them all back before it printed the board.
    blank = [answer for answer in answers if puzzle in (None, answer.puzzle)]
    if not expected:
        blank = [answer for answer in blank if answer.squares]
    if not blank:
        raise NoAnswer(_("I found no answer there: no grid of steps, list of squares, board or row of columns."))
    return blank


def _may_be_an_answer(block: Block, has_reading: bool, sample: ReadBlock | None) -> bool:
    """Leaving out a broken answer could leave only right ones. `sample` is a block that surely is an answer."""
    cells = [cell for row in block.rows for cell in row.cells]
    if all(map(is_frame, block.rows)) or is_ruler(cells):
        return False
    if not sample:
        return not block.is_slight
    row = block.top
    is_one_cell_a_line = _width(row) == 1 and not has_reading and not row.words
    if is_one_cell_a_line:  # a log or a total, as a rule
        return _lacks_one_digit(row, sample.block.top)
    is_lone_sentence = len(block.rows) == 1 and bool(row.words) and not has_reading
    if not block.is_slight and not is_lone_sentence:
        return True
    return _resembles(row, sample)


def _resembles(row: Row, sample: ReadBlock) -> bool:
    """Whether a row that is too slight to judge by itself looks like the answers beside it."""
    model = sample.block.top
    are_columns = sample.reading[0].form is Form.COLUMNS
    if row.words:  # it is prose, unless it has the answers' caption or is nearly one of their rows of columns
        is_nearly_as_wide = not row.is_remark and abs(_width(row) - _width(model)) <= 1
        return row.words == model.words or (are_columns and is_nearly_as_wide)
    if row.line < model.line and not are_columns:  # the program's input, printed again
        return False
    if len(row.cells) == 1 and row.cells[0].isdecimal():  # a total, as a rule
        return _lacks_one_digit(row, model)
    return row.kind is model.kind or are_columns


def _lacks_one_digit(row: Row, model: Row) -> bool:
    """As 314 does beside 2413."""
    return len(row.cells[0]) + 1 == shape_of(model).characters


def _why_unread(block: Block, blocks: Sequence[Block]) -> str:
    """A row that is too long or too short splits its grid into three blocks, and is the smallest of them."""
    index = blocks.index(block)
    near = [each for each in blocks[max(0, index - 1) : index + 2] if not each.top.is_remark]
    if near and all(each.top.kind is Kind.CELLS for each in near):
        widths = Counter(_width(row) for each in near for row in each.rows)
        usual = max(widths, key=lambda width: (widths[width], width))
        for each in near:
            if len(each.rows) == 1 and 0 < abs(_width(each.top) - usual) <= 2:
                text = _("Line {line} has {count} entries, where the lines around it have {usual}.")
                return text.format(line=each.top.line, count=_width(each.top), usual=usual)
    cause = _("I can't tell whether what begins on line {line} is an answer. Print only the finished answers.")
    return cause.format(line=block.top.line)


def _width(row: Row) -> int:
    shape = shape_of(row)
    return shape.characters or shape.cells
