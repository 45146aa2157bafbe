"""One person at the board."""

import re

import pytest
from discord import ButtonStyle

from tests.bot.languages import speak
from tests.bot.queens.test_queens import is_solution, names
from tests.support import referee


def styled(seen, style):
    return {control["label"] for control in seen.controls if control["style"] == style.value}


def squares(seen):
    return [label for label in seen.labels if referee.points(label)]


@pytest.mark.parametrize("defer_after", [0, 1])
async def test_coach(chat):
    board = await chat.type("/queens play")
    assert board.labels[:4] == ["a4", "b4", "c4", "d4"] and board.labels[16:] == ["Undo", "Redo", "Hint", "More"]
    assert board.status.startswith("Place 4 queens so that")
    board = await chat.press(board, "a1")
    rules = await chat.press(board, "Rules")
    await chat.press(await chat.now(board), "Back to the game")
    assert rules.private and all(words in rules.text for words in ("lift her", "under attack", "yellow"))
    assert board.status == "Ann placed a1.\n1 of 4 queens placed." and "attack" not in board.text
    for square, line in [("a3", "column"), ("c1", "row"), ("d4", "diagonal")]:
        board = await chat.press(board, square)
        assert f"a1 and {square} share a {line}" in board.status
        board = await chat.press(board, "Undo")
    board = await chat.press(board, "Hint", "Hint")
    assert "Lift a1" in board.status
    board = await chat.press(board, "a1", "b1", "Hint")
    assert "Try d2" in board.text
    board = await chat.press(board, "d2", "a3", "c4", by=chat.bob)
    assert "Solved in 9 moves, with 2 hints" in board.status and "Bob placed c4" in board.text
    assert board.labels == ["Play again", "Try 5 queens"]


async def test_among_many_conflicts_the_last_moves_own_comes_first(chat):
    await chat.type("/queens play 8")
    await chat.type("/queens place a1 b1 c1 d1 e1 h3")
    board = await chat.type("/queens place h2")
    assert board.status.splitlines()[:2] == ["Ann placed h2.", "⚠️ h3 and h2 share a column"]


async def test_classic_gives_nothing_away_and_a_failed_check_can_be_undone(chat):
    board = await chat.press(await chat.type("/queens play 4 classic"), "a1", "b2", "d3", "Check")
    assert "b2 share" not in board.text and "Place the other 1" in board.text and "Hint" not in board.labels
    assert styled(board, ButtonStyle.success) == {"Check"} and not styled(board, ButtonStyle.danger)
    board = await chat.press(board, "c4", "d1")
    assert "Lift one first" in board.text and len(board.queens) == 4
    board = await chat.press(board, "Check")
    assert all(words in board.text for words in ("Game over", "a1 and b2 share a diagonal", "d3 and c4 share"))
    board = await chat.press(board, "Undo", "a1", "b2", "d3", "b1", "d2", "a3")
    assert "Solved" not in board.text and "Solved" in (await chat.press(board, "Check")).text


@pytest.mark.parametrize("size", range(5, 11))
async def test_rank_by_rank_a_queen_takes_one_tap_and_any_square_two(chat, size):
    board, reached = await chat.type(f"/queens play {size}"), set()
    for rank in range(size, 0, -1):
        board = await chat.press(board, str(rank))
        assert str(rank) in styled(board, ButtonStyle.primary)
        reached.update(squares(board))
    assert len(reached) == size * size and all(control["type"] == 2 for control in board.controls)
    for square in sorted(names(next(referee.solutions(size))), key=lambda name: int(name[1:])):
        assert square in board.labels
        board = await chat.press(board, square)
    assert "Solved" in board.text


async def test_choosing_a_rank_sends_no_picture_unless_the_board_has_moved_on(chat):
    board = await chat.type("/queens play 8")
    upload = board.handle.attachments[0].url
    board = await chat.press(board, "5")
    assert board.handle.attachments[0].url == upload and squares(board)[0] == "a5"
    await chat.restart()
    await chat.type("/queens place c3", by=chat.bob)
    board = await chat.press(board, "7")
    assert board.queens == {"c3"} and "Bob placed c3" in board.text and squares(board)[0] == "a7"


async def test_the_rank_follows_the_play(chat):
    board = await chat.type("/queens play 6")
    for label, rank in [("b1", 2), ("e6", 2), ("d2", 3), ("Undo", 2), ("e6", 6), ("Undo", 2), ("Restart", 1)]:
        board = await chat.press(board, label)
        assert squares(board)[0] == f"a{rank}", label


async def test_buttons_tell_queens_conflicts_safe_squares_and_the_hint(chat):
    board = await chat.press(await chat.type("/queens play 10"), "a1", "c4", "4")
    assert styled(board, ButtonStyle.primary) == {"4", "c4"}
    board = await chat.press(board, "2")
    assert styled(board, ButtonStyle.success) == {"d2", "f2", "g2", "h2", "i2", "j2"}
    board = await chat.press(board, "b2", "2")
    assert styled(board, ButtonStyle.danger) == {"1", "b2"}
    board = await chat.press(board, "9", "Hint")
    assert "Lift b2" in board.text and [c["label"] for c in board.controls if c.get("emoji")] == ["b2"]


