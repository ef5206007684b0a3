"""The content that ships with the bot, and files read on top of it."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from calthbot.content.files import ContentError, data_folder, read_toml
from calthbot.content.maps import Table, build_board
from calthbot.content.schema import Document, build_content, validate
from calthbot.rules.board import Board
from calthbot.rules.scenario import Content

TUTORIAL = 0
"""The tutorial's scenario number."""
_SHARED = ("gear.toml", "models.toml", "cards.toml")


@dataclass(frozen=True, slots=True)
class Bundle:
    """One game's content as text, so that a game can keep what it started with."""

    text: str

    @classmethod
    def of(cls, tables: dict[str, Any]) -> "Bundle":
        """Every default is written out, so that changing one leaves running games alone."""
        return cls(validate(Document, tables).model_dump_json())

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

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


@cache
def scenarios() -> dict[int, Bundle]:
    """The built-in scenarios, by number."""
    paths = (data_folder() / "scenarios").glob("*.toml")
    bundles = [Bundle.of(_over_shared(read_toml(path))) for path in paths]
    return dict(sorted((bundle.content.scenario.number, bundle) for bundle in bundles))


def playable(number: int) -> Bundle:
    return _tutorial() if number == TUTORIAL else scenarios()[number]


@cache
def _tutorial() -> Bundle:
    return Bundle.of(_over_shared(read_toml(data_folder() / "tutorial.toml")))


@cache
def glossary() -> Glossary:
    return validate(Glossary, read_toml(data_folder() / "glossary.toml"))


def load_file(path: Path) -> Board | Content:
    """A file with a scenario gives a game's content; one with only a map gives the board."""
    tables = read_toml(path)
    document = validate(Document, tables)
    if document.map is None:
        raise ContentError("has no [map] table")
    return build_content(_over_shared(tables)) if document.scenario else build_board(document.map)


@lru_cache(maxsize=64)
def _parse(text: str) -> Content:
    return build_content(json.loads(text))


@cache
def _shared() -> dict[str, Any]:
    return {k: v for name in _SHARED for k, v in read_toml(data_folder() / name).items()}


def _over_shared(tables: dict[str, Any]) -> dict[str, Any]:
    return tables | {key: shared | tables.get(key, {}) for key, shared in _shared().items()}
