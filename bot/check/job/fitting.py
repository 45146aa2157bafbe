"""Whether answers are what the assignment asked for: its board, its start, which way is up, and all its solutions."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from bot.check.request import QueensTask, Task, TourTask
from bot.reading import Answer
from bot.reading.answer import square_at
from bot.reading.lists import without_return
from solvers.board import Board, Square
from solvers.knight.checking import is_move
from solvers.queens import numbering
from solvers.queens.completion import completions
from solvers.queens.search import files_of, solutions, squares_of
from solvers.queens.symmetry import family


class Mismatch(Enum):
    """How an answer differs from what was asked for."""

    PUZZLE = auto()
    BOARD = auto()
    START = auto()
    END = auto()
    NOT_CLOSED = auto()
    GIVEN = auto()


class Way(Enum):
    """How printed rows and columns lie on the board. Files always run from a, so there are four ways and not eight."""

    UPRIGHT = auto()
    FLIPPED = auto()  # the first row is the bottom
    TRANSPOSED = auto()  # the rows are files, and the columns are ranks from the top
    BOTH = auto()  # the rows are files, and the columns are ranks from the bottom


@dataclass(frozen=True)
class Coverage:
    """How much of a whole list of solutions the output has."""

    found: int
    total: int
    one_missing: tuple[Square, ...] | None


def way_up(answers: Sequence[Answer], task: Task, any_way_up: bool) -> Way:
    """The first way in which all the answers fit the task, or else upright."""
    first = answers[0]
    is_settled_by_task = task.is_upright and _has_sides_of(first, task.board) and not any_way_up
    if first.has_names or is_settled_by_task:
        return Way.UPRIGHT
    for way in Way:
        on_page = turned(task, way)
        if all(_fits(answer, on_page) for answer in answers):
            return way
    return Way.UPRIGHT


def turned(task: Task, way: Way) -> Task:
    """The task as it looks on a page that is printed this way. Answers never move, so faults keep their own rows."""
    if way is Way.UPRIGHT:
        return task
    board = task.board
    page = Board(board.files, board.ranks) if way is Way.FLIPPED else Board(board.ranks, board.files)

    def on_page(square: Square) -> Square:
        file, rank = board.locate(square)
        if way is Way.FLIPPED:
            return square_at(page, row=rank, column=file)
        if way is Way.TRANSPOSED:
            return square_at(page, row=file, column=board.ranks - 1 - rank)
        return square_at(page, row=file, column=rank)

    if isinstance(task, QueensTask):
        return replace(task, given=tuple(map(on_page, task.given)))
    holed = replace(page, holes=frozenset(map(on_page, board.holes)))
    return replace(task, board=holed, starts=tuple(map(on_page, task.starts)), ends=tuple(map(on_page, task.ends)))


def laid_on(board: Board, answer: Answer) -> Answer:
    """Few outputs tell a hole from an unvisited square, so the answer gets the holes of the assignment's board."""
    if _has_sides_of(answer, board) and answer.board.holes < board.holes:
        return without_return(replace(answer, board=board))
    return answer


def mismatches(answer: Answer, task: Task) -> tuple[Mismatch, ...]:
    if answer.puzzle is not task.puzzle:
        return (Mismatch.PUZZLE,)
    if answer.board != task.board:
        return (Mismatch.BOARD,)
    if isinstance(task, TourTask):
        return tuple(_mismatches_of_route(answer, task))
    lacks_a_given_queen = answer.is_complete and not set(task.given).issubset(answer.squares)
    return (Mismatch.GIVEN,) if lacks_a_given_queen else ()


def _mismatches_of_route(answer: Answer, task: TourTask) -> Iterator[Mismatch]:
    squares = answer.squares
    has_start = bool(squares) and answer.misnumbered_at != 0
    if has_start and task.starts and squares[0] not in task.starts:
        yield Mismatch.START
    if not answer.is_complete:
        return
    if task.ends and squares[-1] not in task.ends:
        yield Mismatch.END
    if task.closed and not is_move(task.board, squares[-1], squares[0]):
        yield Mismatch.NOT_CLOSED


def identity(squares: Sequence[Square], task: QueensTask) -> tuple[int, ...]:
    """The same for two solutions that count as one."""
    files = files_of(sorted(squares))
    return min(family(files)) if task.distinct else files


def coverage(right: Iterable[Answer], task: QueensTask) -> Coverage:
    size = task.board.files
    found = {identity(answer.squares, task) for answer in right}
    wanted: Iterable[tuple[Square, ...]]
    if task.given:
        wanted = list(completions(size, task.given))
        total = len(wanted)
    else:
        wanted = (squares_of(files[::-1], size) for files in solutions(size))  # in the order that most programs print
        total = numbering.distinct(size) if task.distinct else numbering.count(size)
    missing = (queens for queens in wanted if identity(queens, task) not in found)
    return Coverage(len(found), total, next(missing) if len(found) < total else None)


def _fits(answer: Answer, task: Task) -> bool:
    """Whether a tour is closed does not depend on which way is up, so that is no evidence."""
    laid = laid_on(task.board, answer)
    is_misplaced = any(each is not Mismatch.NOT_CLOSED for each in mismatches(laid, task))
    return not is_misplaced and task.board.holes.isdisjoint(laid.squares)


def _has_sides_of(answer: Answer, board: Board) -> bool:
    return (answer.board.files, answer.board.ranks) == (board.files, board.ranks)
