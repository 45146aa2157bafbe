import pytest

from solvers import Board
from solvers.board import file_name, parse_file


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
