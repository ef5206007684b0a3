"""Goals and units by the names that the board gives them."""

import re

from calthbot.core.refusals import Refused
from calthbot.core.typed import one_of, plain, ranked
from calthbot.core.words import quoted
from ...players import landmarks
from ...players.landmarks import Kind, Landmark
from ...rules.game import View
from ...rules.hexes import Hex
from .typed import NICKNAMES, hex_from, maybe_hex

Goal = Hex | Landmark
_SHORTEST_NAME = 3


def name_of(view: View, landmark: Landmark) -> str:
    content, id = view.content, landmark.id
    match landmark.kind:
        case Kind.VAULT:
            return view.board.doors[id].name
        case Kind.DOOR:
            return f"{view.board.doors[id].name} door"
        case Kind.ZONE:
            return view.board.zones[id].name
        case Kind.CHARACTER:
            return content.profiles[id].name
    return content.markers[id].name


def on_the_board(view: View) -> list[Landmark]:
    """Objectives first."""
    there = (one for one in landmarks.every(view) if landmarks.hexes(view, one))
    return sorted(there, key=lambda one: not landmarks.is_objective(view, one))


def goal_from(view: View, text: str) -> Goal:
    if hex := maybe_hex(text):
        if not view.board.can_stand(hex):
            raise Refused(f"No unit can stand in {hex}.")
        return hex
    landmark = landmark_from(view, text, "a hex, or a name on this board")
    if not landmarks.hexes(view, landmark):
        raise Refused(f"{name_of(view, landmark)} is not on the board.")
    return landmark


def unit_hex(view: View, text: str) -> Hex:
    """A unit goes by its hex, or by a character in it."""
    if maybe_hex(text) or not (named := character(view, text)):
        return hex_from(text)
    if hexes := landmarks.hexes(view, named):
        return hexes[0]
    raise Refused(f"{name_of(view, named)} is not on the board.")


def character(view: View, text: str) -> Landmark | None:
    """Only by a whole name or nickname, since other words may be meant as something else."""
    named = (one for one in landmarks.every(view) if one.kind is Kind.CHARACTER)
    return next((one for one in named if _bare(text) in map(plain, _names(view, one))), None)


def landmark_from(view: View, text: str, kind: str, *kinds: Kind) -> Landmark:
    """One that is absent is known only by its whole name, and is never offered."""
    every = [one for one in landmarks.every(view) if one.kind in (kinds or Kind)]
    if "door" not in plain(text):
        every = [
            one
            for one in every
            if one.kind is not Kind.DOOR or Landmark(Kind.VAULT, one.id) not in every
        ]
    known: dict[str, Landmark] = {}
    for one in every:
        for name in _names(view, one):
            if landmarks.hexes(view, one) or plain(name) == _bare(text):
                known.setdefault(name, one)
    if len(_bare(text)) < _SHORTEST_NAME:
        raise Refused(f"{quoted(text)} is not {kind}.")
    exact = next((one for name, one in known.items() if plain(name) == _bare(text)), None)
    if exact:
        return exact
    found = one_of(_bare(text), known, kind)
    # A near spelling of a longer name must not swallow words that mean something else.
    spelt = " ".join(_names(view, found))
    if stray := [word for word in _bare(text).split() if not ranked(word, [spelt])]:
        raise Refused(
            f"It is not clear what {quoted(' '.join(stray))} means after {name_of(view, found)}. "
            "Put `;` or `else` between two orders."
        )
    return found


def _names(view: View, landmark: Landmark) -> list[str]:
    name = name_of(view, landmark)
    match landmark.kind:
        case Kind.VAULT:
            return [name, f"{name} vault", f"vault {name}"]
        case Kind.DOOR:
            return [name, (door := view.board.doors[landmark.id].name), f"door {door}"]
        case Kind.ZONE:
            return [name, view.board.zones[landmark.id].label or name]
        case Kind.CHARACTER:
            return [name, *NICKNAMES.get(landmark.id, ())]
    return [name]


def _bare(text: str) -> str:
    return re.sub(r"^the ", "", plain(text))
