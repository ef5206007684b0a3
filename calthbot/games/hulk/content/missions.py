"""The missions that can be played: those that ship, and those of packs."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from typing import Any

from calthbot.core.data import data_folder, read_toml
from calthbot.core.files import ContentError, naming, parse
from calthbot.core.problems import Problems
from calthbot.core.source import Source
from calthbot.core.typed import plain
from ..rules.deck import deck_of
from ..rules.mission import Content
from . import map_checks, playable
from .building import build
from .vocabulary import KIND, MissionFile


@cache
def shipped() -> Mapping[str, Content]:
    """By id."""
    missions = {}
    for path in sorted((data_folder() / KIND).glob("*.toml")):
        with naming(path):
            content = read(read_toml(path))
        missions[content.scenario.id] = content
    return missions


def read(tables: Mapping[str, Any]) -> Content:
    """Raises ContentError unless it is well formed. Whether it can be played is left to `load`."""
    problems = Problems()
    _, content = build(tables, problems)
    problems.raise_any()
    return content


def load(text: str) -> Content:
    """A mission, or a map alone, which has no squads. Raises ContentError with every mistake."""
    file, content, problems = _checked(text)
    if not _is_map(file):
        _check_mission(file, content, problems)
    problems.raise_any()
    return content


def load_pack(text: str, others: Sequence[str]) -> Content:
    """A mission to offer beside those that ship and those of the other packs."""
    file, content, problems = _checked(text)
    if _is_map(file):
        problems.add("squads", "a map alone cannot be played. Add squads, blips and an objective.")
    else:
        _check_mission(file, content, problems)
    for other in (one.scenario for one in with_packs(others).values()):
        advice = "Choose another" + ("" if other.id in shipped() else ", or remove its pack")
        if file.id == other.id:
            problems.add("id", f"{other.name} has this id. {advice}.")
        if plain(file.name) == plain(other.name) != "":
            problems.add("name", f"{other.id} has this name. {advice}.")
    if file.guided:
        problems.add("guided", "the guide knows only its own mission. Leave this out.")
    problems.raise_any()
    return _from_a_pack(content)


def with_packs(texts: Iterable[str]) -> Mapping[str, Content]:
    """By id. Each pack has passed `load_pack`. One that no longer reads, or whose id has since
    been taken, is left out."""
    missions = dict(shipped())
    for content in filter(None, map(_installed, texts)):
        missions.setdefault(content.scenario.id, content)
    return missions


@lru_cache(maxsize=64)
def _installed(text: str) -> Content | None:
    with suppress(ContentError):
        return _from_a_pack(read(parse(text)[0]))
    return None


def _from_a_pack(content: Content) -> Content:
    return replace(content, scenario=replace(content.scenario, source=Source.PACK))


def _checked(text: str) -> tuple[MissionFile, Content, Problems]:
    tables, slips = parse(text)
    problems = Problems.of_lines(slips)
    file, content = build(tables, problems)
    if not problems.touches("map"):
        for where, what in map_checks.mistakes(deck_of(content.scenario.map)):
            problems.add(where, what)
    return file, content, problems


def _is_map(file: MissionFile) -> bool:
    return file == MissionFile(game=file.game, id=file.id, name=file.name, map=file.map)


def _check_mission(file: MissionFile, content: Content, problems: Problems) -> None:
    for where, what in map_checks.too_costly(deck_of(content.scenario.map)):
        problems.add(where, what)
    playable.check(file, content, problems)
