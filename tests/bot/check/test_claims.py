"""Outputs whose own words put their answers in doubt."""

import pytest

from bot.errors import Refusal
from tests.bot.check.test_marking import said

FOUR = "[1, 3, 0, 2]"
BOARD = ".Q..\n...Q\nQ...\n..Q."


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
