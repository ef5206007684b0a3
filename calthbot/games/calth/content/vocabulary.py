"""What a pack may say: its tables, and each key's limits and meaning.

The reader, the JSON Schema and the comments in an export all come from here.
"""

from dataclasses import dataclass, field, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from calthbot.core.reader import Key
from ..rules.armoury import Critical, Gear, Location, Profile, Slot, Squad
from ..rules.deck import Boost, Card, Deed, Do, Marker, Needs
from ..rules.scenario import Aim, Deal, Force, Note, Rule, Scenario, Stage, Test, Vengeance
from ..rules.terms import HEX_CAPACITY, MOST_ROUNDS, Side
from .maps import DoorTable, MapTable, Table, ZoneTable

MOST_MODELS_A_SIDE = 30
MOST_CARDS_A_SIDE = 30
MOST_DICE_A_MODEL = 12
GLYPHS = (
    *("helmet", "chevrons", "cross", "star", "skull", "bull", "flame", "sun", "bolt", "shells"),
    *("missile", "banner", "saw", "claws", "grenade", "octed", "swords"),
)
SHARED: dict[str, type] = {
    "gear": Gear,
    "profiles": Profile,
    "squads": Squad,
    "cards": Card,
    "markers": Marker,
}
DEED_KEYS: dict[Do, tuple[str, ...]] = dict.fromkeys(Do, ("amount",)) | {
    Do.ACT: ("actions", "units", "within"),
    Do.SACRIFICE: (),
    Do.MARKER: ("marker",),
    Do.LASTING: ("on", "only", "attacking", "defending"),
}
"""What each deed takes, besides `do`."""
DEED_NAMES = {
    Do.POINTS: "Your unit gains or loses TP",
    Do.FOE_POINTS: "The enemy gains or loses TP",
    Do.ACT: "One or several units act for free",
    Do.SHOOT: "Your unit shoots at once",
    Do.BLAST: "The card makes its own attack",
    Do.SACRIFICE: "Your unit sacrifices a model",
    Do.MARKER: "Place a marker",
    Do.INITIATIVE: "More Initiative dice",
    Do.DRAW: "Draw cards",
    Do.LASTING: "An effect lasts for the round",
    Do.SAVE: "A casualty is saved",
    Do.DISCARD: "Your opponent discards",
}


@dataclass(frozen=True, slots=True)
class Header:
    name: str = ""
    about: str = ""
    replace_decks: tuple[Side, ...] = ()


@dataclass(frozen=True, slots=True)
class Face:
    grid: str
    barricades: tuple[str, ...] = ()
    obstructions: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Placement:
    board: str
    at: str
    anchor: str = "A1"
    turn: int = 0


@dataclass(frozen=True, slots=True)
class PackFile:
    format: int
    pack: Header
    gear: dict[str, Gear]
    profiles: dict[str, Profile]
    squads: dict[str, Squad]
    cards: dict[str, Card]
    markers: dict[str, Marker]
    boards: dict[str, Face]
    scenarios: dict[int, Scenario]
    scenario: Scenario
    map: MapTable
    drafts: dict[int, MapTable] = field(default_factory=dict)


def _ref(names: str, help: str = "", items: int = 12) -> Key:
    return Key(help, names=names, items=items)


