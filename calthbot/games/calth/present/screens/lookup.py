"""Looking things up: a topic in the reference, or a hex on the board."""

import re
from dataclasses import replace
from functools import lru_cache

from rapidfuzz import fuzz

from calthbot.core.refusals import Refused
from calthbot.core.screen import ALT_TEXT_LIMIT, Screen
from calthbot.core.typed import head, nearness, plain
from calthbot.core.words import clip, dice_count, listed, percent, quoted
from render.scene import Hint, HintKind
from ...content import library
from ...content.library import Bundle
from ...content.shelf import Shelf
from ...players.forecast import forecast
from ...rules.declare import ranged_attack, shot_fault
from ...rules.game import View
from ...rules.hexes import Hex, place
from ...rules.sight import Sight
from ..wording.narration import cover_text
from ..wording.reference import Entry
from ..wording.report import alt_text, hex_text
from ..wording.topics import is_about, kind_of, label, topics
from .scene import board_scene, hinted

_NAMED, _MISSPELT, _MENTIONED, _ASKED_ABOUT = 86, 78, 50, 30
_ELSEWHERE = 14.5
"""Taken off another scenario's match: its very name then ranks between _NAMED and a misspelling."""
_RELATED, _LONGEST_TOPIC = 5, 200
_ASKING = re.compile(
    r"^(?:(?:what|whats|who|where|when|why|how|can|does|do|is|are|i|you|we|to|a|an|the|my|about"
    r"|explain|rules? (?:for|on|of)) )+|(?: (?:means?|do|does|works?|for|rules?))+$"
)


def suggestions(shelf: Shelf, text: str, game: Bundle | None = None) -> dict[str, str]:
    """Those about the channel's `game` come first."""
    found = [entry for entry, _ in _matches(shelf, text, game)] if text.strip() else None
    return {
        f"{label(entry)} · {clip(_gist(entry), 70)}": label(entry)
        for entry in (topics(shelf, game) if found is None else found)
    }


def topic_text(
    shelf: Shelf, text: str, scenario: int | None = None, game: Bundle | None = None
) -> str:
    return topic(shelf, text, scenario, game)[1]


def topic(
    shelf: Shelf, text: str, scenario: int | None = None, game: Bundle | None = None
) -> tuple[Entry, str]:
    """The channel's `game`, or else the shelf's `scenario`, is preferred to the others."""
    if game is None and scenario is not None:
        game = shelf.scenarios.get(scenario) or (None if scenario else library.playable(scenario))
    found = _matches(shelf, text, game)
    if not found:
        raise Refused(
            f"Nothing in the rules matches {quoted(text)}. Try a weapon, a card, or a word such as "
            "`Pinned`, and pick from the list as you type."
        )
    (best, score), *others = found
    close = [label(entry) for entry, near in others if near >= min(int(score), _NAMED)][:_RELATED]
    notes = ["This is not from the game in this channel."] if _is_elsewhere(best, game) else []
    notes += [f"Or look up {listed(close, 'or')}."] if close else []
    return best, f"## {label(best)}\n{best.text}" + (f"\n-# {' '.join(notes)}" if notes else "")


def hex_screen(view: View, hex: Hex) -> Screen:
    require_on_map(view, hex)
    picture = hinted(board_scene(view, None), chosen=[hex], crop=True)
    return Screen(hex_text(view, hex), picture, alt_text(view, None))


