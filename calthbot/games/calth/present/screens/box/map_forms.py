"""The forms that build a map from lists of hexes."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations
from typing import Any

from calthbot.core.form import MOST_FIELDS, Field
from calthbot.core.refusals import Refused
from calthbot.core.words import clip
from ....content import vocabulary
from ....content.drafts import grid_of
from ....content.maps import MapTable, grid_rows, read_board
from ....content.skirmish import Skirmish
from ....content.tidy import Tables
from ....rules.board import Board, Terrain
from ....rules.hexes import Hex, hex_at, place
from ....rules.scenario import Force, Rule, Scenario
from ....rules.terms import Side
from ...reading.hex_lists import hexes_text, read_edges, read_hexes
from ...wording.names import SIDE
from .fields import Editor, Input, choice, number, within, words

_KINDS = {"blocked": "Blocked", "rubble": "Rubble", "abyss": "Abyss"}
_LIST = "Such as: C4, D2-D5. Leave empty for none"
_MOST = vocabulary.key(MapTable, "barricades").items
_MOST_SQUADS = 6


def board_of(draft: Tables) -> Board:
    """Without the zones' hexes that are blocked."""
    board = read_board(MapTable(**draft))[0]
    assert board
    return board


def editors(draft: Tables, wanted: Tables) -> dict[str, Editor]:
    """`wanted` is a map that has the zones and doors that this one needs."""
    barricade = "Each is the hex that it stands in, then the hex that it faces: B2/C2, D4/D5"
    obstruction = "Each is the two hexes that it lies between: B2/C2"
    found = {
        "terrain": Editor("Floor and walls", _terrain(draft), _lay_grid),
        "edges": Editor(
            "Barricades and obstructions",
            [
                _listing(draft, "barricades", "Barricades", barricade, read_edges),
                _listing(draft, "obstructions", "Obstructions", obstruction, read_edges),
            ],
        ),
    }
    zones = [_zone(draft, id, zone) for id, zone in wanted.get("zones", {}).items()]
    for start in range(0, len(zones), MOST_FIELDS):
        label = f"Zones {start + 1} to {min(start + MOST_FIELDS, len(zones))}"
        found[f"zones{start or ''}"] = Editor(
            label if zones[MOST_FIELDS:] else "Zones", zones[start : start + MOST_FIELDS]
        )
    for at, door in enumerate(wanted.get("doors", ())):
        found[f"door{at}"] = _door(draft, door)
    return found


def _terrain(draft: Tables) -> list[Input]:
    rows, terrain = grid_rows(draft["grid"]), board_of(draft).terrain
    whole = f"A1-{hex_at(len(rows[0]) - 1, len(rows) - 1)}"
    lists = {
        "blocked": [hex for hex in read_hexes(whole) if hex not in terrain],
        **{kind: [hex for hex in terrain if terrain[hex] == kind] for kind in ("rubble", "abyss")},
    }

    def field(key: str, label: str, value: str, hint: str) -> Input:
        return Input(
            Field(key, label, value, hint, required=key == "floor", long=True),
            lambda entry, text: entry.update({key: read_hexes(text)}),
        )

    floor = "A1-K9 is every hex from one corner to the other. Columns B, D, F sit half a hex lower"
    return [
        field("floor", "The whole board", whole, floor),
        *(field(key, label, hexes_text(lists[key]), _LIST) for key, label in _KINDS.items()),
    ]


