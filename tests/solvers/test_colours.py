"""Coloured queens, held against a search that shares no code with them."""

from datetime import date, timedelta

import pytest

from solvers import colours
from tests.support.colours import answers

WEEK = [date(2027, 1, 4) + timedelta(days) for days in range(7)]


@pytest.mark.parametrize("day", WEEK, ids=str)
def test_a_daily_has_one_answer_and_the_steps_reach_it(day):
    puzzle = colours.daily(day)
    [answer] = answers(str(puzzle))
    assert list(colours.solutions(puzzle)) == [answer]
    queens = sorted(step.queen for step in colours.deduce(puzzle) if step.rule == 1)
    assert tuple(queen % puzzle.size for queen in queens) == answer
