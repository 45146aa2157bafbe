"""Who can reach the demo."""

import subprocess
import sys

import aiohttp
import psutil
import pytest
from yarl import URL

from tests.demo.process import KNIGHTQUEEN, running

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends signals")


@pytest.fixture(scope="module")
def demo():
    with running() as demo:
        yield demo


def listening(demo):
    return [each.laddr for each in psutil.Process(demo.pid).net_connections() if each.status == psutil.CONN_LISTEN]


async def test_only_its_own_page_can_drive_it(demo):
    async with aiohttp.ClientSession(demo.url) as session:
        async with session.ws_connect("/visit", origin=demo.url.removesuffix("/")) as socket:
            await socket.send_json({"id": 1, "do": "suggest", "line": "/hel"})
            assert (await socket.receive_json())["offers"][0]["line"] == "/help"
        for origin in ("http://other.invalid", "http://127.0.0.1", "null"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await session.ws_connect("/visit", origin=origin)
        async with session.get("/") as page:
            assert "frame-ancestors 'none'" in page.headers["Content-Security-Policy"]


async def test_its_page_and_its_discord_listen_on_this_machine_only(demo):
    assert [address.ip for address in listening(demo)] == ["127.0.0.1"] * 2
    for _, port in listening(demo):
        for headers in ({"Origin": "http://other.invalid"}, {"Host": f"other.invalid:{port}"}):
            async with aiohttp.request("GET", f"http://127.0.0.1:{port}/", headers=headers) as response:
                assert response.status == 403


@pytest.mark.slow
def test_a_port_that_is_taken(demo):
    second = subprocess.run([*KNIGHTQUEEN, "demo", "--port", str(URL(demo.url).port)], capture_output=True, text=True)
    assert second.returncode == 1 and second.stderr.endswith("Try another --port.\n")
