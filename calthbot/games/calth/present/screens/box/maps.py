"""A scenario's map as it is being entered: its picture, what it lacks, and putting it in play."""

from dataclasses import dataclass

from calthbot.core.files import ContentError
from calthbot.core.refusals import Refused
from calthbot.core.screen import Button, Menu, Screen, Tone
from calthbot.core.source import Source
from calthbot.core.words import clip, count, listed, sentence
from calthbot.present.home import new_route
from ....content import entered, skirmish
from ....content.drafts import grid_of
from ....content.entered import Change
from ....content.shelf import Shelf, built_in
from ....content.skirmish import Skirmish
from ....content.tidy import Tables
from ....content.vocabulary import PackFile, key
from ....rules.board import Board, Terrain, steps_to
from ....rules.hexes import beside
from ....rules.terms import Side
from ...reading.hex_lists import hexes_text, read_hexes
from ..offers import NAME
from ..scene import map_scene
from . import changes, map_forms, screens
from .fields import Editor
from .subjects import NEW, ROUTE, Subject

_SHEET, _SMALL_SHEET = "K9", "G6"
_MOST_TOLD = 10
_NO_FLOOR = "blocked or off the board"


@dataclass(frozen=True, slots=True)
class MapEntry:
    """Its changes go to a draft, which no game uses until `in_play` puts it in the scenario."""

    shelf: Shelf
    own: Tables
    number: int

    @classmethod
    def find(cls, shelf: Shelf, own: Tables, id: str) -> "MapEntry":
        taken = {*shelf.written, *own.get("drafts", ())}
        if id == NEW:
            return cls(shelf, own, min(set(range(1, 100)) - taken))
        if int(id) not in taken:
            raise Refused("That map is no longer there.")
        return cls(shelf, own, int(id))

    @property
    def draft(self) -> Tables | None:
        draft: Tables | None = self.own.get("drafts", {}).get(self.number)
        return draft

    @property
    def scenario(self) -> Tables:
        """As it is played, or for a new map the skirmish that it will be."""
        return self.shelf.written.get(self.number) or self._new() | {
            "map": {"zones": skirmish.ZONES}
        }

    @property
    def table(self) -> Tables:
        shown = self.draft or self.scenario["map"]
        return {key: value for key, value in shown.items() if key != "source"}

    @property
    def subject(self) -> Subject:
        shown = self.draft or self.scenario["map"]
        return Subject("maps", str(self.number), shown | {"name": f"Scenario {self.number}"})

    @property
    def skirmish(self) -> Skirmish | None:
        return Skirmish.of(self.own.get("scenarios", {}).get(self.number, {}))

    def _new(self) -> Tables:
        return Skirmish.usual().written(self.shelf.shared["squads"])

    def editors(self) -> dict[str, Editor]:
        return map_forms.editors(self.table, self.scenario["map"])

    def drafted(self, table: Tables) -> Change:
        drafts, most = self.own.get("drafts", {}), key(PackFile, "drafts").items
        if not self.draft and len(drafts) >= most:
            raise Refused(f"{most} unfinished maps is the most. Finish or discard one first.")
        return {("drafts", self.number): {key: value for key, value in table.items() if value}}

    def blank(self) -> Change:
        corner = _SHEET if self.number in built_in().written else _SMALL_SHEET
        floor = dict.fromkeys(read_hexes(f"A1-{corner}"), Terrain.OPEN)
        return self.drafted({"grid": grid_of(floor, corner)})

    def copied(self, other: "MapEntry") -> Change:
        """The other's ground, and whichever of its zones and doors this scenario has a use for."""
        table, wanted = other.table, self.scenario["map"]
        theirs = table.get("zones", {})
        starts = {side: theirs[id] for id, side in reversed(other.starts.items()) if id in theirs}
        zones, taken = {}, set()
        for id, zone in wanted.get("zones", {}).items():
            side = self.starts.get(id)
            like = theirs.get(id) or (side not in taken and side and starts.get(side))
            taken.add(side)
            if like:
                zones[id] = zone | {"hexes": like["hexes"]}
        names = [door["name"] for door in wanted.get("doors", ())]
        doors = [door for door in table.get("doors", ()) if door["name"] in names]
        return self.drafted(table | {"zones": zones, "doors": doors})

    def in_play(self) -> Change:
        is_new = self.number not in self.shelf.written
        rest = self._new() if is_new else self.own.get("scenarios", {}).get(self.number, {})
        return {
            ("scenarios", self.number): rest | {"map": self.table | {"source": Source.PACK.value}},
            ("drafts", self.number): None,
        }

    def played_as(self, skirmish: Skirmish) -> Change:
        written = skirmish.written(self.shelf.shared["squads"])
        return {("scenarios", self.number): written | {"map": self.scenario["map"]}}

    @property
    def starts(self) -> dict[str, Side]:
        """Whose each deployment zone is."""
        stages = [one for one in self.scenario["setup"] if one.get("method") != "alternate"]
        return {stage["zone"]: Side(stage["side"]) for stage in stages if "zone" in stage}

    def lacks(self) -> list[str]:
        """All that keeps it from being played. This is slow enough to need a thread."""
        board, wanted = map_forms.board_of(self.table), self.scenario["map"]
        if found := [*self._unplaced(wanted), *_walled_in(self.table, board)]:
            return found
        scenario = self.in_play()["scenarios", self.number]
        pack = entered.revised(None, {("scenarios", self.number): scenario}, self.shelf)
        assert pack
        try:
            self.shelf.plus(pack)
        except ContentError as error:
            causes = (problem.partition(": ")[2] for problem in error.problems)
            found = [sentence(changes.in_words(c, wanted.get("zones", {}))) for c in causes]
        # A file's own scenario may keep its zones apart on purpose.
        if not (found or ("grid" in wanted and _cut_off(map_forms.board_of(wanted)))):
            found = _cut_off(board)
        return list(dict.fromkeys(found))

    def _unplaced(self, wanted: Tables) -> list[str]:
        zones, doors = self.table.get("zones", {}), self.table.get("doors", ())
        names = {id: zone.get("name") or id for id, zone in wanted.get("zones", {}).items()}
        hexes = {id: set(zones.get(id, {}).get("hexes", ())) for id in names}
        found = [f"**{name}** has no hexes." for id, name in names.items() if not hexes[id]]
        found += [
            f"**{names[one]}** and **{names[other]}** both have {hexes_text(both)}."
            for one, side in self.starts.items()
            for other, enemy in self.starts.items()
            if side < enemy and (both := hexes[one] & hexes[other])
        ]
        placed = {door["name"]: door for door in doors}
        for door in wanted.get("doors", ()):
            if (name := door["name"]) not in placed:
                found.append(f"The door **{name}** is not placed.")
            elif door.get("behind") and not placed[name].get("behind"):
                found.append(f"The door **{name}** has no hexes behind it.")
        return found


