"""A data file's tables, checked straight into the engine's own types."""

from collections.abc import Mapping
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError, field_validator
from pydantic_core import ErrorDetails

from calthbot.core.files import ContentError
from calthbot.core.problems import MISSING, Problems
from ..rules.armoury import Gear, Profile, Squad
from ..rules.deck import Card, Marker
from ..rules.scenario import Content, Scenario
from .card_words import worded
from .maps import MapTable, Table, build_board

M = TypeVar("M", bound=BaseModel)
T = TypeVar("T")

_adapters: dict[type, TypeAdapter[Any]] = {}


class Document(BaseModel):
    """One game's content, as it is stored."""

    model_config = Table.model_config

    format: Literal[1] = 1
    gear: dict[str, Gear] = {}
    profiles: dict[str, Profile] = {}
    squads: dict[str, Squad] = {}
    cards: dict[str, Card] = {}
    markers: dict[str, Marker] = {}
    scenario: Scenario
    map: MapTable
    packs: tuple[str, ...] = ()

    @field_validator("gear", "profiles", "squads", "cards", "markers", mode="before")
    @classmethod
    def _keys_are_ids(cls, entries: Any) -> Any:
        return {id: entry | {"id": id} for id, entry in entries.items()}


def validate(schema: type[M], tables: Mapping[str, Any]) -> M:
    try:
        return schema.model_validate(tables)
    except ValidationError as error:
        raise ContentError(*(": ".join(_problem(details)) for details in error.errors())) from error


def checked(shape: type[T], table: Mapping[str, Any], where: str, problems: Problems) -> T | None:
    """A key that was left out for being wrong is not also reported as missing."""
    if shape not in _adapters:
        _adapters[shape] = TypeAdapter(shape)
    try:
        value: T = _adapters[shape].validate_python(table)
    except ValidationError as error:
        for key, what in map(_problem, error.errors()):
            unread = problems.is_partial and what == MISSING
            if not (unread or problems.touches(f"{where}.{key}")):
                problems.add(f"{where}.{key}", what)
        return None
    return value


def build_content(tables: Mapping[str, Any]) -> Content:
    d = validate(Document, tables)
    cards = {id: worded(card, d.markers) for id, card in d.cards.items()}
    return Content(
        d.scenario, build_board(d.map), d.gear, d.profiles, d.squads, cards, d.markers, d.packs
    )


def _problem(details: ErrorDetails) -> tuple[str, str]:
    where = ".".join(str(key + 1 if isinstance(key, int) else key) for key in details["loc"])
    if details["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return where, "this key is not known."
    if details["type"] == "missing":
        return where, MISSING
    return where, f"{details['msg'][0].lower()}{details['msg'][1:]}."
