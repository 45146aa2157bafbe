"""Reading what a program printed. Boards of coloured queens have a reader of their own, `colours`.

A text is cut into rows, and the rows are gathered into blocks. Each block is read in every way that its shape allows,
and the reading that stands highest wins. If a block could be an answer but has no reading, the text is refused.

cell      a number, a symbol, a square's name or a pair
row       a list in brackets, or else the cells on one line
block     rows of one kind and width that follow each other
attempt   one way to read a block, such as a grid of steps. It makes one answer, or several
reading   the answers of an attempt that was kept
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
from bot.reading import colours, grids, lists
from bot.reading.answer import Answer, Attempt, Form, PuzzleKind, Reading
from bot.reading.blocks import Block, blocks_of
from bot.reading.colours import ColouredBoard
from bot.reading.doubts import NoAnswer, ReadBlock, answers_meant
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

_PUZZLE = re.compile(
    r"""
    \s*+
    (?! tour [\ \#]++ 1 :? \ *+ [\r\n] )  # that is the heading of the first tour
    (?:
        (?: (?P<tour> tour | 周游 | 周遊 ) | (?P<queens> queens | 皇后 ) )
        (?! [^\w\n]* [a-z]{2} )  # no word follows on its line, as one does in "Queens was easy"
      | (?P<colours> colou?rs | 彩色 | 颜色 | 顏色 )
    )
    (?! [a-z'] )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_STATEMENT = re.compile(
    "|".join(
        [
            r"#include",
            r"\) ?\{",
            r"\bdef \w+\(",
            r"\b(?:for|if|while) ?\(",
            r"\bprint\w?\w?!?\(",  # print(, printf( or println!(
            r"\bfor \w+ in ",
            r"\b(?:return|assert) ",
        ]
    )
)
_SEARCHED_FOR_SOURCE = 1 << 16  # characters
# A hundred coloured boards fit in the first of these. Only a text that begins with "colours" is searched further, so
# that a long tour is spared a second reading.
_SEARCHED_FOR_COLOURS = 1 << 16
_LONGEST_COLOURS = 1 << 20
_MOST_WITH_RESTATEMENTS = 2 * MOST_ANSWERS  # each answer may be printed again in another layout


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
    if not found or not found.lastgroup:
        return None, text
    return PuzzleKind(found.lastgroup), text[found.end() :]


def is_source(text: str, statements: int = 3) -> bool:
    """An error message may quote one or two statements, so as a rule it takes three."""
    return len(_STATEMENT.findall(text[:_SEARCHED_FOR_SOURCE])) >= statements


def read_any(text: str, puzzle: PuzzleKind | None = None) -> Found:
    """A whole coloured board wins over any answers. A faulty one is refused, unless the text holds an answer."""
    if puzzle is PuzzleKind.COLOURS:
        check_limit(len(text), _LONGEST_COLOURS)
        return Found([], colours.read_boards(text))
    if puzzle is PuzzleKind.TOUR or len(text) > _SEARCHED_FOR_COLOURS or is_source(text):
        return Found(read_answers(text, puzzle), [])
    try:
        answers = read_answers(text, puzzle)
    except Refusal:
        boards = colours.boards_beside([], text)
        if not boards:
            raise
    else:
        boards = colours.boards_beside(answers, text)
    return Found([], boards) if boards else Found(answers, [])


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
    is_one_line = "\n" not in text.strip()
    if is_one_line and any(each.block.top.words.strip(": ") for each in read):
        _refuse_if_run_together(answers, expected)
    return answers


def _refuse_if_run_together(answers: Reading, expected: Board | None) -> None:
    """When line ends are lost, the numbers of a heading or a total run into an answer, and make it look wrong."""
    for answer in answers:
        has_known_size = expected is not None or answer.form in (Form.NAMES, Form.PAIRS)
        if not answer.is_right and not (has_known_size and answer.is_complete):
            cause = _("I can't tell where the answer begins and ends. Keep its line ends, or leave out the words.")
            raise BadRequest(cause)


def _read_all(blocks: Iterable[Block], puzzle: PuzzleKind | None, expected: Board | None) -> list[ReadBlock]:
    read = []
    tally = Tally(_MOST_WITH_RESTATEMENTS)
    for block in blocks:
        for part in _read(block, puzzle, expected):
            read.append(part)
            check_limit(len(read), MOST_BLOCKS)
            for answer in part.reading:
                tally.add(answer)
    return read


def _read(block: Block, puzzle: PuzzleKind | None, expected: Board | None) -> list[ReadBlock]:
    """A blank line may part two answers, or may have strayed into one, so the block is read in parts and whole."""
    apart, standings = [], []
    tally = Tally(_MOST_WITH_RESTATEMENTS)
    has_blank_board = False
    for part in block.parts():
        reading, score = _best_reading(part, puzzle, expected)
        apart.append(ReadBlock(part, reading))
        standings.append(score.standing)
        for answer in reading:
            tally.add(answer)
            has_blank_board |= answer.is_blank
    # Read whole, the rows of a blank board would pass for the lines of a frame.
    if len(apart) == 1 or min(standings) is _Standing.RIGHT or has_blank_board:
        return apart
    reading, score = _best_reading(block, puzzle, expected)
    if score.standing > min(standings) and score.standing >= max(standings):
        return [ReadBlock(block, reading)]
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
        if scored.score.standing is _Standing.RIGHT or _has_blank_among_right(scored.reading):
            return scored
        if scored.score > best.score:
            best = scored
        if is_list and len(scored.reading) == 1:
            lone_answers += scored.reading
    if not puzzle and _could_be_either(lone_answers):
        cause = _("What begins on line {line} could be a tour or queens. Put the word tour or queens before it.")
        raise Refusal(cause.format(line=block.top.line))
    return best


def _has_blank_among_right(reading: Reading) -> bool:
    """A later attempt would take the rows of the blank board for the lines of a frame, and lose it."""
    return any(answer.is_blank for answer in reading) and any(answer.is_right for answer in reading)


def _could_be_either(answers: Sequence[Answer]) -> bool:
    """Queens often stand a knight's move apart, so the fit of a short list cannot tell the two puzzles apart."""
    has_a_bad_move = any(answer.puzzle is PuzzleKind.TOUR and answer.fit < 1 for answer in answers)
    return has_a_bad_move and any(answer.puzzle is PuzzleKind.QUEENS for answer in answers)


def _scored(attempt: Attempt, puzzle: PuzzleKind | None, expected: Board | None) -> _Scored:
    """Gives up at the first answer that has no standing, so that the rest are never made."""
    reading = []
    worst = _Standing.RIGHT
    tally = Tally(MOST_ANSWERS)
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
    is_the_puzzle = puzzle in (None, answer.puzzle)
    is_on_the_board = not expected or answer.board.sides == expected.sides
    is_asked_for = is_the_puzzle and is_on_the_board
    if is_asked_for and answer.is_right:
        return _Standing.RIGHT
    if expected and answer.is_right:
        return _Standing.RIGHT_FOR_ANOTHER
    if expected and is_asked_for and answer.is_full:
        return _Standing.EXPECTED_SHAPE
    if answer.is_blank or (is_asked_for and answer.is_likely):
        return _Standing.LIKELY
    return _Standing.NONE
