"""The real process, while things go wrong around it."""

import asyncio
import re
import shutil
import signal
import sqlite3
import sys
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest
from sqlalchemy import make_url

from bot.chat import admission
from tests.support.processes import workers_of
from tests.support.referee import is_tour, points


def number(reply):
    return int(re.search(r"Solution ([\d,]+) of", reply.message.text)[1].replace(",", ""))


def queens(message):
    return set(points(message.files[0].alt))


def running(processes):
    alive = []
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            alive += [process] * (process.status() != psutil.STATUS_ZOMBIE)
    return alive


@pytest.mark.slow
async def test_simultaneous_clicks_all_count_and_the_message_ends_on_the_newest_board(discord):
    await discord.start_bot()
    replies = await asyncio.gather(*(discord.slash("queens next") for _ in range(20)))
    assert sorted(map(number, replies)) == list(range(1, 21))
    board = (await discord.slash("queens play")).message
    await asyncio.gather(*(discord.press(board, label) for label in ["b1", "b1", "d2", "a3"]))
    assert queens(discord.now(board)) == set(points("b1 d2 a3"))


@pytest.mark.afresh
@pytest.mark.slow
async def test_sigkill_in_traffic_loses_no_shown_move_and_leaves_no_worker(discord):
    bot = await discord.start_bot()
    board = (await discord.press((await discord.slash("queens play")).message, "b1")).message
    shown = dict.fromkeys(range(1, 9), 0)

    async def browse(channel):
        await discord.slash("queens show", size="10", channel=channel)
        for _ in range(500):
            shown[channel] = number(await discord.slash("queens next", channel=channel))

    traffic = [asyncio.create_task(job) for job in (discord.slash("compare", board="8 b6"), *map(browse, shown))]
    await discord.until(lambda: min(shown.values()) > 10)
    workers = psutil.Process(bot.pid).children(recursive=True)
    bot.kill()
    await discord.until(lambda: not running(workers), seconds=15)
    for task in traffic:
        task.cancel()
    await asyncio.gather(*traffic, return_exceptions=True)

    await discord.start_bot()
    for channel, last in shown.items():
        assert number(await discord.slash("queens next", channel=channel)) - last in (1, 2)
    assert len(workers) >= 2 and queens((await discord.press(board, "d2")).message) == set(points("b1 d2"))


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
@pytest.mark.afresh
@pytest.mark.slow
async def test_a_stop_signal_finishes_what_is_in_flight(discord, stop):
    bot = await discord.start_bot()
    slow = asyncio.create_task(discord.slash("tour", board="8 a1 dfs"))
    await discord.slash("queens next")
    workers = psutil.Process(bot.pid).children(recursive=True)
    bot.send_signal(stop)
    await discord.until(lambda: "Stopping" in discord.log)
    assert "restarting" in (await discord.slash("queens next")).message.text
    assert "3,242,065" in (await slow).message.text and await bot.wait() == 0
    await discord.until(lambda: not running(workers), seconds=15)


@pytest.mark.slow
async def test_dead_workers_are_replaced(discord):
    bot = await discord.start_bot()

    def workers():
        return running(workers_of(bot))

    idle = len(workers())
    slow = asyncio.create_task(discord.slash("tour", board="8 a1 dfs"))
    await discord.until(lambda: len(workers()) > idle)
    for worker in workers():
        with suppress(psutil.NoSuchProcess):
            worker.kill()
    assert number(await discord.slash("queens next")) == 1 and "3,242,065" in (await slow).message.text


async def test_long_jobs_never_hold_up_a_move_and_are_limited(discord):
    await discord.start_bot()
    board = (await discord.slash("queens play")).message
    asked = zip((1, 1, 2, 3, 4, 5), ("b6", "b7", "c3", "d4", "e5", "f5"), strict=True)
    searches = [asyncio.create_task(discord.slash("compare", board=f"8 {start}", user=user)) for user, start in asked]
    await discord.until(lambda: sum(search.done() for search in searches) == 2)
    refusals = [search.result().message for search in searches if search.done()]
    assert all(refusal.private and "busy" in refusal.text for refusal in refusals)
    assert sum("your last long request" in refusal.text for refusal in refusals) == 1
    assert queens((await discord.press(board, "b1", user=1)).message) == {(1, 0)}
    assert [search.cancel() for search in searches].count(True) == 4, "the move came before any search ended"


@pytest.mark.slow
@pytest.mark.alone
async def test_past_capacity_the_answer_is_busy_and_nothing_changes(discord):
    await discord.start_bot()
    channels = range(1, admission.MOST_UNDER_WAY + 11)
    with closing(sqlite3.connect(discord.home / "bot.db")) as intruder:
        intruder.execute("BEGIN IMMEDIATE")  # so that none is done before the last has come
        asked = [asyncio.create_task(discord.slash("queens next", channel=channel)) for channel in channels]
        await asked[-1]
    replies = await asyncio.gather(*asked)
    busy = [reply.message.private and "busy" in reply.message.text for reply in replies]
    assert sum(busy) == 10
    for channel, refused in zip(channels, busy, strict=True):
        assert number(await discord.slash("queens next", channel=channel)) == (1 if refused else 2)


async def assert_storage_fails(discord):
    refusal = await discord.slash("queens next")
    assert refusal.message.private and "not saved" in refusal.message.text
    assert (await discord.slash("tour", board="5")).message.files, "tours need no storage"
    return refusal


