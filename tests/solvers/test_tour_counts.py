import json

import pytest

from solvers import Board
from solvers.knight import known_counts
from solvers.knight.counting import count_tours, tours_by_end
from solvers.knight.existence import obstacle
from solvers.knight.known_counts import look_up
from tests.support import plain_search
from tests.support.known import FIXTURES
from tests.support.sweeps import slow

KNOWN = json.loads((FIXTURES / "tour_counts.json").read_text())["counts"]
EVERY = [Board(files, ranks) for files in range(1, 37) for ranks in range(1, 36 // files + 1)]
RECOUNTED = [board for board in EVERY if board.area <= 28 and min(board.sides) > 2]


def name(board):
    return f"{board.files}x{board.ranks}"


@pytest.mark.parametrize("known", KNOWN, ids=lambda known: known["board"])
def test_the_figures_known_from_elsewhere(known):
    files, ranks = map(int, known["board"].split("x"))
    count, on_its_side = look_up(Board(files, ranks)), look_up(Board(ranks, files))
    assert (count.tours, count.closed_tours) == (known["directed"], known["closed_undirected"])
    assert (on_its_side.tours, on_its_side.closed_tours) == (count.tours, count.closed_tours)
    assert count.source == ("OEIS" if "source" in known else "knightqueen")
    for rank, row in enumerate(reversed(known.get("by_start", []))):
        for file, tours in enumerate(row):
            assert look_up(Board(files, ranks), rank * files + file).tours == tours
            assert look_up(Board(ranks, files), file * ranks + rank).tours == tours


@pytest.mark.parametrize("board", [board if board.area < 28 else slow(board) for board in RECOUNTED], ids=name)
def test_the_counter_gives_the_table_again(board):
    counted, count = count_tours(board), look_up(board)
    assert (counted.by_start, counted.closed) == (count.by_start, count.closed_tours)


@pytest.mark.slow
def test_a_plain_search_gives_the_table_again():
    for board in (board for board in EVERY if board.area <= 21 or min(board.sides) <= 2):
        moves = plain_search.moves_on(board)
        assert look_up(board).by_start == tuple(len(list(plain_search.tours(moves, [start]))) for start in moves)


def test_the_counter_counts_closed_tours():
    assert count_tours(Board(3, 10)).closed == 16


def test_the_counter_tells_the_ends_apart_on_a_board_with_holes():
    board = Board(4, 4, holes=[0, 3, 12, 15])
    moves = plain_search.moves_on(board)
    found = {start: sorted(tour[-1] for tour in plain_search.tours(moves, [start])) for start in moves}
    assert any(found.values())
    assert found == {start: sorted(tours_by_end(board, start).elements()) for start in moves}


def test_every_board_to_36_squares_is_counted_and_is_nought_where_the_theorems_say():
    assert {board.sides for board in known_counts.boards()} == {board.sides for board in EVERY}
    for board in EVERY:
        count = look_up(board)
        assert [tours == 0 for tours in count.by_start] == [bool(obstacle(board, start)) for start in board.indexes]
        assert (count.closed_tours == 0) == bool(obstacle(board, 0, closed=True))


@pytest.mark.parametrize(
    ("board", "start", "expected"),
    [
        (Board(1, 1), 0, (1, 0, "knightqueen")),
        (Board(8, 8), 0, (None, 13_267_364_410_532, "OEIS")),
        (Board(7, 7), 0, (None, 0, "OEIS")),
        (Board(7, 7), 1, (0, 0, "proof")),
        (Board(9, 9), None, (None, 0, "proof")),
        (Board(10, 4), 10, (0, 0, "proof")),
        (Board(2, 500_000), None, (0, 0, "proof")),
        (Board(7, 6), None, (None, None, None)),
        (Board(1000, 1000), 5, (None, None, None)),
        (Board(6, 6, holes=[14, 15]), None, (None, None, None)),
        (Board(8, 8, holes=[27, 28]), None, (None, None, None)),
    ],
)
def test_past_the_table_only_what_is_published_or_proved_is_given(board, start, expected):
    count = look_up(board, start)
    assert (count.tours, count.closed_tours, count.source) == expected


@pytest.mark.parametrize("start", [-1, 25])
def test_a_start_off_the_board_is_an_error(start):
    with pytest.raises(ValueError, match="is not on"):
        look_up(Board(5, 5), start)
