"""Drives the table's screens in a browser, for the tests and the benchmark."""

import re
from contextlib import contextmanager
from time import monotonic

from playwright.sync_api import expect

from rulecore.table.access import Access


def game_master_url(server):
    access = Access(server.data)
    return f"{server.url}/play/game-master?token={access.token}&gm={access.gm_key}"


def join_url(server):
    return Access(server.data).join_url(server.url)


class Screen:
    def __init__(self, page):
        self.page = page
        self._tapped = {}
        self.card = page.locator(".rc-table-card")
        self.log = page.locator(".rc-table-log")
        self.entries = page.locator(".rc-table-log > li")

    def ready(self):
        expect(self.page.locator("#rc-table-log h2")).to_be_visible()
        return self

    def tap(self, text, within=None, exact=False):
        scope = within or self.page.locator(".rc-table")
        with self._unhurried(text):
            scope.get_by_role("button", name=text, exact=exact).first.click()

    @contextmanager
    def _unhurried(self, text):
        """The same button twice in half a second would count as a double tap."""
        self.page.wait_for_timeout(max(0, 550 - 1000 * (monotonic() - self._tapped.get(text, 0))))
        yield
        self._tapped[text] = monotonic()

    def piece(self, name):
        heading = self.page.locator("h3", has_text=re.compile(f"^{name}(hidden)?$"))
        return self.page.locator(".rc-table-piece").filter(has=heading).first

    def move(self, piece, label):
        self.tap(label, self.piece(piece), exact=True)

    def set(self, **inputs):
        for name, value in inputs.items():
            box = self.card.locator(f".rc-input-{name} :is(input, select)")
            if isinstance(value, bool):
                box.set_checked(value)
            elif box.evaluate("box => box.tagName") == "SELECT":
                box.select_option(label=value)
            else:
                box.fill(str(value))

    def go(self):
        with self._unhurried("Roll"):
            self.card.locator(".rc-table-go .primary").click()
        expect(self.card).to_be_hidden()

    def edit(self, piece, **inputs):
        self.move(piece, "Edit")
        self.set(**inputs)
        self.go()

    def throw(self, entry):
        box = self.card.locator("input[name=entry]")
        with self._unhurried("Enter"):
            box.fill(str(entry))
            box.press("Enter")

    def enter(self, *entries):
        self.tap("Enter dice", self.card)
        for made, entry in enumerate(entries):
            expect(self.card.locator(f"input[name=step][value$='-{made}']")).to_be_attached()
            self.throw(entry)
        expect(self.card).to_be_hidden()

    def tap_symbols(self, *symbols):
        self.tap("Enter dice", self.card)
        for symbol in symbols:
            self.card.get_by_role("button", name=symbol, exact=True).click()
        self.tap("Enter", self.card, exact=True)
        expect(self.card).to_be_hidden()

    def upload(self, form, content):
        file = {"name": "upload.txt", "mimeType": "text/plain", "buffer": content}
        self.page.locator(f"form[data-action={form}] input").set_input_files(file)

    def download(self, label):
        with self.page.expect_download() as download:
            self.tap(label)
        return download.value.path().read_bytes()

    def say(self, form, text):
        box = self.page.locator(f"form[data-action={form}] input[name=text]")
        box.fill(text)
        box.press("Enter")

    def unfold(self, title):
        self.page.locator(".rc-table summary", has_text=title).first.click()
