import pickle

import pytest
from pydantic import TypeAdapter

from solvers import Board
from solvers.board import file_name, parse_file
from solvers.knight.moves import move_table


@pytest.mark.parametrize(("file", "name"), [(0, "a"), (25, "z"), (26, "aa"), (701, "zz"), (702, "aaa"), (999, "all")])
def test_file_names(file, name):
    assert (file_name(file), parse_file(name)) == (name, file)


def test_a1_is_the_dark_square_at_the_bottom_left():
    board = Board(6, 5)
    assert [board.parse(name) for name in ("a1", "f1", "A2", "f5")] == [0, 5, 6, 29]
    assert board.is_dark(0) and not board.is_dark(1) and not board.is_dark(6)


@pytest.mark.parametrize("name", ["g1", "a6", "a0", "", "1a"])
def test_squares_off_the_board_are_errors(name):
    with pytest.raises(ValueError):
        Board(6, 5).parse(name)


def test_holes_keep_their_numbers_and_leave_play():
    board = Board(3, 2, holes=[4, 1, 4])
    assert (list(board.squares), board.area, len(board.indexes), board.name(4)) == ([0, 2, 3, 5], 4, 6, "b2")
    assert {board, Board(3, 2, holes=frozenset({1, 4})), pickle.loads(pickle.dumps(board))} == {board} != {Board(3, 2)}
    assert (repr(board), repr(Board(3, 2))) == ("Board(files=3, ranks=2, holes=[1, 4])", "Board(files=3, ranks=2)")


def test_a_board_is_stored_with_its_holes_and_read_without():
    stored, board = TypeAdapter(Board), Board(5, 5, holes={12})
    assert stored.validate_json(stored.dump_json(board)) == board
    assert stored.validate_json('{"files": 5, "ranks": 5}') == Board(5, 5)


@pytest.mark.parametrize(("holes", "error"), [([4], ValueError), (range(4), ValueError), (["a1"], TypeError)])
def test_holes_lie_on_the_board_and_leave_a_square(holes, error):
    with pytest.raises(error):
        Board(2, 2, holes=holes)


def test_no_move_begins_or_ends_on_a_hole():
    moves = move_table(Board(3, 3, holes={5}))
    assert (moves[0], moves[5], moves[6], set(moves[1])) == ((7,), (), (1,), {6, 8})
