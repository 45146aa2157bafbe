"""The classic searches: put the knight down, try each move in turn, and take it back when all have failed.

They differ in two things only: where the untried moves are kept, and in which order they are tried.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from solvers.board import Board, Square, check_board
from solvers.knight.moves import MoveTable, Tour, move_table
from solvers.trace import Watch

ALGORITHMS = ("dfs", "recursive", "edges", "warnsdorff")
BUDGET = 4_000_000

# A callback that gets the path after each placement, and returns True to stop the search there.
Stop = Callable[[list[Square]], bool]
# Puts the moves from a square in a better order than the table's, given which squares are visited.
Rule = Callable[[MoveTable, Square, list[bool]], list[Square]]


def recursive(moves: MoveTable, start: Square, stop: Stop) -> list[Square]:
    """Python's call stack remembers the way back."""
    path: list[Square] = []
    visited = [False] * len(moves)

    def ride(square: Square) -> bool:
        """Returns True if the search has stopped, and False if it has tried everything that follows this square."""
        path.append(square)
        visited[square] = True
        if stop(path):
            return True
        for onward in moves[square]:
            if not visited[onward] and ride(onward):
                return True
        visited[square] = False
        path.pop()
        return False

    ride(start)
    return path


def on_a_stack(moves: MoveTable, start: Square, stop: Stop, rule: Rule | None = None) -> list[Square]:
    """The same search with a stack of our own, where the moves not yet tried wait until the knight comes back."""
    path: list[Square] = []
    visited = [False] * len(moves)
    untried = iter([start])
    stack = []

    while True:
        for square in untried:
            if not visited[square]:
                path.append(square)
                visited[square] = True
                if stop(path):
                    return path
                stack.append(untried)
                untried = iter(rule(moves, square, visited) if rule else moves[square])
                break
        else:  # every move from here has failed
            if not path:
                return path
            visited[path.pop()] = False
            untried = stack.pop()


def edges_first(moves: MoveTable) -> MoveTable:
    """Squares near the edge are the hardest to come back to, so take them while we can."""

    def exits(square: Square) -> int:
        return len(moves[square])

    return tuple(tuple(sorted(onward, key=exits)) for onward in moves)


def fewest_exits_first(moves: MoveTable, square: Square, visited: list[bool]) -> list[Square]:
    """Warnsdorff's rule (1823): the same idea, but counting only the squares that are still free."""
    free = [onward for onward in moves[square] if not visited[onward]]
    if len(free) > 1:
        free.sort(key=lambda onward: [visited[beyond] for beyond in moves[onward]].count(False))
    return free


def choices(board: Board, algorithm: str, path: Sequence[Square]) -> list[Square]:
    """The moves that a search tries after this path, in its order."""
    moves, rule = _order_of(board, algorithm)
    visited = [square in path for square in board.indexes]
    if rule:
        return rule(moves, path[-1], visited)
    return [onward for onward in moves[path[-1]] if not visited[onward]]


@lru_cache(maxsize=1)  # `choices` is called once for each level of a step's stack, always with the same board
def _order_of(board: Board, algorithm: str) -> tuple[MoveTable, Rule | None]:
    clockwise = move_table(board)
    if algorithm == "edges":
        return edges_first(clockwise), None
    if algorithm == "warnsdorff":
        return clockwise, fewest_exits_first
    return clockwise, None


@dataclass(frozen=True)
class Outcome:
    tour: Tour | None
    placements: int
    backtracks: int
    gave_up: bool  # the budget ran out, which says nothing about whether a tour exists


def search(
    board: Board,
    start: Square,
    algorithm: str,
    *,
    closed: bool = False,
    open: bool = False,
    end: Square | None = None,
    skip: int = 0,
    budget: int = BUDGET,
    watch: Watch | None = None,
) -> Outcome:
    """Run one of ALGORITHMS until it finds a tour that fits `closed`, `open` and `end`.

    It skips the first `skip` of those.
    """
    moves, rule = _order_of(board, algorithm)
    area = board.area
    placements = 0
    tour = None

    def fits(last: Square) -> bool:
        is_closed = start in moves[last]
        is_wrong_kind = (closed and not is_closed) or (open and is_closed)
        return end in (None, last) and not is_wrong_kind

    def stop(path: list[Square]) -> bool:
        nonlocal placements, skip, tour
        placements += 1
        if watch:
            watch(path)
        if len(path) == area and fits(path[-1]):
            if not skip:
                tour = Tour(board, tuple(path))
                return True
            skip -= 1
        return placements >= budget

    path = recursive(moves, start, stop) if algorithm == "recursive" else on_a_stack(moves, start, stop, rule)
    gave_up = bool(path) and not tour  # a search that has tried everything ends with an empty path
    return Outcome(tour, placements, backtracks=placements - len(path), gave_up=gave_up)


def backtrack(
    board: Board,
    start: Square,
    algorithm: str = "dfs",
    *,
    closed: bool = False,
    open: bool = False,
    end: Square | None = None,
    budget: int = BUDGET,
    watch: Watch | None = None,
) -> Outcome:
    """A classic search up to its first tour, or `budget` placements. `watch` is given the path after each of them.

    This is `search` for other people's programs: it checks its arguments, and gives `watch` a path that it may keep.
    """
    check_board(board)
    board.check(start)
    if end is not None:
        board.check(end)
    if algorithm not in ALGORITHMS:
        raise ValueError(f"the algorithms are {', '.join(ALGORITHMS)}, not {algorithm!r}")
    if budget < 1:
        raise ValueError(f"a search needs a budget of at least one placement, not {budget}")
    watch_copy: Watch | None = (lambda path: watch(tuple(path))) if watch else None
    try:
        return search(board, start, algorithm, closed=closed, open=open, end=end, budget=budget, watch=watch_copy)
    except RecursionError:
        raise ValueError("the path is too long for Python's call stack; dfs is the same search without it") from None
