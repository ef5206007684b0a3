"""The shape of `data/companions/hulk.toml`."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum

from calthbot.core.source import Source


class Faction(StrEnum):
    MARINES = "marines"
    CULT = "cult"
    CHAOS = "chaos"
    FEATURE = "feature"


class Trait(StrEnum):
    NAMED = "named"
    """There is only one."""
    DORMANT = "dormant"
    """Inactive until the core room is seeded."""
    STORM_SHIELD = "storm-shield"
    MIGHTY_BLOW = "mighty-blow"
    TOUGH = "tough"
    HARD_TO_KILL = "hard-to-kill"
    INSPIRATION = "inspiration"
    FEEL_NO_PAIN = "feel-no-pain"
    DIGITAL_WEAPON = "digital-weapon"
    LOOK_OUT_SIR = "look-out-sir"
    CUTTER = "cutter"
    ALL_ROUND = "all-round"
    COMBI = "combi"
    DESPOILER = "despoiler"
    DREADNOUGHT = "dreadnought"
    OBLITERATOR = "obliterator"
    LEADER = "leader"
    """While he lives, his side may draw its command points again."""
    MANY = "many"
    """Without a number, its name stands for any one of them."""


class Column(StrEnum):
    """Of the Chaos rules' table of scores to kill."""

    GENESTEALER = "genestealer"
    HYBRID = "hybrid"
    MARINE = "marine"
    DOOR = "door"
    BULKHEAD = "bulkhead"


@dataclass(frozen=True, slots=True, kw_only=True)
class Sourced:
    source: Source
    except_for: tuple[str, ...] = ()
    """The keys that have the other source."""

    def house(self, key: str) -> bool:
        return (self.source is Source.HOUSE) != (key in self.except_for)


@dataclass(frozen=True, slots=True)
class Weapon(Sourced):
    name: str
    ap: int
    dice: int
    needs: int
    range: int | None = None
    save: int = 0
    """Taken off the target's armour save."""
    targets: int = 1
    area: bool = False
    ammo: int | None = None
    reload_ap: int | None = None
    sustained: bool = False
    overwatch: bool = False
    jams: bool = False
    barrels: int = 1
    recharges: bool = False
    """The gun cannot fire again until its owner's next turn."""
    mode_of: str = ""
    """The gun's first entry, if this is another way to fire it."""
    hull: bool = False
    """Built into a Dreadnought, and so takes no mount."""
    stand_in: bool = False
    note: str = ""
    flame: bool = False
    """It leaves its section burning, and harms no door."""
    chaos: dict[Column, int] = field(default_factory=dict, hash=False)
    """Its scores to kill in a Chaos battle. 1 is automatic, and what is left out is immune."""
    chaos_range: int | None = None
    """Its range in a Chaos battle, if that differs."""
    on_the_move: bool = False
    """It may fire for free after a move whose cost is starred."""
    thrown: bool = False
    overloads: bool = False
    psychic: bool = False
    needs_sight: bool = True


@dataclass(frozen=True, slots=True)
class Blows:
    dice: int = 1
    bonus: int = 0
    parries: int = 0


@dataclass(frozen=True, slots=True)
class Fighter(Sourced):
    name: str
    faction: Faction
    moves: str = ""
    weapons: tuple[str, ...] = ()
    front: Blows = Blows()
    side: Blows | None = None
    rear: Blows | None = None
    save: int | None = None
    traits: tuple[Trait, ...] = ()
    powers: dict[str, int] = field(default_factory=dict)
    """What each psychic power costs this caster."""
    stand_in: bool = False
    also: tuple[str, ...] = ()
    note: str = ""
    column: Column = Column.MARINE
    chaos_front: Blows | None = None
    """In a Chaos battle, if that differs."""


class Deed(StrEnum):
    """The rows of an action point table."""

    FORWARD = "Forward"
    BACK = "Back"
    SIDEWAYS = "Sideways"
    TURN = "Turn 90°"
    ABOUT_TURN = "Turn 180°"
    LADDER = "Ladder"
    DOOR = "Door"
    BULKHEAD = "Open bulkhead"
    BLAST_DOOR = "Open blast door"
    STAND = "Overwatch or Guard"
    OVERWATCH = "Overwatch"
    OVERLOAD = "Clear overload"


@dataclass(frozen=True, slots=True)
class Moves(Sourced):
    """An action point table."""

    ap: int
    costs: dict[str, int]
    """A star after a row's name allows a free shot with it."""
    note: str = ""
    free_turn: bool = False
    """A step includes a 90° turn, before or after."""

    def cost(self, deed: Deed) -> int | None:
        return self.costs.get(deed) or self.costs.get(f"{deed}*")

    def fires_with(self, deed: Deed) -> bool:
        return f"{deed}*" in self.costs


@dataclass(frozen=True, slots=True)
class Power(Sourced):
    name: str
    text: str
    reach: int = 0
    """In squares, or for Control in action points."""


@dataclass(frozen=True, slots=True)
class Model:
    kind: str
    weapons: tuple[str, ...] = ()
    """If it does not carry all that its kind lists."""
    count: int = 1


def singly(models: tuple[Model, ...]) -> list[Model]:
    return [model for model in models for _ in range(model.count)]


@dataclass(frozen=True, slots=True)
class Blip(Sourced):
    holds: str
    start: int
    later: int = 0
    usual: int = 0
    """How many are in the base game's stack."""
    models: tuple[Model, ...] = ()


@dataclass(frozen=True, slots=True)
class Mission(Sourced):
    turns: int
    squads: tuple[str, ...]
    sections: int
    arrays: int
    array_ap: int
    array_weakens: int
    regulators: int
    regulator_damage: int
    regulator_turns: int
    explodes: int
    blast_save: int
    totem_damage: int
    struck: int
    first_blips: int
    blips_a_turn: int
    later_turn: int
    core_blips: int
    platform_hybrids: int
    manifests: int
    forces: tuple[Power, ...]
    platform_warning: int = 2
    first_blips_an_area: int = 2

    def extra_turns(self, regulators: int) -> int:
        """For so many destroyed."""
        return regulators * self.regulator_turns

    def weakened(self, damage: int, arrays: int) -> int:
        """The damage that a Totem can take, with so many arrays disrupted."""
        return max(1, damage - arrays * self.array_weakens)


@dataclass(frozen=True, slots=True)
class Rules(Sourced):
    assault_ap: int
    jam_ap: int
    storm_shield: int
    inspiration: int
    feel_no_pain: int
    hard_to_kill: int
    sustained: int
    overwatch_range: int
    door: int
    abaddon_cp: int
    abaddon_ward: int
    mounts: int
    morph_ap: int
    must_morph: int
    most_sustained: int = 3
    burst: int = 4
    inspiration_range: int = 3
    most_cp: int = 6
    entry_holds: int = 3
    entry_watch: int = 6
    seal_ap: int = 1
    leave_ap: int = 1
    throw: int = 6
    overload: int = 1
    rubble_ap: int = 1


@dataclass(frozen=True, slots=True)
class Figures:
    mission: Mission
    rules: Rules
    blips: dict[str, Blip]
    powers: dict[str, Power]
    moves: dict[str, Moves]
    weapons: dict[str, Weapon]
    fighters: dict[str, Fighter]

    def gun(self, weapon: str) -> str:
        return self.weapons[weapon].mode_of or weapon

    def volley_cost(self, weapons: Iterable[str]) -> int:
        return max(self.weapons[id].ap for id in weapons)
