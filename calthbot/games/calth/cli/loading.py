"""The file that a command is given: a map, a pack, or a built-in scenario's number."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from calthbot.core.failure import Failure
from calthbot.core.files import ContentError, naming, read_bytes
from calthbot.core.refusals import Refused
from calthbot.core.words import listed
from ..content.shelf import Pack, Shelf, bare_map, built_in, one_face
from ..present.reading.commands import scenario_number
from ..rules.board import Board
from ..rules.scenario import Content
from ..table.shelves import tried


def load(path: Path, under: Shelf | None = None) -> Board | Shelf:
    with _naming(path):
        pack = Pack.read(read_bytes(path), path.name)
        return bare_map(pack) or tried(under or built_in(), pack)


def shelf_with(paths: list[Path]) -> Shelf:
    shelf = built_in()
    for path in paths:
        with _naming(path):
            shelf = tried(shelf, Pack.read(read_bytes(path), path.name))
    return shelf


def one_map(
    path: Path, scenario: str | None, face: str | None = None, under: Shelf | None = None
) -> Board | Content:
    """`under` is what a pack is laid over."""
    under = under or built_in()
    if face:
        with _naming(path):
            return one_face(Pack.read(read_bytes(path), path.name), face)
    if str(path) in map(str, under.scenarios) and not path.exists():
        return under.scenarios[int(str(path))].content
    loaded = load(path, under)
    if isinstance(loaded, Board):
        return loaded
    if loaded.faces != under.faces and not (loaded.latest or scenario):
        raise Failure(f"{path} has no map. `--board` takes {listed(loaded.faces, 'or')}.")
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
        with naming(path):
            yield
    except ContentError as error:
        raise Failure("\ncalthbot: ".join(error.problems)) from None
