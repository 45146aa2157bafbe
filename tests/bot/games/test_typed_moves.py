"""/queens place: what a move means, and which board it goes to."""

import pytest

from tests.bot.contest.test_daily import solve
from tests.bot.languages import speak


@pytest.mark.parametrize(
    ("typed", "queens"),
    [
        ("b1 d2", "b1 c3 d2"),
        ("c3 d2", "b1 c3 d2"),
        ("place d2", "b1 c3 d2"),
        ("b1", "b1 c3"),
        ("b1 c3", "b1 c3"),
        ("lift c3", "b1"),
        ("Lift B1, C3", ""),
        ("remove c3", "b1"),
        ("拿走c3", "b1"),
        ("lift a1", "b1 c3"),
        ("lift c3 a1", "b1 c3"),
        ("b1 to c1", "c1 c3"),
        ("move from b1 to c1", "c1 c3"),
        ("b1->c1", "c1 c3"),
        ("b1 → c1", "c1 c3"),
        ("b1移到c1", "c1 c3"),
        ("(4,2) to (4,3)", "c1 c3"),
        ("a1 to c1", "b1 c3"),
        ("b1 to b1", "b1 c3"),
        ("b1 to c3", "b1 c3"),
        ("a1 b2 c3 d4", "a1 b2 c3 d4"),
    ],
)
async def test_a_move_does_what_it_says_or_nothing(chat, typed, queens):
    await chat.press(await chat.type("/queens play"), "b1", "c3")
    board = await chat.type(f"/queens place {typed}")
    assert board.queens == set(queens.split()) and ("nothing changed" in board.status) == (queens == "b1 c3")


@pytest.mark.parametrize("typed", ["b1-c1", "lift", "b1 to", "b1 c3 to a1", "lift b1 to c1", "b1 lift c3", "not b1"])
async def test_what_could_mean_two_things_is_refused(chat, typed):
    await chat.press(await chat.type("/queens play"), "b1", "c3")
    refusal = await chat.type(f"/queens place {typed}")
    assert refusal.private and "b1 to c1" in refusal.text and (await chat.type("/queens play")).queens == {"b1", "c3"}


async def test_a_whole_position_over_fewer_queens_says_which_went_and_which_came(chat):
    await chat.press(await chat.type("/queens play classic"), "b1")
    assert "Ann lifted b1 and placed c1 a2 d3 b4." in (await chat.type("/queens place c1 a2 d3 b4")).status


async def test_the_right_answer_typed_after_a_failed_check_is_that_position(chat):
    await chat.press(await chat.type("/queens play classic"), "b1", "d2", "c3", "a4", "Check")
    board = await chat.type("/queens place b1 d2 a3 c4")
    assert board.queens == {"b1", "d2", "a3", "c4"} and "Solved" in (await chat.press(board, "Check")).status


@pytest.mark.parametrize("locale", ["en-US", "zh-CN", "zh-TW"])
async def test_a_suggestion_means_the_same_when_pasted(chat, monkeypatch, locale):
    speak(monkeypatch, locale)
    choices = await chat.ann.autocomplete(chat.channel, "queens place", "square", "")
    await chat.type("/queens play")
    boards = [await chat.type(f"/queens place {choices[index]['name']}") for index in (1, 2, 0, 3)]
    assert [board.queens for board in boards] == [{"b1", "d2"}, {"d2"}, {"b1", "d2"}, {"c1", "d2"}]


async def test_a_move_goes_to_the_channels_game_unless_the_person_was_last_in_a_private_one_here(chat):
    shared = await chat.press(await chat.type("/queens play 8", by=chat.bob), "a1", by=chat.bob)
    await chat.type("/queens play 6 private", channel=chat.guild.create_text_channel("elsewhere"))
    assert (await chat.type("/queens place c2")).queens == {"a1", "c2"}
    assert (await chat.type("/queens place b1 private")).queens == {"b1"}
    await chat.press(await chat.type("/knight"), "b3")
    own = await chat.type("/queens place d2")
    assert own.private and own.queens == {"b1", "d2"}
    await chat.type("/daily")
    daily = await chat.type("/queens place a1")
    assert daily.private and "Daily" in daily.text and "Ann placed a1" in daily.status
    shared = await chat.press(shared, "5")
    assert "Daily" in (await chat.type("/queens place c2")).text, "a look at another row is no move"
    await chat.press(shared, "b5")
    await chat.press(daily, "More")
    assert (await chat.type("/queens place h4")).queens == {"a1", "c2", "b5", "h4"}


@pytest.mark.parametrize("own_game", ["/queens play 6 private", "/daily"])
async def test_a_move_just_after_the_shared_game_ends_goes_nowhere(chat, own_game):
    own = await chat.type(own_game)
    board = await chat.press(await chat.type("/queens play"), "b1", "d2", "a3")
    await chat.press(board, "c4", by=chat.bob)
    refusal = await chat.type("/queens place c4")
    assert refusal.private and "has ended, so nothing moved" in refusal.text
    assert (await chat.type(own_game)).data == own.data
    assert "4 queens" in (await chat.press(refusal, "/queens play")).text


@pytest.mark.parametrize("own_game", ["/queens play 5 colours private", "/daily"])
async def test_a_move_after_a_private_game_ends_goes_nowhere(chat, own_game):
    await chat.type("/queens play 8", by=chat.bob)
    await solve(chat, await chat.type(own_game))
    refusal = await chat.type("/queens place c4")
    assert refusal.private and "private game that you last played here has ended" in refusal.text
    assert not (await chat.press(refusal, "/queens play")).queens
    assert (await chat.type("/queens place c4")).queens == {"c4"}


async def test_a_game_can_be_started_at_once_after_a_typed_win(chat):
    await chat.type("/queens play")
    chat.clock.tick = 0
    assert "Solved" in (await chat.type("/queens place b1 d2 a3 c4")).status
    assert "Place 4 queens" in (await chat.type("/queens play")).status
