"""What is remembered of a game. It is stored, so a new field needs a default."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from calthbot.core.scribe import Foul
from ...rules.dice import Angle

MARINES, FOE = 0, 1
"""The seats. The second plays the Cult or Chaos."""

REGULATOR, TOTEM, DOOR, BULKHEAD = "regulator", "totem", "door", "bulkhead"
BLIP, NOBODY = "blip", "nobody"
"""Only an area weapon is fired at these."""
ABADDON = "abaddon"
MOST_MODELS = 60


Facing = Angle


class Room(StrEnum):
    UNSEEN = "unseen"
    MARKED = "marked"
    ENTERED = "entered"


@dataclass(frozen=True, slots=True)
class Who:
    kind: str
    number: int = 1
    numbered: bool = field(default=False, compare=False)
    """The players gave the number, so even a 1 means one particular model."""


@dataclass(frozen=True, slots=True)
class Model:
    """Kept only for a model with something to remember."""

    who: Who
    fired: dict[str, int] = field(default_factory=dict)
    reloaded: bool = False
    jammed: bool = False
    recharging: tuple[str, ...] = ()
    spent: int = 0
    mounts: tuple[str, ...] = ()
    morphed: str = ""
    activated: bool = False
    must_morph: bool = False


@dataclass(frozen=True, slots=True)
class Shot:
    who: Who
    targets: tuple[Who, ...]
    weapon: str = ""
    distance: int | None = None
    overwatch: bool = False
    sustained: bool = False
    needs: int | None = None
    """From the players' book, in place of the weapon's own."""
    misses: int = 0
    """Shots in a row at this target before this one, where they are known."""


@dataclass(frozen=True, slots=True)
class Fight:
    attacker: Who
    defender: Who
    facing: Facing = Facing.FRONT
    guard: bool = False
    inspired: bool = False


@dataclass(frozen=True, slots=True)
class Volley:
    who: Who
    cost: int
    waiting: tuple[str, ...]
    firing: str = ""
    left: int = 0
    """The APs that `firing` still has."""


@dataclass(frozen=True, slots=True)
class Blips:
    pool: tuple[str, ...]
    hidden: dict[int, str] = field(default_factory=dict)
    """By the number on its marker."""
    used: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Force:
    section: int
    name: str


@dataclass(frozen=True, slots=True)
class Hive:
    blips: Blips
    sections: int
    regulators: tuple[int, ...]
    """The damage on each."""
    rooms: tuple[Room, ...]
    arrays: tuple[int, ...] = ()
    totem: int = 0
    awake: bool = False
    wiped: tuple[str, ...] = ()
    forces: tuple[Force, ...] = ()


@dataclass(frozen=True, slots=True)
class Warband:
    abaddon: bool
    cp: int = 0
    dreadnoughts_only: bool = False


@dataclass(frozen=True, slots=True)
class Game:
    """It has either a `hive` or a `warband`."""

    hive: Hive | None = None
    warband: Warband | None = None
    turn: int = 1
    side: int = MARINES
    winner: int | None = None
    models: tuple[Model, ...] = ()
    fallen: tuple[str, ...] = ()
    losses: dict[str, int] = field(default_factory=dict)
    volley: Volley | None = None
    book: dict[str, tuple[int, int]] = field(default_factory=dict)
    next_shot: Shot | None = None
    next_fight: Fight | None = None
    reprieve: Model | None = None
    """Who has just fallen, and may yet be saved by Look Out Sir."""
    blast: bool = False
    """A Regulator has just exploded."""
    burst: bool = False
    """An assault cannon has just burst."""
    slain: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """The numbers of each kind's dead. `fallen` has those of which there is only one."""

    def model(self, who: Who) -> Model:
        return next((model for model in self.models if model.who == who), Model(who))

    def noting(self, model: Model) -> "Game":
        others = tuple(other for other in self.models if other.who != model.who)
        if model == Model(model.who):
            return replace(self, models=others)
        if len(others) == len(self.models) >= MOST_MODELS:
            raise Foul(f"I keep the weapons of {MOST_MODELS} models, and this would be one more.")
        return replace(self, models=(*others, model))

    def moving_on(self) -> "Game":
        """Begins an action, which ends the chance to follow up the last."""
        if self.winner is not None:
            raise Foul(
                "The mission is over. `/hulk undo` takes back a slip; `/hulk end` closes it."
            )
        return replace(
            self, next_shot=None, next_fight=None, reprieve=None, blast=False, burst=False
        )

    def in_hive(self) -> Hive:
        if self.hive is None:
            raise Foul("That belongs to the Hive Gemn-Thios mission, and this is a Chaos battle.")
        return self.hive

    def in_warband(self) -> Warband:
        if self.warband is None:
            raise Foul("That belongs to a Chaos battle, and this is the Hive Gemn-Thios mission.")
        return self.warband
