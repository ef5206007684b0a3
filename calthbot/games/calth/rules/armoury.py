"""What data can say about weapons, models and squads."""

from dataclasses import dataclass, field
from enum import StrEnum

from calthbot.core.source import Source


@dataclass(frozen=True, slots=True)
class Critical:
    """A Critical Effect. Weapons with equal effects are one choice."""

    drain: int = 0
    """Tactical points the target loses."""
    dice: int = 0
    dice_per_target: int = 0
    dice_per_critical: int = 0
    overheats_on: int = 0
    """Criticals among the added dice that kill the bearer."""
    rerolls: int = 0
    rerolls_at_will: bool = False
    breaks_on: int = 0
    """Criticals in the final Attack Roll that destroy the weapon."""
    pierce: bool = False
    """The first target model has Armour 0."""
    halve_armour: bool = False
    stamina: int | None = None
    """The first target model's Stamina."""
    spreads: bool = False
    within: int | None = None
    """The effect works only up to this range."""

    @property
    def risky(self) -> bool:
        return bool(self.overheats_on or self.breaks_on)


class GearKind(StrEnum):
    RANGED = "ranged"
    MELEE = "melee"
    WARGEAR = "wargear"


@dataclass(frozen=True, slots=True)
class Gear:
    """A weapon or a piece of wargear."""

    id: str
    name: str
    kind: GearKind
    source: Source
    shoot: int = 0
    assault: int = 0
    reach: int | None = None
    critical: Critical | None = None
    modes: tuple[str, str] | None = None
    """A combi-weapon fires as one of these: its boltgun, or its secondary weapon."""
    melee_dice_per_target: int = 0
    rerolls: bool = False
    """Its unit may re-roll Melee Attack Rolls and Last Stands."""
    glyph: str = ""
    """Set on gear notable enough to name and draw its bearer by."""


@dataclass(frozen=True, slots=True)
class Location:
    """A Dreadnought's target location, and what damaging it does."""

    id: str
    name: str
    short: str
    armour: int
    stamina: int
    source: Source
    armour_loss: int = 0
    shoot_loss: int = 0
    assault_loss: int = 0
    stops_running: bool = False
    destroys: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Profile:
    id: str
    name: str
    assault: int
    bulk: int
    gear: tuple[str, ...]
    glyph: str
    source: Source
    armour: int = 0
    stamina: int = 0
    rulebook: tuple[str, ...] = ()
    """The values of a house profile that the rulebook does print."""
    initiative_dice: int = 0
    leader: bool = False
    character: bool = False
    relentless: bool = False
    locations: tuple[Location, ...] = ()
    falls_at: int = 0
    """How many damaged locations remove the model."""


Kit = tuple[str, ...]
"""The gear that one choice gives a model."""


@dataclass(frozen=True, slots=True)
class Slot:
    """One choice of gear for the squad's model number `model`, from 1."""

    id: str
    name: str
    model: int
    options: tuple[Kit, ...]


@dataclass(frozen=True, slots=True)
class Squad:
    """A model with slots carries what is chosen in them; any other has its profile's gear."""

    id: str
    name: str
    models: tuple[str, ...]
    source: Source
    slots: tuple[Slot, ...] = ()
    presets: dict[str, dict[str, Kit]] = field(default_factory=dict)
    """Named loadouts. A slot that one leaves out takes its first option."""
