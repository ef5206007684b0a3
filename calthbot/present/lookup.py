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

_NAMED, _MISSPELT, _MENTIONED = 86, 78, 50
_RELATED = 5


def suggestions(text: str) -> dict[str, str]:
    found = [entry for entry, _ in _topics(text, None)] if plain(text) else entries()
    return {f"{_name(entry)} · {clip(_gist(entry), 70)}": _name(entry) for entry in found}


def topic_text(text: str, scenario: int | None = None) -> str:
    """Between equal matches, the one about the channel's own `scenario` comes first."""
    found = _topics(text, scenario)
    if not found:
        raise Refused(
            f"Nothing in the rules matches {quoted(text)}. Try a weapon, a card, or a word such as "
            "`Pinned`, and pick from the list as you type."
        )
    (best, score), *others = found
    close = [_name(entry) for entry, near in others if near >= min(score, _NAMED)][:_RELATED]
    related = f"\n-# Or look up {listed(close, 'or')}." if close else ""
    return f"## {_name(best)}\n{best.text}{related}"


def hex_screen(view: View, hex: Hex) -> Screen:
    require_on_map(view, hex)
    picture = hinted(board_scene(view, None), chosen=[hex], crop=True)
    return Screen(hex_text(view, hex), picture, alt_text(view, None))


def require_on_map(view: View, hex: Hex) -> None:
    limits = [max(axis) for axis in zip(*map(place, view.board.terrain), strict=True)]
    if any(at > limit for at, limit in zip(place(hex), limits, strict=True)):
        raise Refused(f"{hex} is off the map. `/board` shows what is on it.")


def _name(entry: Entry) -> str:
    return entry.name if entry.kind in entry.name else f"{entry.name} ({entry.kind})"


def _gist(entry: Entry) -> str:
    return " ".join(entry.text.split("\n-#")[0].replace("*", "").split())


def _topics(text: str, scenario: int | None) -> list[tuple[Entry, float]]:
    scored = [(entry, _score(head(text), entry)) for entry in entries()] if plain(text) else []
    found = [(entry, score) for entry, score in scored if score]
    return sorted(found, key=lambda pair: (-pair[1], pair[0].kind != f"Scenario {scenario}"))


def _score(text: str, entry: Entry) -> float:
    """Its name, then another word for it, then a misspelling, then a mention in its text."""
    words = plain(text)
    if words == plain(_name(entry)):
        return 101
    near = max([nearness(text, entry.name), *(nearness(text, word) - 1 for word in entry.also)])
    if near >= _MISSPELT:
        return near
    return _MENTIONED if f" {words}" in f" {plain(entry.text)}" else 0
