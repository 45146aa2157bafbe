"""Reading what a program printed. Boards of coloured queens have a reader of their own, `colours`.

A text is cut into rows, and the rows are gathered into blocks. Each block is read in every way that its shape allows,
and the reading that stands highest wins. If a block could be an answer but has no reading, the text is refused.

row       a list in brackets, or else the cells on one line
block     rows of one kind and width that follow each other
reading   what a block would be in one form, such as a grid of steps: one answer, or several
fit       the share of an answer that keeps the puzzle's rules
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from statistics import fmean
from typing import NamedTuple

from bot.errors import BadRequest, Refusal
from bot.i18n import _
from bot.reading import grids, lists
from bot.reading.answer import Answer, Attempt, Form, PuzzleKind, Reading
from bot.reading.blocks import Block, blocks_of
from bot.reading.colours import ColouredBoard, refuse_as_a_board, whole_boards
from bot.reading.doubts import NoAnswer, Read, answers_meant
from bot.reading.holes import take_holes, with_holes
from bot.reading.limits import MOST_ANSWERS, MOST_BLOCKS, MOST_HOLES, Tally, check_limit
from bot.reading.rows import rows_of
from bot.reading.tokens import Kind
from solvers.board import Board

__all__ = [
    "Answer",
    "ColouredBoard",
    "Form",
    "Found",
    "NoAnswer",
    "PuzzleKind",
    "is_source",
    "read_answers",
    "read_any",
    "split_puzzle",
]

# "Queens was easy" is a sentence, so no other word may follow tour or queens.
_PUZZLE = re.compile(
    r"(?i)\s*(?:(?:(?P<tour>tour|周游|周遊)|(?P<queens>queens|皇后))(?![^\w\n]*[a-z]{2})|colou?rs|彩色|颜色|顏色)(?![a-z'])"
)
_STATEMENT = re.compile(
    r"#include|\) ?\{|\b(?:(?:def \w+|(?:for|if|while) ?|print\w?\w?!?)\(|for \w+ in |return |assert )"
)
_LONGEST_LETTERED = 1 << 16  # characters. A hundred coloured boards fit, and a long tour is spared a second reading


@dataclass(frozen=True)
class Found:
    """What a text holds. It has answers or boards of coloured queens, and never both."""

    answers: list[Answer]
    coloured_boards: list[ColouredBoard]


class _Standing(IntEnum):
    """How sure we are that an answer is what the text meant."""

    NONE = 0
    LIKELY = 1
    EXPECTED_SHAPE = 2
    RIGHT_FOR_ANOTHER = 3  # it answers another puzzle or board than the expected one
    RIGHT = 4


class _Score(NamedTuple):
    """How good a reading is. Scores are compared field by field."""

    standing: _Standing  # of its worst answer
    fit: float = 0
    squares: int = 0  # how much of the block it uses


class _Scored(NamedTuple):
    reading: Reading
    score: _Score


_NO_READING = _Scored((), _Score(_Standing.NONE))


def split_puzzle(text: str) -> tuple[PuzzleKind | None, str]:
    """`tour`, `queens` or `colours` before an answer settles which puzzle it is."""
    found = _PUZZLE.match(text)
    if not found:
        return None, text
    return PuzzleKind(found.lastgroup or PuzzleKind.COLOURS), text[found.end() :]


def is_source(text: str, statements: int = 3) -> bool:
    """An error message may quote one or two statements, so as a rule it takes three."""
    return len(_STATEMENT.findall(text[:_LONGEST_LETTERED])) >= statements


def read_any(text: str, puzzle: PuzzleKind | None = None) -> Found:
    """A whole coloured board wins over any answers. A faulty one is refused, unless the text holds an answer."""
    is_meant = puzzle is PuzzleKind.COLOURS
    if is_meant:
        check_limit(len(text), 16 * _LONGEST_LETTERED)
    elif puzzle is PuzzleKind.TOUR or len(text) > _LONGEST_LETTERED or is_source(text):
        return Found(read_answers(text, puzzle), [])
    answers: list[Answer] = []
    refusal = None
    try:
        answers = [] if is_meant else read_answers(text, puzzle)
    except Refusal as error:
        refusal = error
    boards = whole_boards(text, is_meant=is_meant, answers=answers)
    if boards:
        return Found([], boards)
    if not any(answer.fit > 1 / 2 for answer in answers):
        refuse_as_a_board(text, is_meant=is_meant)
    if refusal:
        raise refusal
    return Found(answers, [])


def read_answers(text: str, puzzle: PuzzleKind | None = None, expected: Board | None = None) -> list[Answer]:
    """Reads every tour and position of queens. With an `expected` board, a block of its shape is always an answer."""
    if is_source(text):
        raise BadRequest(_("That looks like a program. Run it, and send what it prints."))
    text, holes = take_holes(text)
    read = _read_all(blocks_of(rows_of(text)), puzzle, expected)
    answers = answers_meant(read, puzzle, expected)
    check_limit(len(answers), MOST_ANSWERS)
    if holes:
        check_limit(len(holes) * len(answers), MOST_HOLES)
        answers = [with_holes(each, holes) if each.puzzle is PuzzleKind.TOUR else each for each in answers]
    if "\n" not in text.strip() and any(block.top.words.strip(": ") for block, _reading in read):
        _refuse_if_run_together(answers, expected)
    return answers


def _refuse_if_run_together(answers: Reading, expected: Board | None) -> None:
    """When line ends are lost, the numbers of a heading or a total run into an answer, and make it look wrong."""
    for answer in answers:
        has_known_size = expected is not None or answer.form in (Form.NAMES, Form.PAIRS)
        if not answer.is_right and not (has_known_size and answer.is_complete):
            cause = _("I can't tell where the answer begins and ends. Keep its line ends, or leave out the words.")
            raise BadRequest(cause)


def _read_all(blocks: Iterable[Block], puzzle: PuzzleKind | None, expected: Board | None) -> Read:
    read = []
    tally = Tally(most_answers=2 * MOST_ANSWERS)  # each answer may be printed again in another layout
    for block in blocks:
        for part, reading in _read(block, puzzle, expected):
            read.append((part, reading))
            check_limit(len(read), MOST_BLOCKS)
            for answer in reading:
                tally.add(answer)
    return read


def _read(block: Block, puzzle: PuzzleKind | None, expected: Board | None) -> Read:
    """A blank line may part two answers, or may have strayed into one, so the block is read in parts and whole."""
    apart, standings, tally = [], [], Tally(most_answers=2 * MOST_ANSWERS)
    has_blank_board = False
    for part in block.parts():
        reading, score = _best_reading(part, puzzle, expected)
        apart.append((part, reading))
        standings.append(score.standing)
        for answer in reading:
            tally.add(answer)
            has_blank_board |= answer.is_blank
    # Read whole, the rows of a blank board would pass for the lines of a frame.
    if len(apart) == 1 or min(standings) is _Standing.RIGHT or has_blank_board:
        return apart
    reading, score = _best_reading(block, puzzle, expected)
    if score.standing > min(standings) and score.standing >= max(standings):
        return [(block, reading)]
    return apart


def _best_reading(block: Block, puzzle: PuzzleKind | None, expected: Board | None) -> _Scored:
    if len(block.rows) == 1 and block.top.is_remark:
        return _NO_READING
    is_list = block.top.kind is not Kind.CELLS
    attempts = lists.attempts(block, expected) if is_list else grids.attempts(block, expected)
    best = _NO_READING
    lone_answers: list[Answer] = []
    for attempt in attempts:
        scored = _scored(attempt, puzzle, expected)
        if scored.score.standing is _Standing.RIGHT:
            return scored
        if scored.score > best.score:
            best = scored
        if is_list and len(scored.reading) == 1:
            lone_answers += scored.reading
    if not puzzle and _could_be_either(lone_answers):
        cause = _("What begins on line {line} could be a tour or queens. Put the word tour or queens before it.")
        raise Refusal(cause.format(line=block.top.line))
    return best


def _could_be_either(answers: Sequence[Answer]) -> bool:
    """Queens often stand a knight's move apart, so the fit of a short list cannot tell the two puzzles apart."""
    has_a_bad_move = any(answer.puzzle is PuzzleKind.TOUR and answer.fit < 1 for answer in answers)
    return has_a_bad_move and any(answer.puzzle is PuzzleKind.QUEENS for answer in answers)


def _scored(attempt: Attempt, puzzle: PuzzleKind | None, expected: Board | None) -> _Scored:
    """Gives up at the first answer that has no standing, so that the rest are never made."""
    reading, worst, tally = [], _Standing.RIGHT, Tally()
    for answer in attempt:
        if answer is None:
            return _NO_READING
        worst = min(worst, _standing(answer, puzzle, expected))
        if worst is _Standing.NONE:
            return _NO_READING
        tally.add(answer)
        reading.append(answer)
    fit = fmean(answer.fit for answer in reading)
    return _Scored(reading, _Score(worst, fit, sum(len(answer.squares) for answer in reading)))


def _standing(answer: Answer, puzzle: PuzzleKind | None, expected: Board | None) -> _Standing:
    is_asked_for = puzzle in (None, answer.puzzle) and (not expected or answer.board.sides == expected.sides)
    if is_asked_for and answer.is_right:
        return _Standing.RIGHT
    if expected and answer.is_right:
        return _Standing.RIGHT_FOR_ANOTHER
    if expected and is_asked_for and answer.is_full:
        return _Standing.EXPECTED_SHAPE
    return _Standing.LIKELY if answer.is_blank or (is_asked_for and answer.is_likely) else _Standing.NONE
