"""Parses the tokens of one request.

A mistake does not stop the parser. It records the mistake in `faults` and carries on with the nearest valid value. So
even faulty text yields a complete request, which the refusal can offer as a correction.
"""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import TypeVar

from bot.errors import BadRequest
from bot.grammar.offers import offers
from bot.grammar.squares import Conversions, OffBoard, conversions_of, locate
from bot.grammar.tokens import RowColumn, Sides, SquareName, Token, TypedSquare, Typo, quoted, tokenise
from bot.i18n import _
from solvers.board import Board

T = TypeVar("T")


class UnusedWord(BadRequest):
    """The text has a word or a square for which its command has no use, so it may be meant for another command."""

    def __init__(self, message: str, *offers: str, command: str, text: str) -> None:
        super().__init__(message, *offers)
        self.command, self.text = command, text


class Parser:
    def __init__(self, text: str, words: Collection[str] = ()) -> None:
        self._text = text
        self.faults: list[str] = []
        self.tokens: list[Token] = []
        self.conversions: Conversions = ()
        self.has_unused = self._board_was_resized = False
        for token in tokenise(text, words):
            if not isinstance(token, Typo):
                self.tokens.append(token)
                continue
            self.faults.append(token.cause)
            self.has_unused |= token.is_unused
            if token.meant is not None:
                self.tokens.append(token.meant)
        # This command takes no holes. Drop them, or the corrected request would treat them as ordinary squares.
        if "without" not in words:
            self._join_numbers(only_after=("without",))
            self.tokens = [each for at, each in enumerate(self.tokens) if each != "without" and not self._is_hole(at)]

    def refusal(self, command: str, *nearest: object) -> BadRequest:
        """Names the first fault, and offers the `nearest` requests that work."""
        cause, lines = self.faults[0], offers(command, *nearest)
        if self.has_unused:
            return UnusedWord(cause, *lines, command=command, text=self._text)
        return BadRequest(cause, *lines)

    def only(self, values: Iterable[T]) -> T | None:
        """The first value, or None if there are none. Repeating a value is fine, but two different ones are a fault."""
        first, second, *_rest = [*dict.fromkeys(values), None, None]
        if second is not None:
            cause = _("{one} and {other} contradict each other.")
            self.faults.append(cause.format(one=quoted(first), other=quoted(second)))
        return first

    def word(self, among: Collection[str]) -> str | None:
        return self.only(token for token in self.tokens if isinstance(token, str) and token in among)

    def within(self, number: int, allowed: range, cause: str) -> int:
        """Clamps the number to `allowed`. If it was outside, records `cause`, which may contain {least} and {most}."""
        if number not in allowed:
            self.faults.append(cause.format(least=allowed[0], most=allowed[-1]))
        return max(allowed[0], min(number, allowed[-1]))

    def all(self, kind: type[T]) -> list[T]:
        return [token for token in self.tokens if isinstance(token, kind)]

    def board(self, default: int, allowed: range, cause: str, *, oblong: bool = False) -> Board:
        """Reads the board, whose sides must be in `allowed`. Bare numbers give its size first, and then squares."""
        self._join_numbers(only_after=("from", "to", "without"))
        if self.all(int) and not self.all(Sides):
            self._take_sides(oblong)
        self.pair_numbers()
        sides = self.only(self.all(Sides)) or Sides(default, default)
        if not sides.files or not sides.ranks:
            self.faults.append(_("A board needs at least one file and one rank."))
        board = Board(*(self.within(side or default, allowed, cause) for side in (sides.files, sides.ranks)))
        self._board_was_resized = Sides(board.files, board.ranks) != sides
        return board

    def pair_numbers(self) -> None:
        """Pairs up the remaining numbers as rows and columns. A number left over is a fault, not silently ignored."""
        self._join_numbers()
        for number in self.all(int):
            cause = _("I can't tell what {number} is for. A board is like 8 or 6x5, and a square like c3 or (4,5).")
            self.faults.append(cause.format(number=quoted(number)))
        if any(0 in (square.row, square.column) for square in self.all(RowColumn)):
            self.tokens = [replace(each, first=0) if isinstance(each, RowColumn) else each for each in self.tokens]

    def name_squares(self, board: Board) -> None:
        """Turns every square, however it was typed, into a SquareName on this board. One that is off it is a fault."""
        named: list[Token] = []
        for index, token in enumerate(self.tokens):
            try:
                named.append(
                    SquareName(*board.locate(locate(token, board))) if isinstance(token, TypedSquare) else token
                )
            except OffBoard as off:
                self.faults.append(str(off))
                # If we had to resize the board, a hole that is now outside it is dropped rather than moved.
                if not (self._board_was_resized and self._is_hole(index)):
                    named.append(SquareName(*board.locate(off.nearest)))
        if not self.faults:
            self.conversions = conversions_of(self.tokens, board)
        self.tokens = named

    def _is_hole(self, index: int) -> bool:
        return isinstance(self.tokens[index], TypedSquare) and _leading_word(self.tokens[:index]) == "without"

    def _take_sides(self, oblong: bool) -> None:
        """Turns the first one or two bare numbers into the board's size.

        Each square needs two numbers, so the board takes one from an odd count (`8 4 5`) and two from an even count (`6
        5`). It takes two different numbers only if it may be oblong.
        """
        numbers = self.all(int)
        index = self.tokens.index(numbers[0])
        match self.tokens[index : index + 2]:
            case [int(files), int(ranks)] if len(numbers) % 2 == 0 and (oblong or files == ranks):
                self.tokens[index : index + 2] = [Sides(files, ranks)]
            case _:
                self.tokens[index] = Sides(numbers[0], numbers[0])

    def _join_numbers(self, only_after: Collection[str] = ()) -> None:
        """Joins two adjacent numbers into a square. With `only_after`, they must follow one of those words."""
        joined: list[Token] = []
        for token in self.tokens:
            joined.append(token)
            match joined[-2:]:
                case [int(row), int(column)] if not only_after or _leading_word(joined[:-2]) in only_after:
                    joined[-2:] = [RowColumn(row, column)]
        self.tokens = joined


def read_lone_number(text: str, last: int) -> int:
    """What was typed into a `Go to` dialog."""
    parser = Parser(text)
    match parser.tokens:
        case [int(number)] if 1 <= number <= last and not parser.faults:
            return number
    raise BadRequest(_("Choose a number from 1 to {last:,}.").format(last=last))


def _leading_word(before: list[Token]) -> Token | None:
    """The token that introduces the next one: usually the last, but `without` covers all the squares after it."""
    head = next((token for token in reversed(before) if not isinstance(token, TypedSquare)), None)
    return head if head == "without" or not before else before[-1]
