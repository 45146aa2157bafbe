"""The daily post, from the real process on a clock that the test sets."""

import asyncio
import re
from collections import Counter
from datetime import UTC, date, datetime
from urllib.parse import parse_qs, urlsplit

import pytest
from discord import Permissions

from bot.demo.loopback.interactions import CAN_POST, MANAGE_SERVER, ROLES
from bot.store import daily, posts
from bot.store.attempts import Attempt, Result
from bot.store.database import Database
from bot.store.posts import Subscription
from solvers import colours
from tests.support.sweeps import slow


def march(day, hour, minute=0, second=0):
    return datetime(2026, 3, day, hour, minute, second, tzinfo=UTC)


@pytest.fixture
def discord(discord):
    discord.member_permissions |= MANAGE_SERVER
    discord.set_clock(march(2, 12))
    return discord


def dates(discord):
    return [int(re.search(r"2026-03-(\d\d)", post.text)[1]) for post in discord.posts]


async def solve_daily(discord, user):
    await discord.slash("daily", user=user)
    (answer,) = colours.solutions(colours.daily(date(2026, 3, 2)))
    squares = " ".join(f"{'abcdef'[file]}{rank}" for rank, file in enumerate(answer, 1))
    assert "Solved" in (await discord.slash("queens place", square=squares, user=user)).message.text


async def in_database(url, clock, work):
    database = Database(url, clock)
    await database.open()
    await database.run(work)
    await database.close()


async def subscribe(url, clock, servers):
    rows = [Subscription(server, server, 9, "en-US", date(2026, 3, 2)) for server in servers]
    await in_database(url, clock, lambda transaction: [posts.save(transaction, row) for row in rows])


async def move_on(discord, moment, new_posts):
    """Waits for these posts, and long enough to see one too many."""
    expected = len(discord.posts) + new_posts
    discord.forget_nonces()
    discord.set_clock(moment)
    await discord.until(lambda: len(discord.posts) >= expected)
    await asyncio.sleep(1.5)
    assert len(discord.posts) == expected


@pytest.mark.slow
async def test_one_post_a_day_across_midnight_and_restarts(discord):
    discord.names = {7: "Ann"}
    await discord.start_bot()
    assert (await discord.slash("setup daily", locale="en-US")).message.private and dates(discord) == [2]
    board = (await discord.press(discord.posts[0], "Play", user=7)).message
    assert board.private and board.files
    await discord.follow_hints(board)

    await move_on(discord, march(2, 23, 59, 50), 0)
    await move_on(discord, march(2, 23, 59, 59), 1)
    assert "podium\n🥇 Ann" in discord.posts[1].text and not any(post.files for post in discord.posts)

    await discord.kill_bots()
    await discord.start_bot()
    await move_on(discord, march(3, 5), 0)

    await discord.kill_bots()
    discord.set_clock(march(5, 17))
    await discord.start_bot()
    await discord.until(lambda: dates(discord) == [2, 3, 5])
    await move_on(discord, march(4, 17), 0)

    await discord.slash("setup off")
    await move_on(discord, march(6, 0), 0)


@pytest.mark.slow
async def test_it_waits_for_its_hour_and_speaks_the_language_of_whoever_set_it_up(discord):
    await discord.start_bot()
    await discord.slash("setup daily", hour="8", locale="zh-TW")
    await discord.slash("setup daily", hour="9:00", locale="zh-TW")
    await move_on(discord, march(3, 8, 30), 0)
    await move_on(discord, march(3, 9), 1)
    assert dates(discord) == [2, 3] and "邏輯" in discord.posts[1].text


@pytest.mark.slow
async def test_where_the_bot_may_not_post_setup_says_what_to_grant_and_changes_nothing(discord):
    await discord.start_bot()
    await discord.invite_bot()
    await discord.slash("setup daily", channel=1)
    discord.permissions = Permissions(view_channel=True).value
    for channel in (1, 2):
        refusal = (await discord.slash("setup daily", hour="9", channel=channel)).message
        assert refusal.private and re.findall("- (.*)", refusal.text) == ["Send Messages", "Embed Links"]

    link = re.search(r"https://\S+", discord.log)[0]
    discord.permissions = int(parse_qs(urlsplit(link).query)["permissions"][0])
    await move_on(discord, march(3, 0), 1)
    assert [post.channel for post in discord.posts] == [1, 1] and Permissions(
        discord.permissions
    ).send_messages_in_threads


@pytest.mark.parametrize("permissions", [slow(0), CAN_POST])
async def test_where_the_bot_is_no_member_setup_gives_the_invite_link(discord, permissions):
    await discord.start_bot()
    discord.permissions = permissions
    discord.fail_next("POST", "channels/1/messages", 403, 50001)
    refusal = (await discord.slash("setup daily")).message
    assert "scope=bot" in refusal.text and "Give me" not in refusal.text


