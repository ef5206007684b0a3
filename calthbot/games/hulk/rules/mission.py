"""What a game begins with and keeps. It is stored, so a new field needs a default."""

from dataclasses import dataclass, field
from enum import StrEnum

from calthbot.core.source import Source
from .figures import Figures, Model
from .squares import Facing, Square

MARINES, GENESTEALERS = "marines", "genestealers"
"""The teams. Each is also a seat, but a mission may give its squads seats of their own."""
WALL, FLOOR = "#", "."


def team_of(seat: str) -> str:
    return GENESTEALERS if seat == GENESTEALERS else MARINES


class Barrier(StrEnum):
    """By its sign on the grid."""

    DOOR = "+"
    BULKHEAD = "="
    BLAST_DOOR = "%"


class Edition(StrEnum):
    BASE = "base"
    HIVE = "hive"
    """Armour saves, psychic forces, and reinforcements against each squad."""
    CHAOS = "chaos"
    """Scores to kill that depend on the target, and sustained fire that adds up."""


@dataclass(frozen=True, slots=True)
class Area:
    name: str
    squares: tuple[Square, ...]


@dataclass(frozen=True, slots=True)
class Map:
    rows: tuple[str, ...]
    """One sign for each square."""
    sections: tuple[tuple[Square, ...], ...]
    """Every square that is not a wall is in one."""
    ladders: tuple[tuple[Square, Square], ...] = ()
    levels: tuple[Area, ...] = ()
    rooms: tuple[Area, ...] = ()
    zones: tuple[Area, ...] = ()
    """The Hive's large boards, each of which is rolled for psychic forces."""


@dataclass(frozen=True, slots=True)
class Entry:
    id: str
    square: Square
    facing: Facing
    """The way that a piece faces as it comes in."""
    sealable: bool = False
    against: tuple[str, ...] = ()
    """In the Hive, the squads whose blips may arrive here."""


@dataclass(frozen=True, slots=True)
class Sheet:
    """A squad's models, one to each of its squares."""

    name: str
    models: tuple[Model, ...]
    squares: tuple[Square, ...] = ()
    """If it does not stand where its squad's other sheets would."""


@dataclass(frozen=True, slots=True)
class Squad:
    id: str
    name: str
    seat: str
    squares: tuple[Square, ...]
    facing: Facing
    sheets: tuple[str, ...]
    """It starts with the first, and may change to another before it acts."""


@dataclass(frozen=True, slots=True)
class Lurker:
    """A model of the Genestealers' that starts on the board."""

    model: Model
    square: Square
    facing: Facing


class Aim(StrEnum):
    BURN = "burn"
    """Flames must reach its square."""
    CONSOLE = "console"
    """A Marine works it from straight in front. Each weakens a Totem."""
    REGULATOR = "regulator"
    TOTEM = "totem"
    EXIT = "exit"
    """Marines leave by its square, once every other required objective is met."""


FIXTURES = frozenset({Aim.CONSOLE, Aim.REGULATOR, Aim.TOTEM})
"""These fill their square."""


@dataclass(frozen=True, slots=True)
class Objective:
    id: str
    name: str
    aim: Aim
    square: Square
    needs: int = 1
    """Points of damage, or Marines through an exit."""
    required: bool = True
    platform: tuple[Square, ...] = ()
    """Where Hybrids spring up when Marines enter its room."""


@dataclass(frozen=True, slots=True)
class BlipKind:
    models: tuple[Model, ...]
    start: int
    later: int = 0


@dataclass(frozen=True, slots=True)
class Mission:
    id: str
    name: str
    map: Map
    source: Source = Source.HOUSE
    edition: Edition = Edition.BASE
    briefing: str = ""
    advice: dict[str, str] = field(default_factory=dict)
    """For each team."""
    turns: int = 0
    squads: tuple[Squad, ...] = ()
    sheets: dict[str, Sheet] = field(default_factory=dict)
    entries: tuple[Entry, ...] = ()
    objectives: tuple[Objective, ...] = ()
    lurkers: tuple[Lurker, ...] = ()
    blips: dict[str, BlipKind] = field(default_factory=dict)
    first_blips: tuple[str, ...] = ()
    """Where each starting blip is: an entry's id, or a square. The Cult places the Hive's."""
    blips_a_turn: int = 0
    guided: bool = False
    """It teaches the game as it is played."""

    @property
    def marine_seats(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(squad.seat for squad in self.squads))

    @property
    def seats(self) -> tuple[str, ...]:
        return (*self.marine_seats, GENESTEALERS)


@dataclass(frozen=True, slots=True)
class Content:
    scenario: Mission
    figures: Figures