async def test_typed_squares(chat):
    assert "/queens play" in (await chat.type("/queens place b1")).labels
    await chat.type("/queens play")
    assert (await chat.type("/queens place B1")).queens == {"b1"}
    assert "off the 4×4 board" in (await chat.type("/queens place d2 e5")).text
    assert "Name one square" in (await chat.type("/queens place d2 3")).text
    board = await chat.type("/queens place b1, d2, a3")
    assert board.queens == {"b1", "d2", "a3"} and "Ann placed d2 a3" in board.text
    assert "only 4 queens" in (await chat.type("/queens place a1 c4")).text
    assert (await chat.press(await chat.type("/queens play"), "Undo")).queens == {"b1"}
    assert "Solved in 6 moves" in (await chat.type("/queens place d2 a3 c4")).text


async def test_undo_takes_back_restart_and_giving_up(chat):
    board = await chat.press(await chat.type("/queens play 6"), "a4", "Restart")
    more = await chat.press(board, "More")
    assert not board.queens and more.button("Restart")["disabled"]
    shown = await chat.press(more, "Back to the game", "Undo", "Give up")
    assert is_solution(shown, 6) and "a4" in shown.queens and shown.labels == ["Undo", "Play again"]
    assert (await chat.press(shown, "Undo")).queens == {"a4"}
    assert "with 1 hint" in (await chat.type("/queens place b1 d2 f3 c5 e6")).text


async def test_redo_reverses_undo_until_another_move_is_made(chat):
    board = await chat.press(await chat.type("/queens play 6"), "b1", "d2", "Restart", "Undo", "Undo", "Undo")
    assert not board.queens and board.button("Undo")["disabled"]
    board = await chat.press(board, "Redo", "Redo", by=chat.bob)
    assert board.queens == {"b1", "d2"} and "Bob redid d2." in board.status
    assert not (await chat.press(board, "Redo")).queens
    board = await chat.press(await chat.press(await chat.now(board), "Undo", "Undo"), "f3")
    assert board.queens == {"b1", "f3"} and board.button("Redo")["disabled"]
    assert (await chat.press(board, "Undo", "Redo")).queens == {"b1", "f3"}


@pytest.mark.parametrize("game", ["6", "6 colours"])
async def test_a_typed_move_takes_a_queen_to_another_square(chat, game):
    await chat.type(f"/queens play {game}")
    await chat.type("/queens place c2 a6")
    board = await chat.type("/queens place c2 to d2")
    assert "Ann moved c2 → d2" in board.status and "2 of 6" in board.text
    assert "c2" in (await chat.press(board, "Undo")).queens


async def test_a_typed_move_reopens_a_game_after_a_failed_check(chat):
    await chat.press(await chat.type("/queens play classic"), "a1", "d2", "a3", "c4", "Check")
    assert "Solved" in (await chat.press(await chat.type("/queens place a1 to b1"), "Check")).status


@pytest.mark.parametrize("game", ["6", "6 colours"])
async def test_the_same_hint_counts_once(chat, game):
    board = await chat.press(await chat.type(f"/queens play {game}"), "Hint", "a1", "Restart", "Hint", "a1", "Undo")
    if game == "6":
        await chat.press(board, "Hint")
    else:
        await chat.press(board, "Undo", "Hint")
    given_up = await chat.press(await chat.type("/queens play"), "Give up")
    answer = given_up.alt.rpartition("ueens")[2]
    await chat.press(given_up, "Undo")
    won = await chat.type("/queens place " + " ".join(re.findall(r"\b[a-f]\d", answer)))
    assert "with 2 hints" in won.status, "one hint, and giving up"


async def test_the_coach_names_a_row_that_has_no_safe_square(chat):
    board = await chat.press(await chat.type("/queens play 8"), "a1", "c2", "e3", "b4", "d5")
    assert "Row 6 has no safe square left" in board.status
    assert "no safe square" not in (await chat.press(board, "Undo", "Undo")).text
    await chat.type("/queens play 8 classic")
    assert "no safe square" not in (await chat.type("/queens place a1 c2 e3 b4 d5")).text


@pytest.mark.parametrize(
    ("locale", "mode", "name"),
    [("en-US", "coach", "Coach"), ("zh-CN", "coach", "教练模式"), ("zh-TW", "classic", "經典模式")],
)
async def test_the_title_names_the_mode_in_the_persons_language(chat, monkeypatch, locale, mode, name):
    speak(monkeypatch, locale)
    assert f" · {name}" in (await chat.type(f"/queens play 5 {mode}")).text
