"""Outputs in the shapes that real programs give them, right and buggy, against their assignments."""

import json
from textwrap import fill

import pytest

from bot.errors import Refusal
from solvers.queens.search import solutions
from tests.bot.check.test_marking import grid, lists, names, places, said, tour

SIX, EIGHT = list(solutions(6)), list(solutions(8))
TOUR = grid(places(tour("a6")))
NAMES = names(tour("a6")).split()
ROWS = [list(map(int, line.split())) for line in TOUR.splitlines()]


def as_node_prints(rows):
    """It wraps each list of more than six numbers."""
    return "[\n" + ",\n".join(f"  [\n{fill(', '.join(map(str, row)), 12)}\n  ]" for row in rows) + "\n]"


def board(files, queen="Q", empty=".", between=" "):
    return "\n".join(between.join(queen if file == at else empty for at in range(len(files))) for file in files)


def boards(every, **style):
    return "\n\n".join(board(files, **style) for files in every)


@pytest.mark.parametrize(
    ("text", "expect"),
    [
        (as_node_prints(EIGHT), "queens 8 all"),
        (as_node_prints(ROWS), "tour 6 from top left"),
        (json.dumps(ROWS, indent=2), "tour 6"),
        (json.dumps([{"row": row, "col": file} for row, file in enumerate(SIX[0])]), "queens 6"),
        (str([board(files, between="").split() for files in SIX]), "queens 6 all"),
        (boards(SIX, empty="1", between=""), "queens 6 all"),
        (boards(SIX, queen="Д", empty="#"), "queens 6 all"),
        (boards(SIX, queen="[1]", empty="[0]", between=""), "queens 6 all"),
        (boards(SIX, queen="0", empty="1"), "queens 6 all"),
        (boards(SIX, empty=" "), "queens 6 all"),
        ("".join(f"{depth}\n" for depth in (1, 2, 3, 2, 3, 4, 5, 4)) + TOUR, "tour 6"),
        (f"Start: a6\nEnd: d1\nPath: {' '.join(NAMES)}", "tour 6"),
        ("\n".join(f"Step {step}: {name}" for step, name in reversed(list(enumerate(NAMES, 1)))), "tour 6 from a6"),
        ("\n".join(f"{name}: {NAMES.index(name)}" for name in sorted(NAMES)), "tour 6 from a6"),
        (" <- ".join(reversed(NAMES)), "tour 6 from a6"),
        (f"First solution: {list(SIX[0])}\nAll of them:\n{lists(SIX)}", "queens 6 all"),
        ("n=2: No solution\nn=3: No solution\nn=4: 2 solutions", "queens 3"),
        (f"{lists(SIX)}\n\n{boards(SIX)}", "queens 6 all"),
        (fill(" ".join("".join(str(file + 1) for file in files) for files in SIX), 13), "queens 6 all"),
        ("Before\n1 0 0 0 0 0\n" + "0 0 0 0 0 0\n" * 5 + f"After\n{TOUR}", "tour 6"),
        ("".join(f"total: {2000 + run} | mean: 20.5\n" for run in range(9)) + board(SIX[0]), "queens 6"),
    ],
    ids=lambda value: value[:16],
)
def test_right(text, expect):
    assert said(text, expect).startswith("right")


@pytest.mark.parametrize(
    ("text", "expect", "words"),
    [
        (str([0] * 6), "queens 6", "share a column"),
        ("Q Q Q .\n. Q Q Q\nQ Q . Q\nQ . Q Q", "queens 4", "share a row"),
        (boards([[9] * 4] * 2), "queens 4 all", "The board is empty"),
        (boards([(0, 0, 0, 0, 0, 0), (0, 0, 0, 0, 0, 1), SIX[0]]), "queens 6 all", "2 of 3 answers are not right"),
        ("\n\n".join([TOUR.replace("36", "0")] * 3), "tour 6", "only 35 of 36"),
        ("\n".join(" ".join(str(step * step) for step in row) for row in ROWS), "tour 6", "Step 2 is missing"),
        (TOUR.replace("36", "0").replace("20", "x").replace("21", "20").replace("x", "21"), "tour 6", "Step 20, on"),
    ],
    ids=lambda value: value[:16],
)
def test_a_block_of_the_expected_shape_is_an_answer_however_wrong_it_is(text, expect, words):
    verdict = said(text, expect)
    assert verdict.startswith("wrong") and words in verdict


