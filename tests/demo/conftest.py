"""The tests of a module share one browser and one demo, because starting them takes longer than most tests do."""

import shutil
import sys

import pytest

from tests.demo.browser import DESKTOP, PHONE, chromium, visiting
from tests.demo.process import WITH_PROBES, running, start_afresh


@pytest.fixture(scope="module")
def browser():
    """It cannot last for the whole run: while Playwright is open, its event loop keeps async tests from running."""
    if sys.platform == "win32" or not shutil.which("chromium"):
        pytest.skip("needs chromium")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def shared_demo():
    with running(WITH_PROBES) as demo:
        yield demo


@pytest.fixture(params=[PHONE, DESKTOP], ids=["phone", "desktop"])
def screen(request):
    """To choose other screens, a test parametrizes `screen` itself."""
    return request.param


@pytest.fixture
def ann(browser, shared_demo, screen, tmp_path):
    """A new visitor in an empty channel. Her last screen is saved in pytest's temporary folder."""
    start_afresh(shared_demo)
    with visiting(browser, shared_demo.url, screen) as visitor:
        yield visitor
        visitor.page.screenshot(path=tmp_path / "end.png", animations="disabled")
