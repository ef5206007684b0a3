"""The content that ships with the bot."""

import json
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from calthbot.core.content import StoredContent
from calthbot.core.data import data_folder, read_toml
from ..rules.scenario import Content
from .maps import Table
from .schema import Document, build_content, validate

TUTORIAL = 0
"""The tutorial's scenario number."""
_SHARED = ("gear.toml", "models.toml", "cards.toml")


@dataclass(frozen=True, slots=True)
class Bundle(StoredContent):
    """One game's content as text, so that a game can keep what it started with."""

    @classmethod
    def of(cls, tables: dict[str, Any]) -> "Bundle":
        """Every default is written out, so that changing one leaves running games alone."""
        return cls(validate(Document, tables).model_dump_json())

    @property
    def content(self) -> Content:
        return _parse(self.text)


class Topic(Table):
    name: str
    text: str
    also: tuple[str, ...] = ()


class Ruling(Table):
    text: str


class Glossary(Table):
    topics: list[Topic]
    rulings: list[Ruling]


class Mark(Topic):
    rule: str = ""
    drawn: tuple[str, ...] = ()


class Legend(Table):
    marks: list[Mark]


@cache
def scenarios() -> dict[int, Bundle]:
    """The built-in scenarios, by number."""
    return {number: _bundle(written) for number, written in scenario_tables().items()}


@cache
def scenario_tables() -> dict[int, dict[str, Any]]:
    """Each built-in scenario as it is written, with its `map`."""
    written = map(_scenario_file, (data_folder() / "scenarios").glob("*.toml"))
    return {one["number"]: one for one in sorted(written, key=lambda one: one["number"])}


@cache
def shared_tables() -> dict[str, Any]:
    return {k: v for name in _SHARED for k, v in read_toml(data_folder() / name).items()}


def playable(number: int) -> Bundle:
    return _tutorial() if number == TUTORIAL else scenarios()[number]


@cache
def _tutorial() -> Bundle:
    return _bundle(_scenario_file(data_folder() / "tutorial.toml"))


@cache
def glossary() -> Glossary:
    return validate(Glossary, read_toml(data_folder() / "glossary.toml"))


@cache
def legend() -> Legend:
    return validate(Legend, read_toml(data_folder() / "legend.toml"))


@lru_cache(maxsize=64)
def _parse(text: str) -> Content:
    return build_content(json.loads(text))


def _scenario_file(path: Path) -> dict[str, Any]:
    tables = read_toml(path)
    return {**tables["scenario"], "map": tables["map"]}


def _bundle(written: dict[str, Any]) -> Bundle:
    scenario = {key: value for key, value in written.items() if key != "map"}
    return Bundle.of(shared_tables() | {"scenario": scenario, "map": written["map"]})
