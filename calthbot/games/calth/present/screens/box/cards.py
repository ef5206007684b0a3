"""The forms for a card's words and conditions, and for markers. `effects` has the rest."""

from calthbot.core.refusals import Refused
from calthbot.core.source import Source
from ....content.merging import EFFECT
from ....content.tidy import Tables
from ....content.vocabulary import GLYPHS
from ....rules.deck import Card, Choice, Marker, Needs, Window
from ...wording.names import SIDE
from ...wording.reference import WHEN
from . import effects
from .fields import Editor, Input, choice, flags, number, put, within, words

_SIDES = {side.value: name for side, name in SIDE.items()}
_PICKS = {
    Choice.FRIEND.value: "One of their own units",
    Choice.ENEMY.value: "An enemy unit",
    Choice.PARTNER.value: "A second unit, which joins the shot",
}
_CONDITIONS = {
    "sight": "Your unit can see the enemy",
    "pinned": "Your unit is Pinned",
    "unpinned": "Your unit is not Pinned",
    "spent": "Your unit has no TP left",
    "charging": "Your unit moves before it Assaults",
}


def card_editors(shared: Tables, card: Tables) -> dict[str, Editor]:
    def reworded(changed: Tables) -> str:
        changed.setdefault("text", "")
        is_theirs = card.get("source") == Source.HOUSE and changed["text"] not in ("", card["text"])
        picked = changed.get("choose") if changed.get("choose") != card.get("choose") else None
        if dropped := is_theirs and any(card.get(key) for key in EFFECT):
            for key in EFFECT:
                changed.pop(key, None)
            put(changed, "choose", picked)
        if picked and not effects.may_pick(changed["when"], picked):
            raise Refused("**Its player also picks:** that does not go with when it is played.")
        effects.settle(changed)
        return "Our stand-in's effects went with its words. Add this card's own." * dropped

    text = "As printed. Left empty, it is written from the effects that you add"
    when = "With a timing, I can apply its effects for you"
    picks = "Usually left empty: it follows from the effects"
    inputs = [
        words(Card, card, "name", "Name"),
        words(Card, card, "text", "What it says", text, required=False),
        choice(card, "side", "Deck", _SIDES),
        choice(card, "when", "When it is played", {w.value: WHEN[w] for w in Window}, when),
        choice(card, "choose", "Its player also picks", _PICKS, picks, required=False),
    ]
    editors = {"values": Editor("Name, words and timing", inputs, reworded)}
    if "name" not in card:
        return editors
    if effects.has_any(card):
        editors["needs"] = _conditions(card)
    return editors | effects.editors(shared, card)


def _conditions(card: Tables) -> Editor:
    needs = card.get("needs", {})
    held = needs | {"unpinned": needs.get("pinned") is False}
    menu = flags(held, "also", "And only if", _CONDITIONS)

    def write(table: Tables, text: str) -> None:
        menu.put(table, text)
        if table.pop("unpinned", False):
            if table.get("pinned"):
                raise Refused("a unit is Pinned or it is not. Choose one.")
            table["pinned"] = False
        if table.get("spent") and table.get("points"):
            raise Refused("a unit cannot both have TP left and have none.")
        if table.get("beyond", 0) >= table.get("within", 99):
            raise Refused("no enemy is both within the first range and farther than the second.")

    def limit(key: str, label: str) -> Input:
        return number(Needs, needs, key, label, "Leave empty if the card does not say")

    inputs = [
        limit("within", "The enemy is within this many hexes"),
        limit("beyond", "The enemy is farther than this many hexes"),
        limit("points", "Your unit has at least this many TP left"),
        limit("foe_points", "The enemy has at least this many TP"),
        Input(menu.field, write),
    ]
    return Editor("Conditions", within("needs", inputs), effects.finishing(card))


def marker_editors(shared: Tables, marker: Tables) -> dict[str, Editor]:
    reach = "In hexes. With 0, only units on it"
    inputs = [
        words(Marker, marker, "name", "Name"),
        words(Marker, marker, "text", "What it says"),
        choice(marker, "side", "Whose it is", _SIDES),
        number(Marker, marker, "within", "How far it reaches", reach, required=True),
        choice(marker, "glyph", "Its symbol on the board", {name: name for name in GLYPHS}),
    ]
    ways = {"attacking": "When its units attack", "defending": "When its units are attacked"}
    return {"values": Editor("Name, words and reach", inputs)} | {
        key: Editor(label, within(key, effects.boost_inputs(marker.get(key, {}))))
        for key, label in ways.items()
    }