def _cut_off(board: Board) -> list[str]:
    """Even with every door open."""
    zones = list(board.zones.values())
    reached = steps_to(board, frozenset(), zones[0].hexes).keys() if zones else set()
    return [
        f"**{zone.name}** cannot be reached from **{zones[0].name}**. Clear a way between them."
        for zone in zones
        if not reached & set(zone.hexes)
    ]


def _walled_in(table: Tables, board: Board) -> list[str]:
    doors = table.get("doors", ())
    areas = {f"**{z.get('name') or id}**": z["hexes"] for id, z in table.get("zones", {}).items()}
    areas |= {f"Behind **{door['name']}**": door.get("behind", ()) for door in doors}
    edges = {f"The door **{door['name']}**": door["edge"] for door in doors}
    edges |= {f"The barricade {edge}": edge for edge in table.get("barricades", ())}
    edges |= {f"The obstruction {edge}": edge for edge in table.get("obstructions", ())}
    found = [
        f"{name}: {clip(hexes_text(out), 80)} {'are' if out[1:] else 'is'} {_NO_FLOOR}."
        for name, hexes in areas.items()
        if (out := [hex for hex in hexes if hex not in board.terrain])
    ]
    return found + [
        f"{name} is between two hexes that are {_NO_FLOOR}."
        for name, edge in edges.items()
        if not board.terrain.keys() & beside(edge)
    ]


