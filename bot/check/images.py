"""Opens a picture that somebody sent, within limits on time and memory, and makes it small and upright."""

import math
import re
import struct
from collections.abc import Callable, Iterator
from contextlib import suppress
from io import BytesIO
from itertools import islice
from typing import NamedTuple

from PIL import ExifTags, Image, ImageFile, ImageOps, JpegImagePlugin, PngImagePlugin, WebPImagePlugin

from bot.check.job.decoding import picture_format
from bot.errors import Refusal
from bot.i18n import _

_MOST_BYTES = 10 << 20
_MOST_PARTS = 20_000  # chunks or segments; an encoder that cut 10 MB into chunks of 1 kB would make half as many
_MOST_SCANS = 20  # a progressive JPEG usually has ten, and each is a pass over the whole picture
_MOST_TABLE_BYTES = 1 << 16  # in all the segments of a JPEG that say how to decode it, which need under 5 kB
_WORKING_PIXELS = 1920 * 1080  # a larger picture is shrunk, and its grid lines still show
_SHORTEST_SIDE = 50  # pixels; no board fits in less
_STRIP_PIXELS = 1 << 19  # how many are converted at a time

# In a JPEG, 0xFF begins a marker, unless it is padding or belongs to the data of a scan.
_JPEG_MARKER = re.compile(rb"\xff[^\x00\xd0-\xd7\xff]")
_JPEG_SCAN, _JPEG_EXIF, _JPEG_END = b"\xff\xda", b"\xff\xe1", b"\xff\xd9"
# Three kinds of frame header, Huffman and quantisation tables, the restart interval, and Adobe's colour space.
_JPEG_TABLES = {bytes([0xFF, marker]) for marker in (0xC0, 0xC1, 0xC2, 0xC4, 0xDB, 0xDD, 0xEE)}
_EXIF_PREFIX = b"Exif\0\0"


class _Stripped(NamedTuple):
    """A file with only the parts that hold its pixels. Pillow parses any others, and some take seconds or gigabytes."""

    file: bytes
    exif: bytes


class _Format(NamedTuple):
    strip: Callable[[bytes], _Stripped]
    # `Image.open` would apply a size limit of its own, with a warning, before we could apply ours.
    open: Callable[[BytesIO], ImageFile.ImageFile]
    most_megapixels: int  # as many as its decoder can hold in about 100 MB


def refuse_if_too_large(size: int) -> None:
    if size > _MOST_BYTES:
        raise Refusal(_("That picture is over {most} MB. Crop it to the board.").format(most=_MOST_BYTES >> 20))


def open_image(data: bytes) -> Image.Image | None:
    """None if it is too thin to hold a board."""
    refuse_if_too_large(len(data))
    name = picture_format(data) or "PNG"
    if name not in _FORMATS:
        raise Refusal(_("I can't read {format} pictures. Send a PNG, JPEG or WebP.").format(format=name))
    try:
        stripped = _FORMATS[name].strip(data)
        image = _open(stripped.file, _FORMATS[name])
        # This comes before decoding, because a picture of one row or one column takes several times the memory.
        if min(image.size) < _SHORTEST_SIDE * _shrinkage(image):
            return None
        image = _shrunk(image)
    except Refusal:
        raise
    except Exception as error:  # Pillow has no one exception for a damaged file.
        raise Refusal(_("That picture is damaged, so I can't open it. Take the screenshot again.")) from error
    image.getexif()[ExifTags.Base.Orientation] = _orientation(stripped.exif)
    return ImageOps.exif_transpose(image)


def _too_slow() -> Refusal:
    return Refusal(_("That picture is saved in a way that takes too long to open. Take the screenshot again."))


def _open(file: bytes, format: _Format) -> Image.Image:
    """Reads only the header."""
    image = format.open(BytesIO(file))
    # The limits allow for three channels, and a progressive JPEG takes memory for each that it has.
    most = format.most_megapixels * 3 // 4 if image.mode == "CMYK" else format.most_megapixels
    if image.width * image.height > most * 10**6:
        raise Refusal(_("That picture is over {most} megapixels. Crop it to the board.").format(most=most))
    # A JPEG decoder that is fed in blocks starts again on whatever it could not finish, however long that is.
    image.decodermaxblock = len(file)
    return image


