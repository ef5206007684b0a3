"""How soon the practice table's page shows the answer to a press, early and late in a sitting."""

import os
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.browser import BOT, chromium, obvious_button, practice_table
from benchmarks.timing import verdict

_TARGET_MS, _BOARDS, _SAMPLE = 300, 100, 10
_NEW_GAME = "/game new scenario:1 opponent:@Player 1"
_TIMED_PRESS = """async button => {
    const known = new Set(document.querySelectorAll("article")), began = performance.now();
    const frame = () => new Promise(requestAnimationFrame);
    const isAnswer = one => !known.has(one) && one.querySelector(".control");
    let answer;
    button.click();
    while (!(answer = [...document.querySelectorAll("article.private")].find(isAnswer))) {
        if (performance.now() - began > 30000) throw Error(`No answer to ${button.textContent}`);
        await frame();
    }
    await document.getElementById("latest").decode();
    await frame();
    return performance.now() - began;
}"""
"""Until the next panel, with its buttons and its board, has been painted."""
_POSTED = "boards => boards.map(board => board.closest('article').dataset.id)"


def _settle(page: Page) -> None:
    page.locator("body:not(.busy)").wait_for()


def _new_game(page: Page) -> None:
    page.get_by_label("Command").fill(_NEW_GAME)
    page.keyboard.press("Enter")
    page.locator("article:not(.private):nth-last-child(-n+2)", has_text="Take turn").wait_for()
    _settle(page)


def times_by_board(page: Page) -> list[tuple[int, float]]:
    """One person plays both sides, game after game, so no time goes on the computer's thinking."""
    boards: set[str] = set()
    times = []
    _new_game(page)
    while len(boards) < _BOARDS + _SAMPLE:
        if not page.locator("article:not(.private)").last.get_by_text("Take turn").count():
            _new_game(page)
        times.append((len(boards), obvious_button(page).evaluate(_TIMED_PRESS)))
        _settle(page)
        boards.update(page.locator("article:not(.private) img").evaluate_all(_POSTED))
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CALTHBOT_PRACTICE_DATABASE"] = str(Path(folder) / "practice.db")
        os.environ["CALTHBOT_PRESSES_A_MINUTE"] = "100000"
        with practice_table(*BOT, "practice", "--no-browser") as url, chromium() as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 900})
            page.goto(url)
            page.locator(".control").first.wait_for()
            times = times_by_board(page)
    print(f"Load average: {os.getloadavg()[0]:.1f}")
    for first in (0, _BOARDS):
        some = [ms for board, ms in times if first <= board < first + _SAMPLE]
        print(
            f"Boards {first + 1} to {first + _SAMPLE}, {len(some)} presses: median "
            f"{statistics.median(some):.0f} ms, slowest {max(some):.0f} ms "
            f"(target {_TARGET_MS}: {verdict(max(some) <= _TARGET_MS)})"
        )


if __name__ == "__main__":
    main()
