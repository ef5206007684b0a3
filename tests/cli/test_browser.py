"""The practice table in Chromium: `make test-browser`."""

import json
import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import BOT, chromium, obvious_button, practice_table
from tests.practice import Tab

pytestmark = pytest.mark.browser
PHONE, DESKTOP = (390, 844), (1280, 720)
MOST_PRESSES = 200


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(autouse=True)
def tabs_are_closed(browser):
    yield
    for context in browser.contexts:
        context.close()


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=str)
def test_from_nothing_through_the_tutorial_into_scenario_1_by_buttons_alone(browser, size):
    tab = Tab(browser, *size)
    with practice_table(*BOT) as url:
        tab.open(url)
        tab.press("Tutorial")
        for _ in range(MOST_PRESSES):
            if tab.button("Scenario 1").count():
                break
            asked = re.search("👉 Press (.+)", tab.last.inner_text())
            tab.press(f"^{re.escape(asked[1])}$" if asked else obvious_button(tab.page))
        tab.press("Scenario 1")
        first_round = tab.log.locator("article", has_text="The Wrath of Veridia · Round 1")
        for _ in range(MOST_PRESSES):
            if first_round.count():
                break
            tab.press(obvious_button(tab.page))
        tab.press(obvious_button(tab.page))
        board = (
            tab.page.get_by_role("complementary" if size == DESKTOP else "log").locator("img").last
        )
        expect(board).to_be_in_viewport(ratio=0.99)
        expect(board).to_have_attribute("alt", re.compile("Ultramarines"))
        expect(board).not_to_have_js_property("naturalWidth", 0)


def test_space_hulks_guided_mission_is_played_to_its_end_from_play(browser):
    tab = Tab(browser, 400, 844)
    dialog = tab.page.get_by_role("dialog")
    with practice_table(*BOT) as url:
        tab.open(url)
        tab.run("/play")
        tab.press("New game")
        dialog.get_by_role("button", name="First Contact").click()
        for label in ("recruit", "Play the Marines"):
            tab.press(label)
        expect(tab.last).to_contain_text("💡 Your goal is")

        for label in ("Squad…", "Standing orders", "Ask me about"):
            tab.press(label)
        dialog.get_by_label("Parry").check()
        tab.press(dialog.get_by_role("button", name="Done"))
        expect(tab.last).to_contain_text("You are asked about Parry and Guard")
        tab.press("Back")

        rematch = tab.last.get_by_role("button", name="Rematch")
        for _ in range(MOST_PRESSES):
            expect(tab.last.locator(".style-3").or_(rematch).first).to_be_visible()
            if rematch.count():
                break
            tab.press(obvious_button(tab.page))
        expect(tab.last).to_contain_text(re.compile("The (Marines|Genestealers) win"))


def test_two_seats_play_in_a_thread_and_the_tab_carries_on_after_a_restart(browser):
    tab = Tab(browser, *PHONE)
    with practice_table(*BOT) as url:
        tab.open(url)
        tab.run("/game new opponent:@Player 2 side:Ultramarines thread:True")
        tab.sit(2)
        expect(tab.log).not_to_contain_text("Your challenge")
        tab.press(tab.log.get_by_role("link").last)
        tab.press("Join|Accept")
        tab.press("Take turn")
        expect(tab.last).to_contain_text("Only you can see this")
    expect(tab.page.locator("#offline")).to_contain_text("Start it again", use_inner_text=True)
    expect(tab.page.locator("#offline")).to_be_visible()
    with practice_table(*BOT, "practice", "--no-browser") as again:
        assert again == url
        expect(tab.page.locator("#offline")).to_be_hidden()
        tab.press("Take turn")
        tab.press(obvious_button(tab.page))
        expect(tab.log).to_contain_text("Ultramarines to set up")
        expect(tab.page.get_by_label("Seat")).to_contain_text("Player 1 (pinged)")

        # Someone who has scrolled back is left there when the other player moves.
        tab.page.mouse.wheel(0, -5000)
        expect(tab.page.locator("#welcome")).to_be_in_viewport(ratio=1)
        other = Tab(browser, *DESKTOP)
        other.open(tab.page.url)
        other.sit(1)
        other.press("Take turn")
        other.press(obvious_button(other.page))
        expect(tab.page.locator("#welcome")).to_be_in_viewport()
        tab.press(tab.page.get_by_role("button", name="Newer messages"))
        expect(tab.button("Take turn")).to_be_in_viewport()


def test_commands_menus_and_files_by_keyboard(browser):
    tab = Tab(browser, *DESKTOP)
    keyboard = tab.page.keyboard
    with practice_table(*BOT) as url:
        tab.open(url)
        keyboard.type("/")
        expect(tab.page.get_by_role("listbox").get_by_role("option").first).to_contain_text("/play")
        keyboard.type("rules pinn")
        expect(tab.page.get_by_role("listbox").get_by_role("option").first).to_contain_text(
            "Pinned"
        )
        for key in ("ArrowDown", "Enter", "Enter"):
            keyboard.press(key)
        expect(tab.last).to_contain_text("next to an enemy")

        tab.run("/gaem new")
        expect(tab.page.locator("#problem")).to_contain_text("Did you mean /game new?")
        expect(tab.line).to_have_value("/gaem new")

        tab.run("/pack export what:scenario 1")
        with tab.page.expect_download() as download:
            tab.press(tab.last.get_by_role("link"))
        pack = {
            "name": "mine.toml",
            "mimeType": "text/plain",
            "buffer": download.value.path().read_bytes(),
        }
        tab.page.locator("#file").set_input_files(pack)
        tab.run("/pack add")
        expect(tab.last).to_contain_text("is added")

        tab.run("/pack edit")
        tab.press("Next")
        tab.press("Enter its values")
        tab.page.get_by_role("dialog").get_by_label("Armour").fill("5")
        keyboard.press("Enter")
        expect(tab.last).to_contain_text("Armour 5")
        expect(tab.page.get_by_role("dialog")).to_have_count(0)

        tab.run("/play")
        tab.press("New game")
        tab.press(tab.page.get_by_role("dialog").get_by_role("button", name="Scenario 2"))
        expect(tab.last).to_be_focused()
        tab.press("Challenge a person")
        for key in ("ArrowDown", "Enter"):
            keyboard.press(key)
        expect(tab.last).to_contain_text("@Player 2")


