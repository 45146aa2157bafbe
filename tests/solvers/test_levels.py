from hashlib import sha256
from itertools import pairwise

import pytest

from solvers import Board
from solvers.knight.difficulty import measure
from solvers.knight.level_generator import generate_level, plan
from solvers.knight.levels import NUMBERS, Level, level
from tests.support import plain_search
from tests.support.sweeps import slow_except


def tours_to_the_flag(puzzle):
    return list(plain_search.tours_between(plain_search.moves_on(puzzle.board), [puzzle.start], puzzle.flag))


@pytest.fixture(scope="module")
def answers():
    return {number: tours_to_the_flag(level(number)) for number in NUMBERS}


@pytest.fixture(scope="module")
def difficulties(answers):
    return [measure(level(number).board, answers[number][0]) for number in NUMBERS]


def test_each_level_has_exactly_one_tour(answers):
    assert {number: len(tours) for number, tours in answers.items()} == dict.fromkeys(range(1, 31), 1)


def test_a_level_never_changes():
    levels = [
        (each.board.files, each.board.ranks, sorted(each.board.holes), each.start, each.flag)
        for each in map(level, range(1, 31))
    ]
    assert sha256(repr(levels).encode()).hexdigest()[:16] == "7e53aec5d53edcf8"


def test_the_boards_grow_and_none_comes_twice():
    boards = [level(number).board for number in NUMBERS]
    assert [(board.sides, board.area) for board in (boards[0], boards[-1])] == [((4, 4), 10), ((8, 8), 36)]
    assert all(0 <= b.area - a.area <= 1 and a.files <= b.files for a, b in pairwise(boards))
    assert len(set(boards)) == len(boards)


def test_each_level_is_harder_than_the_last(difficulties):
    assert all(easier.depth < harder.depth for easier, harder in pairwise(difficulties))
    assert all(plan(number).fits(difficulty) for number, difficulty in enumerate(difficulties, 1))
    forks = [difficulty.forks for difficulty in difficulties]
    assert forks == sorted(forks) and (forks[0], forks[-1]) == (2, 14)


@pytest.mark.parametrize("flag_counts", [True, False])
def test_from_level_13_the_fewest_onward_moves_never_reach_the_flag(flag_counts):
    def succeeds(moves, path, flag):
        if len(path) == len(moves) - 1:
            return flag in moves[path[-1]]
        taken = {*path} if flag_counts else {*path, flag}
        onward = {square: len(moves[square] - taken) for square in moves[path[-1]] - {*path, flag}}
        fewest = [square for square in onward if onward[square] == min(onward.values())]
        return any(succeeds(moves, [*path, square], flag) for square in fewest)

    solved = [
        number
        for number, each in zip(NUMBERS, map(level, NUMBERS), strict=True)
        if succeeds(plain_search.moves_on(each.board), [each.start], each.flag)
    ]
    assert 1 in solved and max(solved) < 13


def test_forks_and_depth_are_what_a_player_meets(answers, difficulties):
    def longest(moves, path, flag):
        """Moves until some square lacks a way in or out."""
        free = moves.keys() - path
        if any(len(moves[square] & {*free, path[-1]}) < 2 - (square == flag) for square in free):
            return 0
        return max((1 + longest(moves, [*path, onward], flag) for onward in moves[path[-1]] & free - {flag}), default=0)

    for number, difficulty in enumerate(difficulties, 1):
        moves, (tour,) = plain_search.moves_on(level(number).board), answers[number]
        wrong = [
            (step, turn) for step in range(1, len(tour)) for turn in moves[tour[step - 1]] & {*tour[step + 1 : -1]}
        ]
        assert difficulty.forks == len({step for step, _ in wrong})
        assert difficulty.depth == sum(1 + longest(moves, [*tour[:step], turn], tour[-1]) for step, turn in wrong)


@pytest.mark.parametrize("number", slow_except([3, 4, 21], [2, 3, 4, 9, 13, 21, 30]))
def test_the_generator_makes_the_shipped_level(number):
    assert generate_level(number) == level(number)


def test_a_level_is_written_as_it_looks():
    written = Level(Board(3, 2, holes=[1]), start=0, flag=5)
    assert str(written) == "##F N.#" and Level.parse("##F N.#") == written


@pytest.mark.parametrize("number", [0, 31, -1, "3"])
def test_there_are_no_other_levels(number):
    with pytest.raises(ValueError, match="1 to 30"):
        level(number)
