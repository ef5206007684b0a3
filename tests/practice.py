"""Using the practice table's page as a person would."""

import re

from playwright.sync_api import expect

_OVERFLOWING = """[...document.querySelectorAll("header *, article:last-child *, form *")]
    .filter(one => one.getBoundingClientRect().right > innerWidth + 0.5)
    .map(one => one.outerHTML.slice(0, 80))"""
expect.set_options(timeout=30_000)


class Tab:
    """Someone at the page who never scrolls, and who notices errors and anything that overflows."""

    def __init__(self, browser, width, height, **options):
        self.page = browser.new_page(viewport={"width": width, "height": height}, **options)
        self.log, self.errors = self.page.get_by_role("log"), []
        self.last = self.log.locator("article").last
        self.line = self.page.get_by_role("combobox", name="Command")
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self.page.on("console", self._note_blocked)

    def _note_blocked(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def open(self, url):
        self.page.goto(url)
        expect(self.last.locator(".control").first).to_be_visible()

    def button(self, label):
        return self.log.get_by_role("button", name=re.compile(label)).last

    def press(self, control):
        """A button by its label, or any control. It must already be in view, and uncovered."""
        control = self.button(control) if isinstance(control, str) else control
        expect(control).to_be_in_viewport(ratio=0.99)
        # The middle of a link that wraps may be beside both of its lines.
        box = control.evaluate("one => one.getClientRects()[0].toJSON()")
        self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.settle()

    def run(self, command):
        self.line.fill(command)
        self.line.press("Enter")
        self.settle()

    def settle(self):
        expect(self.page.locator("body")).not_to_have_class("busy")
        assert self.page.evaluate(_OVERFLOWING) == []
        assert self.errors == []

    def sit(self, seat):
        self.page.get_by_label("Seat").select_option(index=seat - 1)
        seat_id = self.page.get_by_label("Seat").input_value()
        expect(self.page).to_have_url(re.compile(f"seat={seat_id}"))
