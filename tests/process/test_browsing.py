"""Two people who page through one series at the same moment."""

import asyncio

import pytest

from tests.support.sweeps import slow


@pytest.mark.parametrize(
    ("command", "options"), [slow("queens show", {"size": "11 distinct"}), ("queens solve", {"position": "14 a1 c2"})]
)
async def test_every_quick_step_counts(discord, command, options):
    await discord.start_bot()
    page = (await discord.slash(command, **options)).message
    await asyncio.gather(*(discord.press(page, "Next", user=user) for user in (7, 7, 8)))
    assert " 4 of " in discord.now(page).text
    await asyncio.gather(*(discord.slash("queens next", user=user) for user in (7, 7, 8)))
    assert " 6 of " in (await discord.slash("queens prev")).message.text
