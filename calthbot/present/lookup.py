"""Looking things up: a topic in the reference, or a hex on the board."""

from dataclasses import replace

from calthbot.content.shelf import Shelf
from calthbot.players.forecast import forecast
from calthbot.present.names import clip, dice_count, listed, percent, quoted
from calthbot.present.narration import cover_text
from calthbot.present.reference import Entry, entries
from calthbot.present.refusals import Refused
from calthbot.present.report import ALT_TEXT_LIMIT, alt_text, hex_text
from calthbot.present.scene import board_scene, hinted
from calthbot.present.screen import Screen
from calthbot.present.typed import head, nearness, plain
from calthbot.rules.declare import ranged_attack, shot_fault
from calthbot.rules.game import View
from calthbot.rules.hexes import Hex, place
from calthbot.rules.sight import Sight
from render.scene import Hint, HintKind

_NAMED, _MISSPELT, _MENTIONED = 86, 78, 50
_RELATED = 5


def suggestions(shelf: Shelf, text: str) -> dict[str, str]:
    found = [entry for entry, _ in _topics(shelf, text, None)] if plain(text) else entries(shelf)
    return {f"{_name(entry)} · {clip(_gist(entry), 70)}": _name(entry) for entry in found}


def topic_text(shelf: Shelf, text: str, scenario: int | None = None) -> str:
    """Between equal matches, the one about the channel's own `scenario` comes first."""
    found = _topics(shelf, text, scenario)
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


def _name(entry: Entry) -> str:
    return entry.name if entry.kind in entry.name else f"{entry.name} ({entry.kind})"


def _gist(entry: Entry) -> str:
    return " ".join(entry.text.split("\n-#")[0].replace("*", "").split())


def _topics(shelf: Shelf, text: str, scenario: int | None) -> list[tuple[Entry, float]]:
    scored = [(entry, _score(head(text), entry)) for entry in entries(shelf)] if plain(text) else []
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
