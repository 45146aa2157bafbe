import os

import pytest

from tests.support.loopback import Discord


@pytest.fixture
async def discord():
    if os.name != "posix":
        pytest.skip("these tests signal process groups")
    async with Discord() as discord:
        yield discord
        assert not discord.faults and "Traceback" not in discord.log
