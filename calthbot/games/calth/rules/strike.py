"""An attack as declared: everything that is settled before a die is rolled."""

from dataclasses import dataclass
from enum import StrEnum

from .armoury import Critical, Gear, Location, Profile
from .deck import Boost
from .hexes import Edge, Hex
from .position import Model
from .terms import Side

OBSCURED_DICE, RUBBLE_DICE, BARRICADE_DICE = 2, 1, 2
NO_EFFECT = Critical()


class Strike(StrEnum):
    SHOT = "shot"
    MELEE = "melee"
    STRIKE_BACK = "strike-back"
    BLAST = "blast"


@dataclass(frozen=True, slots=True, order=True)
class Cover:
    obscured: bool = False
    barricade: bool = False
    rubble: bool = False

    @property
    def dice(self) -> int:
        return (
            OBSCURED_DICE * self.obscured
            + RUBBLE_DICE * self.rubble
            + BARRICADE_DICE * self.barricade
        )


@dataclass(frozen=True, slots=True)
class Arm:
    """A weapon that takes part in an attack, `range` hexes from the target."""

    model: Model
    gear: Gear
    hex: Hex
    range: int


@dataclass(frozen=True, slots=True)
class Attack:
    side: Side
    strike: Strike
    origins: tuple[Hex, ...]
    target: Hex | Edge
    defenders: tuple[Model, ...]
    """Empty when the target is an Obstruction."""
    arms: tuple[Arm, ...]
    base_dice: int
    cover: Cover = Cover()
    boost: Boost = Boost()

    @property
    def dice(self) -> int:
        return max(0, self.base_dice + self.boost.dice)

    @property
    def allows_criticals(self) -> bool:
        return not (self.cover.obscured or self.boost.no_critical)

    def armour(self, printed: int, first: Critical | None) -> int:
        """`first` is the Critical Effect for the first target model, and None for later ones."""
        if first is None:
            return printed
        if first.pierce or self.boost.pierce:
            return 0
        return printed // 2 if first.halve_armour else printed

    def defence_dice(self, armour: int, first: Critical | None) -> int:
        """Cover remains when Armour is zeroed or halved (ruling 11)."""
        cover = 0 if self.boost.ignore_cover else self.cover.dice
        return max(0, self.armour(armour, first) + cover + self.boost.defence)


def stamina(printed: int, first: Critical | None) -> int:
    return first.stamina if first and first.stamina else printed


def added_dice(effect: Critical, criticals: int, targets: int) -> int:
    return effect.dice + effect.dice_per_target * targets + effect.dice_per_critical * criticals


def damaged(profile: Profile, damage: tuple[str, ...]) -> list[Location]:
    return [location for location in profile.locations if location.id in damage]


def location_armour(profile: Profile, damage: tuple[str, ...], location: Location) -> int:
    return max(0, location.armour - sum(hit.armour_loss for hit in damaged(profile, damage)))
