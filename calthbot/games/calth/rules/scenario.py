"""What data can say about a scenario, and the whole content of one game."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from calthbot.core.source import Source
from calthbot.dice.faces import Face
from .armoury import Gear, Profile, Squad
from .board import Board, Terrain
from .deck import Card, Marker
from .terms import Side


@dataclass(frozen=True, slots=True)
class Force:
    """One squad or character of a side. Its models are numbered `id`1, `id`2..."""

    id: str
    side: Side
    squad: str
    name: str = ""
    preset: str = ""
    size: int | None = None
    leader: bool = True


class Method(StrEnum):
    ZONE = "zone"
    FIXED = "fixed"
    """Placed without asking."""
    DIVIDE = "divide"
    """The side splits its models into `count` units, for ALTERNATE to place."""
    ALTERNATE = "alternate"
    """From `side` on, players take turns to place anyone's unit, outside `zone`."""


@dataclass(frozen=True, slots=True)
class Stage:
    """One step of the set-up."""

    side: Side
    method: Method = Method.ZONE
    forces: tuple[str, ...] = ()
    zone: str = ""
    count: int | None = None
    inactive: bool = False
    spacing: int = 0
    least_bulk: int = 1


@dataclass(frozen=True, slots=True)
class Deal:
    deck: int
    named: tuple[str, ...] = ()
    random: int = 0
    chosen: int = 0
    draws: int = 1


class Trigger(StrEnum):
    ROUND_START = "round-start"
    ROUND_END = "round-end"
    MOVED = "moved"
    ACTION_END = "action-end"
    CASUALTY = "casualty"
    LAST_CARD = "last-card"
    SPECIAL = "special"
    """A special action."""
    EXIT = "exit"
    """An Advance off the board."""


class Effect(StrEnum):
    SEAL = "seal"
    OPEN = "open"
    WAKE = "wake"
    RELEASE = "release"
    TELEPORT = "teleport"
    DEEP_STRIKE = "deep-strike"
    HAZARD = "hazard"
    SCORE = "score"
    WIN = "win"
    DRAW = "draw"


@dataclass(frozen=True, slots=True)
class Test:
    """A roll that must show `needs` on some die."""

    needs: Face
    dice: int = 0
    per_model: int = 0
    """Dice for each of the side's models in the rule's zone, or else in the unit."""


@dataclass(frozen=True, slots=True)
class Rule:
    """A special rule or victory condition: a trigger, its conditions and an effect."""

    name: str
    when: Trigger
    do: Effect
    side: Side | None = None
    model: str = ""
    zone: str = ""
    beside_door: str = ""
    on: Terrain | None = None
    beside: Terrain | None = None
    round: int | None = None
    from_round: int = 0
    deck_empty: bool = False
    none_left: bool = False
    contested: bool = False
    """A Pinned unit may try this special action, and each enemy unit beside it rolls to foil it."""
    test: Test | None = None
    door: str = ""
    force: str = ""
    to: str = ""
    winner: Side | None = None
    major_if_standing: str = ""
    major_if_fallen: str = ""


@dataclass(frozen=True, slots=True)
class Vengeance:
    """`side` re-rolls blanks in melee against the unit of `against`; `champion`'s unit, misses."""

    side: Side
    against: str
    champion: str


@dataclass(frozen=True, slots=True)
class Aim:
    """How a side wins, in a few words for the board, and the zones it should make for."""

    text: str
    zones: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Note:
    name: str
    text: str


@dataclass(frozen=True)
class Scenario:
    number: int
    name: str
    source: Source
    briefing: str
    advice: str
    initiative: Side
    forces: tuple[Force, ...]
    setup: tuple[Stage, ...]
    deal: dict[Side, Deal]
    aims: dict[Side, Aim]
    rules: tuple[Rule, ...]
    notes: tuple[Note, ...] = ()
    sight_limit: int | None = None
    turmoil: bool = False
    ward: Side | None = None
    vengeance: Vengeance | None = None

    @cached_property
    def last_round(self) -> int | None:
        """The last round in which units act, or None if the scenario has no clock."""
        ends = []
        for rule in self.rules:
            if rule.do not in (Effect.SCORE, Effect.WIN, Effect.DRAW):
                continue
            if rule.when is Trigger.ROUND_END and rule.round:
                ends.append(rule.round)
            elif rule.side and (rule.when is Trigger.LAST_CARD or rule.deck_empty):
                deal = self.deal[rule.side]
                emptied = -(-deal.deck // deal.draws)
                ends.append(emptied if rule.deck_empty else emptied - 1)
        return min(ends, default=None)

    @cached_property
    def is_scored(self) -> bool:
        """Whether it is won by the models behind sealed doors."""
        return any(rule.do is Effect.SCORE for rule in self.rules)

    def sealing_round(self, door: str) -> int | None:
        return next((r.round for r in self.rules if r.do is Effect.SEAL and r.door == door), None)

    @cached_property
    def must_survive(self) -> frozenset[Side | None]:
        """The sides for which a rule watches the last model."""
        return frozenset(rule.side for rule in self.rules if rule.none_left)

    @cached_property
    def vital(self) -> frozenset[str]:
        """The profiles whose death loses the game, or lessens a victory."""
        doomed = [rule.model for rule in self.rules if rule.when is Trigger.CASUALTY]
        return frozenset([*doomed, *(rule.major_if_standing for rule in self.rules)]) - {""}


@dataclass(frozen=True, slots=True, eq=False)
class Content:
    """Everything one game is played with."""

    scenario: Scenario
    board: Board
    gear: Mapping[str, Gear]
    profiles: Mapping[str, Profile]
    squads: Mapping[str, Squad]
    cards: Mapping[str, Card]
    markers: Mapping[str, Marker]
    packs: tuple[str, ...] = ()
