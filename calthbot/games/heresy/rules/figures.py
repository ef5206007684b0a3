"""The shape of `data/companions/heresy.toml`."""

from dataclasses import dataclass

from calthbot.core.source import Source
from .terms import Action, Side


@dataclass(frozen=True, slots=True)
class Opening:
    source: Source
    first: Side
    space: int


@dataclass(frozen=True, slots=True)
class Cost:
    source: Source
    least: int
    most: int


@dataclass(frozen=True, slots=True)
class Orders:
    source: Source
    hand: int


@dataclass(frozen=True, slots=True)
class Abilities:
    source: Source
    joining: tuple[str, ...]
    drawing: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Cards:
    source: Source
    rating_per_card: int
    unwounded_hero: int
    wounded_hero: int


@dataclass(frozen=True, slots=True)
class Retreat:
    source: Source
    from_iteration: int


@dataclass(frozen=True, slots=True)
class Coexistence:
    source: Source
    attacker: Side
    iterations: int


@dataclass(frozen=True, slots=True)
class Cover:
    source: Source
    unbreached: int
    breached: int


@dataclass(frozen=True, slots=True)
class Transport:
    source: Source
    at_once: int


@dataclass(frozen=True, slots=True)
class Unit:
    source: Source
    name: str
    movement: int
    crevasse: int
    """What crossing one takes off its movement."""

    @property
    def movement_across_crevasse(self) -> int:
        return self.movement - self.crevasse


@dataclass(frozen=True, slots=True)
class Figures:
    opening: Opening
    actions: dict[Action, Cost]
    orders: Orders
    abilities: Abilities
    cards: Cards
    retreat: Retreat
    coexistence: Coexistence
    cover: Cover
    transport: Transport
    units: tuple[Unit, ...]
