"""The rules in our own words."""

from dataclasses import dataclass, fields, replace
from functools import cache

from calthbot.core.data import data_folder, read_toml
from calthbot.store.codec import from_data
from ..rules.figures import Figures
from .vocabulary import KIND


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    text: str
    also: tuple[str, ...] = ()
    """Other words that people look it up by."""


def topics(book: Figures) -> list[Topic]:
    """With that book's figures filled in."""
    figures = {field.name: getattr(book, field.name) for field in fields(book)}
    return [replace(topic, text=topic.text.format_map(figures)) for topic in _written()]


@cache
def _written() -> list[Topic]:
    tables = read_toml(data_folder() / KIND / "reference" / "glossary.toml")
    return [from_data(Topic, topic) for topic in tables["topics"]]
