"""The demo in Chromium, on a phone and on a desktop. Each test leaves a screenshot in pytest's temporary folder."""

import re
import shutil
import sys

import pytest
from yarl import URL

from tests.demo.process import running

expect = pytest.importorskip("playwright.sync_api").expect

from tests.demo.browser import DESKTOP, PHONE, Visitor, button, chromium  # noqa: E402

pytestmark = pytest.mark.skipif(sys.platform == "win32" or not shutil.which("chromium"), reason="needs chromium")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def demo():
    with running([sys.executable, "-m", "tests.demo.probes"]) as demo:
        yield demo


@pytest.fixture(params=["phone", "desktop"])
def ann(request, browser, demo, tmp_path):
    phone = request.param == "phone"
    screen = {"viewport": PHONE if phone else DESKTOP, "is_mobile": phone, "has_touch": phone}
    with browser.new_context(**screen, timezone_id="Asia/Tokyo") as context:
        errors, addresses = [], []
        context.on("weberror", lambda error: errors.append(error.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        context.on("request", lambda request: addresses.append(request.url))
        yield (visitor := Visitor(context.new_page(), demo.url))
        visitor.page.screenshot(path=tmp_path / "end.png", animations="disabled")
        assert visitor.page.evaluate("log.scrollWidth <= log.clientWidth"), "nothing is too wide"
        assert not errors and all(address.startswith(demo.url) for address in addresses)


def in_view(locator):
    expect(locator).to_be_in_viewport(ratio=0.99)


def test_the_first_screen_welcomes_and_its_examples_run(ann, tmp_path):
    poster, examples = ann.page.locator("#poster"), ann.page.locator("#examples button")
    for part in (ann.page.get_by_role("heading", name="Welcome to knightqueen"), poster, *examples.all(), ann.line):
        in_view(part)
    ann.screenshot(tmp_path / "welcome.png")
    assert ann.page.request.get(poster.evaluate("image => image.src")).body().startswith(b"GIF")

    for example, words in zip(examples.all(), ("Knight's tour · 8×8", "4 queens", "Solution 1 of 92"), strict=True):
        example.click()
        expect(ann.messages.last).to_contain_text(words)
        in_view(ann.messages.last.locator(".picture"))
        in_view(ann.messages.last.locator(".controls"))
    ann.messages.last.locator(".picture").click()
    in_view(ann.page.get_by_role("dialog").get_by_role("img"))


def test_typing_by_keyboard_alone(ann):
    keys, offers = ann.page.keyboard, ann.page.get_by_role("listbox").get_by_role("option")
    keys.type("/queens next\n")
    expect(ann.messages.last).to_contain_text("Solution 1 of 92")

    keys.type("/tou")
    expect(offers.first).to_contain_text("/tour")
    keys.press("Tab")
    keys.type("6 cl")
    expect(offers).to_have_text([re.compile("6.*closed")])
    keys.press("ArrowDown")
    keys.press("Enter")
    expect(ann.messages.last).to_contain_text("/tour 6 closed")

    keys.type("/queens ne")
    expect(offers).to_have_count(1)
    offers.click()
    expect(ann.messages.last).to_contain_text("Solution 2 of 92")
    following = ann.messages.last.get_by_role("button", name="Next")
    for _ in range(10):
        keys.press("Shift+Tab")
        if following.evaluate("button => button === document.activeElement"):
            break
    for number in (3, 4):
        keys.press("Enter")
        expect(ann.messages.last).to_contain_text(f"Solution {number} of 92")

    keys.type("/tuor 8\n")
    expect(ann.notice).to_have_text("There is no such command. Try /tour.")
    expect(ann.line).to_have_value("/tuor 8")
    expect(ann.messages).to_have_count(3)


def test_an_edit_moves_nothing(ann):
    ann.say("/tour 5")
    message = ann.say("/probe accordion")
    grow = button(message, "Grow")
    place = pytest.approx(grow.bounding_box(), abs=1)
    grow.hover()
    expect(grow).to_have_css("background-color", "rgb(201, 51, 60)")
    ann.press(message, "Grow")
    expect(message).to_contain_text("Spare")
    assert grow.bounding_box() == place

    ann.page.evaluate("log.scrollTop = log.scrollHeight")
    place = pytest.approx(grow.bounding_box(), abs=1)
    message.get_by_role("combobox").select_option("Short")
    expect(message).not_to_contain_text("Long")
    assert grow.bounding_box() == place

    game = ann.say("/queens play 4")
    place = pytest.approx(button(game, "a1").bounding_box(), abs=1)
    for square in ("b1", "d2", "a3"):
        ann.press(game, square)
        assert button(game, "a1").bounding_box() == place
    ann.press(game, "c4")
    expect(game).to_contain_text("Solved")


def test_nothing_locks_while_the_bot_thinks(ann):
    ann.enter("/probe wait")
    expect(ann.thinking).to_have_text("knightqueen is thinking…")
    expect(ann.messages.first).to_contain_text("thinking")
    ann.enter("/queens next")
    solution = ann.messages.nth(1)
    solution.get_by_role("button", name="Next").click()
    expect(solution).to_contain_text("Solution 2 of 92")
    expect(ann.thinking).not_to_be_empty()

    place = pytest.approx(solution.bounding_box(), abs=1)
    bob = Visitor(ann.page.context.new_page(), ann.page.url)
    bob.enter("/probe release")
    expect(ann.messages.first).to_contain_text("At last")
    ann.settle()
    assert solution.bounding_box() == place


def test_two_people_three_languages_and_a_reload(ann):
    game = ann.say("/queens play 4")
    ann.press(game, "b1")
    secret = ann.say("/probe echo Psst private:true")
    expect(secret).to_contain_text("Only you can see this")

    ann.become("Bob")
    expect(secret).to_have_count(0)
    ann.press(game, "d2")
    expect(game.locator(".picture img")).to_have_attribute("alt", re.compile("b1.*d2"))
    for language, welcome, title in (("简体中文", "欢迎", "骑士周游"), ("繁體中文", "歡迎", "騎士巡遊")):
        ann.page.locator("#language").select_option(label=language)
        expect(ann.page.locator("h1")).to_contain_text(welcome)
        expect(ann.say("/tour 5")).to_contain_text(title)

    ann.page.reload()
    expect(ann.messages).to_have_count(3)
    in_view(ann.messages.last.locator(".controls"))
    expect(button(ann.page, "Bob")).to_have_attribute("aria-pressed", "true")
    ann.become("Ann")
    button(secret, "關閉").click()
    expect(secret).to_have_count(0)


def test_what_others_post_waits_out_of_the_way(ann):
    game = ann.say("/queens play 4")
    place = game.bounding_box()
    bob = Visitor(ann.page.context.new_page(), ann.page.url)
    bob.become("Bob")
    bob.say("/probe echo Psst private:true")
    bob.say("/tour 5")
    expect(ann.messages.last).to_contain_text("/tour 5")
    assert ann.messages.count() == 2 and game.bounding_box() == place
    button(ann.page, "New reply").click()
    in_view(ann.messages.last.locator(".controls"))
    expect(button(ann.page, "New reply")).to_be_hidden()


def test_dialogs_files_and_times(ann, tmp_path):
    solution = ann.say("/queens show 8")
    solution.get_by_role("button", name="Go to").click()
    in_view(ann.page.get_by_role("dialog").get_by_role("textbox"))
    ann.screenshot(tmp_path / "dialog.png")
    ann.page.keyboard.type("17\n")
    expect(solution).to_contain_text("Solution 17 of 92")

    def attach(data):
        with ann.page.expect_file_chooser() as chooser:
            button(ann.page, "Attach a file").click()
        chooser.value.set_files({"name": "棋 #1.txt", "mimeType": "text/plain", "buffer": data})

    attach(bytes(11 << 20))
    expect(ann.notice).to_contain_text("over the limit")
    attach(b"a1 b3")
    expect(ann.page.locator("#composer")).to_contain_text("棋 #1.txt")
    with ann.page.expect_download() as download:
        ann.say("/probe shout").get_by_role("link", name="loud-棋 #1.txt").click()
    assert download.value.path().read_bytes() == b"A1 B3"

    times = ann.say("/probe echo <t:0:f>, <t:0:R>, <b>plain</b> `/queens next`")
    expect(times).to_contain_text(re.compile(r"January 1, 1970 at 9:00\sAM, \d\d years ago, <b>plain</b>"))
    button(times, "/queens next").click()
    expect(ann.messages.last).to_contain_text("Solution 18 of 92")


def test_it_says_when_the_bot_has_stopped_and_comes_back_with_it(ann, demo, tmp_path):
    ann.say("/queens next")
    ann.enter("/probe wait")
    expect(ann.messages).to_have_count(2)
    demo.terminate()
    in_view(ann.page.get_by_text("The bot has stopped"))
    expect(ann.thinking).to_be_hidden()
    ann.page.screenshot(path=tmp_path / "stopped.png")
    demo.wait()
    with running(port=URL(demo.url).port):
        expect(ann.messages).to_have_count(0)
        expect(ann.say("/queens next")).to_contain_text("Solution 1 of 92")
