"""Everything that a picture can show. All of it is hashable, so that parts can be cached."""

import pickle
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property, lru_cache
from typing import TypeAlias

Cell: TypeAlias = tuple[int, int]
"""Column and row of a flat-topped hex. Odd columns sit half a hex lower."""


class Team(Enum):
    BLUE = auto()
    RED = auto()
    PURPLE = auto()
    """Only for a banner."""


class Floor(Enum):
    OPEN = auto()
    RUBBLE = auto()
    ABYSS = auto()


@dataclass(frozen=True, slots=True)
class Tile:
    cell: Cell
    name: str
    floor: Floor


class AreaKind(Enum):
    DEPLOYMENT = auto()
    SHELTER = auto()
    OBJECTIVE = auto()
    NODE = auto()


@dataclass(frozen=True, slots=True)
class Area:
    cells: tuple[Cell, ...]
    kind: AreaKind
    label: str = ""
    team: Team | None = None


@dataclass(frozen=True)
class Ground:
    """The part of the board that is drawn once. A cell without a tile is rock."""

    tiles: tuple[Tile, ...]
    barricades: tuple[tuple[Cell, Cell], ...] = ()
    areas: tuple[Area, ...] = ()

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[object, ...]:
        """Sent to another process as bytes made once, and rebuilt there once."""
        return _rebuilt, (self._packed,)

    @cached_property
    def _packed(self) -> bytes:
        return pickle.dumps((self.tiles, self.barricades, self.areas))

    @cached_property
    def _hash(self) -> int:
        return hash((self.tiles, self.barricades, self.areas))


@lru_cache(maxsize=128)
def _rebuilt(packed: bytes) -> Ground:
    return Ground(*pickle.loads(packed))


class GateKind(Enum):
    OPEN = auto()
    SEALED = auto()
    OBSTRUCTION = auto()


@dataclass(frozen=True, slots=True)
class Gate:
    cells: tuple[Cell, Cell]
    kind: GateKind
    name: str = ""
    note: str = ""
    urgent: bool = False


@dataclass(frozen=True, slots=True)
class Figure:
    glyph: str
    bulk: int = 1
    renowned: bool = False
    wounds: int = 0
    most_wounds: int = 0


@dataclass(frozen=True, slots=True)
class Counter:
    """One unit. `points` is None before the first round."""

    cell: Cell
    name: str
    team: Team
    figures: tuple[Figure, ...]
    points: int | None = None
    pinned: bool = False
    asleep: bool = False


@dataclass(frozen=True, slots=True)
class Emblem:
    cell: Cell
    team: Team
    glyph: str


class TrailKind(Enum):
    MOVE = auto()
    RETREAT = auto()
    SHOT = auto()
    MELEE = auto()
    PLANNED = auto()


@dataclass(frozen=True, slots=True)
class Trail:
    """`aim` ends a shot off its target's centre, by half-widths and half-heights of a hex."""

    cells: tuple[Cell, ...]
    kind: TrailKind
    team: Team
    aim: tuple[float, float] | None = None


@dataclass(frozen=True, slots=True)
class Loss:
    cell: Cell
    team: Team
    count: int


@dataclass(frozen=True, slots=True)
class Pin:
    """The numbers of a plan's steps."""

    cell: Cell
    text: str


@dataclass(frozen=True, slots=True)
class Number:
    """Of an action, among several. It goes on the trail through `cells`, or by its one cell."""

    cells: tuple[Cell, ...]
    text: str
    team: Team


class HintKind(Enum):
    CHOSEN = auto()
    STEP = auto()
    STRIDE = auto()
    TARGET = auto()
    CLEAR = auto()
    OBSCURED = auto()
    RISK = auto()
    GRAVE_RISK = auto()
    THREAT = auto()


@dataclass(frozen=True, slots=True)
class Hint:
    cell: Cell
    kind: HintKind
    note: str = ""


@dataclass(frozen=True, slots=True)
class Banner:
    team: Team
    name: str
    figures: str
    badge: str = ""


@dataclass(frozen=True, slots=True)
class Header:
    title: str
    status: str
    round: int = 0
    rounds: int = 0
    banners: tuple[Banner, ...] = ()


@dataclass(frozen=True, slots=True)
class Caption:
    """A line under the map, marked with a team's shape if it has one."""

    text: str
    team: Team | None = None


@dataclass(frozen=True, slots=True)
class Track:
    """A row of named boxes under the map, some of them crossed out."""

    name: str
    boxes: tuple[tuple[str, bool], ...]


@dataclass(frozen=True, slots=True)
class Scene:
    ground: Ground
    gates: tuple[Gate, ...] = ()
    counters: tuple[Counter, ...] = ()
    emblems: tuple[Emblem, ...] = ()
    trails: tuple[Trail, ...] = ()
    losses: tuple[Loss, ...] = ()
    hints: tuple[Hint, ...] = ()
    header: Header | None = None
    captions: tuple[Caption, ...] = ()
    tracks: tuple[Track, ...] = ()
    focus: tuple[Cell, ...] = ()
    """If given, the picture is only the part of the map around these cells."""
    pins: tuple[Pin, ...] = ()
    numbers: tuple[Number, ...] = ()


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    chances: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Chart:
    """Bars of probability: one for each series, over each label."""

    title: str
    axis: str
    labels: tuple[str, ...]
    series: tuple[Series, ...]


@dataclass(frozen=True, slots=True)
class Fortunes:
    """Blue's chance of winning, before each action of a game and after the last."""

    title: str
    status: str
    names: tuple[str, str]
    """Blue's and red's."""
    chances: tuple[float, ...]
    rounds: tuple[tuple[int, int], ...]
    """Each one's first action, counted from 0, and its number."""
    marks: tuple[int, ...]
    """The actions to number, in order."""
    causes: tuple[tuple[str, float], ...]
    """What each added to blue's chance."""


@dataclass(frozen=True, slots=True)
class Heading:
    text: str


@dataclass(frozen=True, slots=True)
class Fact:
    """Long text wraps."""

    name: str
    text: str
    urgent: bool = False


@dataclass(frozen=True, slots=True)
class Gauge:
    """Pips, or a bar if there would be many."""

    name: str
    value: int
    most: int
    team: Team | None = None


@dataclass(frozen=True, slots=True)
class Tracker:
    """A companion's card. `banners` are none, or a blue one and a red one."""

    title: str
    status: str
    banners: tuple[Banner, ...] = ()
    rows: tuple[Heading | Fact | Gauge | Track, ...] = ()
