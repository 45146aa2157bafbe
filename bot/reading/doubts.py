"""Which blocks were meant as answers. Where that is in doubt and would matter, the text is refused."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import dropwhile, islice

from bot.errors import BadRequest
from bot.i18n import _
from bot.reading.answer import Answer, Form, PuzzleKind, Reading
from bot.reading.blocks import Block, is_frame, shape_of
from bot.reading.rows import Row, is_ruler
from bot.reading.tokens import Kind
from solvers.board import Board

Read = Sequence[tuple[Block, Reading]]  # a block that has no reading has an empty one


class NoAnswer(BadRequest):
    """Nothing in the text looks like an answer, not even like a broken one."""


def answers_meant(read: Read, puzzle: PuzzleKind | None, expected: Board | None) -> list[Answer]:
    """Leaves out headings, totals and starting boards.

    A program prints all its answers alike. So if some are right, a faulty block counts only if it has their layout.
    """
    right = [(block, reading) for block, reading in read if any(answer.is_right for answer in reading)]
    sure = right or [(block, reading) for block, reading in read if reading and not block.is_slight]
    layouts = {block.layout for block, _reading in sure}
    answers: list[Answer] = []
    for block, reading in _without_restatements(read):
        is_blank = all(answer.is_blank for answer in reading)
        if reading and (not sure or is_blank or block.layout in layouts):
            answers += reading
        elif _may_be_an_answer(block, bool(reading), *sure[:1]):
            raise BadRequest(_why_unread(block, [each for each, _reading in read]))
    return _without_starting_boards(answers, puzzle, expected)


def _without_restatements(read: Read) -> Read:
    """An answer that is printed again in another layout is one answer. A board and its list may be any way up."""
    right = Counter((each.form, block.layout) for block, reading in read for each in reading if each.is_right)
    every = Counter((each.form, block.layout) for block, reading in read for each in reading)
    if len(every) < 2:
        return read
    form, layout = max(every, key=lambda style: (right[style], every[style], -style[0].value))
    main = [each for block, reading in read for each in reading if (each.form, block.layout) == (form, layout)]
    stated = {next(answer.fingerprints()) for answer in main}
    kept = []
    for block, reading in read:
        is_main = block.layout == layout and all(answer.form is form for answer in reading)
        new = [answer for answer in reading if is_main or stated.isdisjoint(_ways_to_state(answer, form))]
        if new or not reading:
            kept.append((block, new))
    return kept


def _ways_to_state(answer: Answer, form: Form) -> Iterable[bytes]:
    return islice(answer.fingerprints(), 1 if answer.form is form else None)


def _without_starting_boards(answers: Reading, puzzle: PuzzleKind | None, expected: Board | None) -> list[Answer]:
    begun = list(dropwhile(lambda answer: answer.is_blank, answers))
    for answer in begun:
        if answer.is_blank:
            cause = _("The board on line {line} is empty. Print only the finished answers.")
            raise BadRequest(cause.format(line=answer.line))
    # With nothing else, the program never placed its pieces, or took them all back before it printed the board.
    kept = begun or [each for each in answers if puzzle in (None, each.puzzle) and (each.squares or expected)]
    if not kept:
        raise NoAnswer(_("I found no answer there: no grid of steps, list of squares, board or row of columns."))
    return kept


def _may_be_an_answer(block: Block, has_reading: bool, sample: tuple[Block, Reading] | None = None) -> bool:
    """Leaving out a broken answer could leave only right ones. `sample` is a block that surely is an answer."""
    if all(map(is_frame, block.rows)) or is_ruler([cell for row in block.rows for cell in row.cells]):
        return False
    if not sample:
        return not block.is_slight
    if (
        _width(block.top) == 1 and not has_reading and not block.top.words
    ):  # a number on each line is a log, or else a total
        return len(block.top.cells[0]) + 1 == shape_of(sample[0].top)[2]  # unless it is nearly a row of digits
    if not block.is_slight and (has_reading or len(block.rows) > 1 or not block.top.words):
        return True
    top, like, form = block.top, sample[0].top, sample[1][0].form
    if top.words:  # it is prose, unless it has the answers' caption or is nearly one of their rows of columns
        is_nearly_a_row = form is Form.COLUMNS and not top.is_remark and abs(_width(top) - _width(like)) <= 1
        return top.words == like.words or is_nearly_a_row
    if top.line < like.line and form is not Form.COLUMNS:  # the program's input, printed again
        return False
    if len(top.cells) == 1 and top.cells[0].isdecimal():  # a total, unless it is nearly a row of digits
        return len(top.cells[0]) + 1 == shape_of(like)[2]
    return top.kind is like.kind or form is Form.COLUMNS


def _why_unread(block: Block, blocks: Sequence[Block]) -> str:
    """A row that is too long or too short splits its grid into three blocks, and is the smallest of them."""
    index = blocks.index(block)
    near = [each for each in blocks[max(0, index - 1) : index + 2] if not each.top.is_remark]
    if all(each.top.kind is Kind.CELLS for each in near):
        widths = Counter(_width(row) for each in near for row in each.rows)
        usual = max(widths, key=lambda width: (widths[width], width), default=0)
        for each in near:
            if len(each.rows) == 1 and 0 < abs(_width(each.top) - usual) <= 2:
                text = _("Line {line} has {count} entries, where the lines around it have {usual}.")
                return text.format(line=each.top.line, count=_width(each.top), usual=usual)
    cause = _("I can't tell whether what begins on line {line} is an answer. Print only the finished answers.")
    return cause.format(line=block.top.line)


def _width(row: Row) -> int:
    _kind, cells, characters = shape_of(row)
    return characters or cells
