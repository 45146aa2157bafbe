"""`knightqueen run`, `demo` and `backup`. Only the first two load Discord, so that a backup takes little memory."""

import sqlite3
from argparse import Namespace
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.cli.output import ANSWERED, CannotWrite, say, writing
from bot.errors import CannotStart
from bot.settings import load_settings
from bot.store import engines


def run(arguments: Namespace) -> int:
    from bot.lifecycle import run_bot

    run_bot(load_settings())
    return ANSWERED


def demo(arguments: Namespace) -> int:
    if not find_spec("markdown_it"):
        raise CannotStart('The demo needs extra packages. In the checkout, run `make demo`, or: pip install ".[demo]"')
    from bot.demo.site import show_demo

    show_demo(arguments.port, open_browser=not arguments.no_browser)
    return ANSWERED


def backup(arguments: Namespace) -> int:
    """A copy of the SQLite database, which is whole even while the bot is writing to it."""
    database, target = _database_file(), arguments.file
    if target.resolve() == database:
        raise CannotWrite(f"{target} is the database itself. Choose another name for the backup.")
    if target.is_dir() or not target.parent.is_dir():
        raise CannotWrite(f"Cannot write {target}: name a file, in a folder that exists.")
    # The copy takes its name only when it is complete, so a failure leaves an earlier backup as it was.
    with writing(target), TemporaryDirectory(dir=target.parent) as folder:
        copy = Path(folder, target.name)
        copy.touch(0o600)  # it holds people's names
        _copy(database, copy)
        copy.replace(target)
    say(f"Saved {database} as {target}.")
    return ANSWERED


def _database_file() -> Path:
    url = load_settings().database_url
    if engines.is_postgres(url):
        raise CannotStart('The games are in PostgreSQL. Run: pg_dump --format=custom --file=saved.dump "$DATABASE_URL"')
    file = engines.sqlite_file(url)
    if not file.is_file():
        raise CannotStart(f"There is no database at {file}. Run this in the bot's folder, or set DATABASE_URL.")
    return file


def _copy(database: Path, copy: Path) -> None:
    try:
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("VACUUM INTO ?", [str(copy)])
    except sqlite3.Error as error:
        raise CannotStart(f"Cannot back up {database}: {error}.") from error
