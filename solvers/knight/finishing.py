"""Grows an opening into a tour, perhaps to a given square. It turns the board into a graph for `hamilton` to search."""

from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache

from solvers.board import Board, Square, check_board
from solvers.knight.checking import check_path
from solvers.knight.existence import obstacle
from solvers.knight.hamilton import Node, find_cycle
from solvers.knight.moves import Tour, move_table

BUDGET = 3000  # how many contradictions the search in `hamilton` may meet before it gives up
_MOST_FREE = 3000  # squares; the time and the memory of that search grow with the square of their number


def finish_tour(board: Board, opening: Sequence[Square]) -> Tour | None:
    """A tour that opens with these squares, or None if there is none. Raises Undecided if it cannot tell."""
    check_board(board)
    check_path(board, opening)
    free = board.area - len(opening)
    if free > _MOST_FREE:
        raise ValueError(f"an opening is finished over up to {_MOST_FREE} free squares, not {free}")
    return tour_to(board, opening, board.squares)


def tour_to(
    board: Board, opening: Sequence[Square], ends: Iterable[Square], *, seed: int = 0, budget: float = BUDGET
) -> Tour | None:
    """A tour that begins with `opening` and stops on one of `ends`, or None if there is none."""
    last_squares = _possible_ends(board, opening[0], frozenset(ends))
    if len(opening) == board.area:
        return Tour(board, tuple(opening)) if opening[-1] in last_squares else None
    free = set(board.squares).difference(opening)
    path = path_over(board, opening[-1], free, last_squares, seed, budget)
    return Tour(board, (*opening[:-1], *path)) if path else None


def tour_between(board: Board, starts: Collection[Square], ends: Collection[Square], seed: int) -> Tour | None:
    """A tour from any of `starts` to any of `ends`."""
    squares = board.squares
    neighbours = _graph(board, squares)
    # Two imaginary squares, one before the start and one after the end, turn the tour into a cycle.
    before = _add_node(neighbours, _nodes_of(starts, squares))
    after = _add_node(neighbours, [before, *_nodes_of(ends, squares)])
    cycle = find_cycle(neighbours, (after, before), seed, BUDGET)
    return Tour(board, tuple(squares[node] for node in cycle[2:])) if cycle else None


def path_over(
    board: Board, first: Square, others: set[Square], ends: Collection[Square], seed: int, budget: float
) -> list[Square] | None:
    """A path from `first` over all the `others` that stops on one of `ends`."""
    squares = [first, *sorted(others)]
    neighbours = _graph(board, squares)
    # One imaginary square, joined to the first and to every possible last, turns the path into a cycle.
    bridge = _add_node(neighbours, _nodes_of({first, *ends}, squares))
    cycle = find_cycle(neighbours, (bridge, 0), seed, budget)
    return [squares[node] for node in cycle[1:]] if cycle else None


@lru_cache(maxsize=8)  # a hint tries to finish several openings that have the same start
def _possible_ends(board: Board, start: Square, ends: frozenset[Square]) -> frozenset[Square]:
    return frozenset(end for end in ends if not obstacle(board, start, end=end))


def _graph(board: Board, squares: Sequence[Square]) -> list[list[Node]]:
    """The neighbours of each node. A node is an index into `squares`."""
    moves = move_table(board)
    node_of = {square: node for node, square in enumerate(squares)}
    return [[node_of[onward] for onward in moves[square] if onward in node_of] for square in squares]


def _nodes_of(wanted: Collection[Square], squares: Sequence[Square]) -> list[Node]:
    return [node for node, square in enumerate(squares) if square in wanted]


def _add_node(neighbours: list[list[Node]], joined_to: list[Node]) -> Node:
    new = len(neighbours)
    for node in joined_to:
        neighbours[node].append(new)
    neighbours.append(joined_to)
    return new
