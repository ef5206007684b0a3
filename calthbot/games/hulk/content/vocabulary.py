"""What a mission's file may say: its tables, and each key's limits. Keys are only ever added."""

import re
from dataclasses import dataclass, field, is_dataclass
from functools import cache
from types import MappingProxyType
from typing import Annotated, Any, get_args, get_type_hints

from calthbot.core.problems import Problems
from calthbot.core.reader import Key, Reader
from calthbot.core.source import Source
from calthbot.store.codec import from_data
from ..rules.mission import MARINES, Aim, Edition
from ..rules.squares import Facing

KIND = "hulk"
"""A file's `game`."""
MOST_MODELS = 10
MOST_MARINES = 36
"""With more, the computer's turns take too long."""
"""In a squad, whose Marines are numbered in tens."""
MOST_IN_A_BLIP, MOST_BLIPS = 6, 40

_LABEL = re.compile(r"[A-Za-z0-9-]{1,12}")
_NAME, _ID, _SQUARES = Key(most=32), Key(names="id"), Key(names="raw")


def _areas(most: int) -> Key:
    return Key(names="raw", items=most)


@dataclass(frozen=True, slots=True)
class ModelTable:
    """Its `kind` alone may stand for it."""

    kind: Annotated[str, Key(names="fighters")] = ""
    weapons: Annotated[tuple[str, ...], Key(names="weapons", items=8)] = ()
    count: Annotated[int, Key(least=1, most=MOST_MODELS)] = 1


@dataclass(frozen=True, slots=True)
class MapTable:
    grid: Annotated[str, _SQUARES] = ""
    sections: Annotated[tuple[str, ...], _areas(200)] = ()
    ladders: Annotated[tuple[str, ...], _areas(12)] = ()
    levels: Annotated[dict[str, str], _areas(4)] = field(default_factory=dict)
    rooms: Annotated[dict[str, str], _areas(40)] = field(default_factory=dict)
    zones: Annotated[dict[str, str], _areas(12)] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class SheetTable:
    name: Annotated[str, _NAME] = ""
    models: Annotated[tuple[ModelTable, ...], Key(items=MOST_MODELS)] = ()
    squares: Annotated[str, _SQUARES] = ""


@dataclass(frozen=True, slots=True)
class SquadTable:
    id: Annotated[str, _ID] = ""
    name: Annotated[str, _NAME] = ""
    seat: Annotated[str, _ID] = MARINES
    squares: Annotated[str, _SQUARES] = ""
    facing: Facing = Facing.NORTH
    models: Annotated[tuple[ModelTable, ...], Key(items=MOST_MODELS)] = ()
    sheets: Annotated[tuple[str, ...], Key(names="id", items=8)] = ()


@dataclass(frozen=True, slots=True)
class EntryTable:
    id: Annotated[str, Key(names="label")] = ""
    square: Annotated[str, _SQUARES] = ""
    facing: Facing | None = None
    sealable: bool = False
    against: Annotated[tuple[str, ...], _ID] = ()


@dataclass(frozen=True, slots=True)
class ObjectiveTable:
    id: Annotated[str, _ID] = ""
    name: Annotated[str, _NAME] = ""
    aim: Aim = Aim.BURN
    square: Annotated[str, _SQUARES] = ""
    needs: Annotated[int, Key(least=1, most=30)] = 0
    required: bool = True
    platform: Annotated[str, _SQUARES] = ""


@dataclass(frozen=True, slots=True)
class LurkerTable:
    model: ModelTable = ModelTable()
    square: Annotated[str, _SQUARES] = ""
    facing: Facing = Facing.NORTH


@dataclass(frozen=True, slots=True)
class BlipsTable:
    first: Annotated[tuple[str, ...], Key(names="label")] = ()
    a_turn: Annotated[int, Key(most=6)] = 0
    stack: Annotated[dict[str, int], Key(most=MOST_BLIPS)] = field(default_factory=dict)
    kinds: Annotated[dict[str, tuple[ModelTable, ...]], Key(items=8)] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class AdviceTable:
    marines: Annotated[str, Key(most=400)] = ""
    genestealers: Annotated[str, Key(most=400)] = ""


