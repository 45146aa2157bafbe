"""Each person's own row and mode, double taps, and getting a board back."""

import pytest

SIX = ["a1", "e2", "h3", "f4", "c5", "g6"]


async def test_a_column_acts_in_the_row_of_whoever_taps_it(chat):
    anns = await chat.press(await chat.type("/queens play 8"), "2")
    assert anns.labels[8:10] == ["a2", "b2"]
    bobs = await chat.press(anns, "7", by=chat.bob)
    assert bobs.labels[8:16] == list("abcdefgh") and "Ann: row 2 · Bob: row 7" in bobs.text
    await chat.restart()
    assert (await chat.press(anns, "a2")).queens == {"a2"}, "her screen lags behind"
    board = await chat.press(bobs, "c", by=chat.bob)
    assert board.queens == {"a2", "c7"} and "Ann: row 3 · Bob: row 8" in board.text


async def test_someone_with_no_row_gets_the_one_on_show(chat):
    board = await chat.press(await chat.type("/queens play 8"), "5")
    assert (await chat.press(board, "c5", by=chat.bob)).queens == {"c5"}


async def test_the_labels_name_squares_again_once_the_other_has_left(chat):
    board = await chat.press(await chat.press(await chat.type("/queens play 8"), "2"), "7", by=chat.bob)
    chat.clock.now += 3600
    board = await chat.press(board, "a", by=chat.bob)
    assert board.queens == {"a7"} and "c8" in board.labels and "Ann" not in board.text
    assert (await chat.press(board, "c8")).queens == {"a7", "c8"}, "a label never names the wrong square"


async def test_an_old_copy_places_on_the_square_that_it_names(chat):
    old = await chat.press(await chat.type("/queens play 8"), "5")
    await chat.restart()
    await chat.press(await chat.type("/queens play"), "a1")
    assert (await chat.press(old, "c5")).queens == {"a1", "c5"}


@pytest.mark.parametrize("taps", [["Mark"], ["Note"], ["Note", "3"], ["More"]])
async def test_one_persons_mode_is_not_anothers(chat, taps):
    anns = await chat.press(await chat.type("/queens play 6 colours"), "2")
    latest = await chat.press(anns, *taps, by=chat.bob)
    assert "Ann placed a2" in (await chat.press(*((latest, "a") if taps == ["Mark"] else (anns, "a2")))).status


async def test_cancel_under_somebody_elses_note_leaves_both_as_they_were(chat):
    board = await chat.press(await chat.type("/queens play 6 colours"), "Note", "3")
    board = await chat.press(board, "Cancel", by=chat.bob)
    assert "Ann: making a note · Bob: row 3" in board.text


@pytest.mark.parametrize(
    ("game", "first", "second"), [("8", "a1", "a2"), ("4", "b1", "b1"), ("6 colours", "Hint", "Hint")]
)
async def test_a_double_tap_is_one_action(chat, game, first, second):
    board, chat.clock.tick = await chat.type(f"/queens play {game}"), 0
    once = await chat.press(board, first)
    chat.clock.now += 0.3
    twice = await chat.press(once, second)
    assert (twice.text, twice.controls, twice.data) == (once.text, once.controls, once.data)
    chat.clock.now += 0.3
    assert (await chat.press(once, second)).text != once.text


async def test_a_double_tap_on_the_winning_square_starts_no_game(chat):
    board = await chat.press(await chat.type("/queens play"), "b1", "d2", "a3")
    chat.clock.tick = 0
    won = await chat.press(board, "c4")
    assert (await chat.press(won, "Try 5 queens")).text == won.text and len(chat.channel.history()) == 1
    chat.clock.now += 1
    assert "5 queens" in (await chat.press(won, "Try 5 queens")).text


async def test_undo_and_redo_count_every_tap_and_two_people_are_no_double_tap(chat):
    board = await chat.press(await chat.type("/queens play 8"), *SIX)
    chat.clock.tick = 0
    for _ in range(3):
        undone = await chat.press(board, "Undo")
    assert len(undone.queens) == 3 and len((await chat.press(undone, "Redo", "Redo")).queens) == 5
    await chat.press(undone, "b4")
    assert len((await chat.press(await chat.press(undone, "8", by=chat.bob), "b", by=chat.bob)).queens) == 7


@pytest.mark.parametrize("taps", [["Undo"] * 6 + ["b"], ["Restart"], ["Give up"]])
async def test_my_last_board_comes_back_in_the_same_game_and_can_be_undone(chat, taps):
    bobs = await chat.press(await chat.press(await chat.type("/queens play 8"), *SIX), *taps, by=chat.bob)
    await chat.restart()
    back = await chat.press(bobs, "My last board")
    assert not back.private and back.queens == set(SIX) and "Ann brought back" in back.status
    assert (await chat.press(back, "Undo")).queens == bobs.queens


async def test_trying_undo_first_does_not_cost_the_board(chat):
    board = await chat.press(
        await chat.press(await chat.type("/queens play 8"), *SIX), "Undo", "Undo", "d", by=chat.bob
    )
    same = await chat.press(board, "Undo", "Undo", "My last board")
    assert len(same.queens) == 3 and "again for the one before" in same.status
    assert (await chat.press(same, "My last board")).queens == set(SIX)


async def test_a_replaced_game_keeps_one_button_which_brings_the_board_back_in_private(chat):
    own = await chat.press(await chat.type("/queens play 5 private"), "c1")
    anns = await chat.press(await chat.type("/queens play 8"), *SIX)
    await chat.press(await chat.type("/queens play 6", by=chat.bob), "Replace it", "b1", by=chat.bob)
    replaced = await chat.now(anns)
    assert replaced.labels == ["My last board"]
    back = await chat.press(replaced, "My last board")
    assert back.private and back.queens == set(SIX) and (await chat.type("/queens play", by=chat.bob)).queens == {"b1"}
    assert "now your private game" in back.status
    assert (await chat.press(back, "Undo")).queens == own.queens, "her own game is not lost either"
    assert "Solved" in (await chat.press(await chat.now(back), "Redo", "b7", "d8")).status


async def test_the_board_comes_back_where_the_old_message_could_not_be_edited(chat):
    anns = await chat.press(await chat.type("/knight 6"), "b3", "a5")
    await chat.restart()
    bobs = await chat.press(await chat.type("/knight puzzle", by=chat.bob), "Replace it", by=chat.bob)
    for message in (await chat.press(anns, "Undo"), bobs):
        back = await chat.press(message, "My last board")
        assert back.private and "on a5 and has visited 3 of 36" in back.text


async def test_nobody_has_a_board_before_they_move_or_after_forget(chat):
    board = await chat.press(await chat.type("/queens play 8"), "a1")
    assert "none to bring back" in (await chat.press(board, "My last board", by=chat.bob)).text
    await chat.press(await chat.type("/forget"), "Delete")
    assert "Ann" not in (await chat.type("/queens play", by=chat.bob)).text
    assert "none to bring back" in (await chat.press(await chat.type("/queens play"), "My last board")).text
