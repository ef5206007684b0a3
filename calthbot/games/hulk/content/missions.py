"""From a mission's file to its content."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from calthbot.core.data import data_folder, figures, read_toml
from calthbot.store.codec import from_data
from ..rules.figures import Figures
from ..rules.mission import FLOOR, MARINES, WALL, Aim, Content, Edition, Mission
from ..rules.squares import AHEAD, FACINGS, Square, ahead_of, place, shifted, square_at
from .sections import divide


@cache
def shipped() -> Mapping[str, Content]:
    """By id."""
    every = (read(read_toml(path)) for path in sorted((data_folder() / "hulk").glob("*.toml")))
    return {content.scenario.id: content for content in every}


def read(tables: Mapping[str, Any]) -> Content:
    book = figures(Figures, "hulk")
    edition = Edition(tables.get("edition", Edition.BASE))
    rows = tuple("".join(line.split()) for line in tables["map"]["grid"].strip().splitlines())
    signs = {square_at(x, y): sign for y, row in enumerate(rows) for x, sign in enumerate(row)}
    floor = [square for square, sign in signs.items() if sign != WALL]
    sheets = {id: _sheet(sheet) for id, sheet in tables.get("sheets", {}).items()}
    squads = []
    for number, squad in enumerate(tables.get("squads", ()), 1):
        id = squad.get("id", str(number))
        if "models" in squad:
            sheets[id] = _sheet({"name": squad["name"], "models": squad["models"]})
        own = {"id": id, "seat": MARINES, "sheets": [id]}
        squads.append(own | squad | {"squares": _squares(squad["squares"])})
    blips = tables.get("blips", {})
    mission = {"id": "map", "name": "Map", "turns": book.mission.turns, **tables} | {
        "map": _map(tables["map"], rows, floor, [s for s in floor if signs[s] != FLOOR]),
        "squads": squads,
        "sheets": sheets,
        "entries": [
            {"id": str(number), "facing": _inward(entry["square"], floor), **entry}
            for number, entry in enumerate(tables.get("entries", ()), 1)
        ],
        "objectives": [
            _objective(book, number, one)
            for number, one in enumerate(tables.get("objectives", ()), 1)
        ],
        "lurkers": [one | {"model": _model(one["model"])} for one in tables.get("lurkers", ())],
        "blips": _stack(book, edition, blips),
        "first_blips": [str(at) for at in blips.get("first", ())],
        "blips_a_turn": blips.get("a_turn", 0),
    }
    return Content(from_data(Mission, mission), book)


def _squares(text: str) -> list[Square]:
    """Names, and blocks such as C3-E5."""
    squares = []
    for word in text.upper().replace(",", " ").split():
        first, _, last = word.partition("-")
        (left, top), (right, bottom) = place(first), place(last or first)
        columns, rows = range(left, right + 1), range(top, bottom + 1)
        squares += [square_at(x, y) for y in rows for x in columns]
    return squares


def _map(
    table: Mapping[str, Any], rows: tuple[str, ...], floor: list[Square], doors: list[Square]
) -> dict[str, Any]:
    def inside(text: str) -> list[Square]:
        return [square for square in _squares(text) if square in floor]

    areas: dict[str, list[dict[str, Any]]] = {
        key: [{"name": name, "squares": inside(text)} for name, text in table.get(key, {}).items()]
        for key in ("levels", "rooms", "zones")
    }
    sections = divide(floor, doors, map(inside, table.get("sections", ())))
    return {"rows": rows, "sections": sections, "ladders": table.get("ladders", ()), **areas}


def _inward(square: Square, floor: list[Square]) -> str:
    """Away from a wall, and along the corridor if there is one."""
    walled = [f for f in FACINGS if shifted(square, -AHEAD[f][0], -AHEAD[f][1]) not in floor]
    return max(walled or FACINGS, key=lambda facing: ahead_of(square, facing) in floor)


def _model(model: str | Mapping[str, Any]) -> Mapping[str, Any]:
    return {"kind": model} if isinstance(model, str) else model


def _sheet(sheet: Mapping[str, Any]) -> dict[str, Any]:
    models, squares = map(_model, sheet["models"]), _squares(sheet.get("squares", ""))
    return {"name": sheet["name"], "models": list(models), "squares": squares}


def _objective(book: Figures, number: int, table: Mapping[str, Any]) -> dict[str, Any]:
    damage = {Aim.REGULATOR: book.mission.regulator_damage, Aim.TOTEM: book.mission.totem_damage}
    usual = {"id": f"o{number}", "needs": damage.get(table["aim"], 1)}
    return usual | dict(table) | {"platform": _squares(table.get("platform", ""))}


def _stack(book: Figures, edition: Edition, table: Mapping[str, Any]) -> dict[str, Any]:
    """The Hive's pool, the usual stack, or the mission's own."""
    if edition is Edition.HIVE:
        return {id: _blip(one.models, one.start, one.later) for id, one in book.blips.items()}
    counts = table.get("stack") or {id: one.usual for id, one in book.blips.items() if one.usual}
    models = {id: one.models for id, one in book.blips.items()}
    own = {id: list(map(_model, each)) for id, each in table.get("kinds", {}).items()}
    return {id: _blip((models | own)[id], number) for id, number in counts.items()}


def _blip(models: object, start: int, later: int = 0) -> dict[str, Any]:
    return {"models": models, "start": start, "later": later}
