"""gettext, in the language of whoever is being answered."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from io import BytesIO
from pathlib import Path

import polib

FOLDER = Path(__file__).with_name("locales")

# Each interaction runs in a task of its own, and so has its own value.
_locale = ContextVar("locale", default="en-US")


@cache
def _catalogue(locale: str) -> gettext.NullTranslations:
    source = FOLDER / f"{locale}.po"
    if not source.exists():
        return gettext.NullTranslations()
    return gettext.GNUTranslations(BytesIO(polib.pofile(str(source)).to_binary()))


@contextmanager
def using_locale(locale: str) -> Iterator[None]:
    """`locale` is one of Discord's, such as zh-TW."""
    token = _locale.set(locale)
    try:
        yield
    finally:
        _locale.reset(token)


def _(message: str) -> str:
    return _catalogue(_locale.get()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    return _catalogue(_locale.get()).ngettext(one, many, count)


def gettext_noop(message: str) -> str:
    """Marks a message for translation without translating it, for use before the reader's language is known."""
    return message
