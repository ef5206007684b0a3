"""The mission that a command is given: a file, or an id or a name."""

from collections.abc import Iterable
from pathlib import Path

from calthbot.core import files
from calthbot.core.failure import Failure
from calthbot.core.words import listed, shown, slug
from ..content import missions
from ..rules.mission import Content


def named(text: str, among: Iterable[Content]) -> Content | None:
    for content in among:
        mission = content.scenario
        if (slug(text) or text) in (mission.id, slug(mission.name) or mission.name):
            return content
    return None


def mission(text: str | None, packs: list[Path]) -> Content:
    """With no text, the first pack's."""
    added = _from_packs(packs)
    every = [*added, *missions.shipped().values()]
    if found := every[0] if text is None else named(text, every):
        return found
    ids = listed((content.scenario.id for content in every), "or")
    raise Failure(f"{shown(text)} is not a mission of Space Hulk. Choose {ids}.")


def file_or_mission(path: Path, packs: list[Path], scenario: str | None = None) -> Content:
    if path.suffix or path.exists():
        with files.naming(path):
            content = missions.load(_text(path))
    else:
        content = mission(str(path), packs)
    if scenario and not named(scenario, [content]):
        raise Failure(f"{path} is one mission, so leave out --scenario.")
    return content


def _from_packs(paths: list[Path]) -> list[Content]:
    texts, added = list[str](), []
    for path in paths:
        with files.naming(path):
            text = _text(path)
            if not files.game_named_in(text):
                raise files.ContentError('game: a pack for Space Hulk begins with game = "hulk".')
            added.append(missions.load_pack(text, texts))
        texts.append(text)
    return added


def _text(path: Path) -> str:
    return files.decode(files.read_bytes(path))
