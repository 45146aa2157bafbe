import random

import pytest

from solvers import Board, knight, queens
from solvers.knight.checking import Flaw, check_tour
from solvers.queens.conflicts import conflicts, first_conflicts
from solvers.queens.numbering import number_of


def test_the_first_flaw_of_a_tour():
    board = Board(5, 6)
    squares = list(knight.find_tour(board, 0).squares)
    assert check_tour(board, squares) is None
    assert check_tour(board, squares[:-1]) == Flaw("unfinished", 29)
    assert check_tour(board, squares[:9] + squares[10:]) == Flaw("not a move", 9)
    assert check_tour(board, [*squares[:9], squares[7]]) == Flaw("visited twice", 9)
    assert check_tour(board, [4, 11]) == Flaw("not a move", 1), "the board does not wrap round"
    with pytest.raises(ValueError, match="not on"):
        check_tour(board, [23, 30])


def test_every_attacked_queen_has_a_first_conflict():
    chance = random.Random(1)
    for _ in range(200):
        placed = chance.sample(range(49), chance.randint(0, 8))
        first, every = list(first_conflicts(7, placed)), conflicts(7, placed)
        assert set(first) <= set(every) and sorted(each.later for each in first) == sorted({c.later for c in every})


@pytest.mark.parametrize("size", [1, 4, 8, 10, 11, 14])
def test_a_solution_knows_its_number(size):
    last = queens.count(size)
    for number in {1, (last + 2) // 3, (2 * last + 2) // 3, last}:
        assert number_of(queens.solution(size, number)) == number
