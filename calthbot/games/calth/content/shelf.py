"""All that can be played in one place: the built-in content, with packs laid over it in order."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cache
from pathlib import PurePath
from typing import Any

from calthbot.core.files import ContentError, decode, parse
from calthbot.core.problems import Problems
from calthbot.core.words import inert, slug
from ..rules.board import Board
from ..rules.scenario import Content, Scenario
from . import checks, drafts, faces, library, merging, playable
from .library import Bundle
from .maps import FOR_A_SHIP, MapTable, read_board
from .schema import checked
from .tidy import Tables, references, tidy
from .vocabulary import GLYPHS, SHARED

MOST_SCENARIOS = 24
_MOST_ENTRIES = 150
_KINDS = {
    "gear": "a weapon or wargear",
    "profiles": "a profile",
    "squads": "a squad or a profile",
    "cards": "a card",
    "markers": "a marker",
    "glyphs": "a symbol",
    "forces": "one of this scenario's forces",
    "zones": "a zone of this map",
    "doors": "a door of this map",
    "presets": "one of that squad's presets",
}


@dataclass(frozen=True, slots=True)
class Pack:
    name: str
    text: str = field(repr=False)

    @property
    def key(self) -> str:
        """Names that differ only in case or accents are one pack."""
        return slug(self.name) or self.name.casefold()

    @classmethod
    def read(cls, raw: bytes, file_name: str) -> "Pack":
        """Without a name of its own, it goes by its file's."""
        text = decode(raw)
        stem = PurePath(file_name).name.split(".")[0].replace("_", " ")
        return cls(_header(text).get("name") or inert(stem)[:40] or "Pack", text)

    @property
    def about(self) -> str:
        return str(_header(self.text).get("about", ""))

    def tables(self) -> tuple[Tables, Problems]:
        """What can be read of it, and the mistakes found so far."""
        tables, slips = parse(self.text)
        problems = Problems.of_lines(slips)
        if "blips" in tables:
            problems.add("game", FOR_A_SHIP)
        return tidy(tables, problems), problems


def _header(text: str) -> Tables:
    given = {key: value for key, value in parse(text)[0].items() if key.lower() == "pack"}
    return dict(tidy(given, Problems()).get("pack", {}))


@dataclass(frozen=True, slots=True, eq=False)
class Shelf:
    scenarios: dict[int, Bundle]
    shared: Tables = field(default_factory=dict, repr=False)
    """Gear, profiles, squads, cards and markers, as a file would give them."""
    written: dict[int, Tables] = field(default_factory=dict, repr=False)
    """Each scenario likewise, with its `map`."""
    faces: Tables = field(default_factory=dict, repr=False)
    credits: tuple[tuple[str, frozenset[int] | None], ...] = ()
    """Each pack's name, and the scenarios that it bears on. None is all of them."""
    latest: frozenset[int] = frozenset()
    """The scenarios that the last pack wrote or changed."""

    @property
    def content(self) -> Content:
        """The weapons and models that are used outside a game."""
        return next(iter(self.scenarios.values())).content

    def plus(self, pack: Pack) -> "Shelf":
        """Raises ContentError with every mistake in the pack, and in what it does to the rest."""
        tables, problems = pack.tables()
        shared = merging.merge_shared(self.shared, tables, problems)
        boards = self.faces | tables.get("boards", {})
        for id, face in tables.get("boards", {}).items():
            faces.check_face(id, face, problems)
        for number, draft in tables.get("drafts", {}).items():
            drafts.check_draft(draft, f"drafts.{number}", problems)
        written, places = deepcopy(self.written), {}
        for number, (where, given) in _scenarios_in(tables, problems).items():
            map_at = "map" if where == "scenario" and "map" in tables else f"{where}.map"
            if "boards" in given.get("map", {}):
                given["map"] = faces.lay_out(given["map"], boards, map_at, problems)
            written[number] = merging.merge_scenario(written.get(number), given, where, problems)
            places[number] = where, map_at
        if len(written) > MOST_SCENARIOS or any(
            len(shared[kind]) > _MOST_ENTRIES for kind in SHARED
        ):
            raise ContentError(
                f"all packs together may have {MOST_SCENARIOS} scenarios, and {_MOST_ENTRIES} "
                f"of each other thing."
            )
        if not (problems or places or any(map(tables.get, (*SHARED, "boards", "drafts")))):
            problems.add("pack", "it changes nothing. Add a table such as [profiles.terminator].")
        entries = _check_shared(shared, problems)
        for number, scenario in written.items():
            keys = places.get(number, (f"scenarios.{number}", f"scenarios.{number}.map"))
            _check_scenario(scenario, shared, entries, *keys, problems)
        problems.raise_any()
        credits = (*self.credits, (pack.name, None if shared != self.shared else frozenset(places)))
        bundles = {
            number: _bundle(
                shared, written[number], [n for n, on in credits if on is None or number in on]
            )
            for number in sorted(written)
        }
        return Shelf(bundles, shared, written, boards, credits, frozenset(places))


@cache
def built_in() -> Shelf:
    return Shelf(library.scenarios(), library.shared_tables(), library.scenario_tables())


def bare_map(pack: Pack) -> Board | None:
    """The board, if the file is a map and no more."""
    tables, problems = pack.tables()
    if "map" not in tables or tables.keys() - {"map", "boards", "format", "pack"}:
        return None
    for id, face in tables.get("boards", {}).items():
        faces.check_face(id, face, problems)
    table = tables["map"]
    if "boards" in table:
        table = faces.lay_out(table, tables.get("boards", {}), "map", problems)
    board = _board(table, "map", problems)
    problems.raise_any()
    return board


