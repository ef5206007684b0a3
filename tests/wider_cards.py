"""A pack with each kind of card that the built-in decks lack: those of docs/data.md, and more."""

import re
from functools import cache
from pathlib import Path

from calthbot.games.calth.content.shelf import Pack, built_in

_PAGE = (Path(__file__).parents[1] / "docs" / "data.md").read_text("utf-8")
DOCUMENTED = next(b for b in re.findall(r"```toml\n(.*?)```", _PAGE, re.S) if "[cards." in b)
MORE = """
[cards.covering-fire]
side = "ultramarines"
when = "shoot"
then = [{ do = "act", actions = ["shoot", "consolidate"], units = 2, within = 2 }]

[cards.foresight]
side = "ultramarines"
when = "initiative"
then = [{ do = "initiative", amount = 2 }]

[cards.dig-in]
side = "ultramarines"
when = "shot-at"
then = [{ do = "lasting", on = "friend", defending = { defence = 2 } }]

[cards.daemonic-vigour]
side = "word-bearers"
when = "casualty"
then = [{ do = "save" }]

[cards.spiteful-end]
side = "word-bearers"
when = "casualty"
needs = { within = 3 }
then = [{ do = "blast", amount = 3 }]

[cards.dark-dawn]
side = "word-bearers"
when = "round-start"
choose = "friend"
then = [
    { do = "points", amount = 1 },
    { do = "act", actions = ["run", "assault"], units = 2, within = 3 },
]

[cards.choking-ash]
side = "word-bearers"
when = "enemy-moved"
choose = "friend"
then = [{ do = "lasting", on = "enemies", only = "shots", attacking = { dice = -1 } }]
"""
IDS = re.findall(r"\[cards\.(.+)\]", DOCUMENTED + MORE)


def shelf_with(text):
    return built_in().plus(Pack("Wider", text))


@cache
def shelf():
    """Every scenario deals all of them into the opening hands."""
    cards = shelf_with(DOCUMENTED + MORE).content.cards
    deals = [
        f"[scenarios.{number}.deal.{side}]\nchosen = 0\n"
        f"named = {[id for id in IDS if cards[id].side == side]}\n"
        for number in built_in().scenarios
        for side in ("ultramarines", "word-bearers")
    ]
    return shelf_with(DOCUMENTED + MORE + "".join(deals))
