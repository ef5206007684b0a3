"""The practice table in Chromium: `make test-browser`."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.practice import practice_table

pytestmark = pytest.mark.browser
BOT = (sys.executable, str(Path(__file__).parents[2] / "bot.py"))
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture
def page():
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        yield browser.new_page(viewport={"width": 420, "height": 900})
        browser.close()


def press(page, label, then):
    log = page.get_by_role("log")
    log.get_by_role("button", name=re.compile(f"^{label}")).last.click()
    expect(log).to_contain_text(then)


def view_as(page, name):
    page.get_by_label("Viewing as").select_option(label=name)
    expect(page.get_by_role("log")).not_to_contain_text("Only you can see this")


def test_the_computer_is_offered_first_and_answers(page):
    with practice_table(*BOT) as url:
        page.goto(url)
        first = (
            page.get_by_role("log")
            .get_by_role("button", name=re.compile("^(Play|Join|Tutorial)"))
            .first
        )
        expect(first).to_have_text("Play the computer")
        press(page, "Play the computer", then="Ultramarines to set up")
        press(page, "Take turn", then="Set up 10 models in the Ultramarines")
        press(page, "Deploy like this", then="Ultramarines to act")


def test_two_seats_start_a_game_make_a_move_and_find_it_again_after_a_restart(page):
    with practice_table(*BOT) as url:
        page.goto(url)
        view_as(page, "Player 2")
        press(page, "Join", then="Word Bearers to set up")
        press(page, "Take turn", then="Set up 10 models in the Word Bearers")
        press(page, "Deploy like this", then="Ultramarines to set up")
        view_as(page, "Player 1")
        press(page, "Take turn", then="Set up 10 models in the Ultramarines")
        press(page, "Deploy like this", then="Round 1")
        page.get_by_label("Viewing as").select_option(label="Player 2")
        expect(page.get_by_role("log")).to_contain_text("You command the Word Bearers")
        press(page, "Take turn", then="Which unit will you activate?")
        press(page, "C2", then="C2: flamer")
        press(page, "Run", then="Run up to two hexes")
        press(page, "E2", then="Ultramarines to act")
        board = page.get_by_role("img", name=re.compile("3 in E2")).last
        board.scroll_into_view_if_needed()
        expect(board).to_have_js_property("naturalWidth", 1260)
    with practice_table(*BOT, "practice", "--no-browser") as url:
        page.goto(url)
        expect(page.get_by_role("img", name=re.compile("3 in E2"))).to_be_visible()
        press(page, "Take turn", then="Which unit will you activate?")
