"""The command line and the demo, as real processes."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

KNIGHTQUEEN = Path(sys.executable).with_name("knightqueen")

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals")


def test_ctrl_c_stops_a_count_that_would_take_years():
    with subprocess.Popen([KNIGHTQUEEN, "count", "27", "--live"], stderr=subprocess.PIPE, text=True) as counting:
        try:
            while sum(psutil.Process(counting.pid).cpu_times()[:2]) < 2 and counting.poll() is None:
                time.sleep(0.1)
            counting.send_signal(signal.SIGINT)
            assert counting.wait(20) == 130 and "Traceback" not in counting.stderr.read()
        finally:
            counting.kill()


@pytest.fixture
def page(tmp_path):
    playwright = pytest.importorskip("playwright.sync_api")
    if not (chromium := shutil.which("chromium")):
        pytest.skip("no chromium on PATH")
    with subprocess.Popen(
        [KNIGHTQUEEN, "demo", "--no-browser"], stdout=subprocess.PIPE, text=True, cwd=tmp_path
    ) as demo:
        try:
            url = re.search(r"http://127\.0\.0\.1\S+", demo.stdout.readline())[0]
            with playwright.sync_playwright() as driver:
                page = driver.chromium.launch(executable_path=chromium).new_page(viewport={"width": 430, "height": 950})
                page.goto(url)
                yield page
        finally:
            demo.terminate()
    assert demo.returncode == 0


def test_the_demo_in_a_browser(page, tmp_path):
    """The screenshots stay in pytest's temporary folder, for a look at phone size."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    channel = page.locator("#channel-message-list")

    def shows(words):
        expect(channel).to_contain_text(words)
        page.screenshot(path=tmp_path / f"{re.sub('[^a-z0-9]+', '-', words.lower())}.png")

    def press(label, words):
        channel.get_by_role("button", name=label, exact=True).last.click()
        shows(words)

    def say(line, words):
        page.get_by_placeholder("Message #puzzles").press_sequentially(line, delay=15)
        page.keyboard.press("Enter")
        shows(words)

    for words in ("Welcome to knightqueen", "Knight's tour · 8×8", "Solution 1 of 92", "4 queens · Coach"):
        shows(words)
    press("Still", "Animate")
    press("Next", "Solution 2 of 92")
    for placed, square in enumerate(("b1", "d2", "a3"), 1):
        press(square, f"{placed} of 4")
    press("c4", "Solved in 4 moves")
    say("/tour 6 c3", "tour from c3")
    say("/watch queens 4", "in 12 steps")
    say("/knight 5 a1", "visited 1 of 25")
    press("b3", "visited 2 of 25")
