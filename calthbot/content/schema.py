"""A data file's tables, checked straight into the engine's own types."""

from collections.abc import Iterator, Mapping
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ValidationError, field_validator
from pydantic_core import ErrorDetails

from calthbot.content.files import ContentError
from calthbot.content.maps import MapTable, Table, build_board
from calthbot.rules.armoury import Gear, Profile, Squad
from calthbot.rules.deck import Card, Marker
from calthbot.rules.scenario import Content, Scenario

T = TypeVar("T", bound=BaseModel)


class Document(BaseModel):
    model_config = Table.model_config

    format: Literal[1] = 1
    gear: dict[str, Gear] = {}
    profiles: dict[str, Profile] = {}
    squads: dict[str, Squad] = {}
    cards: dict[str, Card] = {}
    markers: dict[str, Marker] = {}
    scenario: Scenario | None = None
    map: MapTable | None = None

    @field_validator("gear", "profiles", "squads", "cards", "markers", mode="before")
    @classmethod
    def _keys_are_ids(cls, entries: Any) -> Any:
        if not isinstance(entries, dict):
            return entries
        return {id: e | {"id": id} if isinstance(e, dict) else e for id, e in entries.items()}


def validate(schema: type[T], tables: Mapping[str, Any]) -> T:
    try:
        return schema.model_validate(tables)
    except ValidationError as error:
        raise ContentError(*(_problem(details) for details in error.errors())) from error


def build_content(tables: Mapping[str, Any]) -> Content:
    """The content for one game, from tables that hold a scenario and all that it refers to."""
    d = validate(Document, tables)
    if d.scenario is None or d.map is None:
        raise ContentError("a game needs both a [scenario] and a [map] table")
    board = build_board(d.map)
    content = Content(d.scenario, board, d.gear, d.profiles, d.squads, d.cards, d.markers)
    if problems := [f"{where}: {id!r} is not defined" for where, id in _dangling(content)]:
        raise ContentError(*problems)
    return content


def _problem(details: ErrorDetails) -> str:
    where = ".".join(str(key + 1 if isinstance(key, int) else key) for key in details["loc"])
    if details["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"{where}: this key is not known"
    if details["type"] == "missing":
        return f"{where}: this key is missing"
    return f"{where}: {details['msg'][0].lower()}{details['msg'][1:]}"


def _dangling(content: Content) -> Iterator[tuple[str, str]]:
    """References to things that the content does not have."""
    scenario, board = content.scenario, content.board
    forces = {force.id: force for force in scenario.forces}
    references: list[tuple[str, Mapping[str, object], tuple[str, ...]]] = []
    for gear in content.gear.values():
        references.append((f"gear.{gear.id}", content.gear, gear.modes or ()))
    for profile in content.profiles.values():
        references.append((f"profiles.{profile.id}", content.gear, profile.gear))
    for squad in content.squads.values():
        kits = [kit for slot in squad.slots for kit in slot.options]
        kits += [kit for preset in squad.presets.values() for kit in preset.values()]
        references.append((f"squads.{squad.id}", content.profiles, squad.models))
        references += [(f"squads.{squad.id}", content.gear, kit) for kit in kits]
    for card in content.cards.values():
        references.append((f"cards.{card.id}", content.markers, tuple(d.marker for d in card.then)))
    for force in scenario.forces:
        references.append(("scenario.forces", content.squads, (force.squad,)))
        if force.squad in content.squads:
            presets = content.squads[force.squad].presets
            references.append(("scenario.forces", presets, (force.preset,)))
    for stage in scenario.setup:
        references.append(("scenario.setup", forces, stage.forces))
        references.append(("scenario.setup", board.zones, (stage.zone,)))
    references += [("scenario.deal", content.cards, d.named) for d in scenario.deal.values()]
    references += [("scenario.aims", board.zones, aim.zones) for aim in scenario.aims.values()]
    for rule in scenario.rules:
        where = f"scenario.rules {rule.name!r}"
        models = (rule.model, rule.major_if_standing, rule.major_if_fallen)
        references.append((where, content.profiles, models))
        references.append((where, board.zones, (rule.zone, rule.to)))
        references.append((where, board.doors, (rule.door, rule.beside_door)))
        references.append((where, forces, (rule.force,)))
    for where, known, ids in references:
        yield from ((where, id) for id in ids if id and id not in known)