@dataclass(frozen=True, slots=True)
class MissionFile:
    game: Annotated[str, _ID] = KIND
    id: Annotated[str, _ID] = ""
    name: Annotated[str, Key(most=40)] = ""
    source: Source = Source.HOUSE
    edition: Edition = Edition.BASE
    briefing: Annotated[str, Key(most=800)] = ""
    advice: AdviceTable = AdviceTable()
    turns: Annotated[int, Key(least=1, most=40)] = 0
    guided: bool = False
    map: MapTable = field(default_factory=MapTable)
    squads: Annotated[tuple[SquadTable, ...], Key(items=6)] = ()
    sheets: dict[str, SheetTable] = field(default_factory=dict)
    entries: Annotated[tuple[EntryTable, ...], Key(items=24)] = ()
    objectives: Annotated[tuple[ObjectiveTable, ...], Key(items=10)] = ()
    lurkers: Annotated[tuple[LurkerTable, ...], Key(items=20)] = ()
    blips: BlipsTable = field(default_factory=BlipsTable)


_REQUIRED: dict[type, tuple[str, ...]] = {
    MissionFile: ("map",),
    MapTable: ("grid",),
    ModelTable: ("kind",),
    SheetTable: ("name", "models"),
    SquadTable: ("name", "squares", "facing"),
    EntryTable: ("square",),
    ObjectiveTable: ("name", "aim", "square"),
    LurkerTable: ("model", "square", "facing"),
}


def tidy(tables: dict[str, Any], problems: Problems) -> MissionFile:
    """What is wrong is noted, and left at its default."""
    return from_data(MissionFile, _Reader(problems).read(tables, MissionFile, Key(), ""))


@cache
def _described(shape: type) -> dict[str, tuple[Any, Key]]:
    """Each key's type and limits."""
    plain, annotated = get_type_hints(shape), get_type_hints(shape, include_extras=True)
    return {
        name: (
            Facing if hint == Facing | None else hint,
            getattr(annotated[name], "__metadata__", [Key()])[0],
        )
        for name, hint in plain.items()
    }


class _Reader(Reader):
    also = MappingProxyType({"n": "north", "e": "east", "s": "south", "w": "west"})

    def is_table(self, hint: Any) -> bool:
        return is_dataclass(hint)

    def keys_of(self, shape: type) -> dict[str, Any]:
        return {name: hint for name, (hint, _) in _described(shape).items()}

    def key(self, shape: type, name: str) -> Key:
        return _described(shape)[name][1]

    def naming(self, hint: Any, key: Key) -> Key:
        """An area has a name, a sheet an id, and a kind of blip a label."""
        inner = get_args(hint)[1]
        if inner is str:
            return Key(least=1, most=_NAME.most)
        return _ID if inner is SheetTable else Key(names="label")

    def read(self, value: Any, hint: Any, key: Key, where: str) -> Any:
        if hint is ModelTable and isinstance(value, str):
            value = {"kind": value}
        if hint is str and key.names == "raw" and _is_list_of_texts(value):
            value = "\n".join(value)
        read = super().read(value, hint, key, where)
        # A table that is wrong keeps its place, so that those after it keep their numbers.
        return {} if self.is_table(hint) and not isinstance(value, dict) else read

    def table(self, value: dict[str, Any], shape: type, where: str) -> dict[str, Any]:
        found = super().table(value, shape, where)
        for name in _REQUIRED.get(shape, ()):
            if found.get(name, "") in ("", []):
                self.problems.missing(f"{where}.{name}".lstrip("."))
        return found

    def text(self, value: str, key: Key, where: str) -> Any:
        if key.names == "raw":
            return value.strip()
        if key.names != "label":
            return super().text(value, key, where)
        if _LABEL.fullmatch(value.strip()):
            return value.strip()
        return self.wrong(where, "write up to 12 letters from A to Z or digits", value)


def _is_list_of_texts(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(one, str) for one in value)
