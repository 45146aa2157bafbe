"""Large positions and boards with holes, in chat and in the terminal, judged by the referee."""

import json
import re

import pytest

from bot.cli import main
from bot.errors import BadRequest
from bot.queens.request import GivenQueens, read_given, read_page
from render import theme
from solvers import Board
from solvers.queens import restarts, squares_of
from solvers.queens.sampling import sample
from tests.bot.languages import speak
from tests.bot.queens import run_out
from tests.bot.queens.test_queens_series import go_to, on_board, points, title
from tests.render.test_pictures import colours_on
from tests.support import referee


def avoiding(size, holes, given=""):
    every = map(points, referee.solutions(size))
    return [each for each in every if each.isdisjoint(referee.points(holes)) and each >= set(referee.points(given))]


def first_queens(size, count):
    return " ".join(map(Board(size, size).name, squares_of(sample(size, 1))[:count]))


def completes(text, size, given):
    queens = referee.points(text)
    return referee.is_solution(queens, size) and set(referee.points(given)) <= set(queens)


async def squares(chat, shown):
    """They come with the reply if it has no picture."""
    if "Squares" not in shown.labels:
        return shown.data.decode()
    return (await chat.press(shown, "Squares")).text.split("\n", 1)[1]


@pytest.mark.parametrize(("size", "given"), [(21, "b4 f2"), (300, first_queens(300, 150))], ids=["short", "long"])
async def test_a_large_position_gives_one_completion_and_another_after_a_restart(chat, size, given):
    shown = await chat.type(f"/queens solve {size} {given}")
    assert shown.labels == (["Another", "Squares"] if size == 21 else ["Another"])
    assert title(shown).endswith("Completion 1")
    listed = [await squares(chat, shown)]
    await chat.type("/queens show 6", by=chat.bob)
    await chat.restart()
    listed.append(await squares(chat, await chat.press(shown, "Another")))
    listed.append(await squares(chat, await chat.type("/queens next")))
    assert len(set(listed)) == 3 and all(completes(each, size, given) for each in listed)


async def test_a_nearly_full_large_board_is_counted(chat):
    only = await chat.type(f"/queens solve 40 {first_queens(40, 39)}")
    assert "only solution" in only.text and not only.labels
    assert completes(await squares(chat, only), 40, first_queens(40, 39))


async def test_a_large_position_without_a_solution_says_why(chat):
    failure = await chat.type("/queens solve 1000 a1 all1000 f2")
    assert "a1 and all1000 share a diagonal" in failure.text and failure.labels == ["/queens solve 1000 a1 f2"]
    assert not failure.data, "the two queens are too far apart for a close-up"


async def test_a_conflict_on_a_large_board_gets_a_close_up(chat):
    failure, part = await chat.type("/queens solve 200 a1 b2"), Board(8, 8)
    assert "only a1 to h8 of the 200×200 board" in failure.text
    assert [square for square in range(64) if theme.GOLD in colours_on(failure.image, part, square)] == [0, 9]


async def test_a_completion_of_30_queens_is_on_a_board_with_the_given_queens_marked(chat):
    shown, board = await chat.type("/queens solve 30 a1 c2"), Board(30, 30)
    assert theme.LIGHT in colours_on(shown.image, board, 29)
    assert all({theme.GOLD, theme.FRAME} <= colours_on(shown.image, board, square) for square in (0, 32))


async def test_an_undecided_position_leaves_the_channel_where_it_was(chat, monkeypatch):
    monkeypatch.setattr("bot.queens.series.find_completion", run_out)
    assert (await chat.type("/queens solve 200 b4")).text.startswith("Undecided")
    assert "Solution 1 of 92" in (await chat.type("/queens next")).text


