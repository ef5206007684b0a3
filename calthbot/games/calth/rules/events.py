"""What happened, for narration, arrows and recaps. Names are part of the stored format.

A field that is not compared only helps to tell the event, and older games lack it.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import TypeAlias

from calthbot.dice.faces import Face, Faces
from .answers import Edit, Effects
from .hexes import Edge, Hex
from .position import HIDDEN, Model, Outcome
from .procedure import Question
from .strike import Cover, Strike
from .terms import Side


class Gait(StrEnum):
    ADVANCE = "advance"
    RUN = "run"
    CONSOLIDATE = "consolidate"
    CHARGE = "charge"
    RETREAT = "retreat"
    FOLLOW_UP = "follow-up"


class Cause(StrEnum):
    ATTACK = "attack"
    OVERHEAT = "overheat"
    LAST_STAND = "last-stand"
    ABYSS = "abyss"
    HAZARD = "hazard"
    TELEPORT = "teleport"
    SACRIFICE = "sacrifice"
    WRECKED = "wrecked"
    ADJUSTED = "adjusted"


@dataclass(frozen=True, slots=True)
class Equipped:
    side: Side
    force: str


@dataclass(frozen=True, slots=True)
class Divided:
    side: Side
    groups: tuple[tuple[Model, ...], ...]


@dataclass(frozen=True, slots=True)
class Placed:
    """Models came onto the board: in the set-up, or by the scenario's rule `rule`."""

    side: Side
    hex: Hex
    models: tuple[Model, ...]
    rule: str = ""


@dataclass(frozen=True, slots=True)
class RoundBegan:
    round: int


@dataclass(frozen=True, slots=True)
class InitiativeTaken:
    """`rolls` holds each attempt, the Ultramarines' dice first. It is empty in round 1."""

    side: Side
    rolls: tuple[tuple[Faces, Faces], ...]


@dataclass(frozen=True, slots=True)
class Drew:
    side: Side
    card: str


@dataclass(frozen=True, slots=True)
class Readied:
    points: int


@dataclass(frozen=True, slots=True)
class Warded:
    side: Side


@dataclass(frozen=True, slots=True)
class Moved:
    side: Side
    gait: Gait
    path: tuple[Hex, ...]
    models: tuple[Model, ...]


@dataclass(frozen=True, slots=True)
class Held:
    side: Side
    hex: Hex


@dataclass(frozen=True, slots=True)
class Declined:
    """A free action was not taken."""

    side: Side
    hex: Hex
    several: bool = False
    """It was open to several units, and no more of them act."""


@dataclass(frozen=True, slots=True)
class Attacked:
    side: Side
    strike: Strike
    origins: tuple[Hex, ...]
    target: Hex | Edge
    faces: Faces
    cover: Cover
    modes: tuple[tuple[str, str], ...] = field(default=(), compare=False)
    """Each combi-weapon, and the weapon that it fires as."""


@dataclass(frozen=True, slots=True)
class Rerolled:
    side: Side
    question: Question
    old: Faces
    new: Faces


@dataclass(frozen=True, slots=True)
class CriticalTriggered:
    side: Side
    gear: str
    added: Faces


@dataclass(frozen=True, slots=True)
class Defended:
    """`faces` are the dice after any re-roll; `pool` is the Hits before them."""

    hex: Hex
    model: Model
    location: str
    faces: Faces
    pool: int
    wounded: bool


@dataclass(frozen=True, slots=True)
class Damaged:
    hex: Hex
    model: Model
    location: str
    cause: Cause


@dataclass(frozen=True, slots=True)
class Casualty:
    """`hex` is None for a model that never reached the board."""

    hex: Hex | None
    model: Model
    cause: Cause


@dataclass(frozen=True, slots=True)
class Beaten:
    """A unit lost an Assault, and must Retreat."""

    side: Side
    hex: Hex


@dataclass(frozen=True, slots=True)
class Adjusted:
    """One correction that the players agreed. `models` are those that it names."""

    edit: Edit
    models: tuple[Model, ...]


@dataclass(frozen=True, slots=True)
class StoodFast:
    """A unit that would have had to Retreat did not."""

    side: Side
    hex: Hex


@dataclass(frozen=True, slots=True)
class LastStand:
    hex: Hex
    model: Model
    face: Face


@dataclass(frozen=True, slots=True)
class PointsChanged:
    side: Side
    hex: Hex
    by: int


@dataclass(frozen=True, slots=True)
class CardPlayed:
    side: Side
    card: str
    hex: Hex | None
    effects: Effects | None = None
    cause: Attacked | None = field(default=None, compare=False)
    """The attack that a reaction answers, before its dice are rolled."""


@dataclass(frozen=True, slots=True)
class Discarded:
    side: Side
    card: str


@dataclass(frozen=True, slots=True)
class EffectBegan:
    """It lasts for the round, on the unit in `hex`, or with None on all of `side`."""

    card: str
    side: Side
    hex: Hex | None


@dataclass(frozen=True, slots=True)
class SaveTried:
    """`faces` is empty for a save that needs no roll."""

    hex: Hex
    model: Model
    faces: Faces
    saved: bool


@dataclass(frozen=True, slots=True)
class MarkerChanged:
    marker: str
    hex: Hex
    placed: bool


@dataclass(frozen=True, slots=True)
class DoorChanged:
    door: str
    sealed: bool


@dataclass(frozen=True, slots=True)
class Breached:
    edge: Edge
    fell: bool


@dataclass(frozen=True, slots=True)
class RuleUsed:
    """A scenario's rule came up. `faces` is its roll, if it has one."""

    side: Side | None
    rule: str
    hex: Hex | None
    faces: Faces
    worked: bool


@dataclass(frozen=True, slots=True)
class StandingOrder:
    """A question was answered for a player, without asking them."""

    side: Side
    question: Question
    obvious: bool = field(default=False, compare=False)
    """There was no real choice."""


@dataclass(frozen=True, slots=True)
class Exposed:
    """For all that the other player knows, `side` could have played a reaction here."""

    side: Side


@dataclass(frozen=True, slots=True)
class TakenBack:
    """The game went back to before this side's last action."""

    side: Side
    agreed: bool


@dataclass(frozen=True, slots=True)
class TimedOut:
    """The default is about to be played for this side."""

    side: Side


@dataclass(frozen=True, slots=True)
class Ended:
    outcome: Outcome


Event: TypeAlias = (
    Equipped
    | Divided
    | Placed
    | RoundBegan
    | InitiativeTaken
    | Drew
    | Readied
    | Warded
    | Moved
    | Held
    | Declined
    | Attacked
    | Rerolled
    | CriticalTriggered
    | Defended
    | Damaged
    | Casualty
    | Beaten
    | Adjusted
    | StoodFast
    | LastStand
    | PointsChanged
    | CardPlayed
    | Discarded
    | EffectBegan
    | SaveTried
    | MarkerChanged
    | DoorChanged
    | Breached
    | RuleUsed
    | StandingOrder
    | Exposed
    | TakenBack
    | TimedOut
    | Ended
)


def as_seen_by(viewer: Side | None, event: Event) -> Event:
    if isinstance(event, Drew) and event.side is not viewer:
        return replace(event, card=HIDDEN)
    return event