@pytest.mark.parametrize("loss", ["channel", "permission"])
@pytest.mark.slow
async def test_a_lost_channel_is_logged_once_and_left_alone(discord, loss):
    await discord.start_bot()
    await discord.slash("setup daily")
    if loss == "channel":
        discord.deleted_channels.add(1)
    else:
        discord.permissions = CAN_POST & ~Permissions(send_messages=True).value
    discord.set_clock(march(3, 0))
    await discord.until(lambda: "ends, until /setup daily" in discord.log)
    for moment in (march(3, 1), march(4, 0)):
        await move_on(discord, moment, 0)
    assert discord.post_attempts == [1, 1] and discord.log.count("daily post") == 1


@pytest.mark.parametrize("lands", [False, True])
@pytest.mark.slow
async def test_a_post_that_meets_an_outage_comes_a_minute_later_and_once(discord, lands):
    await discord.start_bot()
    await discord.slash("setup daily")
    discord.fail_next("POST", "channels/1/messages", 503, lands=lands)
    discord.set_clock(march(3, 0))
    await discord.until(lambda: "did not go out" in discord.log)
    await asyncio.sleep(1.5)
    assert len(discord.post_attempts) == 2
    discord.set_clock(march(3, 0, 2))
    await discord.until(lambda: len(discord.post_attempts) == 3)
    await discord.until(lambda: dates(discord) == [2, 3])


@pytest.mark.slow
async def test_a_thousand_busy_servers_by_two_processes_on_one_database_and_one_of_them_stopped(
    discord, postgres_url, clock
):
    servers = range(1, 1001)
    await subscribe(postgres_url, clock, servers)
    first, _second = [await discord.start_bot(DATABASE_URL=postgres_url) for _ in range(2)]

    discord.set_clock(march(3, 9))
    await discord.until(lambda: len(discord.posts) > 100)
    assert "Solution 1" in (await discord.slash("queens next")).message.text and len(discord.posts) < 900
    await discord.until(lambda: len(discord.posts) == 1000, 180)

    def solve_everywhere(transaction):
        daily.save_attempt(transaction, 7, date(2026, 3, 3), Attempt(0, 0, Result(60, 7, 0, 1)))
        for server in servers:
            daily.enter_server(transaction, 7, date(2026, 3, 3), server, "Ann")
            posts.mark_outdated(transaction, server)

    await in_database(postgres_url, clock, solve_everywhere)
    discord.set_clock(march(3, 9, 5))
    await discord.until(lambda: len(discord.edits) > 900, 180)
    first.terminate()
    await discord.until(lambda: all("🥇 Ann" in post.text for post in discord.posts))
    await move_on(discord, march(3, 10), 0)
    assert Counter(discord.post_attempts) == Counter([*servers] * 2) and await first.wait() == 0


@pytest.mark.slow
async def test_it_keeps_its_local_time_through_daylight_saving_and_pings_only_its_role(discord):
    discord.set_clock(march(27, 12))
    await discord.start_bot()
    await discord.invite_bot()
    assert "pings" in (await discord.slash("setup daily", hour="9:30 Europe/Berlin @puzzlers")).message.text
    await move_on(discord, march(28, 8, 29), 0)
    await move_on(discord, march(28, 8, 30), 1)
    await move_on(discord, march(29, 7, 29), 0)
    await move_on(discord, march(29, 7, 30), 1)
    assert [post.pinged for post in discord.posts] == [list(ROLES)] * 3


@pytest.mark.slow
async def test_it_shows_who_has_solved_it_at_most_once_a_minute_and_outlives_being_deleted(discord):
    discord.names = {7: "Ann", 8: "Bob", 9: "Eve"}
    await discord.start_bot()
    await discord.invite_bot()
    await discord.slash("setup daily", hour="@Puzzlers")
    (post,) = discord.posts
    for user in (7, 8):
        await solve_daily(discord, user)
    await move_on(discord, march(2, 12, 0, 50), 0)
    assert "Be the first" in post.text and not discord.edits

    await discord.kill_bots()
    discord.set_clock(march(2, 12, 1, 10))
    await discord.start_bot()
    await discord.until(lambda: "Solved today: 2" in post.text)
    assert all(words in post.text for words in ("Ann", "Bob", "Server streak: 1 day", "<@&")) and len(post.pinged) == 1

    await discord.press((await discord.slash("forget", user=8)).message, "Delete")
    discord.set_clock(march(2, 12, 3))
    await discord.until(lambda: "Bob" not in post.text)

    discord.chat.delete(post)
    for minute, user in (5, 9), (7, 10):
        await solve_daily(discord, user)
        await move_on(discord, march(2, 12, minute), 0)
    await move_on(discord, march(3, 0), 1)
    assert len(discord.edits) == 3 and "Server streak: 1 day. One solve" in discord.posts[1].text


@pytest.mark.slow
async def test_failing_channels_delay_no_other(discord, clock):
    await subscribe(f"sqlite:///{discord.home}/bot.db", clock, range(1, 11))
    for channel in [1, 2, 3] * 5:
        discord.fail_next("POST", f"channels/{channel}/messages", 500)
    discord.set_clock(march(3, 9))
    await discord.start_bot()
    await discord.until(lambda: len(discord.posts) == 7)
    assert all(discord.post_attempts.count(channel) < 5 for channel in (1, 2, 3)), "they are still being retried"
