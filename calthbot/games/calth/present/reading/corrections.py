"""Reading what is typed into /game adjust."""

import re
from contextlib import suppress

from calthbot.core.refusals import Refused
from calthbot.core.typed import one_of, plain
from calthbot.core.words import listed, quoted
from ...rules import adjusting
from ...rules.answers import Adjust, Edit, Fix
from ...rules.game import View
from ...rules.hexes import Hex
from ...rules.position import Model
from ...rules.terms import Side
from ...rules.victory import GameOver
from ..wording.refusals import explain
from .typed import hex_from, maybe_hex, models_from, target_from

EXAMPLES = {
    "move": "move C4 D5, or move sergeant C4 D5",
    "add": "add blue flamer D5",
    "remove": "remove C4, or remove 2 veterans C4",
    "tp": "tp C4 1, tp red 0, or tp all 2",
    "seal": "seal Primus, or seal D2/E2",
    "open": "open Primus, or open D2/E2",
    "round": "round 3",
    "turn": "turn red",
    "hand": "hand blue 2",
    "deck": "deck red 4",
    "played": "played Warpfire",
    "damage": "damage legs",
    "repair": "repair legs",
    "marker": "marker standard C4, or marker standard off",
    "dice": "dice real, or dice bot",
    "cards": "cards real, or cards bot",
}
_MOST_EDITS = 40
_SIDES = dict.fromkeys(("blue", "ultramarines", "um"), Side.ULTRAMARINES)
_SIDES |= dict.fromkeys(("red", "word bearers", "wb"), Side.WORD_BEARERS)
_FILLERS = ("to", "from", "in", "at", "the")


def read(view: View, text: str) -> Adjust:
    """Each change is read against the position that the ones before it leave."""
    trial, edits = view.view_for(None), []
    parts = [part.strip() for part in re.split(r"[;\n]", text) if part.strip()]
    if not 1 <= len(parts) <= _MOST_EDITS:
        raise Refused(f"Give from 1 to {_MOST_EDITS} changes, such as `move C4 D5; tp D5 1`.")
    for part in parts:
        try:
            edit = _edit(trial, part)
            if fault := adjusting.edit_fault(trial, edit):
                raise Refused(explain(trial, trial.position.turn, fault, Adjust((edit,))))
            edits.append(edit)
            adjusting.make(trial, edit)
        except Refused as refusal:
            raise Refused(f"In {quoted(part)}: {refusal} Nothing was changed.") from None
        except GameOver:
            if part is not parts[-1]:
                raise Refused(f"{quoted(part)} ends the game, so it must come last.") from None
    return Adjust(tuple(edits))


def suggestions(view: View, text: str) -> dict[str, str]:
    """What is typed, if it can be read; and how to write the change that is being typed."""
    done, _, last = text.rpartition(";")
    prefix, found = f"{done.strip()}; " if done.strip() else "", {}
    with suppress(Refused):
        read(view, text)
        found[text] = text
    start = "".join(plain(last).split()[:1])
    verbs = [verb for verb in EXAMPLES if verb.startswith(start)]
    return found | {
        f"{verb} · such as {EXAMPLES[verb]}": f"{prefix}{last.strip() if verb == start else verb}"
        for verb in verbs
    }


def _edit(view: View, text: str) -> Edit:
    first, *words = text.split()
    verb = one_of(first, {verb: verb for verb in EXAMPLES} | {"points": "tp"}, "a kind of change")
    words = [word for word in words if word.lower() not in _FILLERS]
    rest, content = " ".join(words), view.content
    match verb, words:
        case "move", [*who, origin, to]:
            return Edit(Fix.PLACE, hex_from(to), _ids(view, who, _unit(view, hex_from(origin))))
        case "add", [_, *_, _]:
            return _addition(view, words[:-1], hex_from(words[-1]))
        case "remove", [*who, hex]:
            return Edit(Fix.REMOVE, hex_from(hex), _ids(view, who, _unit(view, hex_from(hex))))
        case "tp", [*whose, number] if whose and number.isdecimal():
            at = maybe_hex(" ".join(whose))
            side = None if at or plain(whose[0]) == "all" else _side(whose)
            return Edit(Fix.POINTS, at, side=side, number=int(number))
        case "seal" | "open", [_, *_]:
            edges = {door.name: door.edge for door in view.board.doors.values()}
            edges |= {edge: edge for edge in view.board.obstructions}
            named = target_from(rest) if "/" in rest else re.sub(r"(?i)\s*door", "", rest)
            return Edit(
                Fix.EDGE, name=one_of(named, edges, "a door or Obstruction"), on=verb == "seal"
            )
        case "round", [number] if number.isdecimal():
            return Edit(Fix.ROUND, number=int(number))
        case "turn", [_, *_]:
            return Edit(Fix.TURN, side=_side(words))
        case "hand" | "deck", [*whose, number] if whose and number.isdecimal():
            return Edit(Fix(verb), side=_side(whose), number=int(number))
        case "played", [_, *_]:
            return Edit(
                Fix.PLAYED,
                name=one_of(rest, {c.name: c.id for c in content.cards.values()}, "a card"),
            )
        case "damage" | "repair", [_, *_]:
            models = [model for unit in view.units() for model in unit.models]
            parts = {at.name: (m.id, at.id) for m in models for at in view.profile(m).locations}
            model, location = one_of(rest, parts, "a location on a model that is on the board")
            return Edit(Fix.DAMAGE, models=(model,), name=location, on=verb == "damage")
        case "marker", [*name, hex] if name:
            marker = one_of(
                " ".join(name), {m.name: m.id for m in content.markers.values()}, "a marker"
            )
            return Edit(Fix.MARKER, None if plain(hex) == "off" else hex_from(hex), name=marker)
        case "dice" | "cards", [whose]:
            return Edit(Fix(verb), on=one_of(whose, {"real": True, "bot": False}, "one of the two"))
    raise Refused(f"Write it like this: {EXAMPLES[verb]}.")


def _addition(view: View, words: list[str], hex: Hex) -> Edit:
    """The model comes from the reserves or the fallen."""
    absent = [*view.position.reserves, *view.position.fallen]
    for name, side in _SIDES.items():
        if plain(" ".join(words)).startswith(f"{name} "):
            own = [model for model in absent if model.side is side]
            return Edit(Fix.PLACE, hex, _ids(view, words[len(name.split()) :], own))
    there = view.position.units.get(hex)
    found = []
    for side in [there.side] if there else Side:
        with suppress(Refused):
            found.append(_ids(view, words, [model for model in absent if model.side is side]))
    if len(found) > 1:
        raise Refused(f"Say whose, with {listed(('`blue`', '`red`'), 'or')}.")
    if not found:
        raise Refused("Only a model that has fallen, or is in reserve, can be added.")
    return Edit(Fix.PLACE, hex, found[0])


def _unit(view: View, hex: Hex) -> list[Model]:
    if hex not in view.position.units:
        raise Refused(f"There is no unit in {hex}.")
    return list(view.position.units[hex].models)


def _ids(view: View, words: list[str], among: list[Model]) -> tuple[str, ...]:
    ids = tuple(model.id for model in models_from(" ".join(words), view.content, among))
    if not ids:
        raise Refused("There is no such model.")
    return ids


def _side(words: list[str]) -> Side:
    return one_of(" ".join(words), _SIDES, "a side")
