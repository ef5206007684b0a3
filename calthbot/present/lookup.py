"""Looking things up: a topic in the reference, or a hex on the board."""

from calthbot.present.names import clip, listed, quoted
from calthbot.present.reference import Entry, entries
from calthbot.present.refusals import Refused
from calthbot.present.report import alt_text, hex_text
from calthbot.present.scene import board_scene, hinted
from calthbot.present.screen import Screen
from calthbot.present.typed import head, nearness, plain
from calthbot.rules.game import View
from calthbot.rules.hexes import Hex, place

_NEAR = 70
_RELATED = 5


def suggestions(text: str) -> dict[str, str]:
    return {f"{_name(entry)} · {clip(_gist(entry), 70)}": _name(entry) for entry in _topics(text)}


def topic_text(text: str) -> str:
    found = _topics(text) if plain(text) else []
    if not found:
        raise Refused(
            f"Nothing in the rules matches {quoted(text)}. Try a weapon, a card, or a word such as "
            "`Pinned`, and pick from the list as you type."
        )
    best, *others = found
    related = listed((_name(entry) for entry in others[:_RELATED]), "or")
    return f"## {_name(best)}\n{best.text}" + (f"\n-# Or look up {related}." if related else "")


def hex_screen(view: View, hex: Hex) -> Screen:
    limits = [max(axis) for axis in zip(*map(place, view.board.terrain), strict=True)]
    if any(at > limit for at, limit in zip(place(hex), limits, strict=True)):
        raise Refused(f"{hex} is off the map. `/board` shows what is on it.")
    picture = hinted(board_scene(view, None), chosen=[hex], crop=True)
    return Screen(hex_text(view, hex), picture, alt_text(view, None))


def _name(entry: Entry) -> str:
    return entry.name if entry.kind in entry.name else f"{entry.name} ({entry.kind})"


def _gist(entry: Entry) -> str:
    return " ".join(entry.text.split("\n-#")[0].replace("*", "").split())


def _topics(text: str) -> list[Entry]:
    """By name, and then by words in the text."""
    text = head(text)
    words = plain(text)
    scores = {e: max(nearness(text, e.name), nearness(text, _name(e))) for e in entries()}
    named = sorted((e for e in entries() if scores[e] >= _NEAR), key=lambda e: -scores[e])
    return named + [e for e in entries() if e not in named and words in plain(e.text)]
