"""A person at the demo's page, in Chromium."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 720}

expect.set_options(timeout=30_000)


@contextmanager
def chromium():
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])


class Visitor:
    def __init__(self, page, url):
        self.page = page
        self.line, self.messages = page.locator("#line"), page.get_by_role("article")
        self.notice, self.thinking = page.locator("#notice"), page.get_by_role("status")
        page.goto(url)
        expect(self.line).to_be_visible()

    def enter(self, line):
        self.line.fill(line)
        self.line.press("Enter")

    def say(self, line):
        """Enter a command, and return its reply."""
        count = self.messages.count()
        self.enter(line)
        expect(self.messages).to_have_count(count + 1)
        self.settle()
        return self.page.locator(f'[data-message="{self.messages.last.get_attribute("data-message")}"]')

    def press(self, message, label):
        button(message, label).click()
        self.settle()

    def become(self, name):
        button(self.page, name).click()
        expect(button(self.page, name)).to_have_attribute("aria-pressed", "true")

    def settle(self):
        expect(self.thinking).to_be_empty()

    def pictures_loaded(self):
        for picture in self.page.locator("img").all():
            picture.evaluate("image => image.decode()")

    def screenshot(self, path):
        self.pictures_loaded()
        self.page.screenshot(path=path, animations="disabled")


def button(within, label):
    return within.get_by_role("button", name=label, exact=True)
