"""Looking things up: a topic in the reference, or a hex on the board."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from calthbot.core.refusals import Refused
from calthbot.core.screen import ALT_TEXT_LIMIT, Button, Screen
from calthbot.core.words import clip, dice_count, listed, percent, quoted
from calthbot.present import reference
from render.scene import Hint, HintKind
from ...content import library
from ...content.library import Bundle
from ...content.shelf import Shelf
from ...players.blows import shot_chance
from ...players.forecast import forecast
from ...rules.declare import ranged_attack, shot_fault
from ...rules.game import View
from ...rules.hexes import Hex, place
from ...rules.position import Phase, Unit
from ...rules.sight import Sight
from ...rules.terms import Side
from ..wording.names import CREST
from ..wording.narration import cover_text
from ..wording.reference import Entry
from ..wording.report import alt_text, hex_text
from ..wording.topics import is_about, kind_of, label, topics
from .risks import danger_button
from .scene import board_scene, hinted

_ELSEWHERE = 14.5
"""Taken off another scenario's match: its very name then ranks between a name and a misspelling."""


def suggestions(shelf: Shelf, text: str, game: Bundle | None = None) -> dict[str, str]:
    """Those about the channel's `game` come first."""
    found = [entry for entry, _ in _matches(shelf, text, game)] if text.strip() else None
    return {
        reference.suggestion(label(entry), entry.text): label(entry)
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
    best, others = found[0][0], reference.others_note([(label(e), score) for e, score in found])
    notes = ["This is not from the game in this channel."] if _is_elsewhere(best, game) else []
    notes += [others] if others else []
    return best, f"## {label(best)}\n{best.text}" + (f"\n-# {' '.join(notes)}" if notes else "")


def hex_screen(view: View, hex: Hex) -> Screen:
    require_on_map(view, hex)
    picture = hinted(board_scene(view, None), chosen=[hex], crop=True)
    return Screen(hex_text(view, hex), picture, alt_text(view, None))


def sight_screen(view: View, origin: Hex) -> Screen:
    """What can be seen from a hex, who can see it, and for a unit there, the odds both ways."""
    require_standing_room(view, origin)
    unit = view.position.units.get(origin)
    hexes = sorted(filter(view.board.can_stand, view.board.terrain.keys() - {origin}), key=place)
    marks, alt = sight_marks(view, origin, {hex: view.sight(origin, hex) for hex in hexes})
    marks += [Hint(place(one.hex), HintKind.THREAT) for one in watchers(view, origin)]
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
    lines.append(seen_by(view, origin))
    scene = hinted(board_scene(view, None), chosen=[origin], targets=list(odds.items()))
    buttons = [Button(f"Who can see {origin}", f"seen {origin}")]
    buttons += [danger_button(origin)] if view.position.phase is Phase.ACTION else []
    return Screen(
        "\n".join(lines), replace(scene, hints=(*marks, *scene.hints)), alt, extras=buttons
    )


def sight_marks(view: View, centre: Hex, lines: Mapping[Hex, Sight]) -> tuple[list[Hint], str]:
    """A mark on each hex that has a line to or from `centre`, and the same in words."""
    kinds = {Sight.CLEAR: HintKind.CLEAR, Sight.OBSCURED: HintKind.OBSCURED}
    marks = [
        Hint(place(hex), kinds[line], str(view.range(centre, hex) or ""))
        for hex, line in lines.items()
        if line in kinds
    ]
    alt = " ".join(
        f"{kind.capitalize()}: {', '.join(h for h in lines if lines[h] is kind) or 'nothing'}."
        for kind in kinds
    )
    return marks, clip(alt, ALT_TEXT_LIMIT)


def watchers(view: View, hex: Hex, side: Side | None = None) -> list[Unit]:
    """The units that can see a hex: the enemies of whoever is there, or else of `side`, or all."""
    side = view.position.units[hex].side if hex in view.position.units else side
    return [u for u in view.units(side and side.enemy) if view.sight(u.hex, hex) is not Sight.NONE]


def seen_by(view: View, hex: Hex, side: Side | None = None) -> str:
    target, parts = view.position.units.get(hex), []
    for one in watchers(view, hex, side):
        notes = [view.sight(one.hex, hex).capitalize()]
        notes += ["unseen from here"] if view.sight(hex, one.hex) is Sight.NONE else []
        if view.is_pinned(one):
            notes.append("Pinned")
        elif target:
            chance = shot_chance(view, one, target)
            notes.append(f"{percent(chance)} for a loss" if chance else "cannot hurt it")
        parts.append(f"{CREST[one.side]} {one.hex} ({', '.join(notes)})")
    nobody = "no enemy" if target or side else "nobody"
    return f"**Seen by** {listed(parts) or nobody}."


def require_standing_room(view: View, hex: Hex) -> None:
    require_on_map(view, hex)
    if not view.board.can_stand(hex):
        raise Refused(f"Nobody can stand in {hex}. Pick an open hex.")


def require_on_map(view: View, hex: Hex) -> None:
    limits = [max(axis) for axis in zip(*map(place, view.board.terrain), strict=True)]
    if any(at > limit for at, limit in zip(place(hex), limits, strict=True)):
        raise Refused(f"{hex} is off the map. `/board` shows what is on it.")


def _is_elsewhere(entry: Entry, game: Bundle | None) -> bool:
    return (
        game is not None
        and entry.kind.startswith("Scenario")
        and not is_about(entry, kind_of(game.content.scenario))
    )


def _matches(shelf: Shelf, text: str, game: Bundle | None) -> list[tuple[Entry, float]]:
    """Best first."""
    found = [
        (entry, score - _ELSEWHERE * _is_elsewhere(entry, game))
        for entry, score in _index(shelf, game).matches(text)
    ]
    return sorted(found, key=lambda pair: -pair[1])


@lru_cache(maxsize=16)
def _index(shelf: Shelf, game: Bundle | None) -> reference.Index[Entry]:
    return reference.Index((e, label(e), (e.name, *e.also), e.text) for e in topics(shelf, game))
