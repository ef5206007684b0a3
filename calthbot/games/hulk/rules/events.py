"""What happened, for the narration and the board. Class and field names are stored.

Every die is in the `dice` of exactly one event, in the order that they were rolled.
"""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TypeAlias

from .dice import Angle, Verdict
from .position import HIDDEN, Force, Outcome, Phase, Ref, Stand
from .squares import Facing, Square

Dice = tuple[int, ...]


# The turn


@dataclass(frozen=True, slots=True)
class TurnBegan:
    turn: int
    phase: Phase


@dataclass(frozen=True, slots=True)
class CommandDrawn:
    seat: str
    dice: Dice
    """Secret."""
    again: bool = False


@dataclass(frozen=True, slots=True)
class CommandSpent:
    seat: str
    points: int


@dataclass(frozen=True, slots=True)
class CommandShown:
    seat: str
    points: int
    spent: int


@dataclass(frozen=True, slots=True)
class Mustered:
    squad: str
    sheet: str


@dataclass(frozen=True, slots=True)
class TurnEnded:
    seat: str


@dataclass(frozen=True, slots=True)
class Ended:
    outcome: Outcome


@dataclass(frozen=True, slots=True)
class Undone:
    seat: str
    agreed: bool


@dataclass(frozen=True, slots=True)
class TimedOut:
    seat: str


# Moving


@dataclass(frozen=True, slots=True)
class Moved:
    who: Ref
    """On the square that it left, which is empty if it came in from an entry area."""
    to: Square
    facing: Facing
    teleported: bool = False


@dataclass(frozen=True, slots=True)
class Turned:
    who: Ref
    facing: Facing


@dataclass(frozen=True, slots=True)
class DoorWorked:
    who: Ref | None
    """None for a psychic force."""
    square: Square
    opened: bool


@dataclass(frozen=True, slots=True)
class Stood:
    who: Ref
    stand: Stand


@dataclass(frozen=True, slots=True)
class Sealed:
    who: Ref
    entry: str
    lost: tuple[Ref, ...]


@dataclass(frozen=True, slots=True)
class Left:
    who: Ref


# Blips


@dataclass(frozen=True, slots=True)
class BlipDrawn:
    piece: str
    dice: Dice
    """Secret, as is `holds`."""
    holds: str


@dataclass(frozen=True, slots=True)
class StackFilled:
    blips: int
    later: bool
    """With the Hive's extra blips, and not with used ones."""


@dataclass(frozen=True, slots=True)
class BlipPlaced:
    piece: str
    at: str
    """An entry's id or a square. Empty if there was no room, and it went back to the stack."""
    waits: bool = False


@dataclass(frozen=True, slots=True)
class Converted:
    who: Ref
    holds: str
    by_choice: bool


@dataclass(frozen=True, slots=True)
class Appeared:
    who: Ref
    facing: Facing
    entry: str = ""


@dataclass(frozen=True, slots=True)
class NoRoom:
    kind: str


# Fighting


class Fire(StrEnum):
    AIMED = "aimed"
    ON_THE_MOVE = "on-the-move"
    OVERWATCH = "overwatch"
    FREE = "free"
    """Before or after a close assault."""


@dataclass(frozen=True, slots=True)
class Fired:
    who: Ref
    weapon: str
    target: Square
    how: Fire
    sustained: int = 0
    area: tuple[Square, ...] = ()
    at: Ref | None = None
    """The first thing that it rolls against."""


class Cause(StrEnum):
    SHOT = "shot"
    FLAMES = "flames"
    BURST = "burst"
    BLOW = "blow"
    """A close assault on a door or an objective."""
    EXPLOSION = "explosion"
    """Whether a Regulator explodes."""
    SAVE = "save"
    FEEL_NO_PAIN = "feel-no-pain"
    MORPH = "morph"
    """Whether an Obliterator's weapon holds."""


@dataclass(frozen=True, slots=True)
class Rolled:
    cause: Cause
    target: Ref
    dice: Dice
    needs: int


@dataclass(frozen=True, slots=True)
class Fought:
    attacker: Ref
    defender: Ref
    angle: Angle
    dice: Dice
    """The attacker's, and then the defender's."""
    attack_dice: int
    scores: tuple[int, int]


@dataclass(frozen=True, slots=True)
class Rerolled:
    rule: str
    by: Ref
    dice: Dice
    scores: tuple[int, int] | None = None
    """In a close assault, the attacker's and the defender's now."""


@dataclass(frozen=True, slots=True)
class FightEnded:
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Struck:
    """A close assault on what cannot fight back."""

    who: Ref
    target: Ref


@dataclass(frozen=True, slots=True)
class TooHard:
    """Hit, but Hard to Kill."""

    who: Ref


@dataclass(frozen=True, slots=True)
class LookedOut:
    """Look Out Sir: they swap squares, and `by` takes the wound."""

    who: Ref
    by: Ref


@dataclass(frozen=True, slots=True)
class Slain:
    """A blip is destroyed unseen."""

    who: Ref


@dataclass(frozen=True, slots=True)
class Broken:
    """A door, a bulkhead or a square of rubble is gone."""

    what: Ref


class Mishap(StrEnum):
    JAMMED = "jammed"
    OVERLOADED = "overloaded"
    BURST = "burst"
    CLEARED = "cleared"
    RELOADED = "reloaded"


@dataclass(frozen=True, slots=True)
class GunChanged:
    who: Ref
    what: Mishap


@dataclass(frozen=True, slots=True)
class Morphed:
    who: Ref
    weapon: str


@dataclass(frozen=True, slots=True)
class VolleyBegan:
    who: Ref
    weapons: tuple[str, ...]
    ap: int


# Objectives and the Hive


@dataclass(frozen=True, slots=True)
class Progressed:
    objective: str
    total: int
    needs: int


@dataclass(frozen=True, slots=True)
class PlatformMarked:
    objective: str


@dataclass(frozen=True, slots=True)
class RoomEntered:
    objective: str
    wakes: bool
    """The Magus and the Patriarch are active from now on."""


@dataclass(frozen=True, slots=True)
class PowerUsed:
    who: Ref
    power: str


@dataclass(frozen=True, slots=True)
class ForceRolled:
    zone: str
    dice: Dice
    """To manifest, and then on the table, and then a d3."""
    force: Force | None


@dataclass(frozen=True, slots=True)
class Marked:
    force: Force
    square: Square


Event: TypeAlias = (
    TurnBegan
    | CommandDrawn
    | CommandSpent
    | CommandShown
    | Mustered
    | TurnEnded
    | Ended
    | Undone
    | TimedOut
    | Moved
    | Turned
    | DoorWorked
    | Stood
    | Sealed
    | Left
    | BlipDrawn
    | StackFilled
    | BlipPlaced
    | Converted
    | Appeared
    | NoRoom
    | Fired
    | Rolled
    | Fought
    | Rerolled
    | FightEnded
    | Struck
    | TooHard
    | LookedOut
    | Slain
    | Broken
    | GunChanged
    | Morphed
    | VolleyBegan
    | Progressed
    | PlatformMarked
    | RoomEntered
    | PowerUsed
    | ForceRolled
    | Marked
)
WithDice: TypeAlias = CommandDrawn | BlipDrawn | Rolled | Fought | Rerolled | ForceRolled


def public(event: Event) -> Event:
    if isinstance(event, CommandDrawn):
        return replace(event, dice=())
    if isinstance(event, BlipDrawn):
        return replace(event, dice=(), holds=HIDDEN)
    return event
