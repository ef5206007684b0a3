"""What a player can say, by meaning. Class and field names are part of the stored format."""

from dataclasses import dataclass
from enum import StrEnum
from typing import ClassVar, TypeAlias

from calthbot.dice.faces import Faces
from .armoury import Kit
from .hexes import Edge, Hex
from .terms import Action, Side

Moves: TypeAlias = tuple[tuple[str, Hex], ...]
"""Models, by id, and where each goes."""


@dataclass(frozen=True, slots=True)
class Effects:
    """What the player of a plain card says that it does."""

    dice: int = 0
    """More or fewer Attack dice."""
    armour: int = 0
    """Of the attack's target."""
    reroll: bool = False
    """The player's own roll in this attack."""
    act: bool = False
    marker: bool = False
    draw: bool = False


@dataclass(frozen=True, slots=True)
class PlayCard:
    card: str
    chosen: Hex | None = None
    effects: Effects | None = None


@dataclass(frozen=True, slots=True)
class Advance:
    action: ClassVar = Action.ADVANCE
    unit: Hex
    to: Hex | None
    """None leaves the board, where the scenario allows it."""


@dataclass(frozen=True, slots=True)
class Run:
    action: ClassVar = Action.RUN
    unit: Hex
    path: tuple[Hex, ...]
    card: PlayCard | None = None


@dataclass(frozen=True, slots=True)
class Consolidate:
    action: ClassVar = Action.CONSOLIDATE
    unit: Hex
    moves: Moves


@dataclass(frozen=True, slots=True)
class Shoot:
    action: ClassVar = Action.SHOOT
    unit: Hex
    target: Hex | Edge
    """An enemy unit, or an Obstruction."""
    card: PlayCard | None = None
    secondary: tuple[str, ...] = ()
    """The models that fire their combi-weapon's secondary mode."""


@dataclass(frozen=True, slots=True)
class Assault:
    action: ClassVar = Action.ASSAULT
    unit: Hex
    target: Hex
    via: Hex | None = None
    card: PlayCard | None = None


@dataclass(frozen=True, slots=True)
class Special:
    action: ClassVar = Action.SPECIAL
    unit: Hex
    rule: str


@dataclass(frozen=True, slots=True)
class Hold:
    action: ClassVar = Action.HOLD
    unit: Hex


Order: TypeAlias = Advance | Run | Consolidate | Shoot | Assault | Special | Hold


@dataclass(frozen=True, slots=True)
class Equip:
    force: str
    choices: tuple[tuple[str, Kit], ...]
    """The slots to change, and what goes in each."""


@dataclass(frozen=True, slots=True)
class Deploy:
    moves: Moves


@dataclass(frozen=True, slots=True)
class Divide:
    groups: tuple[tuple[str, ...], ...]


@dataclass(frozen=True, slots=True)
class Hurry:
    """Leave the rest of my alternating placements to the default."""


SetUp: TypeAlias = Equip | Deploy | Divide | Hurry


@dataclass(frozen=True, slots=True)
class Trigger:
    """The Critical Effect of one model's weapon."""

    model: str
    gear: str


@dataclass(frozen=True, slots=True)
class Reroll:
    faces: Faces


@dataclass(frozen=True, slots=True)
class Retreat:
    moves: Moves


@dataclass(frozen=True, slots=True)
class Pick:
    """A model, location, hex or card, as the question says."""

    id: str


@dataclass(frozen=True, slots=True)
class Yes:
    pass


@dataclass(frozen=True, slots=True)
class No:
    pass


@dataclass(frozen=True, slots=True)
class Rolled:
    """What real dice showed."""

    faces: Faces


class Fix(StrEnum):
    PLACE = "place"
    REMOVE = "remove"
    POINTS = "points"
    EDGE = "edge"
    DAMAGE = "damage"
    MARKER = "marker"
    ROUND = "round"
    TURN = "turn"
    HAND = "hand"
    DECK = "deck"
    PLAYED = "played"
    DICE = "dice"
    CARDS = "cards"


@dataclass(frozen=True, slots=True)
class Edit:
    """`name` is an edge, location, marker or card. `on` is closed, damaged, or real."""

    fix: Fix
    hex: Hex | None = None
    models: tuple[str, ...] = ()
    side: Side | None = None
    name: str = ""
    number: int = 0
    on: bool = False


@dataclass(frozen=True, slots=True)
class Adjust:
    """Corrections that both players have agreed, as a step of their own."""

    edits: tuple[Edit, ...]


Answer: TypeAlias = (
    Order | SetUp | PlayCard | Trigger | Reroll | Retreat | Pick | Yes | No | Rolled | Adjust
)
