"""The practice table in a process of its own, and Chromium to look at it."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page, sync_playwright

BOT = (sys.executable, str(Path(__file__).parents[1] / "bot.py"))
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@contextmanager
def practice_table(*command: str) -> Iterator[str]:
    """Gives the URL that it prints. `true` stands in for the browser that it would open."""
    environment = os.environ | {"BROWSER": "true"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            urls = (re.search(r"http://127\.0\.0\.1\S+", line) for line in process.stdout or ())
            yield next(filter(None, urls))[0]
        finally:
            process.terminate()
            process.communicate(timeout=30)
    assert process.returncode == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        path = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


def obvious_button(page: Page) -> Locator:
    """What someone who reads nothing would press: the latest green button, or else the first."""
    messages = page.locator("article:nth-last-child(-n+2):has(.control)")
    green = messages.filter(has=page.locator(".style-3")).last.locator(".style-3")
    return green.first if green.count() else messages.last.locator(".control").first
