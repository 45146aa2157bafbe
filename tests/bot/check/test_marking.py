"""An output against its assignment."""

import pytest

from bot.check.job.marking import mark
from bot.check.request import BadAssignment, read_assignment
from bot.check.words import marking
from bot.errors import Refusal
from solvers import Board, knight
from solvers.queens.search import solutions
from solvers.queens.symmetry import distinct_solutions

EIGHT = list(solutions(8))
# Where a program may print the square on file x and rank y: its row and its column.
LAYOUTS = {
    "first row is the top": lambda x, y, board: (board.ranks - 1 - y, x),
    "first row to be rank 1": lambda x, y, board: (y, x),
    "x and y, counted from the bottom left": lambda x, y, board: (x, y),
    "x and y, counted from the top left": lambda x, y, board: (x, board.ranks - 1 - y),
}


def tour(start, board=None, end=None, closed=False):
    board = board or Board(6, 6)
    return knight.find_tour(board, board.parse(start), closed, end=end and board.parse(end))


def places(found, layout="first row is the top"):
    return [LAYOUTS[layout](*found.board.locate(square), found.board) for square in found.squares]


def grid(visited, blank="0"):
    steps = {place: str(step) for step, place in enumerate(visited, 1)}
    rows, columns = (range(max(axis) + 1) for axis in zip(*visited, strict=True))
    return "\n".join(" ".join(steps.get((row, column), blank) for column in columns) for row in rows)


def names(found):
    return " ".join(map(found.board.name, found.squares))


def lists(every):
    return "\n".join(str(list(files)) for files in every)


def said(text, expect):
    marked = mark(text, read_assignment(expect))
    return " ".join([f"{marked.mark}:", *marking.finding(marked), marking.how_read(marked)])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("tour 8", "a tour of 8×8 from any square to any square, closed or not"),
        ("/tour 8 from d6 closed", "a closed tour of 8×8 from d6 to any"),
        ("从d6出发的8x8闭合骑士周游", "a closed tour of 8×8 from d6 to any"),
        ("Knight's tour 5x6 a1 e5", "5×6 from a1 to e5"),
        ("tour 6 to a1", "a tour of 6×6 from any square to a1"),
        ("tour 6 a1 to a1", "a closed tour of 6×6 from a1 to any"),
        ("tour 5 from a corner to the centre", "from a1, e1, a5 or e5 to c3"),
        ("tour 5 top left", "from a5 to any"),
        ("tour 6 without a1 f1", "6×6 without a1 f1 from any square"),
        ("/queens show 8", "one solution of 8 queens."),
        ("/queens solve 6 b1 all", "all solutions of 6 queens. Given queens: b1."),
        ("八皇后的所有解", "all solutions of 8 queens."),
        ("ALL solutions of 10-queens", "all solutions of 10 queens."),
        ("queens 8 distinct", "without turned or mirrored copies"),
    ],
)
def test_an_assignment_is_said_back(text, words):
    assert words in marking.describe(read_assignment(text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("8 from d6", "Name one puzzle"),
        ("queens tour", "Name one puzzle"),
        ("tour 8 clsoed", "“clsoed”"),
        ("tour 8 dfs", "which algorithm"),
        ("tour 5 count", "not a count"),
        ("tour 5 all", "only for queens"),
        ("tour 8 z9", "off the"),
        ("tour 201", "up to 200"),
        ("queens 1", "too small"),
        ("queens 8 17", "no other number"),
        ("queens 8 closed", "“closed”"),
        ("queens 8 not all", "can't rule that out"),
        ("queens 13 all", "up to 12"),
        ("queens 8 b4 distinct", "not both"),
    ],
)
def test_what_cannot_be_marked_is_refused(text, words):
    with pytest.raises(BadAssignment, match=words):
        read_assignment(text)


HOLED = Board(6, 6, holes=[0, 5])
CLOSED, OPEN = tour("b3", closed=True), tour("a1", end="f1")


