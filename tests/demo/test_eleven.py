"""An 11×11 has more rows and columns than Discord has buttons, and must still fit a phone."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from bot.games import play
from bot.games.kinds import COLOURS, QUEENS_SLOT
from bot.games.match import Player
from bot.i18n import _, using_locale
from bot.store.database import Database
from bot.store.games import GameKey
from solvers.colours import Puzzle
from solvers.colours.game import Game
from tests.demo.browser import PHONE, visiting
from tests.demo.process import running
from tests.demo.test_phone import assert_fits, by_label
from tests.support.colours import ELEVEN

pytestmark = pytest.mark.slow

ANN = 101
TAPS = ["e1", "Hint", "…", "10", "Note", "11", "10", "🟧", "⬛", "Note", "…", "k", "Mark", "a10", "Done"]


async def store_game(path):
    database = Database(f"sqlite:///{path}", time.time)
    await database.open()
    start = play.StartRequest(1, COLOURS, Game(Puzzle.parse(ELEVEN)))
    await database.run(play.begin, QUEENS_SLOT, GameKey(ANN, True, "queens"), Player(ANN, "Ann", "en-US"), start)
    await database.close()


@pytest.mark.parametrize("locale", ["en-US", "zh-CN"])
def test_the_picture_the_news_and_the_buttons_are_in_view_together(browser, locale, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))  # the demo keeps its database there
    with running() as demo, visiting(browser, demo.url, PHONE) as ann, ThreadPoolExecutor() as pool:
        # Playwright's event loop has this thread.
        pool.submit(asyncio.run, store_game(*tmp_path.glob("*/demo.db"))).result()
        ann.choose_language(locale)
        assert_fits(message := ann.say("/queens play private"))
        ann.screenshot(tmp_path / "opening.png")
        for count, label in enumerate(TAPS):
            with using_locale(locale):
                by_label(message, _(label)).click()
            ann.settle()
            assert_fits(message)
            ann.screenshot(tmp_path / f"{count}.png")
