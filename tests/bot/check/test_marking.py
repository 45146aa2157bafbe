"""An output against its assignment."""

import pytest

from bot.check import words as check_words
from bot.check.job.report import check_text
from bot.check.request import BadAssignment, read_assignment
from bot.check.words.assignment import describe
from bot.errors import Refusal
from solvers import Board, knight
from solvers.queens.search import solutions
from solvers.queens.symmetry import distinct_solutions

EIGHT = list(solutions(8))
# Where a program may print the square on file x and rank y: its row and its column.
LAYOUTS = {
    "upright": lambda x, y, board: (board.ranks - 1 - y, x),
    "first row is the bottom": lambda x, y, board: (y, x),
    "x and y, counted from the bottom left": lambda x, y, board: (x, y),
    "rows and columns are swapped": lambda x, y, board: (x, board.ranks - 1 - y),
}


def tour(start, board=None, end=None, closed=False):
    board = board or Board(6, 6)
    return knight.find_tour(board, board.parse(start), closed, end=end and board.parse(end))


def places(found, layout="upright"):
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
    report = check_text(text, None, expect and read_assignment(expect))
    return f"{report.mark}: {check_words.message(report).partition('. ')[2]}"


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
        ("all 92 solutions of 8 queens", "all solutions of 8 queens."),
        ("输出八皇后的所有解", "all solutions of 8 queens."),
        ("all 92 distinct solutions of 8 queens", "all solutions of 8 queens."),
        ("the 12 unique solutions of 8 queens", "without turned or mirrored copies"),
        ("tour 8 from (2,3) from 0", "from d6 to any"),
        ("tour 8 from row 2 col 3, counted from 1", "from c7 to any"),
        ("queens 8 distinct", "without turned or mirrored copies"),
    ],
)
def test_an_assignment_is_said_back(text, words):
    assert words in describe(read_assignment(text))[0]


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
        ("queens 8 17", "what “17” is for"),
        ("queens 8 closed", "“closed”"),
        ("queens 8 not all", "can't rule that out"),
        ("queens 13 all", "up to 12"),
        ("queens 8 b4 distinct", "With given queens"),
        ("all distinct solutions of 8 queens", "There are 92 solutions, or 12"),
        ("all 91 solutions of 8 queens", "There are 92 solutions, or 12"),
        ("tour 8 from 0", "only after a row and a column"),
        ("tour 8 from (0,0) from 1", "only after a row and a column"),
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
        (names(CLOSED), "tour 6 open", "right: It is a closed tour"),
        (names(CLOSED), "tour 6 b4", "wrong: It starts on b3, not on b4."),
        (names(CLOSED), "tour 8", "wrong: Its board is 6×6, not 8×8."),
        (names(CLOSED), "queens 6", "wrong: It is a knight's tour, but queens"),
        (names(OPEN), "tour 6 a1 closed", "wrong: It is not closed: its last square, f1"),
        (names(OPEN), "tour 6 a1 to b1", "wrong: It ends on f1, not on b1."),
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
        (lists(EIGHT[:3]), "tour 8", "wrong: 3 of 3 answers are not"),
        (lists(EIGHT[:3]), "queens 8", "right: All 3 answers"),
        ("a1 e2 h3 f4 c5 g6 b7 d8", "queens 8 a1 b4", "wrong: It has no queen on b4."),
        (lists(EIGHT), "queens 8 all", "right: All 92 solutions"),
        (lists(EIGHT[:4]), "queens 8 all a8", "right: All 4 solutions"),
        (lists(EIGHT[:1]), "queens 8 all", "wrong: 91 of the 92 are missing"),
        (
            lists(EIGHT[:91]),
            "queens 8 all",
            "wrong: 1 of the 92 is missing. The missing one is 7 3 0 2 5 1 6 4.",
        ),
        (
            lists([*EIGHT, EIGHT[16]]),
            "queens 8 all",
            "wrong: 1 answer is a repeat. Answer 93, on line 93, repeats answer 17.",
        ),
        (lists(files[::-1] for files in distinct_solutions(8)), "queens 8 distinct", "right: All 12 solutions"),
        (
            "2 4 1 3\n3 1 4 2",
            "queens 4 distinct",
            "wrong: 1 answer is a repeat. Answer 2, on line 2, is a turned",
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
def test_an_output_that_fits_only_another_way_up_gets_no_mark_unless_that_is_accepted(layout, write):
    text = write(places(tour("a1", Board(5, 6), end="d5"), layout))
    message = said(text, "tour 5x6 a1 d5 any way up")
    assert message.startswith("right") and (layout in message or layout == "upright")
    if layout == "upright":
        assert said(text, "tour 5x6 a1 d5") == message
    else:
        with pytest.raises(Refusal, match=f"{layout}.*any way up"):
            said(text, "tour 5x6 a1 d5")


@pytest.mark.parametrize("blank", ["0", "#"])
def test_holes_turn_with_the_board(blank):
    text = grid(places(tour("b1", HOLED), "first row is the bottom"), blank)
    assert said(text, "tour 6 without a1 f1 any way up").startswith("right")


@pytest.mark.parametrize("layout", ["upright", "first row is the bottom"])
def test_the_labels_of_a_grid_say_which_way_is_up(layout):
    def labelled(start):
        ranks = range(6, 0, -1) if layout == "upright" else range(1, 7)
        rows = grid(places(tour(start), layout)).splitlines()
        return "".join(f"{rank} | {row}\n" for rank, row in zip(ranks, rows, strict=True)) + "    a b c d e f"

    assert said(labelled("a1"), "tour 6 from a1").startswith("right")
    for start in "a6", "f6":
        assert f"It starts on {start}, not on a1" in said(labelled(start), "tour 6 from a1")


@pytest.mark.parametrize("start", ["top left", "(0,0)", "row 1 col 1 from 1"])
@pytest.mark.parametrize("write", [grid, str])
def test_a_start_that_is_given_by_its_place_settles_which_way_is_up(start, write):
    assert said(write(places(tour("a6"))), f"tour 6 from {start}").startswith("right")
    assert said(write(places(tour("a1"))), f"tour 6 from {start}").startswith("wrong: It starts on")


def test_a_row_and_a_column_count_as_the_outputs_own_pairs_do():
    from_0 = places(tour("d4"))
    from_1 = [(row + 1, column + 1) for row, column in from_0]
    assert [said(str(pairs), "tour 6 from (2,3)")[:5] for pairs in (from_0, from_1)] == ["right", "wrong"]
    assert [said(str(pairs), "tour 6 from (3,4)")[:5] for pairs in (from_0, from_1)] == ["wrong", "right"]


def test_without_pairs_the_counting_is_asked_for_only_where_it_matters():
    text = grid(places(tour("d4")))
    with pytest.raises(Refusal, match="“from 0” or “from 1”"):
        said(text, "tour 6 from (2,3)")
    assert [said(text, f"tour 6 from (2,3) from {first}")[:5] for first in (0, 1)] == ["right", "wrong"]
    assert said(text, "tour 6 from (1,1)").startswith("wrong")


def test_any_way_up_passes_four_starts_and_the_end_must_turn_with_the_start():
    starts = map(Board(6, 6).name, range(36))
    passed = {start for start in starts if said(grid(places(tour(start))), "tour 6 b3 any way up").startswith("right")}
    assert passed == {"b3", "b4", "c5", "d5"}
    assert said(grid(places(tour("b3", end="a1"))), "tour 6 b3 a6 any way up").startswith("wrong")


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
