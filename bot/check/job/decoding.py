"""Whether a file is a picture or a text, and what its text is.

No detector can name the encoding of a board of two symbols, so we have to be told it.
"""

import logging
import re

from bs4 import UnicodeDammit

from bot.errors import Refusal

# How each kind of picture begins. Asking Pillow would slow down the check of a small text.
_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WebP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0\0\0",
    "TIFF": rb"II\*\0|MM\0\*",
    "AVIF": rb"....ftypavi[fs]",
    "HEIC": rb"....ftyp(hei[cx]|m[is]f1)",
    "JPEG XL": rb"\xff\x0a|\0\0\0\x0cJXL ",
    "SVG": rb"(<\?xml[^>]*>\s*)?(<![^>]*>\s*)*<svg\b",
}

_CONTROL = re.compile(r"[\x01-\x06\x0e-\x19]")
FIRST_PAGE = 4096  # bytes, which are enough to tell what kind of file it is

# What a Windows console writes, for each of Discord's languages where that is not Windows-1252.
_ENCODINGS = {
    "gb18030": "zh-CN",
    "cp950": "zh-TW",
    "cp932": "ja",
    "cp949": "ko",
    "cp874": "th",
    "cp1250": "cs hr hu pl ro",
    "cp1251": "bg ru uk",
    "cp1253": "el",
    "cp1254": "tr",
    "cp1257": "lt",
    "cp1258": "vi",
}

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # it warns that an empty file could not be decoded


class NotUtf8(Refusal):
    """A file got no verdict, and its encoding is the likely cause."""


def picture_format(data: bytes) -> str | None:
    for name, signature in _SIGNATURES.items():
        if re.match(signature, data[:FIRST_PAGE], re.DOTALL):
            return name
    return None


def is_binary(data: bytes, encoding: str) -> bool:
    """A C program may print a stray zero byte, or a control character as its queen. Only a binary file has both."""
    text = text_of(data[:FIRST_PAGE], encoding)
    return "\0" in text and _CONTROL.search(text) is not None


def encoding_of(locale: str) -> str:
    return next((encoding for encoding, locales in _ENCODINGS.items() if locale in locales.split()), "cp1252")


def decode(data: bytes, encoding: str) -> tuple[str, bool]:
    """The text, and whether the file is in Unicode. A byte order mark comes first, then UTF-8, and then `encoding`."""
    # Any bytes are valid Latin-1, so the library never goes on to ask a detector that happens to be installed.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", encoding, "latin-1"])
    return decoded.unicode_markup or "", (decoded.original_encoding or "utf").lower().startswith("utf")


def text_of(data: bytes, encoding: str) -> str:
    return decode(data, encoding)[0]
