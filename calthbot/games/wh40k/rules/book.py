"""The vocabulary that the figures, missions and theatres in `data/companions/` are written in."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto

from .terms import PLAYERS, Phase, Side, Source

Conditions = tuple[str, ...]
"""Comparisons that must all hold, such as "escaped > vehicles/2". See `Battle.holds`."""


@dataclass(frozen=True, slots=True)
class Figure:
    value: int
    source: Source


@dataclass(frozen=True, slots=True)
class Figures:
    values: tuple[int, ...]
    source: Source


@dataclass(frozen=True, slots=True)
class Core:
    modifier_cap: Figure
    wound_rolls: Figures
    rapid_fire: Figure
    blast_models: Figure
    blast_minimum: Figure
    blast_horde: Figure
    light_cover: Figure
    dense_cover: Figure
    too_big_for_dense_cover: Figure
    perils_doubles: Figures
    perils_die: Figure
    null_field_perils: Figure
    attrition: Figure
    attrition_below_half: Figure
    charge_range: Figure
    command_points: Figure
    command_income: Figure
    certain_rounds: Figure
    battle_continues: Figures
    reserve_rolls: Figures
    sustained_assault: Figure
    sustained_troops: Figure


@dataclass(frozen=True, slots=True)
class Roll:
    """A text may hold `{D3}`, `{2D3}` or `{roll-off}`, which is rolled when it is reached."""

    on: Mapping[int, str]
    """What happens from each result upwards. `{result}` is the result."""
    dice: str = "D6"
    each: str = ""
    """What it is rolled for, if that may be several things."""
    count: int = 1
    most: int = 40
    until: bool = False
    """Stop at the first result that does something."""
    distinct: bool = False
    double: str = ""
    """What happens instead if the dice match."""
    otherwise: str = "no effect"


@dataclass(frozen=True, kw_only=True)
class Timed:
    name: str
    at: tuple[Phase, ...] = ()
    rounds: tuple[int, int] = (0, 7)
    """Deployment is round 0."""
    needs: Conditions = ()
    source: Source | None = None
    """Given only where it differs from that of its mission or theatre."""

    @property
    def key(self) -> str:
        return "-".join(re.findall(r"[a-z0-9]+", self.name.lower()))


@dataclass(frozen=True, kw_only=True)
class Rule(Timed):
    text: str
    turn: Side | None = None
    roll: Roll | None = None
    automatic: bool = False
    """It is rolled on reaching its phase, and its result stays on the tracker."""
    fleeting: bool = False
    """Its result is spent at once, so the tracker leaves it out."""
    agreeable: bool = False
    """The players may choose its result instead."""


class Effect(StrEnum):
    FIRST_TURN = auto()
    PROLONG = auto()
    GAIN_POINT = auto()
    HINDER_VOLLEY = auto()
    REROLL_VOLLEY = auto()


class Whose(StrEnum):
    OWN = auto()
    ENEMY = auto()
    EITHER = auto()


@dataclass(frozen=True, kw_only=True)
class Stratagem(Timed):
    text: str
    """Its `{D3}` and the like are rolled when it is paid for."""
    cp: tuple[int, ...]
    """The usual cost, and then any others."""
    side: Side | None = None
    whose: Whose = Whose.OWN
    once: bool = False
    roll: Roll | None = None
    """Rolled at once, unless it is for `each` of something."""
    effect: Effect | None = None
    scores: str = ""
    """A tally that it adds 1 to."""


@dataclass(frozen=True, kw_only=True)
class Tally(Timed):
    """It can be added to in the phases `at`, or if there are none at any time in the battle."""

    id: str
    most: int = 1
    side: Side | None = None
    vp: int = 0
    turn: Side | None = None
    per_round: bool = False
    group: str = ""
    """Only one of a group can be scored: in a round if `per_round`, or else in the battle."""
    halved: bool = False
    """Each entry counts half, rounded up."""
    steps: tuple[str, ...] = ()
    automatic: bool = False
    required: bool = False


@dataclass(frozen=True, slots=True)
class Verdict:
    """The first of a mission's verdicts that holds is its result."""

    result: str
    when: Conditions = ()
    source: Source | None = None


@dataclass(frozen=True, slots=True)
class Arrival:
    side: Side
    where: str
    rolls: tuple[int, ...] = ()
    """Needed in each round, the last repeating: 0 is never and 1 is at will. Default: the core."""
    optional: bool = False
    barred: Conditions = ()


@dataclass(frozen=True, slots=True)
class Volley:
    """Rolled at the end of each round, for each of the tally `guns` not yet marked."""

    guns: str
    dice: int
    need: int
    scores: str


@dataclass(frozen=True, slots=True)
class Surcharge:
    side: Side
    from_round: int
    cp: int


@dataclass(frozen=True, slots=True)
class Hideout:
    zones: tuple[str, ...]
    while_hidden: str
    when_found: str


@dataclass(frozen=True, kw_only=True)
class Chapter:
    name: str
    book: str
    source: Source
    rules: tuple[Rule, ...] = ()
    stratagems: tuple[Stratagem, ...] = ()
    house: tuple[str, ...] = ()
    """Rulings on what the source leaves open."""


@dataclass(frozen=True, kw_only=True)
class Theatre(Chapter):
    costs: Mapping[str, int] = field(default_factory=dict)
    bans: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Mission(Chapter):
    armies: str
    deployment: str
    goals: Mapping[Side, str]
    tallies: tuple[Tally, ...]
    order: tuple[Side, ...] = ()
    """Without one, the winner of a roll-off chooses."""
    rounds: int | None = None
    """Without a number, Random Battle Length."""
    rollers: tuple[Side, ...] = ()
    """Who rolls for the battle to go on, if not the players in turn order."""
    ends: Conditions = ()
    """Any one of these ends the battle at once."""
    verdicts: tuple[Verdict, ...] = ()
    """Without any, victory points decide."""
    theatre: str = ""
    reserves: tuple[Arrival, ...] = ()
    sustained_assault: str = ""
    """Where the Attacker's units come back."""
    concealed: bool = False
    hideout: Hideout | None = None
    volley: Volley | None = None
    surcharge: Surcharge | None = None

    @property
    def sides(self) -> tuple[Side, ...]:
        return tuple(side for side in Side if side in (*PLAYERS, *self.order))

    def tally(self, id: str) -> Tally:
        return next(tally for tally in self.tallies if tally.id == id)


@dataclass(frozen=True, slots=True)
class Basics:
    figures: Core
    stratagems: tuple[Stratagem, ...]
    by_points: tuple[Verdict, ...]


@dataclass(frozen=True, slots=True)
class Book:
    basics: Basics
    missions: Mapping[str, Mission]
    theatres: Mapping[str, Theatre]

    @property
    def core(self) -> Core:
        return self.basics.figures