@pytest.mark.parametrize(
    ("text", "expect", "words"),
    [
        (names(CLOSED), "tour 6 open", "right: A closed tour"),
        (names(CLOSED), "tour 6 b4", "wrong: It starts on b3, not b4."),
        (names(CLOSED), "tour 8", "wrong: Its board is 6×6, not 8×8."),
        (names(CLOSED), "queens 6", "wrong: It is a knight's tour, but queens"),
        (names(OPEN), "tour 6 a1 closed", "wrong: It is not closed: its last square, f1"),
        (names(OPEN), "tour 6 a1 to b1", "wrong: It ends on f1, not b1."),
        (names(tour("f6")), "tour 6 corner", "right"),
        ("a1 b3 c5 e4 d2 b1 a3 b5 d4", "tour 5 a1", "unfinished: Every move is legal, but it visits only 9 of 25"),
        (names(tour("b1", HOLED)), "tour 6 without a1 f1", "right"),
        (names(tour("b1", HOLED, closed=True)) + " b1", "tour 6 closed without a1 f1", "right"),
        (grid(places(OPEN)), "tour 6 without a1 f1", "wrong: "),
        ("1 5 8 6 3", "queens 8", "unfinished: No two queens attack each other, but only 5 of 8"),
        ("(0, 0) (1, 2) (2, 4)", "tour 6", "unfinished: Every move is legal, but it visits only 3 of 36"),
        ("b1 d2 c4 a3", "queens 4", "right"),
        ("2 4 1 3", "queens 8", "wrong: Its board is 4×4, not 8×8."),
        ("b1 d2 a3 c4", "queens 8", "wrong: Its board is 4×4, not 8×8."),
        (lists(EIGHT[:3]), "tour 8", "wrong: 0 of 3 answers"),
        (lists(EIGHT[:3]), "queens 8", "right: 3 of 3 answers"),
        ("a1 e2 h3 f4 c5 g6 b7 d8", "queens 8 a1 b4", "wrong: It has no queen on b4."),
        (lists(EIGHT), "queens 8 all", "right: It has 92 of the 92"),
        (lists(EIGHT[:4]), "queens 8 all a1", "right: It has 4 of the 4"),
        (lists(EIGHT[:1]), "queens 8 all", "wrong: It has 1 of the 92"),
        (
            lists(EIGHT[:91]),
            "queens 8 all",
            "wrong: It has 91 of the 92 solutions. One that is missing is 7 3 0 2 5 1 6 4.",
        ),
        (
            lists([*EIGHT, EIGHT[16]]),
            "queens 8 all",
            "wrong: It has 92 of the 92 solutions. Answer 93, on line 93, repeats answer 17.",
        ),
        (lists(files[::-1] for files in distinct_solutions(8)), "queens 8 distinct", "right: It has 12 of the 12"),
        (
            "2 4 1 3\n3 1 4 2",
            "queens 4 distinct",
            "wrong: It has 1 of the 1 solutions. Answer 2, on line 2, is a turned",
        ),
        ("No solution", "queens 8", "wrong: It says that there is no answer, but"),
        ("No solution", "queens 4 a1", "right"),
        ("No closed tour exists.", "tour 5 closed", "right"),
        ("No tour", "tour 5 from b1", "right"),
        ("No tour", "tour 5", "wrong"),
        ("No tour", "tour 5 to b1", "right"),
        ("No tour", "tour 5 corner to corner", "wrong"),
    ],
    ids=lambda value: value[:24],
)
def test_marks(text, expect, words):
    assert said(text, expect).startswith(words)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("write", [grid, str])
def test_rows_and_columns_may_lie_in_four_ways(layout, write):
    found = tour("a1", Board(5, 6), end="d5")
    message = said(write(places(found, layout)), "tour 5x6 a1 d5")
    assert message.startswith("right") and "from a1 to d5" in message
    assert layout in message or (write, layout) == (str, "first row is the top")


@pytest.mark.parametrize("blank", ["0", "#"])
def test_holes_turn_with_the_board(blank):
    text = grid(places(tour("b1", HOLED), "first row to be rank 1"), blank)
    assert said(text, "tour 6 without a1 f1").startswith("right")


@pytest.mark.parametrize("layout", ["first row is the top", "first row to be rank 1"])
def test_the_labels_of_a_grid_say_which_way_is_up(layout):
    def labelled(start):
        ranks = range(6, 0, -1) if layout == "first row is the top" else range(1, 7)
        rows = grid(places(tour(start), layout)).splitlines()
        return "".join(f"{rank} | {row}\n" for rank, row in zip(ranks, rows, strict=True)) + "    a b c d e f"

    assert said(labelled("a1"), "tour 6 from a1").startswith("right")
    for start in "a6", "f6":
        assert f"It starts on {start}, not a1" in said(labelled(start), "tour 6 from a1")


def test_an_assignment_may_count_its_rows_from_0():
    assert said(grid(places(tour("a6"))), "tour 6 from (0,0)").startswith("right")


def test_only_two_starts_pass_and_the_end_must_turn_with_the_start():
    starts = set(map(Board(6, 6).name, range(36))) - {"c5", "d5"}
    passed = {start for start in starts if said(grid(places(tour(start))), "tour 6 b3").startswith("right")}
    assert passed == {"b3", "b4"}
    for start in "c5", "d5":
        with pytest.raises(Refusal, match="rows and columns are swapped"):
            said(grid(places(tour(start))), "tour 6 b3")
    assert said(grid(places(tour("b3", end="a1"))), "tour 6 b3 a6").startswith("wrong")


@pytest.mark.parametrize(
    "text",
    [
        *("Solution does not exist", "n = 3\nFound 0 solutions.", "Total solutions: 0\r\n", "[]", "3皇后问题无解"),
        *("No solution\n0 0 0\n0 0 0\n0 0 0", "Q..\n..Q\n...\nCould not find a solution"),
    ],
)
def test_saying_that_there_is_no_answer_is_right_where_there_is_none(text):
    assert said(text, "queens 3").startswith("right")


@pytest.mark.parametrize(
    "text",
    [
        *("", "Total time: 0", "No solution for n=2", 'print("No solution")', "No solution (timed out)", "无法解析"),
        *("Traceback (most recent call last):\nValueError: no solution", "a.out: No such file or directory"),
    ],
)
def test_silence_source_code_and_crashes_get_no_mark(text):
    with pytest.raises(Refusal):
        said(text, "queens 3")
