"""An installed knightqueen has its command, tables, catalogues, migrations and page. Run it outside the checkout."""

import asyncio
import subprocess
import sys
import time
from pathlib import Path

from PIL import Image

from bot import demo, i18n
from bot.store.database import Database
from solvers import Board
from solvers.knight import known_counts, levels


def run(line):
    return subprocess.check_output([Path(sys.executable).with_name("knightqueen"), *line.split()], text=True)


def page_files(package):
    return sorted(file.name for file in (package / "page").iterdir())


async def migrate():
    database = Database("sqlite:///installed.db", time.time)
    await database.open()
    await database.close()


assert "site-packages" in i18n.FOLDER.parts
run("tour 8 a1 -o tour.gif")
assert Image.open("tour.gif").n_frames == 65
assert "of 666,090,624" in run("queens 18 5")
assert "724 solutions" in run("count 10 --live")
assert known_counts.look_up(Board(5, 5)).tours == 1728
assert levels.level(30).board.area == 36
for locale, word in (("zh-CN", "检查"), ("zh-TW", "檢查")):
    with i18n.using_locale(locale):
        assert i18n._("Check") == word
asyncio.run(migrate())
assert page_files(Path(demo.__file__).parent) == page_files(Path(__file__).parents[1] / "bot" / "demo")
print("The installed package works.")
