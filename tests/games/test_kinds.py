"""The two games of queens, stored in one place."""

import pytest

from bot.games.kinds import QUEENS
from solvers.colours import Puzzle
from solvers.colours import game as colours
from solvers.queens import game as queens

LETTERS = "AAEEE BEEEE BBECC BBBDC BBBDD"


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (queens.Game(7, True, (15,), (4,)), '{"size":7,"coach":true,"fixed":[15],"placed":[4],"stage":"playing"}'),
        (
            colours.Game(Puzzle(LETTERS), (3,), (0, 22), (22,)),
            f'{{"puzzle":{{"letters":"{LETTERS}"}},"placed":[3],"crossed":[0,22],"taught":[22],"stage":"playing"}}',
        ),
    ],
)
def test_each_keeps_its_format(game, text):
    assert QUEENS.stored.write(game) == text and QUEENS.stored.read(text) == game


@pytest.mark.parametrize("letters", ["AB BA", "ABCCC DDDDD DDDDD DDDDD EEEEE"])
def test_a_puzzle_that_is_misshapen_or_has_no_answer_is_not_read(letters):
    assert QUEENS.stored.read(f'{{"puzzle":{{"letters":"{letters}"}}}}') is None
