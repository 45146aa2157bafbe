import random
from dataclasses import replace

import pytest

from solvers.colours import Puzzle, deduce, generate
from solvers.colours.game import Cross, CrossFault, Erase, Game
from solvers.play import Illegal, Stage
from solvers.queens.game import Fault, Lift, Place
from tests.support.colours import answers

PUZZLE = Puzzle.parse("AAEEE BEEEE BBECC BBBDC BBBDD")


def follow_hints(game):
    """The solved game. Each hint must be the one that is shown afterwards."""
    for _ in range(3 * game.size**2):
        if game.stage is Stage.SOLVED:
            return game
        hint, helped = game.hint(), game.after_hint()
        if hint.move:
            assert helped == game
            game = game.apply(hint.move)
        else:
            assert helped.last_hint() == hint and helped.free == game.free - set(hint.step.out) != game.free
            game = helped
    pytest.fail("the hints go round in circles")


@pytest.mark.parametrize("size", range(5, 10))
def test_hints_lead_to_the_answer_from_any_position(size):
    puzzle, chance = generate(size, size), random.Random(size)
    (files,) = answers(str(puzzle))
    for _ in range(20):
        queens = chance.randrange(size)
        squares = chance.sample(range(size * size), queens + chance.randrange(3 * size))
        solved = follow_hints(Game(puzzle, tuple(squares[:queens]), tuple(squares[queens:])))
        assert tuple(queen % size for queen in sorted(solved.placed)) == files


def test_hints_also_finish_a_puzzle_that_is_beyond_the_rules():
    stripes = Puzzle.parse("AAAAA BBBBB CCCCC DDDDD EEEEE")
    assert deduce(stripes) is None
    assert tuple(queen % 5 for queen in sorted(follow_hints(Game(stripes)).placed)) in answers(str(stripes))


def test_a_full_board_that_breaks_a_rule_is_not_a_win():
    game = Game(PUZZLE).apply(Place((0, 7, 14, 16, 23)))  # it would do for five queens
    assert game.stage is Stage.PLAYING and game.clashes


def test_any_move_ends_the_lesson_and_a_queen_takes_the_place_of_a_cross():
    helped = Game(PUZZLE).after_hint()
    moved = helped.apply(Place(helped.crossed[:1]))
    assert helped.last_hint() and not moved.last_hint() and moved.crossed == helped.crossed[1:]
    assert moved.opening() == Game(PUZZLE)


@pytest.mark.parametrize(
    ("move", "fault"),
    [
        (Place((0,)), Fault.TAKEN),
        (Place((2, 2)), Fault.TAKEN),
        (Cross((0,)), Fault.TAKEN),
        (Lift((1,)), Fault.VACANT),
        (Cross((1,)), CrossFault.CROSSED),
        (Erase((2,)), CrossFault.UNCROSSED),
    ],
)
def test_a_move_from_an_old_screen_is_illegal_but_reads_back(move, fault):
    game = Game(PUZZLE, (0,), (1,))
    assert game.parse_move(game.name_move(move)) == move
    with pytest.raises(Illegal) as illegal:
        game.apply(move)
    assert illegal.value.reason is fault


def test_what_is_off_the_board_is_refused():
    with pytest.raises(ValueError, match="off the board"):
        replace(Game(PUZZLE), crossed=(25,))
    for name in ("", "check", "x", "+f1"):
        with pytest.raises(ValueError):
            Game(PUZZLE).parse_move(name)
