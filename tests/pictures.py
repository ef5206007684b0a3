"""Redraws the pictures in docs/: `make pictures`."""

import io
import os
import re
import sys
import tempfile
from pathlib import Path

from PIL import Image

from benchmarks.browser import chromium, obvious_button, practice_table
from benchmarks.missions import moves
from calthbot.cli import main
from calthbot.core.pictures import png
from calthbot.games.calth.present.screens.guide import help_screen
from calthbot.games.hulk.present.screens import scene
from calthbot.games.hulk.rules.position import Stand
from tests.practice import Tab

DOCS = Path(__file__).parents[1] / "docs"
WITH_FIXED_DICE = """
import calthbot.cli, calthbot.table.ledger
calthbot.table.ledger.new_secret = lambda: bytes(32)
calthbot.cli.main(["practice"])
"""
TURNS_SHOWN, FAIR_SHOT = 5, 20
TURNS_SKIPPED = 12
"""Before the squads meet."""
TO_READ, TO_PRESS = 2600, 500
"""Milliseconds."""


def sensible_button(tab):
    """The best shot if it is a fair one, or else the Run that is farthest east."""
    labels = tab.last.locator(".control").all_inner_texts()
    shots = [one for one in labels if one.startswith("Shoot ") and percent(one) >= FAIR_SHOT]
    runs = [one for one in labels if one.startswith("Run ")]
    label = max(shots, key=percent, default=max(runs, default=None))
    return tab.button(f"^{re.escape(label)}$") if label else obvious_button(tab.page)


def percent(label):
    return int(found[1]) if (found := re.search(r"(\d+)%", label)) else 0


def play_animation():
    """Scenario 1 against the computer, played on the practice table by its buttons."""
    frames = []

    def shoot(milliseconds):
        tab.page.mouse.move(0, 0)
        tab.page.evaluate(
            "Promise.all([...document.images].map(one => one.decode().catch(() => 0)))"
        )
        frames.append((Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB"), milliseconds))

    def show_press(button):
        shoot(TO_READ)
        button.evaluate("button => button.style.outline = '3px solid var(--gold)'")
        shoot(TO_PRESS)
        tab.press(button)

    with tempfile.TemporaryDirectory() as folder:
        os.environ["CALTHBOT_PRACTICE_DATABASE"] = f"{folder}/practice.db"
        with practice_table(sys.executable, "-c", WITH_FIXED_DICE) as url, chromium() as browser:
            tab = Tab(browser, 1000, 640)
            tab.open(url)
            tab.run("/game new computer:recruit side:Ultramarines")
            while not tab.last.get_by_role("button", name="Hold").count():
                tab.press(obvious_button(tab.page))
            for _ in range(TURNS_SKIPPED):
                tab.press(sensible_button(tab))
            for _ in range(TURNS_SHOWN):
                show_press(sensible_button(tab))
            shoot(TO_READ)
    return frames


def save_gif(frames, file):
    """With one palette, each frame stores only what has changed."""
    images, durations = zip(*frames, strict=True)
    width, height = images[0].size
    strip = Image.new("RGB", (width, height * len(images)))
    for number, image in enumerate(images):
        strip.paste(image, (0, height * number))
    palette = strip.quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=palette, dither=Image.Dither.NONE) for image in images)
    first.save(file, save_all=True, append_images=rest, duration=durations, loop=0)


def hulk_board():
    """The moment of a game of the second mission that has the most kinds of thing to show."""

    def variety(move):
        game, events = move
        pieces = [piece for piece in game.position.pieces.values() if piece.square]
        stands = {piece.stand for piece in pieces} - {Stand.NONE}
        drawn = scene.plain(game.view_for(None), events)
        kinds = {piece.kind for piece in pieces} | {trail.kind for trail in drawn.trails}
        return len(kinds) + 2 * len(stands) + bool(drawn.deaths) + 2 * bool(drawn.flames)

    game, events = max(moves("hulk-2"), key=variety)
    return scene.board(game.view_for(None), events)


if __name__ == "__main__":
    (DOCS / "key.png").write_bytes(png(help_screen().picture))
    (DOCS / "hulk.png").write_bytes(png(hulk_board()))
    main(["sheet", "--output", str(DOCS / "sheet.png")])
    save_gif(play_animation(), DOCS / "play.gif")
