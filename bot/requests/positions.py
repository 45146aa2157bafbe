"""A position of queens in a form that `/check` reads, where that cannot be a size and some squares."""

import re

from bot.answers import Answer, Form, Puzzle, read_answers
from bot.errors import Refusal

_LONGEST = 2000  # a board of 20×20 in ones and zeros
_SIZE_FIRST = re.compile(r"\s*(\d{1,2})[\s,]++(?!\d{1,2}\b(?!/))")  # and not the first of several columns


def printed_position(text: str, largest: int) -> Answer | None:
    if len(text) > _LONGEST:
        return None
    size = _SIZE_FIRST.match(text)
    rest = text[size.end() :] if size else text
    try:
        answer, *others = read_answers(rest, Puzzle.QUEENS)
    except Refusal:
        return None
    side, queens = answer.board.files, answer.squares
    if others or answer.stray is not None or side > largest or (size and int(size[1]) != side):
        return None
    numbers = len(re.findall(r"\d+", rest))
    match answer.form:
        case Form.NAMES:  # a list does not say how large its board is, unless it is full
            is_certain = len(queens) == side
        case Form.PAIRS:
            is_certain = len(queens) == side > 3 and numbers in (2 * side, 3 * side)
        case Form.COLUMNS:  # bare numbers that repeat are likelier to be a size, then rows and columns
            repeats = len({queen % side for queen in queens}) < len(queens)
            is_certain = numbers in (1, side) and ("[" in text or not repeats)
        case _:
            is_certain = True
    return answer if is_certain else None
