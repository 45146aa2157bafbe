import re
from string import Formatter

import polib
import pytest
from babel.messages.extract import extract_from_dir

from bot import i18n


def marked_messages():
    found = extract_from_dir(i18n.FOLDER.parent, keywords={"_": None, "later": None, "ngettext": (1,)})
    return {message for _file, _line, message, *_rest in found}


def skeleton(text):
    """What a translation must keep: placeholders with their formats, things to type, and bold marks."""
    placeholders = {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}
    return placeholders, sorted(re.findall("`.*?`", text)), text.count("**")


@pytest.mark.parametrize("locale", ["zh-CN", "zh-TW"])
def test_catalogues_are_complete_and_match(locale):
    entries = {entry.msgid: entry for entry in polib.pofile(str(i18n.FOLDER / f"{locale}.po"))}
    assert entries.keys() == marked_messages()
    for english, entry in entries.items():
        chinese = entry.msgstr or entry.msgstr_plural[0]
        assert entry.translated() and re.search(r"[\u4e00-\u9fff]", chinese), english
        assert skeleton(chinese) == skeleton(english), english


def test_other_locales_get_english():
    with i18n.speaking("fr"):
        assert i18n._("Hint") == "Hint"
    with i18n.speaking("zh-CN"):
        assert i18n._("Hint") == "提示"
