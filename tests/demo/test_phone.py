"""On a phone, every game and step shows its picture, what just happened and all its buttons together."""

import pytest
from playwright.sync_api import expect

from bot.commands.help import TOPICS
from bot.i18n import _, using_locale
from tests.demo.browser import PHONE, button, in_view

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("screen", [PHONE], ids=["phone"])]

# Each command, and the buttons to press under its reply. Ann and Bob are people to become, and "?" is the first button.
PLAYS = {
    "queens": [
        ("/queens play 4 private", ["a1", "b2", "a2", "Hint", "a2", "b2", "a1", "b1", "d2", "a3", "c4"]),
        ("/queens play 10", ["a1", "b2", "10", "Hint", "Bob", "7", "j7", "Ann", "Undo", "Undo", "1", "e1"]),
        ("/queens play 5 classic private", ["a1", "b2", "Check", "c3", "d4", "e5", "Check"]),
    ],
    "colours": [
        (
            "/queens play 10 colours private",
            ["Note", "3", "4", "5", "Cancel", "Note", "Mark", "10", "a10", "b10", "c10", "d10", "e10", "Done", "More"],
        ),
        ("/queens play 9 colours", ["a1", "b2", "Bob", "Note", "c", "Ann", "Undo", "Hint", "More"]),
        ("/daily", ["Hint"] * 4),
    ],
    "knight": [
        ("/knight 12 f6", ["Hint", "?", "?", "?", "Hint"]),
        ("/knight puzzle 30 private", ["Hint", "?", "?", "?", "?", "Hint", "More", "Give up"]),
    ],
    "steps": [
        ("/watch queens 8", ["Step through", "Next dead end", "Forward", "Forward", "Last"]),
        ("/watch queens 8", ["Tree", "Back", "First", "Next dead end", "Forward", "Board", "Animate"]),
        ("/watch tour 8 a1 edges", ["Step through", "Forward", "Forward", "Next dead end", "Forward"]),
        ("/queens show 8", ["Previous"]),
    ],
}


def assert_fits(message):
    status = message.locator(".embed").nth(1)
    in_view(message.locator(".picture"), status, message.locator(".controls"))
    lines = status.locator(".text").first.evaluate(
        "text => text.offsetHeight / parseFloat(getComputedStyle(text).lineHeight)"
    )
    assert round(lines) <= 3, status.inner_text()
    for row in message.locator(".controls .row").all():
        assert row.bounding_box()["height"] < 40, f"a row wraps: {row.inner_text()}"


@pytest.mark.parametrize("locale", ["en-US", "zh-CN", "zh-TW"])
@pytest.mark.parametrize("kind", PLAYS)
def test_the_picture_the_news_and_the_buttons_are_in_view_together(ann, kind, locale, tmp_path):
    ann.choose_language(locale)
    for number, (line, labels) in enumerate(PLAYS[kind]):
        message = ann.say(line)
        assert_fits(message)
        for count, label in enumerate(labels):
            if label in ("Ann", "Bob"):
                ann.become(label)
                continue
            with using_locale(locale):
                (message.locator(".control").first if label == "?" else by_label(message, _(label))).click()
            ann.settle()
            assert_fits(message)
            ann.page.screenshot(path=tmp_path / f"{number}-{count}.png", animations="disabled")


@pytest.mark.parametrize("locale", ["en-US", "zh-CN", "zh-TW"])
def test_each_page_of_the_help_is_one_screen(ann, locale, tmp_path):
    ann.choose_language(locale)
    message = ann.say("/help")

    def assert_whole(name):
        ann.page.screenshot(path=tmp_path / f"{name}.png", animations="disabled")
        in_view(message, message.locator(".controls"))
        for row in message.locator(".controls .row").all():
            assert row.bounding_box()["height"] < 40, f"a row wraps: {row.inner_text()}"

    assert_whole("front")
    with using_locale(locale):
        for name, topic in TOPICS.items():
            ann.press(message, _(topic.title))
            expect(message.get_by_role("heading").first).to_have_text(_(topic.title))
            assert_whole(name)
            ann.press(message, _("All topics"))


def by_label(message, label):
    """The hinted square's button also has a bulb."""
    found = button(message, label).or_(button(message, f"💡 {label}"))
    expect(found).to_be_visible()
    return found