@pytest.mark.parametrize(
    ("text", "expect"),
    [
        (f"Start:\n{board([0] * 6)}\nEnd:\n{board(SIX[0])}", "queens 6"),
        (f"Test:\n1 4 7 10\n12 9 2 5\n3 6 11 8\nAnswer:\n{TOUR}", "tour 6"),
        (f"{' '.join(NAMES[:20])}\nPress Enter\n{' '.join(NAMES[20:])}", "tour 6"),
        ("0-based: 1 3 0 2\n1-based: 2 4 1 3", "queens 4"),
        ("n=2: No solution\nn=3: 2 solutions", "queens 3"),
        ("N=3: 0 solutions\nN=8: 92 solutions", "queens 8"),
        (lists([0, *(file + 1 for file in files)] for files in SIX), "queens 6 all"),
        (f"{boards(SIX)}\n\n{board([9] * 6)}", "queens 6 all"),
        (f"Solution: {SIX[0]}\nTries in each row: (1, 3, 2, 5, 1, 2)", "queens 6"),
    ],
    ids=lambda value: value[:16],
)
def test_where_it_is_unclear_what_is_an_answer_there_is_no_verdict(text, expect):
    with pytest.raises(Refusal):
        said(text, expect)


EMPTY = [9] * 6


def under(heading, every, **style):
    return "\n".join(f"{heading.format(number)}\n{board(files, **style)}" for number, files in enumerate(every, 1))


@pytest.mark.parametrize(
    "heading", ["Solution {}", "=== Answer #{} of 5: ===", "第{}个解：", "Solution {}\na b c d e f"]
)
@pytest.mark.parametrize("every", [[EMPTY], [EMPTY, SIX[0]], [EMPTY, *SIX], [*SIX, EMPTY], [SIX[0], EMPTY, SIX[1]]])
@pytest.mark.parametrize("expect", [None, "queens 6", "queens 6 all"])
def test_an_empty_board_that_is_numbered_as_a_solution_is_wrong(heading, every, expect):
    verdict = said(under(heading, every), expect)
    assert verdict.startswith("wrong") and "The board is empty" in verdict


def test_an_empty_grid_that_is_numbered_as_a_tour_is_wrong():
    verdict = said("Tour 1\n" + "0 0 0 0 0 0\n" * 6 + f"Tour 2\n{TOUR}", "tour 6")
    assert verdict.startswith("wrong: 1 of 2 answers is not right")


@pytest.mark.parametrize(
    "text",
    [
        *(under(heading, [EMPTY, SIX[0]]) for heading in ("Step {}", "--- {} ---", "#{}", "Solution:", "Board")),
        f"Solution 1\n{boards([EMPTY, SIX[0]])}",
        f"Solution 1\n{board(EMPTY)}\n{board(SIX[0])}",
    ],
    ids=lambda text: text[:12],
)
def test_an_empty_board_that_is_headed_like_the_answers_gets_no_verdict(text):
    with pytest.raises(Refusal, match="line 2 is empty"):
        said(text, "queens 6")


@pytest.mark.parametrize("heading", ["", "6", "N = 6", "Searching for 1 solution", "Initial board:"])
def test_a_starting_board_is_no_answer(heading):
    for answers in boards(SIX), under("Solution {}", SIX):
        assert said(f"{heading}\n{board(EMPTY)}\n\n{answers}", "queens 6 all").startswith("right")
