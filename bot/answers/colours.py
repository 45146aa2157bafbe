"""Puzzles of coloured queens that people made, and why some letters are none."""

from dataclasses import dataclass
from statistics import mode

from bot.answers.letters import Letters
from bot.errors import Refusal
from bot.i18n import _
from solvers import colours
from solvers.board import Board
from solvers.colours.masks import grid_of, mask_of, squares_in
from solvers.colours.puzzle import SIZES

_MOST_DESIGNS = 100


@dataclass(frozen=True)
class Design:
    puzzle: colours.Puzzle
    line: int  # of the text, where it begins
    came_with_answer: bool = False


def designs_of(boards: list[Letters], with_answer: bool = False) -> list[Design]:
    if not boards:
        raise Refusal(
            _("I found no board of letters there. Write a word for each row, like AABBB AABCC DDBCC DDEEC DEEEC.")
        )
    if len(boards) > _MOST_DESIGNS:
        text = _("That is {count:,} boards, and I check up to {most} at a time.")
        raise Refusal(text.format(count=len(boards), most=_MOST_DESIGNS))
    return [_design(letters, with_answer) for letters in boards]


def is_puzzle(letters: Letters) -> bool:
    return not _why_no_puzzle(letters)


def _design(letters: Letters, with_answer: bool) -> Design:
    if cause := _why_no_puzzle(letters):
        text = _("The board of letters on line {line} is no puzzle. {cause}")
        raise Refusal(text.format(line=letters.line, cause=cause))
    return Design(colours.Puzzle(" ".join(letters.rows)), letters.line, with_answer)


def _why_no_puzzle(letters: Letters) -> str | None:
    rows, used = letters.rows, sorted(set("".join(letters.rows)))
    size = mode(map(len, rows))
    if strays := [letter for letter in used if not letter.isalpha()]:
        return _("A colour is a letter from A to Z, not {stray}.").format(stray=strays[0])
    if odd := next((row for row in rows if len(row) != size), None):
        text = _("The row {row} has {count} squares, where the others have {size}.")
        return text.format(row=odd[:20], count=len(odd), size=size)
    if len(rows) != size:
        text = _("It is {size} squares wide and {rows} high, but must be square.")
        return text.format(size=size, rows=len(rows))
    if size not in SIZES:
        text = _("It is {size}×{size}, and colours are played on sizes {least} to {most}.")
        return text.format(size=size, least=SIZES[0], most=SIZES[-1])
    if len(used) != size:
        text = _("Its {size} rows need {size} colours, but it has {count}: {letters}.")
        return text.format(size=size, count=len(used), letters=" ".join(used))
    return next(filter(None, (_split("".join(reversed(rows)), size, letter) for letter in used)), None)


def _split(by_square: str, size: int, letter: str) -> str | None:
    region = mask_of(square for square, found in enumerate(by_square) if found == letter)
    part = grid_of(size).spread(region & -region, within=region)
    if part == region:
        return None
    one, other = (Board(size, size).name(next(squares_in(mask))) for mask in (part, region - part))
    text = _("Colour {letter} is split: its squares {one} and {other} are not joined, side to side, by more of it.")
    return text.format(letter=letter, one=one, other=other)