def _lay_grid(draft: Tables) -> None:
    floor: list[Hex] = draft.pop("floor")
    lists: dict[str, set[Hex]] = {key: set(draft.pop(key)) for key in _KINDS}
    causes = [
        f"**{_KINDS[key]}:** **The whole board** does not include {_some(outside)}."
        for key, hexes in lists.items()
        if (outside := hexes - set(floor))
    ]
    causes += [
        f"**{_KINDS[one]}** and **{_KINDS[other]}** both have {_some(both)}. Keep one."
        for one, other in combinations(lists, 2)
        if (both := lists[one] & lists[other])
    ]
    terrain = {hex: Terrain.OPEN for hex in floor if hex not in lists["blocked"]}
    if not terrain:
        causes.append("**The whole board:** no hex is left that is not blocked.")
    if causes:
        raise Refused("\n".join(causes))
    terrain |= {hex: kind for kind in (Terrain.RUBBLE, Terrain.ABYSS) for hex in lists[kind]}
    draft["grid"] = grid_of(terrain, hex_at(*map(max, zip(*map(place, floor), strict=True))))


def _some(hexes: set[Hex]) -> str:
    return clip(hexes_text(hexes), 80)


def _listing(
    table: Tables, key: str, label: str, hint: str, read: Callable[[str], list[str]]
) -> Input:
    def write(entry: Tables, text: str) -> None:
        entry[key] = read(text)
        if len(entry[key]) > _MOST:
            raise Refused(f"that is {len(entry[key])}, and {_MOST} is the most.")

    held = table.get(key, ())
    value = hexes_text(held) if read is read_hexes else ", ".join(held)
    return Input(Field(key, label, value, hint, required=False, long=True), write)


def _zone(draft: Tables, id: str, zone: Tables) -> Input:
    held = draft.get("zones", {}).get(id, {})
    hexes = _listing(held, "hexes", zone.get("name") or id, "Such as: A1-A3, B2", read_hexes)

    def write(entry: Tables, text: str) -> None:
        hexes.put(changed := dict(zone), text)
        entry.setdefault("zones", {})[id] = changed

    return Input(replace(hexes.field, key=id), write)


def _door(draft: Tables, door: Tables) -> Editor:
    name = door["name"]
    shown: Tables = next((one for one in draft.get("doors", ()) if one["name"] == name), {})

    def write(entry: Tables, text: str) -> None:
        if len(edges := read_edges(text)) != 1:
            raise Refused("give one pair of hexes, such as J2/K2.")
        entry["edge"] = edges[0]

    def hang(entry: Tables) -> None:
        doors: dict[str, Any] = {one["name"]: one for one in entry.get("doors", ())}
        entry["doors"] = list((doors | {name: door | entry.pop("door")}).values())

    between = Field("edge", "Between", shown.get("edge", ""), "Two hexes that touch: J2/K2")
    scoring = "Models in these hexes score once it is sealed"
    inputs = [
        Input(between, write),
        *[_listing(shown, "behind", "Behind it", scoring, read_hexes)] * bool(door.get("behind")),
    ]
    return Editor(f"Door: {name}", within("door", inputs), hang)


def skirmish_editor(squads: Tables, skirmish: Skirmish) -> Editor:
    """Its entry has the keys of its fields, and `skirmish_from` reads it."""
    held = {"name": skirmish.name, "size": skirmish.size, "round": skirmish.rounds}
    held |= skirmish.squads
    chosen = [id for ids in skirmish.squads.values() for id in ids if id in squads]
    offered = {id: squads[id]["name"] for id in list(dict.fromkeys([*chosen, *squads]))[:25]}

    def check(entry: Tables) -> None:
        for side, name in SIDE.items():
            if len(entry[side]) > _MOST_SQUADS:
                raise Refused(f"**{name}:** choose at most {_MOST_SQUADS}.")

    inputs = [
        words(Scenario, held, "name", "Name"),
        *(choice(held, side.value, name, offered, many=True) for side, name in SIDE.items()),
        number(Force, held, "size", "Most models in a squad", "", required=True),
        number(Rule, held, "round", "Rounds", "After the last it is a draw", required=True),
    ]
    return Editor("Name and forces", inputs, check)


def skirmish_from(entry: Tables) -> Skirmish:
    squads = {side.value: entry[side] for side in Side}
    return Skirmish(entry["name"], squads, entry["size"], entry["round"])
