import ast
import re
from string import Formatter

import polib
import pytest

from bot import i18n
from tests.bot.languages import speak


def marked_messages():
    messages = set()
    for module in i18n.FOLDER.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(module.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name("_" | "gettext_noop" | "ngettext"), [ast.Constant(message), *_]):
                    messages.add(message)
    return messages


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
        assert entry.translated() and re.search(r"[\u4e00-\u9fff、；。]", chinese), english
        assert skeleton(chinese) == skeleton(english), english


def test_other_locales_get_english():
    with i18n.using_locale("fr"):
        assert i18n._("Hint") == "Hint"
    with i18n.using_locale("zh-CN"):
        assert i18n._("Hint") == "提示"


@pytest.mark.parametrize("locale", ["zh-CN", "zh-TW"])
@pytest.mark.parametrize(
    ("command", "option", "typed"),
    [
        ("tour", "board", "8 a1 b3"),
        ("tour", "board", "6 random"),
        ("queens show", "size", "8 17"),
        ("queens show", "size", "100"),
        ("queens play", "game", "6"),
        ("knight", "board", "5"),
    ],
)
async def test_suggestions_are_in_chinese_and_mean_the_same_when_pasted(
    chat, monkeypatch, locale, command, option, typed
):
    async def names(text):
        return [choice["name"] for choice in await chat.ann.autocomplete(chat.channel, command, option, text)]

    english = await names(typed)
    speak(monkeypatch, locale)
    chinese = await names(typed)
    assert not re.search("from|to|closed|random|queens|coach|classic|private", " ".join(chinese))
    speak(monkeypatch, "en-US")
    assert [(await names(name))[0] for name in chinese] == english


async def test_a_chinese_word_is_completed(chat, monkeypatch):
    speak(monkeypatch, "zh-CN")
    (choice,) = await chat.ann.autocomplete(chat.channel, "tour", "board", "6 闭")
    assert choice["name"] == "6x6 从 a1 闭合"
