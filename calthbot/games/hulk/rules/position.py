"""All that changes in a game. It is stored, so a new field needs a default."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from .mission import GENESTEALERS
from .squares import Facing, Square

BLIP, HIDDEN = "blip", "?"


class Phase(StrEnum):
    START = "start"
    DEPLOY = "deploy"
    """The Cult places the Hive's first blips."""
    COMMAND = "command"
    MARINES = "marines"
    REINFORCE = "reinforce"
    GENESTEALERS = "genestealers"
    FORCES = "forces"
    """The Cult uses the Hive's random psychic forces."""
    STATUS = "status"
    OVER = "over"


class Stand(StrEnum):
    NONE = "none"
    OVERWATCH = "overwatch"
    GUARD = "guard"


@dataclass(frozen=True, slots=True)
class Ref:
    """A piece, a door or an objective, as it stood when something happened."""

    id: str
    kind: str
    """Its key among the figures' fighters."""
    square: Square

    @property
    def is_marine(self) -> bool:
        return self.id.startswith("m")


@dataclass(frozen=True, slots=True)
class Piece:
    id: str
    """`m` or `g`, and the number on its counter. The Genestealers use a number again in a later
    turn, once it is free."""
    kind: str
    seat: str
    square: Square = ""
    """A Dreadnought's top left. Empty while it is off the board."""
    facing: Facing = Facing.NORTH
    entry: str = ""
    """Where it waits. With no square either, it is a new blip that has yet to be placed."""
    squad: str = ""
    """A Marine's own, or the one that a new blip must be placed against."""
    weapons: tuple[str, ...] = ()
    holds: str = ""
    """A blip's secret: its key among the mission's blips."""
    ap: int = 0
    acted: bool = False
    stand: Stand = Stand.NONE
    jammed: bool = False
    fired: dict[str, int] = field(default_factory=dict)
    """Ammunition used, by weapon."""
    reloaded: bool = False
    recharging: tuple[str, ...] = ()
    aim: str = ""
    """The target of its last action, if that was a shot."""
    firing: str = ""
    """The gun that fired it."""
    misses: int = 0
    volley: dict[str, int] = field(default_factory=dict)
    """The action points that each gun has left in a Dreadnought's volley."""
    must_morph: bool = False

    @property
    def number(self) -> int:
        return int(self.id[1:])

    @property
    def is_marine(self) -> bool:
        """Chaos models are too."""
        return self.seat != GENESTEALERS

    @property
    def is_blip(self) -> bool:
        return self.kind == BLIP

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.kind, self.square)


@dataclass(frozen=True, slots=True)
class Command:
    """One seat's turn."""

    drawn: int = 0
    """Secret from the other team, who see 0."""
    bonus: int = 0
    spent: int = 0
    redrawn: bool = False
    fresh: bool = True
    """None of its pieces has acted."""
    active: str = ""
    mover: str = ""
    """Who has just moved, and may take a free shot."""
    done: bool = False


class Force(StrEnum):
    """In the order of their table."""

    MIASMA = "miasma"
    JINX = "jinx"
    SWITCH = "switch"
    TELEPORT = "teleport"
    CONTROL = "control"
    CHOICE = "choice"


@dataclass(frozen=True, slots=True)
class Stirring:
    """A psychic force that the Cult has yet to finish with."""

    zone: str
    force: Force
    left: int
    """Doors to switch, models to teleport, or action points for the model under control."""
    used: tuple[str, ...] = ()
    """The doors or pieces that it has been used on."""


@dataclass(frozen=True, slots=True)
class Marker:
    force: Force
    square: Square
    until: int
    """It goes when the Cult ends this turn."""


class Reason(StrEnum):
    OBJECTIVES = "objectives"
    WIPED_OUT = "wiped-out"
    NO_FLAME = "no-flame"
    TOO_FEW = "too-few"
    TURNS = "turns"
    RESIGNED = "resigned"
    TIME = "time"
    AGREED = "agreed"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: str | None
    reason: Reason


@dataclass(slots=True)
class Position:
    phase: Phase = Phase.START
    turn: int = 1
    pieces: dict[str, Piece] = field(default_factory=dict)
    commands: dict[str, Command] = field(default_factory=dict)
    sheets: dict[str, str] = field(default_factory=dict)
    """By squad."""
    closed: tuple[Square, ...] = ()
    broken: tuple[Square, ...] = ()
    sealed: tuple[str, ...] = ()
    flames: tuple[Square, ...] = ()
    rubble: tuple[Square, ...] = ()
    markers: tuple[Marker, ...] = ()
    stirrings: tuple[Stirring, ...] = ()
    progress: dict[str, int] = field(default_factory=dict)
    """By objective."""
    warned: tuple[str, ...] = ()
    """The objectives whose platforms have a marker."""
    sprung: tuple[str, ...] = ()
    """The objectives whose rooms have been entered. The first wakes the Cult's leaders."""
    stack: tuple[str, ...] = ()
    """Secret. It has no order: each blip is drawn at random."""
    shown: tuple[str, ...] = ()
    """Blips that have been revealed since the stack was last refilled."""
    lost: tuple[str, ...] = ()
    """Secret: those destroyed unseen since then."""
    arrivals: tuple[str, ...] = ()
    """The entries that have had a new blip in this turn."""
    retired: tuple[str, ...] = ()
    """Ids that left the board in this turn."""
    slain: dict[str, int] = field(default_factory=dict)
    """Models, by their own team."""
    outcome: Outcome | None = None

    def copy(self) -> "Position":
        return replace(
            self,
            pieces=dict(self.pieces),
            commands=dict(self.commands),
            sheets=dict(self.sheets),
            progress=dict(self.progress),
            slain=dict(self.slain),
        )
