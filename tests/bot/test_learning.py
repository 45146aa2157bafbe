import re

import pytest

from tests.support.referee import points


async def test_watching_four_queens(chat):
    film = await chat.type("/watch queens 4")
    assert film.image.n_frames == 13 and "in 12 steps" in film.text
    step = await chat.press(film, "Step through", "Forward", "Forward")
    assert "Rank 3 has no safe square, so take back c2" in step.text and step.queens == {"a1", "c2"}
    assert "Place c2" in (await chat.press(step, "Back")).text
    last = await chat.press(step, "Last")
    assert "that is a solution" in last.text and last.queens == {"b1", "d2", "a3", "c4"}
    assert (await chat.press(last, "Animate")).image.format == "GIF"


async def test_watching_tours(chat):
    film = await chat.type("/watch tour 5 a1")
    assert "dfs" in film.text and film.image.n_frames == 1 + 41 + 16
    assert "that is a tour" in (await chat.press(film, "Step through", "Last")).text
    assert "onward moves" in (await chat.type("/watch tour 8 warnsdorff")).text
    assert (await chat.type("/watch tour 4")).text.startswith("No tour")


async def test_a_long_search_says_what_is_left_out(chat):
    film = await chat.type("/watch tour 6 a1")
    assert f"Another {5422 + 5386 - 120:,} are left out" in film.text
    assert "Step 120 of 10,808" in (await chat.press(film, "Step through", "Last")).text


async def test_hints_ride_the_knight_home(chat):
    board = await chat.type("/knight")
    assert "5×5" in board.text and board.labels == ["b3", "c2", "Undo", "Hint", "Restart", "Give up"]
    for _ in range(24):
        board = await chat.press(board, "Hint")
        board = await chat.press(board, re.search(r"(\w+) still leads", board.text)[1])
    assert "Solved! All 25 squares, with 24 hints" in board.text and board.image.format == "GIF"
    assert "visited 1 of 25" in (await chat.press(board, "Play again")).text


async def test_a_stuck_knight(chat):
    board = await chat.press(await chat.type("/knight 5 c3"), "e4", "c5", "b3", "d4", "c2")
    await chat.press(board, "a1")
    board = await chat.press(board, "a1")
    assert "Stuck on a1, after 7 of 25" in board.text
    await chat.restart()
    hinted = await chat.press(await chat.type("/knight"), "Hint")
    square = re.search(r"Take back \d+ moves?, to (\w+)", hinted.text)[1]
    ended = await chat.press(hinted, "Give up")
    assert f"as far as {square}" in ended.text and ended.image.n_frames == 26


async def test_knight_undo_restart_and_reasons(chat):
    board = await chat.press(await chat.type("/knight 8 d4"), "e6", "g7")
    await chat.press(board, "Undo")
    assert "on e6" in (await chat.press(board, "Undo")).text
    assert "a2 is light" in (await chat.type("/knight 5 a2")).text
    assert len(points(" ".join((await chat.press(board, "Restart")).labels))) == 8


async def solve(chat, board, by=None):
    while "Solved" not in board.text:
        board = await chat.press(board, "Hint", by=by)
        board = await chat.press(board, re.search(r"(?:Try|Lift) (\w+)", board.text)[1], by=by)
    return board


@pytest.mark.parametrize("patience", [0, 1])
async def test_the_daily_puzzle_is_private_shared_and_scored(chat):
    board, bobs = await chat.type("/daily"), await chat.type("/daily", by=chat.bob)
    assert board.private and "7×7" in board.alt and board.queens == bobs.queens and not board.queens & set(board.labels)
    chat.clock.now += 600
    solved = await solve(chat, board)
    assert re.search(r"10:\d\d · 5 moves · 5 hints", solved.text) and "Streak: 1 day" in solved.text
    assert (await chat.type("/daily", by=chat.bob)).queens == bobs.queens

    shared = await chat.press(solved, "Share")
    assert not shared.private and not shared.data and not points(shared.text) and "5 hints" in shared.text
    standings = await chat.press(solved, "Standings")
    assert f"1. <@{chat.ann.id}>" in standings.text and str(chat.bob.id) not in standings.text
    assert not standings.handle.message.mentions

    replayed = await solve(chat, await chat.press(solved, "Play again"))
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


async def test_forget(chat):
    solved = await solve(chat, await chat.type("/daily"))
    await chat.press(await chat.type("/queens play"), "b1")
    assert (await chat.type("/forget")).private
    board = await chat.type("/queens play")
    assert board.queens == {"b1"} and "<@" not in board.text
    assert "Nobody here" in (await chat.press(solved, "Standings")).text
    assert "no longer have" in (await chat.press(solved, "Share")).text
    assert "Solved" not in (await chat.type("/daily")).text