def _every(shelf: Shelf, own: Tables) -> list[MapEntry]:
    return [MapEntry(shelf, own, n) for n in sorted({*shelf.written, *own.get("drafts", ())})]


def _title(one: MapEntry) -> str:
    return f"Scenario {one.number}: {one.scenario['name']}"


def list_screen(shelf: Shelf, own: Tables) -> Screen:
    options = [
        Button(
            ("🚧 " if one.draft else "✅ " * (not one.subject.is_ours)) + _title(one),
            one.subject.route(),
        )
        for one in _every(shelf, own)
    ]
    about = "Choose a scenario to enter its map, or build a skirmish on a map of your own."
    new = Button("A new skirmish", f"{ROUTE} blank maps {NEW}", Tone.MAIN)
    return screens.listing("maps", options, f"{about}\n-# ✅ entered · 🚧 unfinished", [new])


def map_screen(one: MapEntry) -> Screen:
    subject, board = one.subject, map_forms.board_of(one.table)
    forms = [Button(e.label, subject.form_route(name)) for name, e in one.editors().items()]
    extras = []
    if one.skirmish:
        forms.append(Button("Name and forces", subject.form_route("forces")))
    if one.draft:
        lacks = one.lacks()
        caption = _unfinished(one, lacks)
        if not lacks:
            extras.append(Button("Put it in play", subject.route("use", subject.stamp), Tone.GO))
        extras.append(Button("Discard these changes", subject.route("ask", "discard")))
    else:
        caption = f"In play: `/game new scenario:{one.number}`."
        if subject.is_ours:
            caption = "-# This is our stand-in. Change it, or start your box's from a blank sheet."
        else:
            extras.append(Button("Play on it", new_route(NAME, str(one.number)), Tone.GO))
        extras.append(Button("Start from a blank sheet", subject.route("blank")))
        if subject.is_ours:
            extras.append(Button("It matches my box", subject.route("use", subject.stamp)))
        if one.number in one.own.get("scenarios", ()):
            extras.append(Button("Forget my entry", subject.route("ask", "forget")))
    others = [o for o in _every(one.shelf, one.own) if not o.draft and o.number != one.number]
    targets = {NEW: "A new skirmish"} | {str(o.number): _title(o) for o in others[:24]}
    copies = [Button(name, subject.route("copy", id)) for id, name in targets.items()]
    return Screen(
        f"### {_title(one)}",
        map_scene(board, one.starts),
        _alt(board),
        caption,
        forms,
        [Menu("Copy this map to…", copies)],
        extras,
        [*screens.onward(one.shelf, subject, Tone.PLAIN), screens.back_to("maps")],
    )


def _unfinished(one: MapEntry, lacks: list[str]) -> str:
    kept = "-# It is saved, so you can stop here."
    kept += " Games use the old map meanwhile." * (one.number in one.shelf.written)
    if not lacks:
        return f"**Nothing is missing.** Put it in play when it looks right.\n{kept}"
    lines = [f"- {line}" for line in lacks[:_MOST_TOLD]]
    lines += [f"- And {len(lacks) - _MOST_TOLD} more."] * (len(lacks) > _MOST_TOLD)
    return "\n".join(["**Before it can be played**", *lines, kept])


def _alt(board: Board) -> str:
    zones = [f"{z.name} at {hexes_text(z.hexes)}" for z in board.zones.values() if z.hexes]
    parts = [count(len(board.terrain), "hex", "hexes"), count(len(board.doors), "door"), *zones]
    return clip(f"A map with {listed(parts)}.", 1000)


def removal(one: MapEntry, verb: str) -> Screen:
    if verb == "discard":
        text = f"Discard the unfinished map of **{_title(one)}**?"
        return screens.question(one.subject, verb, text, "Discard it")
    after = "The skirmish goes with it" if one.skirmish else "The earlier one comes back"
    text = f"Forget the map that was entered for **{_title(one)}**? {after}."
    return screens.question(one.subject, "forget", text, "Forget it")