_EDGES = _ref("raw", 'Each is two hexes that touch, such as "B2/C2"', 200)
_GRID = _ref("raw", ". open   # blocked   r rubble   ~ abyss   - no hex")
_GLYPH = _ref("glyphs", "The symbol that it is drawn with")
_HEXES = _ref("raw", items=200)
_RANGE, _ROUND = Key("In hexes", 1, 50), Key(least=1, most=MOST_ROUNDS)
_ANY_TABLE = {
    "id": _ref("id"),
    "name": Key(most=48),
    "text": Key(most=300),
    "source": Key("house is ours; rulebook is printed in the box; pack is your own"),
    "replace": Key("Start from nothing, and not from the entry of this id"),
    "remove": Key("Take the entry of this id away"),
}
_KEYS: dict[type, dict[str, Key]] = {
    PackFile: {
        "format": Key(least=1, most=1),
        "gear": Key(items=80),
        "profiles": Key(items=40),
        "squads": Key(items=40),
        "cards": Key(items=2 * MOST_CARDS_A_SIDE),
        "markers": Key(items=10),
        "boards": Key(items=16),
        "drafts": Key("Unfinished maps, by scenario number. No game uses them"),
    },
    Header: {
        "name": Key("Adding a pack of the same name again updates it", most=40),
        "about": Key(most=300),
        "replace_decks": Key("These sides keep none of the earlier cards"),
    },
    Face: {"grid": _GRID, "barricades": _EDGES, "obstructions": _EDGES},
    Placement: {
        "board": _ref("boards"),
        "at": _ref("raw", "The hex of the map where the anchor lands"),
        "anchor": _ref("raw", "A hex of the board (default: its A1)"),
        "turn": Key("Degrees clockwise about the anchor, in sixties", -360, 360),
    },
    MapTable: {
        "grid": _GRID,
        "barricades": _EDGES,
        "obstructions": _EDGES,
        "boards": Key(items=16),
    },
    DoorTable: {"name": Key(most=16), "edge": _EDGES, "behind": _HEXES},
    ZoneTable: {"hexes": _HEXES, "label": Key("Written on its hexes", most=12)},
    Critical: {
        "drain": Key("Tactical points that the target loses", most=4),
        "dice": Key("More dice to roll", most=6),
        "dice_per_target": Key(most=2),
        "dice_per_critical": Key(most=2),
        "rerolls": Key(most=6),
        "stamina": Key("The first target model's Stamina", 1),
        "within": _RANGE,
    },
    Gear: {
        "shoot": Key("Dice in a Ranged Attack", most=10),
        "assault": Key("Dice added to a Melee Attack", most=8),
        "reach": _RANGE,
        "modes": _ref("gear", "A combi-weapon fires as one of these two", 2),
        "melee_dice_per_target": Key(most=2),
        "glyph": _ref("glyphs", "Its bearer is named and drawn by it"),
    },
    Location: {
        "short": Key("Its name under the board", most=10),
        "armour": Key(most=10),
        "stamina": Key(least=1),
        "destroys": _ref("gear", "What is lost when it is damaged"),
    },
    Profile: {
        "name": Key(most=32),
        "assault": Key("Dice in a Melee Attack, before weapons", most=8),
        "armour": Key("Dice in a Defence Roll", most=10),
        "stamina": Key("Hits that it takes to remove the model", 1),
        "bulk": Key(f"A hex holds {HEX_CAPACITY}", 1, HEX_CAPACITY),
        "gear": _ref("gear", "What it carries, unless its squad has slots for it", 4),
        "glyph": _GLYPH,
        "rulebook": _ref("id", "The values of a house profile that the rulebook prints"),
        "initiative_dice": Key("Added to its side's Initiative roll", most=3),
        "relentless": Key("Never Pinned, and walks through Obstructions"),
        "locations": Key(items=8),
        "falls_at": Key("How many damaged locations remove it", most=8),
    },
    Slot: {
        "model": Key("Which of the squad's models, from 1", 1, MOST_MODELS_A_SIDE),
        "options": _ref("gear", "Each is a list of gear. The first is the default", 25),
    },
    Squad: {
        "models": _ref("profiles", items=MOST_MODELS_A_SIDE),
        "slots": Key(items=8),
        "presets": _ref("gear", "Named loadouts: the gear for each slot", 10),
    },
    Boost: dict.fromkeys(("dice", "defence", "counter"), Key(least=-6, most=6)),
    Needs: {"within": _RANGE, "beyond": _RANGE},
    Deed: {
        "amount": Key(least=-4, most=10),
        "marker": _ref("markers"),
        "units": Key("How many units may each act", most=MOST_MODELS_A_SIDE),
        "within": Key("How near to the card's unit they must be, in hexes", 1, 50),
        "on": Key("Whom a lasting effect is on: the card's unit, its enemy, or a whole side"),
        "only": Key("The attacks that a lasting effect is limited to"),
        "attacking": Key("What it does to their attacks, until the round ends"),
        "defending": Key("What it does to attacks on them, until the round ends"),
    },
    Card: {
        "text": Key("Left out, it is written from the card's effects", most=300),
        "when": Key("When it can be played"),
        "choose": Key("A unit that its player names"),
        "needs": Key("What must hold for it to be played"),
        "boost": Key("What it does to the attack"),
        "then": Key("What it does afterwards", items=4),
    },
    Marker: {"glyph": _GLYPH},
    Force: {
        "id": _ref("id", "Up to four letters"),
        "squad": _ref("squads", "A squad, or a profile for one model"),
        "preset": _ref("presets"),
        "size": Key("Only this many of the squad's models", 1, MOST_MODELS_A_SIDE),
    },
    Stage: {
        "forces": _ref("forces"),
        "zone": _ref("zones"),
        "count": Key(least=1, most=MOST_MODELS_A_SIDE),
        "least_bulk": Key(least=1, most=HEX_CAPACITY),
    },
    Deal: {
        "deck": Key(most=MOST_CARDS_A_SIDE),
        "named": _ref("cards"),
        "draws": Key("A round", 1, 3),
    },
    Test: {"per_model": Key(most=2)},
    Rule: {
        "name": Key(most=80),
        **dict.fromkeys(("model", "major_if_standing", "major_if_fallen"), _ref("profiles")),
        **dict.fromkeys(("zone", "to"), _ref("zones")),
        **dict.fromkeys(("door", "beside_door"), _ref("doors")),
        "force": _ref("forces"),
        "round": _ROUND,
        "from_round": Key(most=MOST_ROUNDS),
    },
    Vengeance: dict.fromkeys(("against", "champion"), _ref("profiles")),
    Aim: {"text": Key("Shown under the board", most=80), "zones": _ref("zones")},
    Note: {"text": Key(most=400)},
    Scenario: {
        "number": Key("1 to 6 change ours, and from 7 they are new", 1, 99),
        "briefing": Key(most=500),
        "advice": Key(most=500),
        "initiative": Key("Who goes first in round 1"),
        "setup": Key("In order. A force that is in no stage waits in reserve"),
        "deal": Key("Each side's opening hand, and the size of its deck"),
        "rules": Key("Special rules and victory conditions, applied in this order", items=24),
        "notes": Key("The rules in words, for the players", items=6),
        "sight_limit": _RANGE,
    },
}
_ONLY_IN_PACKS: dict[type, dict[str, Any]] = {
    **{shape: {"replace": bool} for shape in (Gear, Profile, Squad, Marker)},
    **{shape: {"replace": bool, "remove": bool} for shape in (Card, Location, Slot)},
    Scenario: {"replace": bool, "map": MapTable},
    MapTable: {"boards": list[Placement]},
}


def key(shape: type, name: str) -> Key:
    return _KEYS.get(shape, {}).get(name) or _ANY_TABLE.get(name) or Key()


def is_table(hint: Any) -> bool:
    return get_origin(hint) is None and (is_dataclass(hint) or issubclass(hint, Table))


@cache
def keys_of(shape: type) -> dict[str, Any]:
    """Each key that a pack may give in this kind of table, with its type."""
    if issubclass(shape, Table):
        hints = {name: field.annotation for name, field in shape.model_fields.items()}
    else:
        hints = get_type_hints(shape)
    if shape in SHARED.values():
        del hints["id"]
    return {name: _required(hint) for name, hint in hints.items()} | _ONLY_IN_PACKS.get(shape, {})


def _required(hint: Any) -> Any:
    if get_origin(hint) is UnionType:
        return next(one for one in get_args(hint) if one is not NoneType)
    return hint
