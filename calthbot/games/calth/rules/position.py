"""Everything about a game that changes. Cheap to copy, and saved between steps."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from .armoury import Kit
from .hexes import Edge, Hex
from .terms import Action, Side

HIDDEN = "?"
"""Stands for a card that the viewer may not see."""


@dataclass(frozen=True, slots=True)
class Model:
    id: str
    side: Side
    force: str
    profile: str
    gear: tuple[str, ...]
    damage: tuple[str, ...] = ()


@dataclass(slots=True)
class Unit:
    """All the models in one hex."""

    side: Side
    hex: Hex
    models: tuple[Model, ...]
    points: int = 0


@dataclass(frozen=True, slots=True)
class Cards:
    """A deck is only a count: each draw is made from the cards not yet seen."""

    hand: tuple[str, ...] = ()
    played: tuple[str, ...] = ()
    deck: int = 0
    discarded: tuple[str, ...] = ()
    """Lost to an enemy card, face up."""

    @property
    def gone(self) -> tuple[str, ...]:
        return self.played + self.discarded


@dataclass(frozen=True, slots=True)
class Bonus:
    """An activation that the unit of `model` makes at once, outside the order of turns."""

    side: Side
    model: str
    actions: tuple[Action, ...] = tuple(Action)
    free: bool = True
    among: tuple[str, ...] = ()
    """In place of `model`: the models that have yet to act, of which the player picks a unit."""
    units: int = 1
    """How many of those units may still act."""

    def is_for(self, unit: Unit) -> bool:
        ids = {model.id for model in unit.models}
        return self.model in ids or ids.issubset(self.among)


@dataclass(frozen=True, slots=True)
class Lasting:
    """A card's effect that holds until the round ends. `deed` is its place in the card's `then`."""

    card: str
    deed: int
    models: tuple[str, ...] = ()
    """It is on any unit that has one of these. With none, it is on a whole side."""


class Phase(StrEnum):
    SETUP = "setup"
    DEAL = "deal"
    OPENING = "opening"
    ACTION = "action"
    OVER = "over"


class Ending(StrEnum):
    RULE = "rule"
    SCORE = "score"
    ROUND_LIMIT = "round-limit"
    RESIGNED = "resigned"
    TIME = "time"
    AGREED = "agreed"
    CLOSED = "closed"
    """Given up without a result."""


class Grade(StrEnum):
    MINOR = "minor"
    MAJOR = "major"


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side | None
    ending: Ending
    rule: str = ""
    grade: Grade | None = None


@dataclass(slots=True)
class Position:
    turn: Side
    initiative: Side
    phase: Phase = Phase.SETUP
    round: int = 0
    round_limit: int | None = None
    units: dict[Hex, Unit] = field(default_factory=dict)
    reserves: tuple[Model, ...] = ()
    fallen: tuple[Model, ...] = ()
    inactive: frozenset[str] = frozenset()
    closed: frozenset[Edge] = frozenset()
    """Sealed doors and standing Obstructions."""
    cards: dict[Side, Cards] = field(default_factory=lambda: dict.fromkeys(Side, Cards()))
    markers: dict[str, Hex] = field(default_factory=dict)
    bonuses: tuple[Bonus, ...] = ()
    initiative_dice: dict[Side, int] = field(default_factory=dict)
    """Extra dice for the next Initiative roll."""
    ward_round: int | None = None
    outcome: Outcome | None = None
    stage: int = 0
    placed: int = 0
    """Models placed in the current stage of the set-up."""
    loadouts: dict[str, dict[str, Kit]] = field(default_factory=dict)
    groups: tuple[tuple[str, ...], ...] = ()
    """Units formed for an alternating set-up, and not yet placed."""
    hurried: frozenset[Side] = frozenset()
    """Sides that leave their alternating placements to the default."""
    real_dice: bool = False
    real_cards: bool = False
    """The players hold the cards, so each hand is only a count of HIDDEN ones."""
    lasting: tuple[Lasting, ...] = ()
    round_starting: bool = False
    """The side that goes first has yet to activate, and may still play a round-start card."""

    @property
    def on_a_table(self) -> bool:
        return self.real_dice or self.real_cards

    def copy(self) -> "Position":
        return replace(
            self,
            units={h: Unit(u.side, h, u.models, u.points) for h, u in self.units.items()},
            cards=dict(self.cards),
            markers=dict(self.markers),
            initiative_dice=dict(self.initiative_dice),
            loadouts=dict(self.loadouts),
        )
