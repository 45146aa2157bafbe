"""Several people, and several copies of one board."""

import pytest


async def stale_copy(chat, command):
    """Bob's copy, which keeps its controls because a restart has lost the means to edit it."""
    copy = await chat.type(command, by=chat.bob)
    await chat.restart()
    return copy


@pytest.mark.parametrize("label", ["Undo", "Restart", "Give up", "Check"])
async def test_an_old_copy_changes_nothing_and_catches_up(chat, label):
    await chat.type("/queens play classic")
    await chat.type("/queens place b1 d2 a3 c4")
    bobs = await stale_copy(chat, "/queens play")
    board = await chat.press(await chat.type("/queens play"), "c4", "d4")
    bobs = await chat.press(bobs, label, by=chat.bob)
    assert bobs.queens == board.queens == (await chat.type("/queens play")).queens
    assert f"✋ Bob chose {label}, and nothing changed. The board had moved on" in bobs.status


async def test_a_square_that_somebody_else_took_first(chat):
    bobs = await stale_copy(chat, "/queens play")
    await chat.type("/queens place b1")
    bobs = await chat.press(bobs, "b1", by=chat.bob)
    assert bobs.queens == {"b1"} and "A queen is there already" in bobs.text
    typed = await chat.type("/queens place b1", by=chat.bob)
    assert "Bob lifted b1" in typed.text and "press Undo" in typed.text
    assert "Ann put b1 back" in (await chat.press(typed, "Undo")).text


@pytest.mark.parametrize("defer_after", [0, 1])
async def test_only_the_newest_copy_keeps_its_controls(chat):
    copies = [await chat.press(await chat.type("/queens play 8"), "a1")]
    copies += [await chat.type("/queens play 8", by=chat.bob), await chat.type("/queens place e2")]
    *earlier, live = [await chat.now(copy) for copy in copies]
    assert all(not copy.controls and "below" in copy.content and copy.queens == {"a1"} for copy in earlier)
    assert live.controls and not live.content and live.queens == {"a1", "e2"}


@pytest.mark.parametrize(
    ("choice", "title", "queens", "kept"),
    [
        ("Join it", "8 queens", {"a1"}, True),
        ("Play my own", "6 queens", set(), True),
        ("Replace it", "6 queens", set(), False),
    ],
)
async def test_asking_for_another_game_asks_first(chat, choice, title, queens, kept):
    anns = await chat.press(await chat.type("/queens play 8"), "a1")
    question = await chat.type("/queens play 6", by=chat.bob)
    assert question.private and "8 queens" in question.text and "Ann" in question.text
    assert (await chat.now(anns)).controls

    bobs = await chat.press(question, choice, by=chat.bob)
    assert title in bobs.text and bobs.queens == queens and bobs.private == (choice == "Play my own")
    assert not (await chat.now(question)).controls and ("Undo" in (await chat.now(anns)).labels) == bobs.private
    assert ((await chat.type("/queens play")).queens == {"a1"}) == kept


async def test_replace_it_is_only_for_the_game_that_was_asked_about(chat):
    await chat.press(await chat.type("/queens play 8"), "a1")
    question = await chat.type("/queens play 6", by=chat.bob)
    await chat.press(await chat.type("/queens play 5"), "Replace it", "b1")
    again = await chat.press(question, "Replace it", by=chat.bob)
    assert again.private and "5 queens" in again.text and (await chat.type("/queens play")).queens == {"b1"}


async def test_replace_it_asks_again_if_the_game_has_changed(chat):
    anns = await chat.press(await chat.type("/queens play 8"), "a1")
    question = await chat.type("/queens play 6", by=chat.bob)
    await chat.press(anns, "e2")
    again = await chat.press(question, "Replace it", by=chat.bob)
    assert again.private and "2 of 8" in again.text and "has changed" in again.text
    assert "6 queens" in (await chat.press(again, "Replace it", by=chat.bob)).text


async def test_join_it_says_so_if_that_game_has_ended(chat):
    anns = await chat.press(await chat.type("/queens play 8"), "a1")
    question = await chat.type("/queens play 6", by=chat.bob)
    await chat.press(anns, "Give up")
    refusal = await chat.press(question, "Join it", by=chat.bob)
    assert refusal.private and "has ended" in refusal.text