def sight_screen(view: View, origin: Hex) -> Screen:
    """What can be seen from a hex, and for a unit there, its odds against each target."""
    require_on_map(view, origin)
    if not view.board.can_stand(origin):
        raise Refused(f"Nobody can stand in {origin}. Pick an open hex.")
    unit, hints = view.position.units.get(origin), []
    seen: dict[Sight, list[Hex]] = {Sight.CLEAR: [], Sight.OBSCURED: [], Sight.NONE: []}
    for hex in sorted(
        filter(view.board.can_stand, view.board.terrain.keys() - {origin}), key=place
    ):
        seen[line := view.sight(origin, hex)].append(hex)
        if line is not Sight.NONE:
            kind = HintKind.CLEAR if line is Sight.CLEAR else HintKind.OBSCURED
            hints.append(Hint(place(hex), kind, str(view.range(origin, hex) or "")))
    foes = (
        [foe for foe in view.units(unit.side.enemy) if not shot_fault(view, unit, foe.hex)]
        if unit
        else []
    )
    shots = {foe.hex: ranged_attack(view, [unit], foe.hex) for foe in foes if unit}
    odds = {hex: percent(forecast(view, shot).any) for hex, shot in shots.items()}
    lines = [
        f"**From {origin}.** Green is Clear and striped amber is Obscured. The number is the range."
    ]
    lines += [
        f"- **{hex}** {dice_count(shot.dice)}, {cover_text(shot.cover) or 'no cover'}: "
        f"{odds[hex]} for a loss"
        for hex, shot in shots.items()
    ]
    if unit and view.is_pinned(unit):
        lines.append(f"{origin} is Pinned, so it cannot Shoot until it is free.")
    scene = hinted(board_scene(view, None), chosen=[origin], targets=list(odds.items()))
    alt = " ".join(
        f"{line.value.capitalize()}: {', '.join(seen[line]) or 'nothing'}."
        for line in (Sight.CLEAR, Sight.OBSCURED)
    )
    return Screen(
        "\n".join(lines), replace(scene, hints=(*hints, *scene.hints)), clip(alt, ALT_TEXT_LIMIT)
    )


def require_on_map(view: View, hex: Hex) -> None:
    limits = [max(axis) for axis in zip(*map(place, view.board.terrain), strict=True)]
    if any(at > limit for at, limit in zip(place(hex), limits, strict=True)):
        raise Refused(f"{hex} is off the map. `/board` shows what is on it.")


def _gist(entry: Entry) -> str:
    return " ".join(entry.text.split("\n-#")[0].replace("*", "").split())


def _is_elsewhere(entry: Entry, game: Bundle | None) -> bool:
    return (
        game is not None
        and entry.kind.startswith("Scenario")
        and not is_about(entry, kind_of(game.content.scenario))
    )


def _matches(shelf: Shelf, text: str, game: Bundle | None) -> list[tuple[Entry, float]]:
    """Best first. A question such as "what does pinned mean" is also tried as its subject."""
    typed = _key(head(text[:_LONGEST_TOPIC]))
    index = _index(shelf, game) if typed else []
    if picked := [(entry, 100.0) for entry, whole, _, _ in index if typed == whole]:
        return picked
    scores = [_score(typed, names, words) for _, _, names, words in index]
    if (subject := _ASKING.sub("", typed)) not in ("", typed) and max(scores) < _NAMED:
        scores = [_score(subject, names, words) for _, _, names, words in index]
    found = [
        (entry, score - _ELSEWHERE * _is_elsewhere(entry, game))
        for (entry, *_), score in zip(index, scores, strict=True)
        if score
    ]
    return sorted(found, key=lambda pair: -pair[1])


def _key(text: str) -> str:
    """Its words; or for a symbol such as 💥, itself."""
    return plain(text) or text.strip().replace("\N{VARIATION SELECTOR-16}", "")[:1]


@lru_cache(maxsize=16)
def _index(shelf: Shelf, game: Bundle | None) -> list[tuple[Entry, str, list[str], str]]:
    """Each entry with its label, its names and its text, as they are compared."""
    return [
        (e, _key(label(e)), [_key(name) for name in (e.name, *e.also)], f" {plain(e.text)}")
        for e in topics(shelf, game)
    ]


def _score(typed: str, names: list[str], words: str) -> float:
    """Its name, another word for it, a misspelling, a mention in its text, or any of its
    names among other words, the longest first: in that order."""
    forms = {typed, f"{typed}s", typed.removesuffix("s"), f"the {typed}"}
    near = max(
        (100 if name in forms else _nearness(typed, name)) - bool(k) for k, name in enumerate(names)
    )
    if near >= _MISSPELT:
        return near
    if f" {typed}" in words:
        return _MENTIONED
    among = f" {typed} "
    asked = [len(n) + (n == names[0]) for n in names if f" {n} " in among or f" {n}s " in among]
    return _ASKED_ABOUT + max(asked) / _LONGEST_TOPIC if asked else 0


def _nearness(typed: str, name: str) -> float:
    """Most names are nothing like it, which is quicker to see than how near they are."""
    begins_alike = all(f" {word[:2]}" in f" {name}" for word in typed.split()[:2])
    is_like = begins_alike or fuzz.partial_ratio(typed, name, score_cutoff=_MISSPELT - 10)
    return nearness(typed, name) if is_like else 0