def one_face(pack: Pack, name: str) -> Board:
    """Whatever is wrong with the rest of the pack, so that it can be looked at while unfinished."""
    boards, problems = pack.tables()[0].get("boards", {}), Problems()
    if (id := slug(name)) in boards:
        faces.check_face(id, boards[id], problems)
    else:
        problems.unknown("boards", name, "one of its boards", boards)
    problems.raise_any()
    return faces.board_of(boards[id])


def _scenarios_in(tables: Tables, problems: Problems) -> dict[int, tuple[str, Tables]]:
    found = {
        number: (f"scenarios.{number}", given | {"number": number})
        for number, given in tables.get("scenarios", {}).items()
    }
    single = tables.get("scenario", {}) | ({"map": tables["map"]} if "map" in tables else {})
    if single.get("number") in found:
        problems.add("scenario.number", "this scenario is also under [scenarios]. Keep one.")
    elif "number" in single:
        found[single["number"]] = "scenario", single
    elif single and not problems.touches("scenario.number"):
        problems.add(
            "scenario.number",
            "say which scenario this is for: 1 to 6 change ours, and from 7 it is new.",
        )
    return found


def _resolve(
    value: Tables, shape: type, where: str, pools: dict[str, Tables], problems: Problems
) -> None:
    """Turn each name into its id."""
    for holder, place, kind, at in references(value, shape, where):
        pool = pools.get(kind)
        if kind == "presets":
            squad = pools["squads"].get(holder.get("squad"))
            pool = squad and squad.get("presets", {})
        if pool is None:
            continue
        if id := merging.find(holder[place], pool):
            holder[place] = id
        else:
            problems.unknown(at, holder[place], _KINDS[kind], pool)


def _pools(shared: Tables) -> dict[str, Tables]:
    return shared | {"glyphs": {name: {} for name in GLYPHS}}


def _check_shared(shared: Tables, problems: Problems) -> dict[str, dict[str, Any]]:
    """Returns the entries that are well formed."""
    entries: dict[str, dict[str, Any]] = {kind: {} for kind in SHARED}
    for kind, shape in SHARED.items():
        for id, entry in shared[kind].items():
            _resolve(entry, shape, f"{kind}.{id}", _pools(shared), problems)
            if read := checked(shape, entry | {"id": id}, f"{kind}.{id}", problems):
                entries[kind][id] = read
    # An entry that lost a mistaken value would be judged on what was left of it.
    found = [
        (at, what)
        for at, what in checks.shared(**entries)
        if not problems.touches(".".join(at.split(".")[:2]))
    ]
    for where, what in found:
        problems.add(where, what)
    named: dict[tuple[str, str], str] = {}
    for id, card in entries["cards"].items():
        if (first := named.setdefault((card.side, slug(card.name) or card.name), id)) != id:
            problems.add(f"cards.{id}.name", f"the card {first!r} has this name too. Rename one.")
    return entries


def _board(table: Tables | None, where: str, problems: Problems) -> Board | None:
    if table is None:
        problems.add(where, "this table is missing. A new scenario needs a map.")
    if table is None or ("grid" not in table and problems):
        return None
    read = checked(MapTable, table, where, problems)
    board, mistakes = read_board(read) if read else (None, [])
    for key, what in mistakes:
        problems.add(f"{where}.{key}", what)
    return board


def _check_scenario(
    written: Tables,
    shared: Tables,
    entries: dict[str, dict[str, Any]],
    where: str,
    map_at: str,
    problems: Problems,
) -> None:
    table = written.get("map")
    board = _board(table, map_at, problems)
    pools = _pools(shared) | {
        "squads": _lone(shared) | shared["squads"],
        "forces": {force["id"]: force for force in written.get("forces", ()) if "id" in force},
    }
    if table is not None:
        pools["zones"] = table.get("zones", {})
        pools["doors"] = {door["name"]: door for door in table.get("doors", ()) if "name" in door}
    _resolve(written, Scenario, where, pools, problems)
    scenario = checked(Scenario, {k: v for k, v in written.items() if k != "map"}, where, problems)
    if scenario is None:
        return
    found = list(playable.shape(scenario))
    squads = {
        id: checked(SHARED["squads"], lone | {"id": id}, id, Problems())
        for id, lone in _lone(shared).items()
    }
    if board:
        content = Content(scenario, board, **entries | {"squads": squads | entries["squads"]})  # type: ignore[arg-type]
        if not problems.touches("cards"):
            found += playable.deals(content)
        # What is not there has been reported, and what depends on it cannot be judged.
        with suppress(KeyError):
            found += playable.on_its_map(content)
    for key, what in found:
        if not problems.touches(f"{where}.{key}"):
            problems.add(f"{where}.{key}", what)


def _lone(shared: Tables) -> Tables:
    """A squad of one for each profile."""
    return {
        id: {"name": profile["name"], "source": profile["source"], "models": [id]}
        for id, profile in shared["profiles"].items()
    }


def _bundle(shared: Tables, written: Tables, packs: list[str]) -> Bundle:
    used = {force["squad"] for force in written["forces"]}
    squads = shared["squads"] | {
        id: one for id, one in _lone(shared).items() if id in used - shared["squads"].keys()
    }
    # The marker that a plain card places carries the card's name and text.
    plain = {
        id: {key: card[key] for key in ("name", "side", "source", "text")}
        | {"glyph": "star", "within": 0}
        for id, card in shared["cards"].items()
        if not any(card.get(key) for key in ("boost", "then", "choose"))
    }
    scenario = {key: value for key, value in written.items() if key != "map"}
    tables = {
        "squads": squads,
        "markers": plain | shared["markers"],
        "scenario": scenario,
        "map": written["map"],
    }
    return Bundle.of(shared | tables | {"packs": packs})