@pytest.mark.slow
async def test_a_locked_database(discord):
    await discord.start_bot()
    await discord.slash("queens next")
    with closing(sqlite3.connect(discord.home / "bot.db")) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        refusal = await assert_storage_fails(discord)
    assert refusal.original.text == "(deleted)", "the wait was deferred in public, and its placeholder removed"
    assert number(await discord.slash("queens next")) == 2


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size")
async def test_a_full_disk(discord):
    bot = psutil.Process((await discord.start_bot()).pid)
    await discord.slash("queens next")
    unlimited = bot.rlimit(psutil.RLIMIT_FSIZE)
    bot.rlimit(psutil.RLIMIT_FSIZE, ((discord.home / "bot.db-wal").stat().st_size, unlimited[1]))
    await assert_storage_fails(discord)
    bot.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert number(await discord.slash("queens next")) == 2


async def test_a_database_that_is_briefly_unreachable(discord, postgres_url):
    url, writers = make_url(postgres_url), []

    async def pipe(reader, writer):
        writers.append(writer)
        with suppress(OSError), closing(writer):
            while data := await reader.read(65536):
                writer.write(data)

    async def relay(reader, writer):
        far_reader, far_writer = await asyncio.open_connection(url.host, url.port)
        await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

    server = await asyncio.start_server(relay, "127.0.0.1", 0)
    port = server.sockets[0].getsockname()[1]
    through_relay = url.set(drivername="postgres", host="127.0.0.1", port=port, query={"sslmode": "disable"})
    await discord.start_bot(DATABASE_URL=through_relay.render_as_string(hide_password=False))
    await discord.slash("queens next")
    for connection in (server, *writers):
        connection.close()
    await assert_storage_fails(discord)
    with closing(await asyncio.start_server(relay, "127.0.0.1", port)):
        assert number(await discord.slash("queens next")) == 2
        await discord.kill_bots()


async def test_a_dropped_gateway(discord):
    await discord.start_bot()
    await discord.slash("queens next")
    await discord.drop_gateway()
    assert number(await discord.slash("queens next")) == 2


@pytest.mark.slow
async def test_errors_from_discord(discord):
    await discord.start_bot()
    for step, status in enumerate((429, 500), 1):
        discord.fail_next("POST", "callback", status)
        reply = await discord.slash("queens next")
        assert number(reply) == step and reply.message.files[0].data

    for status, code, words in ((403, 50013, "Attach Files"), (413, 40005, "larger than")):
        discord.fail_next("POST", "callback", status, code)
        message = (await discord.slash("queens show", size="4")).message
        assert words in message.text and "b1 d2 a3 c4" in message.text and message.controls and not message.files

    board = (await discord.slash("queens play")).message
    discord.fail_next("POST", "callback", 404, 10008)
    reposted = (await discord.press(board, "b1")).message
    assert reposted.id != board.id and queens(reposted) == {(1, 0)}

    discord.fail_next("POST", "callback", 400, 50035)
    assert "it is saved" in (await discord.press(reposted, "d2")).message.text

    discord.fail_next("POST", "callback", 404, 10062)
    expired = asyncio.create_task(discord.press(reposted, "a3"))
    await discord.until(lambda: "10062" in discord.log)
    expired.cancel()
    assert queens((await discord.slash("queens play")).message) == set(points("b1 d2 a3"))


async def test_pictures_need_no_permission_and_words_come_only_after_a_refusal(discord):
    await discord.start_bot()
    discord.permissions &= ~(1 << 15)
    board = (await discord.slash("queens play")).message
    assert board.body["embeds"][0]["image"]["description"] == board.files[0].alt
    discord.refuse_uploads()
    board = (await discord.press(board, "b1")).message
    assert not board.files and "queens on b1" in board.text and "Attach Files" in board.text


@pytest.mark.slow
async def test_a_missing_file_of_ours_gets_an_apology_and_a_traceback(discord, tmp_path):
    for package in ("bot", "render", "solvers"):
        shutil.copytree(Path(__file__).parents[2] / package, tmp_path / package, ignore=lambda *_: ["16.xz"])
    await discord.start_bot(PYTHONPATH=tmp_path)
    assert "Sorry" in (await discord.slash("queens show", size="16")).message.text
    assert "FileNotFoundError" in discord.log and "table.py" in discord.log and "did not take" not in discord.log
    (discord.home / "bot.log").write_text("")


@pytest.mark.slow
async def test_smaller_upload_limits(discord):
    await discord.start_bot()
    discord.file_limit = 200_000
    message = (await discord.slash("tour", board="8")).message
    assert message.files[0].name == "tour.png" and "here is a still picture" in message.text

    large = (await discord.slash("tour", board="150")).message
    listing = (await discord.press(large, "Moves")).message.files[0].data.decode()
    assert len(listing.splitlines()) == 1 and is_tour(points(listing), 150, 150), "no room for the grid"

    discord.file_limit = 1000
    for reply in (await discord.slash("tour", board="8"), await discord.press(large, "Moves")):
        assert "larger than this channel allows" in reply.message.text and not reply.message.files


async def test_workers_still_start_after_the_process_that_forks_them_is_killed(discord):
    bot = await discord.start_bot()
    victims = [*workers_of(bot), workers_of(bot)[0].parent()]
    for victim in victims:
        victim.kill()
    await discord.until(lambda: not running(victims))
    assert number(await discord.slash("queens next")) == 1
    assert (await discord.slash("tour", board="20 a1")).message.files
