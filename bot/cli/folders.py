"""Files and folders that look the same whether they are on the disk or in an archive."""

import os
import stat
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, NoReturn

from bot.errors import Refusal
from bot.i18n import _


class File(NamedTuple):
    name: str
    path: str  # as the user would look for it, such as class.zip/ann/out.txt
    size: int
    read: Callable[[int], bytes]  # returns up to that many bytes from the start


class Folder(NamedTuple):
    name: str
    path: str
    items: Callable[[], list["Item"]]


Item = File | Folder


class NotOutput(Refusal):
    """The file is of a kind that we do not read, such as a link, notes or a PDF."""


def named_by_user(path: str, encoding: str) -> Item:
    """Unlike what lies in a folder, this may be a link, a pipe or standard input."""
    shown = decode_name(os.fsencode(path), encoding)
    if path != "-" and os.path.isdir(path):  # noqa: PTH112 (pathlib may raise)
        return Folder(shown, shown, partial(_list, path, shown, encoding))
    return File(shown, shown, 0, partial(_read, path))


def decode_name(name: bytes, encoding: str) -> str:
    for candidate in ("utf-8", encoding):
        with suppress(UnicodeError):
            return name.decode(candidate)
    return name.decode(errors="surrogateescape")  # loses no byte, so that different names stay different


@contextmanager
def refusing_os_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"{error.strerror}.") from None


def refuse_link(_most: int = 0) -> NoReturn:
    raise NotOutput(_("That is a link, and I do not follow links."))


def _refuse_pipe(_most: int) -> NoReturn:
    raise NotOutput(_("That is a pipe or a device, not a file."))


def _list(folder: str, shown: str, encoding: str) -> list[Item]:
    with refusing_os_errors(), os.scandir(folder) as entries:
        return [_item(entry, shown, encoding) for entry in entries]


def _item(entry: os.DirEntry[str], parent: str, encoding: str) -> Item:
    name = decode_name(os.fsencode(entry.name), encoding)
    shown = str(Path(parent, name))
    status = entry.stat(follow_symlinks=False)
    if stat.S_ISDIR(status.st_mode):
        return Folder(name, shown, partial(_list, entry.path, shown, encoding))
    if stat.S_ISREG(status.st_mode):
        return File(name, shown, status.st_size, partial(_read, entry.path))
    # A link could lead to a classmate's work, and a pipe would never end.
    return File(name, shown, 0, refuse_link if entry.is_symlink() else _refuse_pipe)


def _read(path: str, most: int) -> bytes:
    is_stdin = path == "-"
    with refusing_os_errors(), open(sys.stdin.fileno() if is_stdin else path, "rb", closefd=not is_stdin) as file:
        return file.read(most)
