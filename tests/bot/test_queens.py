import pytest

from tests.support import referee


def names(files):
    return {f"{'abcdefghijkl'[file]}{rank + 1}" for rank, file in enumerate(files)}


def is_solution(seen, size):
    return referee.is_solution(referee.points(seen.alt), size)


async def test_next_walks_through_all_92_and_wraps(chat):
    for number, files in enumerate(referee.solutions(8), 1):
        shown = await chat.type("/queens next")
        assert f"Solution {number} of 92" in shown.text and shown.queens == names(files)
    assert "wrap round to the first" in (await chat.type("/queens next")).text
    back = await chat.type("/queens prev")
    assert "Solution 92 of 92" in back.text and "wrap round to the last" in back.text


async def test_buttons_step_from_their_message_and_move_the_channel(chat):
    six = await chat.type("/queens show 6")
    await chat.type("/queens show 8 40")
    assert "Solution 2 of 4" in (await chat.press(six, "Next")).text
    assert "Solution 3 of 4" in (await chat.type("/queens next")).text
    elsewhere = chat.guild.create_text_channel("elsewhere")
    assert "Solution 1 of 92" in (await chat.type("/queens next", channel=elsewhere)).text
    assert "Solution 1 of" not in (await chat.press(six, "Random")).text
    assert "Solution 1 of 4" in (await chat.press(six, "Previous", "First")).text


async def test_go_to_outlives_a_restart(chat):
    shown = await chat.type("/queens show 16")
    dialog = await chat.use(shown, "Go to")
    await chat.restart()
    there = await chat.see(await chat.ann.submit_modal(dialog, {"text": "7,000,000"}), shown)
    assert "Solution 7,000,000 of 14,772,512" in there.text and is_solution(there, 16)
    refusal = await chat.see(await chat.ann.submit_modal(await chat.use(there, "Go to"), {"text": "0"}))
    assert refusal.private and "from 1 to 14,772,512" in refusal.text


async def test_samples(chat):
    first = await chat.type("/queens show 40")
    second = await chat.type("/queens next")
    assert "Sample 2" in second.text and "Solution 2" not in second.text
    assert is_solution(first, 40) and is_solution(second, 40) and first.queens != second.queens
    assert (await chat.type("/queens show 1000")).alt == "A 1000×1000 board with 1000 queens."


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("show 3", "No solution"),
        ("show 1", "1 queen · Solution 1 of 1"),
        ("show 4", "quarter turn"),
        ("show 6", "half turn"),
        ("count 8", "92 solutions, 12 distinct"),
        ("count 2", "0 solutions"),
        ("count 18", "our own search"),
        ("count 19", "OEIS"),
        ("count 28", "no count"),
        ("solve 8 b4 f2", "3 solutions fit"),
        ("solve 8 b4 e2", "no placement of the rest works"),
        ("solve 8 c3 a1", "c3 and a1 share a diagonal"),
        ("solve 3", "No solution"),
    ],
)
async def test_answers(chat, typed, words):
    assert words in (await chat.type(f"/queens {typed}")).text


async def test_a_large_completion_keeps_the_given_queens(chat):
    shown = await chat.type("/queens solve 20 j10 a3 t7")
    assert is_solution(shown, 20) and {"j10", "a3", "t7"} < shown.queens


@pytest.mark.parametrize("patience", [0, 1])
async def test_coach(chat):
    board = await chat.type("/queens play")
    assert board.labels[:4] == ["a4", "b4", "c4", "d4"] and board.labels[16:] == ["Undo", "Hint", "Restart", "Give up"]
    board = await chat.press(board, "a1")
    for square, line in [("a3", "column"), ("c1", "row"), ("d4", "diagonal")]:
        board = await chat.press(board, square)
        assert f"a1 and {square} share a {line}" in board.text
        board = await chat.press(board, "Undo")
    board = await chat.press(board, "Hint", "Hint")
    assert "Lift a1" in board.text
    board = await chat.press(board, "a1", "b1", "Hint")
    assert "Try d2" in board.text
    board = await chat.press(board, "d2", "a3", "c4", by=chat.bob)
    assert "Solved in 9 moves, with 2 hints" in board.text and f"<@{chat.bob.id}>" in board.text
    assert "5 queens" in (await chat.press(board, "Try 5 queens", "Give up")).text
    assert "was replaced" in (await chat.press(board, "Play again")).text


async def test_classic(chat):
    board = await chat.press(await chat.type("/queens play 4 classic"), "a1", "b2", "d3", "Check")
    assert "b2 share" not in board.text and "Place the other 1" in board.text and "Hint" not in board.labels
    board = await chat.press(board, "c4")
    assert "Lift one first" in (await chat.press(board, "d1")).text
    board = await chat.press(board, "Check")
    assert all(words in board.text for words in ("Game over", "a1 and b2 share a diagonal", "d3 and c4 share"))
    board = await chat.press(board, "Play again", "b1", "d2", "a3", "c4")
    assert "Solved" not in board.text and "Solved" in (await chat.press(board, "Check")).text


@pytest.mark.parametrize("size", range(5, 11))
async def test_every_size_has_all_squares_in_menus_and_can_be_solved(chat, size):
    board = await chat.type(f"/queens play {size}")
    assert len(set(board.labels)) == size * size + 4
    assert "Solved" in (await chat.press(board, *sorted(names(next(referee.solutions(size)))))).text


async def test_place_resume_replace_restart_and_give_up(chat):
    assert "/queens play" in (await chat.type("/queens place b1")).text.replace("\\", "")
    old = await chat.type("/queens play")
    assert (await chat.type("/queens place B1")).queens == {"b1"}
    assert "off the 4×4 board" in (await chat.type("/queens place e5")).text
    await chat.restart()
    assert (await chat.type("/queens play")).queens == {"b1"}
    assert (await chat.type("/queens place b1")).queens == set()

    board = await chat.type("/queens play 6")
    assert "replaces" in board.text and "was replaced" in (await chat.press(old, "a1")).text
    assert (await chat.press(board, "a1", "Restart")).queens == set()
    shown = await chat.press(board, "a4", "Give up")
    assert is_solution(shown, 6) and "a4" in shown.queens and shown.labels == ["Play again"]


async def test_a_double_click_is_one_move(chat):
    empty = await chat.type("/queens play")
    await chat.press(empty, "b1")
    two = await chat.press(await chat.press(empty, "b1"), "d2")
    assert two.queens == {"b1", "d2"}
    await chat.press(two, "Undo")
    assert (await chat.press(two, "Undo")).queens == {"b1"}