def _shrunk(image: Image.Image) -> Image.Image:
    """The picture in RGB at its working size. It is converted in strips, so that it is never in memory twice."""
    if _shrinkage(image) > 1:
        image.draft(None, (image.width // 2, image.height // 2))  # a JPEG is then decoded at half its size
    factor = _shrinkage(image)
    shrunk = Image.new("RGB", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    rows = factor * math.ceil(_STRIP_PIXELS / factor / image.width)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        shrunk.paste(_on_white(strip).reduce(factor), (0, top // factor))
    return shrunk


def _shrinkage(image: Image.Image) -> int:
    """How many times smaller each side has to become."""
    return math.ceil(math.sqrt(image.width * image.height / _WORKING_PIXELS))


def _on_white(image: Image.Image) -> Image.Image:
    if image.mode == "I;16":  # Converting 16-bit grey would clip it and not scale it.
        image = image.point(lambda grey: grey / 256)
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    white = Image.new("RGB", image.size, "white")
    white.paste(image, mask=image)
    return white


def _orientation(exif: bytes) -> int:
    """Which way up the camera was held, where 1 is upright.

    Pillow's own parser would copy the value of every tag, and thousands of tags can each claim the whole block.
    """
    tiff = exif.removeprefix(_EXIF_PREFIX)
    order = "<" if tiff.startswith(b"II") else ">"
    with suppress(struct.error):
        (directory,) = struct.unpack_from(order + "I", tiff, 4)
        (count,) = struct.unpack_from(order + "H", tiff, directory)
        for entry in range(count):
            tag, _type, _length, value = struct.unpack_from(order + "HHIH", tiff, directory + 2 + 12 * entry)
            if tag == ExifTags.Base.Orientation:
                return int(value)
    return 1


def _strip_png(data: bytes) -> _Stripped:
    """Of an animation, this leaves the still picture that it begins with."""
    kept = [data[:8]]
    exif = b""
    for name, chunk in _within_limit(_png_chunks(data)):
        if name in (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND"):
            kept.append(chunk)
        elif name == b"eXIf":
            exif = chunk[8:]
    return _Stripped(b"".join(kept), exif)


def _png_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    start = 8  # after the signature
    name = b""
    while name != b"IEND" and start + 8 <= len(data):
        length, name = struct.unpack_from(">I4s", data, start)
        end = start + 8 + length + 4  # its header, its content and its checksum
        yield name, data[start:end]
        start = end


def _strip_jpeg(data: bytes) -> _Stripped:
    kept = [data[:2]]
    exif = b""
    table_bytes = 0
    for marker, segment in _within_limit(_jpeg_segments(data)):
        if marker in (_JPEG_SCAN, _JPEG_END):
            kept.append(segment)
        elif marker in _JPEG_TABLES:
            kept.append(segment)
            table_bytes += len(segment)
        elif marker == _JPEG_EXIF and segment.startswith(_EXIF_PREFIX, 4):
            exif = exif or segment[4:]
    file = b"".join(kept)
    # Scans are counted in the bytes, since the decoder may find one inside a segment whose length is wrong.
    if file.count(_JPEG_SCAN) > _MOST_SCANS or table_bytes > _MOST_TABLE_BYTES:
        raise _too_slow()
    return _Stripped(file, exif)


def _jpeg_segments(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    found = _JPEG_MARKER.search(data, 2)
    while found and found[0] != _JPEG_END:
        marker, start = found[0], found.start()
        (length,) = struct.unpack_from(">H", data, start + 2)
        end = start + 2 + length
        found = _JPEG_MARKER.search(data, end)
        if marker == _JPEG_SCAN:  # Its length covers only its header, and its data runs up to the next marker.
            end = found.start() if found else len(data)
        yield marker, data[start:end]
    if found:
        yield _JPEG_END, _JPEG_END


def _strip_webp(data: bytes) -> _Stripped:
    kept = [b"WEBP"]
    exif = b""
    for name, chunk in _within_limit(_webp_chunks(data)):
        if name in (b"VP8X", b"ALPH", b"VP8 ", b"VP8L"):
            kept.append(chunk)
        elif name == b"EXIF":
            exif = chunk[8:]
        elif name == b"ANIM":
            raise Refusal(_("That picture is animated. Send a still screenshot."))
    length = struct.pack("<I", sum(map(len, kept)))
    return _Stripped(b"".join([b"RIFF", length, *kept]), exif)


def _webp_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    (file_length,) = struct.unpack_from("<I", data, 4)
    start = 12
    while start <= file_length:
        name, length = struct.unpack_from("<4sI", data, start)
        end = start + 8 + length + length % 2  # a chunk is padded to an even length
        yield name, data[start:end]
        start = end


def _within_limit(parts: Iterator[tuple[bytes, bytes]]) -> Iterator[tuple[bytes, bytes]]:
    yield from islice(parts, _MOST_PARTS)
    if next(parts, None):
        raise _too_slow()


_FORMATS = {
    "PNG": _Format(_strip_png, PngImagePlugin.PngImageFile, most_megapixels=15),  # a 5K screen has 14.7
    "JPEG": _Format(_strip_jpeg, JpegImagePlugin.JpegImageFile, most_megapixels=15),
    "WebP": _Format(_strip_webp, WebPImagePlugin.WebPImageFile, most_megapixels=5),  # a large phone has 4.6
}
