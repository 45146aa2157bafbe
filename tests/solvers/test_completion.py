"""Completing positions of queens, with and without holes, judged by the referee and its brute force."""

import random
from itertools import islice

import pytest

from solvers import queens
from solvers.queens import completion, restarts
from solvers.queens.search import squares_of
from tests.benchmarks.completion import positions
from tests.support import referee


def holds(files, size, given, holes=()):
    squares = {rank * size + file for rank, file in enumerate(files)}
    points = [(file, rank) for rank, file in enumerate(files)]
    return referee.is_solution(points, size) and squares.issuperset(given) and squares.isdisjoint(holes)


@pytest.mark.parametrize("size", range(1, 9))
def test_small_positions_agree_with_brute_force(size):
    chance = random.Random(size)
    every = [tuple(queens.squares_of(files)) for files in referee.solutions(size)]
    for _ in range(60):
        squares = chance.sample(range(size * size), chance.randint(0, size * size // 2))
        given, holes = squares[: (some := chance.randint(0, 2))], squares[some:]
        expected = [each for each in every if set(given) <= set(each) and set(holes).isdisjoint(each)]
        assert sorted(completion.completions(size, given, holes)) == expected
        in_order = completion.completions_in_order(size, given, holes)
        assert [squares_of(files, size) for files in in_order] == expected
        found = queens.complete(size, given, holes)
        assert queens.squares_of(found) in expected if found else not expected
        assert sorted(restarts.completions(size, given)) == [each for each in every if set(given) <= set(each)]


def test_a_failed_guess_is_never_taken_for_a_proof(monkeypatch):
    monkeypatch.setattr(restarts, "_FEWEST_SEARCHED", 1)
    monkeypatch.setattr(restarts, "_MORE_SEARCHED", 1)
    every = list(referee.solutions(6))
    for square in range(36):
        assert bool(queens.complete(6, [square])) == any(files[square // 6] == square % 6 for files in every)


@pytest.mark.parametrize("size", [21, 64, 300, 1000])
def test_large_positions_are_completed(size):
    for given in islice(positions(size, 5), 3 if size < 300 else 4):
        assert holds(queens.complete(size, given), size, given)


def test_a_large_board_with_half_of_its_squares_taken_out():
    holes = random.Random(1).sample(range(1, 100 * 100), 5000)
    assert holds(queens.complete(100, [0], holes), 100, [0], holes)


def test_large_positions_without_a_solution():
    assert queens.complete(1000, [0, 1001]) is None
    assert queens.complete(200, [], holes=range(7, 200 * 200, 200)) is None, "a whole file is missing"


def test_a_search_that_runs_out_is_undecided(monkeypatch):
    """Fifteen ranks must share fourteen files, and the search finds that out only by trying every way."""
    monkeypatch.setattr(restarts, "_ATTEMPTS", 2)
    with pytest.raises(queens.Undecided):
        queens.complete(40, [], [rank * 40 + file for rank in range(15) for file in range(14, 40)])


@pytest.mark.parametrize("size", [100, 1000])
def test_the_completions_of_a_large_position_come_one_after_another(size):
    found = set(islice(queens.completions(size, [0]), 3))
    assert len(found) == 3 and all(holds(files, size, [0]) for files in found)


@pytest.mark.parametrize(("given", "holes"), [([3], [3]), ([64], []), ([], [64]), ([3, 3], [])])
def test_a_square_that_is_out_of_play_is_an_error(given, holes):
    with pytest.raises(ValueError):
        queens.complete(8, given, holes)
