import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solvers import Board, knight
from solvers.knight import finishing
from solvers.knight import game as rules
from solvers.knight.game import Game, Ride
from tests.support import plain_search
from tests.support.known import TOURS, is_tour


def ends_by_exhaustion(board, path):
    return {tour[-1] for tour in plain_search.tours(plain_search.moves_on(board), list(path))}


@pytest.mark.parametrize("case", TOURS["partial"], ids=lambda case: case["moves"][:11])
def test_hard_openings_are_decided(case):
    board = Board(8, 8)
    opening = [board.parse(name) for name in case["moves"].split()]
    tour = knight.finish_tour(board, opening)
    assert bool(tour) == case["finishable"]
    assert not tour or (is_tour(board, tour.squares, opening[0]) and list(tour.squares[: len(opening)]) == opening)


def test_running_out_of_budget_is_not_impossible():
    with pytest.raises(knight.Undecided):
        finishing.tour_to(Board(8, 8), [0], [7], budget=0)


@pytest.mark.parametrize("opening", [[], [0, 1], [0, 17, 0], [64], [-1]])
def test_an_illegal_opening_is_an_error(opening):
    with pytest.raises(ValueError):
        knight.finish_tour(Board(8, 8), opening)


@settings(max_examples=40)
@given(st.lists(st.integers(0, 7), min_size=4, max_size=19))
def test_advice_keeps_the_longest_opening_that_can_be_finished(picks):
    board = Board(5, 4)
    game = Game(board, (0,))
    for pick in picks:
        game = game.apply(Ride(game.choices[pick % len(game.choices)])) if game.choices else game
    advice = game.advice()
    assert advice.certain and is_tour(board, advice.tour.squares, 0)
    assert tuple(advice.tour.squares[: advice.kept]) == game.path[: advice.kept]
    assert advice.kept == len(game.path) or not ends_by_exhaustion(board, game.path[: advice.kept + 1])


def test_advice_admits_doubt(monkeypatch):
    def undecided(board, opening, ends):
        raise knight.Undecided

    monkeypatch.setattr(rules, "tour_to", undecided)
    advice = Game(Board(5, 5), (0, 7, 14)).advice()
    assert (advice.kept, advice.certain) == (1, False)
