"""The file that a command is given: a map, a pack, or a built-in scenario's number."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from calthbot.cli.failure import Failure
from calthbot.content.files import ContentError, read_bytes
from calthbot.content.maps import MapTable, build_board
from calthbot.content.shelf import Pack, Shelf, bare_map, built_in
from calthbot.content.text import slug
from calthbot.present.commands import scenario_number
from calthbot.present.names import listed
from calthbot.present.refusals import Refused
from calthbot.rules.board import Board
from calthbot.rules.scenario import Content
from calthbot.table.shelves import tried


def load(path: Path) -> Board | Shelf:
    with _naming(path):
        pack = Pack.read(read_bytes(path), path.name)
        return bare_map(pack) or tried(built_in(), pack)


def shelf_with(paths: list[Path]) -> Shelf:
    shelf = built_in()
    for path in paths:
        with _naming(path):
            shelf = tried(shelf, Pack.read(read_bytes(path), path.name))
    return shelf


def one_map(path: Path, scenario: str | None, face: str | None = None) -> Board | Content:
    if str(path) in map(str, built_in().scenarios) and not path.exists():
        return built_in().scenarios[int(str(path))].content
    loaded = load(path)
    if isinstance(loaded, Board):
        return loaded
    if face:
        if slug(face) not in loaded.faces:
            raise Failure(f"{path} has no board {face!r}. It has {listed(loaded.faces) or 'none'}.")
        return build_board(MapTable(**loaded.faces[slug(face)]))
    return loaded.scenarios[chosen(loaded, scenario)].content


def chosen(shelf: Shelf, scenario: str | None) -> int:
    """By default the first that the pack wrote, or else the first of all."""
    try:
        return scenario_number(scenario, shelf) if scenario else min(shelf.latest, default=1)
    except Refused as refusal:
        raise Failure(str(refusal)) from None


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except ContentError as error:
        raise Failure("\ncalthbot: ".join(f"{path}: {p}" for p in error.problems)) from None
