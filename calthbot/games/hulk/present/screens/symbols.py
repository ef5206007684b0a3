"""The key to the board's symbols."""

from dataclasses import replace
from typing import Any

from render.squares import scene as art
from render.squares.scene import Body, Facing, Sample, Scene, Stance, Weapon

_BEFORE, _AT, _AFTER, _ELSEWHERE = (0, 1), (1, 1), (2, 1), (0, 0)
_BACK_RIGHT = (0.62, 1.38)
"""The corner that has the weapon of a piece that faces east."""
_CORRIDOR = art.Deck((_BEFORE, _AT, _AFTER))

KEY_IN_WORDS = (
    "The key to the board. A model comes to a point where it faces, and a leader is edged in "
    "gold. Badges at its corners show its weapon, overwatch, guard or a jam, and a tick once it "
    "has finished. A blip is a green ring with its own number. Objectives have gold frames."
)


def key() -> art.Legend:
    return art.Legend((*_pieces(), *_badges(), *_fittings(), *_markers(), *_panel_marks()))


def _sample(name: str, deck: art.Deck = _CORRIDOR, **parts: Any) -> Sample:
    shown: dict[str, Any] = {field: (one,) for field, one in parts.items()}
    return Sample(name, Scene(deck, **shown), _AT)


def _piece(name: str, body: Body = Body.TERMINATOR, **looks: Any) -> Sample:
    return _sample(name, pieces=art.Piece(_AT, body, Facing.EAST, "1", **looks))


def _pieces() -> list[Sample]:
    hall = art.Deck(tuple((x, y) for x in range(4) for y in range(4)))
    dreadnought = art.Piece(_AT, Body.DREADNOUGHT, Facing.EAST, "1")
    return [
        _piece("Terminator, facing east"),
        _piece("Squad leader", leader=True),
        _piece("Power armour", Body.POWER_ARMOUR),
        _piece("Chaos Terminator", Body.CHAOS_TERMINATOR),
        _piece("Abaddon", Body.ABADDON),
        _piece("Obliterator", Body.OBLITERATOR),
        replace(_sample("Dreadnought", hall, pieces=dreadnought), middle=(1.5, 1.5), across=2.6),
        _piece("Blip number 1", Body.BLIP),
        _piece("Your blip, which holds 3", Body.BLIP, value="3"),
        _piece("Genestealer", Body.GENESTEALER),
        _piece("Hybrid", Body.HYBRID),
        _piece("Aberrant", Body.ABERRANT),
        _piece("Magus", Body.MAGUS),
        _piece("Patriarch", Body.PATRIARCH),
    ]


def _badges() -> list[Sample]:
    weapons = {
        Weapon.STORM_BOLTER: "Storm bolter",
        Weapon.BOLTER: "Bolter or rifle",
        Weapon.FLAMER: "Flamer",
        Weapon.ASSAULT_CANNON: "Assault cannon",
        Weapon.CYCLONE: "Cyclone",
        Weapon.MISSILE: "Missiles or grenades",
        Weapon.MELTA: "Melta",
        Weapon.PLASMA: "Beamer, plasma, special weapon",
        Weapon.HEAVY_GUN: "Reaper or heavy weapon",
        Weapon.SWORD: "Power sword",
        Weapon.AXE: "Chainfist or chain axe",
        Weapon.HAMMER: "Crozius or mace",
        Weapon.SHIELD: "Storm Shield",
        Weapon.CLAWS: "Talon of Horus",
    }
    return [
        *(_piece(one.name.title(), stance=one) for one in Stance if one is not Stance.DORMANT),
        _piece("Dormant", Body.MAGUS, stance=Stance.DORMANT),
        _piece("Finished", spent=True),
        *(
            replace(_piece(name, weapon=weapon), middle=_BACK_RIGHT, across=0.6)
            for weapon, name in weapons.items()
        ),
    ]


def _fittings() -> list[Sample]:
    return [
        _sample("Closed door", doors=art.Door(_AT)),
        _sample("Open door", doors=art.Door(_AT, art.DoorState.OPEN)),
        _sample("Broken door", doors=art.Door(_AT, art.DoorState.DESTROYED)),
        _sample("Bulkhead", doors=art.Door(_AT, kind=art.DoorKind.BULKHEAD)),
        _sample("Blast door", doors=art.Door(_AT, kind=art.DoorKind.BLAST)),
        _sample("Ladder A, down", replace(_CORRIDOR, ladders=(art.Ladder(_AT, _ELSEWHERE, "A"),))),
        _sample("Ladder A, up", replace(_CORRIDOR, ladders=(art.Ladder(_ELSEWHERE, _AT, "A"),))),
        _entry("Entry 1: a blip and a model wait", art.EntryState("1", ("",), 1)),
        _entry("Sealed entry", art.EntryState("1", sealed=True)),
        _entry("Unsealable entry", art.EntryState("1"), unsealable=True),
        _objective("Burn this", art.ObjectiveKind.BURN),
        _objective("Console", art.ObjectiveKind.CONSOLE),
        _objective("Regulator, with 4 damage to go", art.ObjectiveKind.REGULATOR, 4),
        _objective("Totem or idol", art.ObjectiveKind.TOTEM),
        _objective("Exit", art.ObjectiveKind.EXIT),
        _sample("Platform", replace(_CORRIDOR, platforms=(_AT,))),
    ]


def _entry(name: str, state: art.EntryState, unsealable: bool = False) -> Sample:
    way = art.Entry(_BEFORE, Facing.EAST, state.label, unsealable)
    return _sample(name, art.Deck((_BEFORE,), entries=(way,)), entries=state)


def _objective(name: str, kind: art.ObjectiveKind, left: int = 0) -> Sample:
    return _sample(name, objectives=art.Objective(_AT, kind, left=left))


def _markers() -> list[Sample]:
    markers = {
        art.MarkerKind.AMBUSH: "Hybrids lie in wait",
        art.MarkerKind.MIASMA: "Miasma",
        art.MarkerKind.JINX: "Jinx, and its hatched area",
        art.MarkerKind.WRECKAGE: "Wreckage",
    }
    blows = {
        art.TrailKind.HIT: "A hit",
        art.TrailKind.MISS: "A miss",
        art.TrailKind.ASSAULT: "Close assault",
    }
    line = (_BEFORE, _AFTER)
    return [
        *(_sample(name, markers=art.Marker(_AT, kind)) for kind, name in markers.items()),
        _sample("Flames", flames=_AT),
        *(_sample(name, trails=art.Trail(line, kind)) for kind, name in blows.items()),
        _sample("A Marine fell", deaths=art.Death(_AT)),
        _sample("An alien or a cultist fell", deaths=art.Death(_AT, cult=True)),
    ]


def _panel_marks() -> list[Sample]:
    return [
        _sample("In sight", arc=_AT),
        _sample("Costs 2 AP to reach", reach=art.Reach(_AT, 2)),
        _sample("Needs CP to reach", reach=art.Reach(_AT, 5, needs_cp=True)),
        _sample("Open to attack", dangers=art.Danger(_AT)),
        _sample("From two sides", dangers=art.Danger(_AT, grave=True)),
        _sample("Risk of death on the way", dangers=art.Danger(_AT, "31%")),
        _sample("Target, and the odds of a kill", targets=art.Target(_AT, "31%")),
    ]
