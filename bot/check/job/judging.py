"""Whether one answer keeps the rules of its puzzle and, if not, where it first breaks them."""

from dataclasses import dataclass

from bot.grammar.syntax import KNIGHT
from bot.reading import Answer, PuzzleKind
from bot.reading.answer import Stray
from solvers.knight import Undecided, finish_tour
from solvers.knight.checking import Flaw, check_tour
from solvers.queens.completion import LARGEST_SEARCHED_WHOLE, complete
from solvers.queens.conflicts import Conflict, first_conflicts


@dataclass(frozen=True)
class Right:
    pass


@dataclass(frozen=True)
class Unfinished:
    can_go_on: bool | None = None  # None where we have not looked, or cannot tell


@dataclass(frozen=True)
class Misnumbered:
    index: int  # the first square whose step number is out of turn, or is shared with the next square
    twice: bool  # its step is on the next square too
    missing: int | None  # the lowest step that no square has


@dataclass(frozen=True)
class InHole:
    index: int  # of the first square that is a hole


Verdict = Right | Unfinished | Misnumbered | InHole | Stray | Conflict | Flaw


def judge(answer: Answer) -> Verdict:
    if answer.is_right:
        return Right()
    fault = _fault_of_tour(answer) if answer.puzzle is PuzzleKind.TOUR else _fault_of_queens(answer)
    return fault or answer.stray or Unfinished()


def can_be_finished(answer: Answer) -> bool | None:
    """For an unfinished answer. None if a search cannot tell in time."""
    board = answer.board
    if answer.puzzle is PuzzleKind.QUEENS:
        if board.files > LARGEST_SEARCHED_WHOLE:
            return None
        return complete(board.files, answer.squares) is not None
    if max(board.sides) > KNIGHT.sides[-1] or not answer.squares:
        return None
    try:
        return finish_tour(board, answer.squares) is not None
    except Undecided:
        return None


def _fault_of_tour(answer: Answer) -> Flaw | InHole | Misnumbered | None:
    """Whichever comes first along the tour."""
    board = answer.board
    in_turn = answer.squares[: answer.misnumbered_at]
    in_hole = next((index for index, square in enumerate(in_turn) if square in board.holes), None)
    flaw = check_tour(board, in_turn[:in_hole])
    if flaw and flaw.kind != "unfinished":
        return flaw
    if in_hole is not None:
        return InHole(in_hole)
    if answer.misnumbered_at is not None:
        return _misnumbered(answer, answer.misnumbered_at)
    return None


def _misnumbered(answer: Answer, index: int) -> Misnumbered:
    twice = answer.steps.count(answer.first + index) > 1
    used = set(answer.steps)
    wanted = range(answer.first, answer.first + len(answer.steps))
    missing = next((step for step in wanted if step not in used), None)
    return Misnumbered(index, twice, missing)


def _fault_of_queens(answer: Answer) -> Conflict | None:
    return None if answer.stray else next(first_conflicts(answer.board.files, answer.squares), None)