def test_the_answer_to_a_form_on_an_older_message_comes_into_view(browser):
    tab = Tab(browser, *PHONE)
    with practice_table(*BOT) as url:
        tab.open(url)
        tab.press("Rules")
        for _ in range(3):
            tab.run("/help")
        tab.button("Look something up").scroll_into_view_if_needed()
        tab.press("Look something up")
        tab.page.get_by_role("dialog").get_by_role("textbox").fill("pinned")
        tab.page.keyboard.press("Enter")
        expect(tab.last).to_contain_text("Pinned (Rule)")
        expect(tab.last).to_be_in_viewport(ratio=0.99, timeout=5000)


def test_a_file_goes_with_one_command_and_comes_back_if_that_is_refused(browser):
    tab = Tab(browser, *PHONE)
    page, chip = tab.page, tab.page.locator("#attached")

    def attach(name):
        pack = b'[pack]\nname = "Ours"\n[profiles.terminator]\narmour = 6'
        page.locator("#file").set_input_files({"name": name, "mimeType": "", "buffer": pack})

    with practice_table(*BOT) as url:
        tab.open(url)
        attach("first.toml")
        tab.run("/pack ad")
        expect(tab.line).to_have_value("/pack ad")
        expect(chip).to_have_text("first.toml ✕")

        held = []
        page.route("**/run", lambda route: held.append(route))
        tab.line.fill("/pack add")
        tab.line.press("Enter")
        expect(page.locator("body")).to_have_class("busy")
        expect(chip).to_be_hidden(timeout=5000)
        attach("second.toml")
        while not held:
            page.wait_for_timeout(10)
        held[0].continue_()
        expect(tab.last).to_contain_text("is added")
        tab.settle()
        expect(chip).to_be_visible()
        expect(chip).to_have_text("second.toml ✕")


MARKDOWN = {
    "**a *b* c** __u__ ~~s~~": "<p><strong>a <em>b</em> c</strong> <u>u</u> <s>s</s></p>",
    "<img src=x onerror=alert(1)>": "<p>&lt;img src=x onerror=alert(1)&gt;</p>",
    r"\*plain\* snake_case_name 2 * 3 * 4": "<p>*plain* snake_case_name 2 * 3 * 4</p>",
    "`**<b>**` [x](javascript:y)": "<p><code>**&lt;b&gt;**</code> [x](javascript:y)</p>",
    "## H\n-# small\n- a\n- b\n> q": "<h3>H</h3><small>small</small><ul><li>a</li><li>b</li></ul>"
    "<blockquote><p>q</p></blockquote>",
    "```\n# no\n```": "<pre># no</pre>",
}
OPTIONS = [{"label": name, "value": name} for name in "abc"]
FIELDS = [
    {"type": 4, "custom_id": "Name", "value": "<b>old</b>"},
    {"type": 3, "custom_id": "One", "options": OPTIONS},
    {"type": 22, "custom_id": "Some", "options": OPTIONS, "max_values": 2},
    {"type": 21, "custom_id": "Radio", "options": OPTIONS},
    {"type": 19, "custom_id": "File"},
]


def test_text_stays_text_and_a_form_sends_every_kind_of_field(browser):
    tab = Tab(browser, *PHONE)
    page = tab.page
    with practice_table(*BOT) as url:
        tab.open(url)
        draw = """async text => {
            const box = document.createElement("div");
            box.append(...(await import("./markdown.js")).markdown(text));
            return box.innerHTML;
        }"""
        assert {text: page.evaluate(draw, text) for text in MARKDOWN} == MARKDOWN

        rows = [{"type": 18, "label": one["custom_id"], "component": one} for one in FIELDS]
        modal = {"title": "Every field", "custom_id": "made up", "components": rows}
        page.evaluate("async modal => (await import('./forms.js')).openForm(modal)", modal)
        form = page.get_by_role("dialog")
        form.get_by_label("One").select_option("b")
        for group, names in (("Some", "ac"), ("Radio", "c")):
            for name in names:
                form.get_by_role("group", name=group).get_by_label(name).check()
        form.get_by_label("File").set_input_files({"name": "f", "mimeType": "", "buffer": b"hi"})
        with page.expect_request("**/submit") as request:
            tab.press(form.get_by_role("button", name="Submit"))
        sent = json.loads(request.value.post_data)
        assert sent["values"] == {
            "Name": "<b>old</b>",
            "One": ["b"],
            "Some": ["a", "c"],
            "Radio": "c",
        }
        assert sent["files"] == {"File": [["f", "aGk="]]}
        expect(form.get_by_role("alert")).to_contain_text("no longer open")
        expect(form.get_by_label("Name")).to_have_value("<b>old</b>")
