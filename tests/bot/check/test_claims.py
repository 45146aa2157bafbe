"""Outputs whose own words put their answers in doubt."""

import pytest

from bot.errors import Refusal
from tests.bot.check.test_marking import EIGHT, lists, said

FOUR = "[1, 3, 0, 2]"
BOARD = ".Q..\n...Q\nQ...\n..Q."
ALL = lists(EIGHT)
TOUR = "1 4 7 10\n12 9 2 5\n3 6 11 8"


@pytest.mark.parametrize("expect", [None, "queens 4"])
@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f"Expected: {FOUR} Got: None", 1),
        (f"Failed example:\n    solve(4)\nExpected:\n    {FOUR}\nGot nothing", 3),
        (f"expected {FOUR} but got []", 1),
        (f"actual: None\r\x1b[32mexpected: {FOUR}\x1b[0m", 2),
        (f"expected:<{FOUR}> but was:<null>", 1),
        (f"Expected: {FOUR}\nGot: [0, 1, 2, 3]", 1),
        (f"Expected output for n = 4:\nSolution 1\n{BOARD}\nGot:\nNo solution", 1),
        (f"E   assert None == {FOUR}", 1),
        (f"FAIL: [] != {FOUR}", 1),
        (f"got [], want {FOUR}", 1),
        (f"Your answer: None\nCorrect answer: {FOUR}", 2),
        (f"期望：{FOUR}\n实际：None", 1),
    ],
)
def test_the_answer_that_a_test_wanted_is_not_the_programs(text, line, expect):
    with pytest.raises(Refusal, match=f"Line {line} looks like a test's report"):
        said(text, expect)


def test_a_test_that_wanted_no_solution_does_not_show_that_the_program_said_so():
    with pytest.raises(Refusal, match="a test's report"):
        said("Expected: No solution\nGot: 1", "queens 3")


@pytest.mark.parametrize(
    "text",
    [
        f"{FOUR}\nExpected: True Got: True",
        f"It works as expected:\n{FOUR}",
        f"Do you want to see it? y\n{FOUR}",
        f"How many queens do you want? 4\n{FOUR}",
    ],
)
def test_other_talk_of_what_was_wanted_changes_nothing(text):
    assert said(text, "queens 4").startswith("right")


@pytest.mark.parametrize(
    "total",
    [
        *("Total: 91", "count=91", "Found 91 solutions in 0.2 s", "Number of solutions for n = 8 is 91"),
        *("Total solutions: 2,680", "93 solution(s) found.", "Solutions: 12", "共有91组解", "解的个数：91"),
    ],
)
def test_a_false_total_is_wrong_where_all_solutions_were_asked_for(total):
    for line, text in (93, f"{ALL}\n{total}\nDone"), (1, f"{total}\n{ALL}"):
        verdict = said(text, "queens 8 all")
        assert verdict.startswith(f"wrong: The total on line {line} is") and "should be 92" in verdict
        with pytest.raises(Refusal, match=f"Line {line} gives a total of .*, but I count 92"):
            said(text, None)


@pytest.mark.parametrize(
    ("text", "expect"),
    [
        (f"{ALL}\nTotal: 15720", "queens 8 all"),
        (f"{ALL}\n91\n", "queens 8 all"),
        (f"{ALL}\nChecked 40320 solutions", "queens 8 all"),
        (f"{ALL}\n92 solutions\nCount: 8", "queens 8 all"),
        (f'{{"count": 91, "solutions": {list(map(list, EIGHT))}}}', None),
        (f"{lists(EIGHT[:1])}\nFound 91 solutions", "queens 8"),
        (f"{FOUR} [2, 0, 3, 1] Total: 1", None),
        (f"{TOUR}\n0 tours found", "tour 4x3"),
    ],
    ids=lambda value: str(value)[-16:],
)
def test_any_other_total_that_cannot_be_true_gets_no_verdict(text, expect):
    with pytest.raises(Refusal, match="gives a total of"):
        said(text, expect)


@pytest.mark.parametrize(
    ("text", "expect"),
    [
        *((f"{ALL}\n{total}", "queens 8 all") for total in ("92", "Total: 92", "92 solutions\n12 unique solutions")),
        *(
            (f"{ALL}\n{other}", "queens 8 all")
            for other in ("Total: 31 ms", "Node count: 2057", "N = 9: 352 solutions")
        ),
        (f"N = 8 solutions:\n{ALL}", "queens 8 all"),
        ("".join(f"Solutions found: {at}\n{list(files)}\n" for at, files in enumerate(EIGHT, 1)), "queens 8 all"),
        (f"{lists(EIGHT[:3])}\n92", "queens 8"),
        (f"{lists(EIGHT[:3])}\nThose are 3 solutions", "queens 8"),
        (f"{lists(EIGHT[:1])}\n4 solutions", "queens 8 a8"),
        (f"{FOUR}\nTotal: 26", "queens 4"),
        ("Solutions: 2 4 1 3", "queens 4"),
        ("First\n2\n4\n1\n3\nSecond\n3\n1\n4\n2", "queens 4"),
        (f"{TOUR}\nFound 16 tours", "tour 4x3"),
    ],
    ids=lambda value: value[-16:],
)
def test_a_true_total_and_other_numbers_change_nothing(text, expect):
    assert said(text, expect).startswith("right")