def test_a_search_that_runs_out_is_undecided(monkeypatch, capsys):
    monkeypatch.setattr(restarts, "_ATTEMPTS", 0)
    assert main(["queens", "200", "b4", "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["outcome"] == "undecided"


async def test_holes_are_counted_and_browsed_in_order_across_a_restart(chat):
    expected = avoiding(8, "d4 e5")
    count = await chat.type("/queens count 8 without d4 e5")
    assert f"{len(expected)} solutions avoid the holes" in count.text
    shown = await chat.press(count, f"Show the {len(expected)} solutions")
    assert title(shown) == f"8 queens without d4 e5 · Solution 1 of {len(expected)}" and on_board(shown) == expected[0]
    assert [square for square in range(64) if theme.HATCH in colours_on(shown.image, Board(8, 8), square)] == [27, 36]
    await chat.restart()
    assert on_board(await chat.type("/queens next")) == expected[1]
    assert on_board(await chat.press(shown, "Previous")) == expected[-1]
    assert on_board(await go_to(chat, shown, "40")) == expected[39]
    assert on_board(await chat.type("/queens show 8 without d4 e5 17")) == expected[16]


async def test_a_position_with_many_holes_fits_its_buttons(chat):
    holes = " ".join(f"{file}{rank}" for file in "defg" for rank in (1, 3, 5, 9)) + " i9 h9"
    expected, shown, met = avoiding(9, holes, "e2"), await chat.type(f"/queens solve 9 e2 without {holes}"), []
    for _ in expected:
        met.append(on_board(shown := await chat.press(shown, "Next")))
    assert len(expected) > 1 and set(met) == set(expected)


@pytest.mark.parametrize(
    ("typed", "words", "offer"),
    [
        ("show 4 without b1 c1", "4 queens without b1 c1 · No solution\nRow 1 has only", "solve 4"),
        ("solve 4 b1 without d2", "No solution with b1\nRow 2 has no safe square", "solve 4 without d2"),
        ("solve 8 d4 without d4", "d4 is a hole", "solve 8 without d4"),
        ("show 8 90 without d4", "from 1 to 84", "show 8 84 without d4"),
        ("show 8 distinct without d4", "can't pick out distinct", "show 8 without d4"),
        ("count 13 without d4", "at most 12", "count 13"),
        ("show 1 without a1", "every square", "show 1"),
        ("solve 1001 a1", "sizes up to 1,000", "solve 1000 a1"),
        ("solve 2000", "sizes up to 1,000", "solve 1000"),
    ],
)
async def test_what_cannot_be_done_leads_to_what_can(chat, typed, words, offer):
    refusal = await chat.type(f"/queens {typed}")
    assert words in refusal.text and refusal.labels == [f"/queens {offer}"]


@pytest.mark.parametrize(
    "typed",
    [
        "8 without d4 with b4",
        "b4, no d4",
        "8 no queen on d4, and a queen on b4",
        "8 (5,2) except 5 4",
        "八皇后 b4 去掉 d4",
    ],
)
def test_ways_to_give_a_queen_and_a_hole(typed):
    assert read_given(typed) == GivenQueens(8, (25,), (27,))


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("5 3 1 4 2", ["5 a3 b2", "5 e5 c4 a3 d2 b1"]),
        ("4 2 4 1 3", ["4 d3 c4", "4 b4 d3 a2 c1"]),
        ("4 queens 2 4 1 3", ["4 d3 c4", "4 b4 d3 a2 c1"]),
        ("5 3 1 2 0 4", ["6 f6 d5 b4 c3 a2 e1", "5 d5 b4 c3 a2 e1"]),
    ],
)
async def test_numbers_with_two_meanings_get_a_button_for_each(chat, typed, readings):
    refusal = await chat.type(f"/queens solve {typed}")
    assert f"could mean “{readings[0]}” or “{readings[1]}”" in refusal.text
    assert refusal.labels == [f"/queens solve {reading}" for reading in readings]


def test_every_position_is_read_back_from_its_own_text():
    for given in [GivenQueens(size, queens) for size in (100, 132, 210, 1000) for queens in [(), (23,), (76, 200)]]:
        assert read_given(str(given)) == given


def test_a_number_is_never_taken_for_a_hole():
    assert read_page("8 without d4 17") == read_page("8 17 without d4")
    with pytest.raises(BadRequest):
        read_page("8 without 17")


async def test_in_chinese(chat, monkeypatch):
    speak(monkeypatch, "zh-TW")
    for line in ("show 8 去掉 d4", "count 8 去掉 d4", "solve 100 b4", "solve 100 a1 b2"):
        assert not re.search(r"[A-Za-z]{2}\b", (await chat.type(f"/queens {line}")).text)


@pytest.mark.parametrize(
    ("size", "given"), [(8, "b4 f2"), (200, "b4 f2"), (1000, first_queens(1000, 900))], ids=["8", "200", "1000"]
)
def test_the_terminal_completes_a_position(capsys, size, given):
    assert main(["queens", str(size), *given.split()]) == 0
    assert completes(capsys.readouterr().out.splitlines()[-1], size, given)


def test_holes_in_the_terminal(capsys):
    def answer(line, status=0):
        assert main(line.split()) == status
        return capsys.readouterr().out

    expected = avoiding(8, "d4")
    assert json.loads(answer("count 8 without d4 --json"))["solutions"] == len(expected)
    shown = json.loads(answer("queens 8 5 without d4 --json"))
    assert (points(shown["files"]), shown["holes"]) == (expected[4], ["d4"])
    assert answer("queens 8 b4 without d4").splitlines()[4].split()[:5] == ["4", ".", "Q", ".", "#"]
    assert answer("queens solve 8 b4 without d4") == answer("queens 8 b4 without d4")
    assert "Row 2 has no safe square" in answer("queens 4 b1 without d2", status=1)
