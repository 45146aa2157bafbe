"""What the bot advises when it cannot verify Discord's certificate."""

import platform
import ssl
from unittest.mock import AsyncMock, Mock

import aiohttp
import pytest

from bot import lifecycle
from bot.errors import CannotStart

NOT_YET_VALID, EXPIRED, UNKNOWN_ISSUER = 9, 10, 20


@pytest.mark.parametrize(
    ("system", "code", "words"),
    [
        ("Darwin", UNKNOWN_ISSUER, "Install Certificates.command"),
        ("Linux", UNKNOWN_ISSUER, "CA certificates"),
        ("Darwin", EXPIRED, "Set the clock"),
        ("Linux", NOT_YET_VALID, "Set the clock"),
    ],
)
async def test_the_advice_names_the_cause_and_not_the_network(monkeypatch, system, code, words):
    monkeypatch.setattr(platform, "system", lambda: system)
    cause = ssl.SSLCertVerificationError("certificate verify failed")
    cause.verify_code = code
    bot = Mock(login=AsyncMock(side_effect=aiohttp.ClientConnectorCertificateError(Mock(), cause)))
    with pytest.raises(CannotStart, match=words) as refusal:
        await lifecycle._connect(bot, "token")
    assert "network" not in str(refusal.value)