@pytest.mark.parametrize("line", ["/queens play 12 private", "/knight 4 private", "/knight puzzle 31 private"])
async def test_an_offer_keeps_private(chat, line):
    refusal = await chat.type(line)
    assert refusal.labels and all("private" in label for label in refusal.labels)


@pytest.mark.parametrize("command", ["/queens play", "/knight"])
async def test_the_bare_command_resumes_a_private_game_if_it_is_the_only_one(chat, command):
    own = await chat.type(f"{command} 6 private")
    resumed = await chat.type(command)
    assert resumed.private and resumed.data == own.data
    await chat.type(command, by=chat.bob)
    assert not (await chat.type(command)).private


async def test_typed_squares_go_to_the_board_that_the_person_last_touched_here(chat):
    shared = await chat.press(await chat.type("/queens play 8", by=chat.bob), "a1", by=chat.bob)
    assert (await chat.type("/queens place c2")).queens == {"a1", "c2"}
    await chat.press(await chat.type("/queens play 6"), "Play my own")
    own = await chat.type("/queens place b1")
    assert own.private and own.queens == {"b1"}
    await chat.type("/daily")
    daily = await chat.type("/queens place a1")
    assert daily.private and "Daily" in daily.text and "Ann placed a1" in daily.status
    shared = await chat.type("/queens place e3", by=chat.bob)
    await chat.press(shared, "5")
    assert (await chat.type("/queens place h4")).queens == {"a1", "c2", "e3", "h4"}


@pytest.mark.parametrize("line", ["/knight 6 not private a1", "/queens play non-private", "/queens play 8 不私密"])
async def test_not_private_starts_no_private_game(chat, line):
    assert not (await chat.type(line)).data


async def test_an_untouched_game_is_replaced_without_a_question(chat):
    bobs = await stale_copy(chat, "/queens play 8")
    assert not (await chat.type("/queens play 6")).private
    assert "was replaced" in (await chat.press(bobs, "a1", by=chat.bob)).text


async def test_playing_again_leaves_the_win_standing_and_works_from_any_finished_game(chat):
    won = await chat.press(await chat.type("/queens play"), "b1", "d2", "a3", "c4")
    larger = await chat.press(won, "Try 5 queens", "a1")
    assert "5 queens" in larger.text and (await chat.now(won)).text == won.text
    assert (await chat.press(won, "Try 5 queens", by=chat.bob)).queens == {"a1"}
    assert "Replace it" in (await chat.press(won, "Play again")).labels
    await chat.press(await chat.type("/queens play"), "Give up")
    assert "4 queens" in (await chat.press(won, "Play again")).text


async def test_giving_up_and_playing_again_is_no_way_to_erase_a_game(chat):
    given_up = await chat.press(await chat.press(await chat.type("/queens play 8"), "a1", "e2"), "Give up", by=chat.bob)
    bobs = await chat.press(given_up, "Play again", "h1", by=chat.bob)
    assert "Another game is under way" in (await chat.press(given_up, "Undo")).text
    bobs = await chat.press(bobs, "Give up", by=chat.bob)
    assert (await chat.press(given_up, "Undo", "Undo", "Undo", "Give up")).labels[:2] == ["Undo", "Play again"]
    assert (await chat.press(bobs, "Undo", by=chat.bob)).queens == {"h1"}


@pytest.mark.slow
async def test_a_class_plays_in_one_channel(chat):
    pupils = [chat.guild.add_member(chat.env.create_user(f"pupil{number}")) for number in range(30)]
    squares = [f"{file}{rank}" for file in "abcdef" for rank in range(1, 6)]
    boards = [await chat.type("/queens play 8 private", by=pupil) for pupil in pupils]
    for pupil, board, square in zip(pupils, boards, squares, strict=True):
        board = await chat.press(board, square, by=pupil)
        assert board.private and board.queens == {square}
    assert not chat.channel.history(viewer=chat.ann)


async def test_a_persons_own_game_follows_them_and_takes_typed_squares(chat):
    await chat.type("/queens play PRIVATE 6")
    own = await chat.type("/queens place b1")
    assert own.private and own.queens == {"b1"}
    await chat.type("/queens play", by=chat.bob)
    elsewhere = chat.guild.create_text_channel("elsewhere")
    assert (await chat.type("/queens place d2 private", channel=elsewhere)).queens == {"b1", "d2"}
    question = await chat.type("/queens play 8 private")
    assert question.labels == ["Resume it", "Replace it"]
    assert (await chat.press(question, "Replace it", "Give up", "Play again")).private
