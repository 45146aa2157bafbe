"""Discord's three seconds, on a home uplink and while work is slow."""

import asyncio

import pytest

from tests.support.processes import slow_lanes_held

HALF_A_MEGABIT = 500_000


def kinds(reply):
    return [request.kind for request in reply.requests]


@pytest.mark.slow
async def test_a_large_upload_is_acknowledged_first_and_a_small_reply_takes_one_round_trip(discord):
    await discord.start_bot()
    discord.uplink_bits = HALF_A_MEGABIT
    board = await discord.slash("queens play")
    move = await discord.press(board.message, "b1")
    assert (kinds(board), kinds(move)) == (["message"], ["update"])

    tour = await discord.slash("tour", board="8 a1")
    assert kinds(tour) == ["think", "original"] and tour.message.files[0].name == "tour.gif"
    assert tour.seconds > 3, "the upload alone would have missed the deadline"
    another = await discord.press(tour.message, "Another")
    assert kinds(another) == ["defer", "original"] and another.message.id == tour.message.id


@pytest.mark.slow
@pytest.mark.alone
async def test_small_replies_that_crowd_the_link_keep_the_deadline_too(discord):
    await discord.start_bot()
    discord.uplink_bits = HALF_A_MEGABIT
    asked = (discord.slash("queens play", game="8 private") for _ in range(30))
    replies = await asyncio.gather(*asked)
    assert all(reply.message.private and reply.message.files for reply in replies)
    assert max(reply.seconds for reply in replies) > 3 and {len(reply.requests) for reply in replies} == {1, 2}


@pytest.mark.slow
async def test_a_response_that_lands_though_discord_reports_an_error(discord):
    await discord.start_bot()
    for command, values, name in [("tour", {"board": "8"}, "tour.gif"), ("queens next", {}, "queens.png")]:
        discord.fail_next("POST", "callback", 502, lands=True)
        reply = await discord.slash(command, **values)
        await discord.until(lambda command=command: f"/{command}: answered" in discord.log)
        assert [file.name for file in discord.now(reply.message).files] == [name] and len(reply.states) == 1


@pytest.mark.slow
async def test_a_slow_button_shows_that_it_is_working(discord):
    async def press_slowly(bot, message, label):
        with slow_lanes_held(bot):
            pressing = asyncio.create_task(discord.press(message, label))
            await discord.until(lambda: discord.now(message).working)
            assert "Working" in discord.now(message).text and discord.now(message).files
        return (await pressing).message

    bot = await discord.start_bot()
    tour = (await discord.slash("tour", board="8 a1 dfs")).message
    another = await press_slowly(bot, tour, "Another")
    assert another.id == tour.id and not another.working and "Working" not in another.text

    await discord.kill_bots()  # which empties the caches, so that listing the moves needs the search again
    bot = await discord.start_bot()
    await discord.slash("tour", board="8 a1 recursive")  # which starts the lane's worker
    assert (await press_slowly(bot, another, "Moves")).private
    await discord.until(lambda: not discord.now(tour).working)
    assert discord.now(tour).controls == another.controls and discord.now(tour).text == another.text
