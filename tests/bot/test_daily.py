import re

import pytest

from bot.chat import admission
from tests.support.referee import points


async def solve(chat, board, by=None):
    while "Solved" not in board.text:
        board = await chat.press(board, "Hint", by=by)
        board = await chat.press(board, re.search(r"(?:Try|Lift) (\w+)", board.text)[1], by=by)
    return board


@pytest.mark.parametrize("patience", [0, 1])
async def test_the_daily_puzzle_is_private_shared_and_scored(chat):
    board, bobs = await chat.type("/daily"), await chat.type("/daily", by=chat.bob)
    assert board.private and "7×7" in board.alt and board.queens == bobs.queens
    chat.clock.now += 600
    solved = await solve(chat, board)
    assert re.search(r"10:\d\d · 5 moves · 5 hints", solved.text) and "Streak: 1 day" in solved.text
    assert (await chat.type("/daily", by=chat.bob)).queens == bobs.queens

    shared = await chat.press(solved, "Share")
    assert not shared.private and not shared.data and not points(shared.text) and "5 hints" in shared.text
    standings = await chat.press(solved, "Standings")
    assert "Ann solved it" in shared.text and "1. Ann ·" in standings.text and "Bob" not in standings.text

    replayed = await solve(chat, await chat.press(solved, "Play again"))
    assert replayed.handle.id != solved.handle.id and (await chat.now(solved)).text == solved.text
    assert replayed.text == solved.text and (await chat.press(solved, "Standings")).text == standings.text


async def test_standings_are_per_server(chat):
    await solve(chat, await chat.type("/daily"))
    other = chat.env.create_guild("other")
    channel, eve = other.create_text_channel("there"), other.add_member(chat.env.create_user("eve"))
    assert "Nobody here" in (await chat.press(await chat.type("/daily", eve, channel), "Standings", by=eve)).text


async def test_a_puzzle_is_resumed_across_midnight_and_streaks_count_days(chat):
    monday = await chat.press(await chat.type("/daily"), "Hint")
    monday = await chat.press(monday, re.search(r"Try (\w+)", monday.text)[1])
    chat.clock.now += 86_400
    resumed = await chat.type("/daily")
    assert "2026-03-02" in resumed.text and resumed.queens == monday.queens
    tuesday = await chat.press(await solve(chat, resumed), "Today's puzzle")
    assert "2026-03-03" in tuesday.text and "Streak: 2 days" in (await solve(chat, tuesday)).text
    chat.clock.now += 2 * 86_400
    assert "Streak: 1 day" in (await solve(chat, await chat.type("/daily"))).text


async def test_a_clock_that_steps_back_costs_neither_the_time_played_nor_the_right_to_play(chat):
    board = await chat.type("/daily")
    chat.clock.now += 600
    for _ in range(admission.PER_PERSON):
        board = await chat.press(board, "Hint")
    chat.clock.now -= 3600
    assert "⏱️ 10:" in (await solve(chat, board)).text


async def test_forget(chat):
    solved = await solve(chat, await chat.type("/daily"))
    await chat.press(await chat.type("/queens play"), "b1")
    await chat.press(await chat.type("/queens play private"), "c1")
    question = await chat.type("/forget")
    assert question.private and "Solved" in (await chat.type("/daily")).text
    assert "Forgotten" in (await chat.press(question, "Delete")).text
    board = await chat.type("/queens play", by=chat.bob)
    assert board.queens == {"b1"} and "Someone placed b1" in board.text and "Ann" not in board.text
    assert not (await chat.type("/queens play private")).queens
    assert "Nobody here" in (await chat.press(solved, "Standings")).text
    assert "no longer have" in (await chat.press(solved, "Share")).text
    assert "Solved" not in (await chat.type("/daily")).text


async def test_the_daily_is_as_safe_as_any_game(chat):
    old = await chat.press(await chat.type("/daily"), "a1")
    board = await chat.press(await chat.type("/daily"), "a2")
    redrawn = await chat.press(old, "Restart")
    assert "moved on" in redrawn.text and redrawn.queens == board.queens
    assert (await chat.press(redrawn, "Restart", "Undo")).queens == board.queens
    fixed = min(board.queens - {"a1", "a2"})
    assert (await chat.press(board, fixed[1:])).button(fixed)["disabled"]
