from itertools import product

import pytest

from solvers import Board
from solvers.knight import classic
from solvers.queens import classic as classic_queens
from solvers.queens import search as masked_queens
from solvers.trace import StepEvent, Trace
from tests.support import referee
from tests.support.known import TOURS, is_tour


def known_counts():
    for case, algorithm in product(TOURS["placements"], ["dfs", "edges", "warnsdorff"]):
        is_long = (case[algorithm] or classic.BUDGET) > 1_000_000
        name = f"{case['board']} {case['start']}-{algorithm}"
        yield pytest.param(case, algorithm, id=name, marks=[pytest.mark.slow] if is_long else [])


@pytest.mark.parametrize(("case", "algorithm"), list(known_counts()))
def test_placements_equal_the_known_counts(case, algorithm):
    board = Board(*map(int, case["board"].split("x")))
    start = board.parse(case["start"])
    outcome = classic.search(board, start, algorithm)
    if case[algorithm] is None:
        assert (outcome.gave_up, outcome.tour, outcome.placements) == (True, None, 4_000_000)
    else:
        assert (outcome.placements, outcome.backtracks) == (case[algorithm], case[algorithm] - board.area)
        assert is_tour(board, outcome.tour.squares, start)


def test_recursive_agrees_with_dfs_step_for_step():
    def paths(algorithm):
        seen = []
        classic.search(Board(6, 6), 0, algorithm, watch=lambda path: seen.append(tuple(path)))
        return seen

    assert paths("dfs") == paths("recursive") and len(paths("dfs")) == 5422


def test_recursive_reaches_the_depth_of_its_largest_board():
    assert classic.search(Board(30, 30), 0, "recursive", budget=50_000).gave_up


@pytest.mark.parametrize("algorithm", classic.ALGORITHMS)
def test_an_exhausted_search_has_not_given_up(algorithm):
    outcome = classic.search(Board(4, 4), 0, algorithm)
    assert (outcome.tour, outcome.gave_up, outcome.backtracks) == (None, False, outcome.placements)


def test_closed_end_and_skip():
    board = Board(6, 6)
    assert is_tour(board, classic.search(board, 14, "warnsdorff", closed=True).tour.squares, 14, closed=True)
    assert classic.search(Board(5, 5), 0, "dfs", end=24).tour.end == 24
    assert len({classic.search(board, 0, "edges", skip=skip).tour.squares for skip in range(3)}) == 3


@pytest.mark.parametrize("size", range(1, 10))
def test_the_queens_search_with_sets_agrees_with_the_one_with_bit_masks(size):
    seen = []
    found = list(classic_queens.solutions(size, lambda files: seen.append(tuple(files))))
    assert found == list(masked_queens.solutions(size)) == list(referee.solutions(size))
    assert found == list(masked_queens.all_solutions(size))
    assert seen == sorted(each for ranks in range(1, size + 1) for each in masked_queens.placements(size, ranks))


def test_a_trace_replays_the_search():
    trace = Trace()
    outcome = classic.search(Board(5, 5), 0, "dfs", watch=trace.see)
    path = []
    for number, step in enumerate(trace.steps, 1):
        if step.event is StepEvent.PLACE:
            path.append(step.placed[-1])
        assert (tuple(path), number) == (step.placed, step.number)
        if step.takes_back:
            path.pop()
    assert tuple(path) == outcome.tour.squares
    assert (step.placements, step.backtracks) == (outcome.placements, outcome.backtracks) == (41, 16)


@pytest.mark.parametrize("algorithm", classic.ALGORITHMS)
def test_a_stack_holds_what_the_search_did_try_and_will_try(algorithm):
    """4×4 has no tour, so every choice is tried in the end."""
    board, trace, paths = Board(4, 4), Trace(), []
    classic.search(board, 1, algorithm, watch=lambda path: (trace.see(path), paths.append(tuple(path))))
    following = {}
    for index, path in enumerate(paths):
        following.setdefault(path[:-1], []).append((index, path[-1]))

    for step in trace.steps[::7]:
        stack = step.stack(lambda placed: classic.choices(board, algorithm, placed) if placed else [1])
        assert [level.chosen for level in stack] == [*step.placed, None]
        for depth, level in enumerate(stack):
            made = [
                (index, square) for index, square in following.get(step.placed[:depth], ()) if square != level.chosen
            ]
            assert list(level.tried) == [square for index, square in made if index < step.placements]
            assert list(level.left) == [square for index, square in made if index >= step.placements]
