"""The real process, and the lists of slash commands that Discord holds."""

import copy
import sqlite3
from contextlib import closing

import pytest

from tests.support.loopback import GLOBAL, GUILD, walk
from tests.support.sweeps import slow

OTHER_GUILD = GUILD + 1


async def restart(discord, **settings):
    """Returns how many lists the bot wrote."""
    syncs = discord.syncs
    await discord.kill_bots()
    await discord.start_bot(WORKERS="1", **settings)
    return discord.syncs - syncs


def places(discord):
    return {place for place, commands in discord.registry.lists.items() if commands}


def without_ids(commands):
    return {command["name"]: copy.deepcopy(command) | {"id": 0, "version": 0} for command in commands}


@pytest.mark.parametrize("guild", ["", slow(str(GUILD))])
@pytest.mark.slow
async def test_nothing_is_sent_when_nothing_changed_even_with_a_new_database(discord, guild):
    assert await restart(discord, DEV_GUILD_ID=guild) == 1
    discord.registry.lists[int(guild or GLOBAL)].reverse()
    assert await restart(discord, DEV_GUILD_ID=guild, DATABASE_URL="sqlite:///new.db") == 0


@pytest.mark.slow
async def test_whatever_another_version_left_is_put_right(discord):
    def option():
        return next(node for node in walk(discord.commands) if node.get("autocomplete"))

    await restart(discord)
    ours = without_ids(discord.commands)
    for change in (
        lambda: discord.registry.overwrite(GLOBAL, [*discord.commands, {"name": "newer", "description": "Newer"}]),
        lambda: option().pop("autocomplete"),
        lambda: option().update(min_length=0),
        lambda: option()["description_localizations"].update({"zh-CN": "旧"}),
        lambda: discord.commands[0].update(integration_types=[0]),
    ):
        change()
        assert await restart(discord) == 1 and without_ids(discord.commands) == ours


@pytest.mark.slow
async def test_commands_follow_dev_guild_id_and_are_never_doubled(discord, database_url):
    for place in (GLOBAL, GUILD, OTHER_GUILD, GLOBAL):
        await restart(discord, DATABASE_URL=database_url, DEV_GUILD_ID=str(place or ""))
        assert places(discord) == {place}
        assert (await discord.slash("tour", board="5", guild=place)).message.files


@pytest.mark.slow
async def test_a_server_recorded_in_the_first_format_is_cleared_unless_by_another_app(discord):
    await restart(discord)
    with closing(sqlite3.connect(discord.home / "bot.db")) as connection, connection:
        scopes = [("1/global",), (f"1/{GUILD}",), (f"2/{OTHER_GUILD}",)]
        connection.executemany("INSERT INTO synced_commands VALUES (?, 'abc')", scopes)
    for guild in (GUILD, OTHER_GUILD):
        discord.registry.overwrite(guild, discord.registry.lists[GLOBAL])
    assert await restart(discord) == 1 and places(discord) == {GLOBAL, OTHER_GUILD}


@pytest.mark.slow
async def test_a_server_that_the_bot_is_not_in_costs_no_commands(discord):
    await restart(discord)
    await discord.kill_bots()
    for _ in range(2):
        discord.fail_next("GET", f"guilds/{GUILD}/commands", 403, 50001)
    assert await (await discord.launch_bot(DEV_GUILD_ID=str(GUILD))).wait() == 1
    assert "DEV_GUILD_ID" in discord.log and places(discord) == {GLOBAL}
    assert await restart(discord) == 0


@pytest.mark.slow
async def test_an_entry_point_is_kept(discord):
    launch = discord.plant_entry_point()
    assert [await restart(discord) for _ in range(2)] == [1, 0]
    await restart(discord, DEV_GUILD_ID=str(GUILD))
    assert [(kept["id"], kept["handler"]) for kept in discord.registry.lists[GLOBAL]] == [(launch["id"], 2)]


@pytest.mark.parametrize(
    ("code", "advice"), [(50035, "User Install"), slow(50240, "Entry Point"), slow(30032, "again")]
)
async def test_a_refusal_gives_the_whole_reason_and_what_to_do(discord, code, advice):
    reason = "Invalid Form Body\nIn 0.integration_types: not supported"
    discord.fail_next("PUT", "commands", 400, code, message=reason)
    assert await (await discord.launch_bot()).wait() == 1
    assert reason in discord.log and advice in discord.log and "network" not in discord.log
