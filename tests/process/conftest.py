import os

import pytest

from tests.support.loopback import Discord


@pytest.fixture
async def discord(request):
    if os.name != "posix":
        pytest.skip("these tests signal process groups")
    async with Discord() as discord:
        discord.forks = not request.node.get_closest_marker("afresh")
        yield discord
        assert not discord.faults and "Traceback" not in discord.log
