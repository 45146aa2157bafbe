"""A zip as a folder. Nothing is written to disk, and no file is expanded beyond the size that its header gives."""

import io
import re
import stat
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from typing import NoReturn
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from bot.cli.folders import File, Folder, Item, decode_name, refuse_link
from bot.errors import Refusal
from bot.i18n import _

_MOST_ENTRIES = 50_000
_MOST_INDEX_BYTES = 8 << 20

# Two of an entry's flags.
_ENCRYPTED = 0x1
_UTF8_NAME = 0x800
_SHORTEST_HEADER = 30  # bytes
_NEXT_NAME = re.compile(
    r"""
    (?: \.{0,2} [/\\] )*+  # leaving out "../" keeps ann/../bob/out.txt among Ann's files
    (?P<name> [^/\\]* )
    (?P<slash> [/\\]? )    # some tools on Windows write backslashes
    """,
    re.VERBOSE,
)

Entry = tuple[str, ZipInfo]  # the path below the folder in question, and the header


class _Source(io.BufferedReader):
    """ZipFile reads the whole index in one call and parses it before we can count, so that call has a limit."""

    is_indexed = False

    def read(self, size: int | None = -1, /) -> bytes:
        if not self.is_indexed and size is not None and size > _MOST_INDEX_BYTES:
            _refuse_as_crowded()
        return super().read(size)


def open_zip(file: File, content: io.FileIO | io.BytesIO, encoding: str, listed: int = 0) -> tuple[Folder, int]:
    """Returns the folder, and how many entries are now listed. `listed` is how many the student's other zips have."""
    source = _Source(content)
    with _refusing_damage():
        archive = ZipFile(source)
    source.is_indexed = True
    listed += len(archive.infolist())
    if listed > _MOST_ENTRIES:
        _refuse_as_crowded()
    _inspect(archive.infolist())
    entries = [(_name(header, encoding), header) for header in archive.infolist()]
    return Folder(file.name, file.path, partial(_list, archive, file.path, entries)), listed


def _inspect(headers: list[ZipInfo]) -> None:
    if any(header.flag_bits & _ENCRYPTED for header in headers):
        raise Refusal(_("The zip is protected by a password. Unpack it first."))
    # zipfile would expand bzip2 and LZMA without any limit.
    if any(header.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for header in headers):
        raise Refusal(_("The zip uses a compression that I do not read, such as bzip2 or LZMA. Unpack it first."))
    # Entries that share their bytes let a small archive expand without end.
    for header, following in pairwise(sorted(headers, key=lambda header: header.header_offset)):
        if header.header_offset + _SHORTEST_HEADER + header.compress_size > following.header_offset:
            _refuse_as_damaged()


def _name(header: ZipInfo, encoding: str) -> str:
    if header.flag_bits & _UTF8_NAME:
        return header.orig_filename
    return decode_name(header.orig_filename.encode("cp437"), encoding)  # zipfile took the bytes to be cp437


def _list(archive: ZipFile, parent: str, entries: list[Entry]) -> list[Item]:
    items: list[Item] = []
    folders: dict[str, list[Entry]] = defaultdict(list)
    for path, header in entries:
        match = _NEXT_NAME.match(path)
        assert match  # every part of the pattern is optional
        name, slash = match.group("name", "slash")
        if slash:
            folders[name].append((path[match.end() :], header))
        elif name:
            unix_mode = header.external_attr >> 16
            read = refuse_link if stat.S_ISLNK(unix_mode) else partial(_read, archive, header)
            items.append(File(name, f"{parent}/{name}", header.file_size, read))
    for name, inside in folders.items():
        items.append(Folder(name, f"{parent}/{name}", partial(_list, archive, f"{parent}/{name}", inside)))
    return items


def _read(archive: ZipFile, header: ZipInfo, most: int) -> bytes:
    size = min(most, header.file_size)
    with _refusing_damage(), archive.open(header) as member:
        data = member.read(size + 1)  # the extra byte makes zipfile reach the end, where it compares the checksum
    if len(data) < size:
        _refuse_as_damaged()
    return data[:size]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except (BadZipFile, zlib.error, EOFError, NotImplementedError, OSError, OverflowError, ValueError):
        _refuse_as_damaged()


def _refuse_as_damaged() -> NoReturn:
    raise Refusal(_("The zip is damaged, or is not a zip."))


def _refuse_as_crowded() -> NoReturn:
    raise Refusal(_("The zip lists too many files. I read up to {most:,}.").format(most=_MOST_ENTRIES))
