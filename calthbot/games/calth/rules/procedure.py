"""Rules are generators. They yield whatever they need from outside, and are sent the reply."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias, TypeVar

from calthbot.dice.faces import Faces
from .answers import Answer, No, Pick, Yes
from .armoury import Critical
from .deck import Window
from .hexes import Hex
from .strike import Attack
from .terms import Side


class Question(StrEnum):
    SET_UP = "set-up"
    ACTIVATE = "activate"
    STARTING_CARD = "starting-card"
    REACTION = "reaction"
    ATTACK_REROLL = "attack-reroll"
    CRITICAL = "critical"
    PUSH_LUCK = "push-luck"
    TARGET_MODEL = "target-model"
    AIM = "aim"
    DEFENCE_REROLL = "defence-reroll"
    SPREAD = "spread"
    STRIKE_BACK = "strike-back"
    RETREAT = "retreat"
    LAST_STAND_REROLL = "last-stand-reroll"
    FOLLOW_UP = "follow-up"
    CASUALTY = "casualty"
    WARD = "ward"
    ARRIVING_MODEL = "arriving-model"
    ARRIVAL = "arrival"
    DICE = "dice"
    """What real dice showed."""
    DAMAGE_CARD = "damage-card"
    """Which real Damage Card was drawn."""
    DISCARD = "discard"
    """Which real Command Card was discarded."""


class Purpose(StrEnum):
    ATTACK = "attack"
    ADDED = "added"
    ATTACK_REROLL = "attack-reroll"
    DEFENCE = "defence"
    DEFENCE_REROLL = "defence-reroll"
    LAST_STAND = "last-stand"
    INITIATIVE = "initiative"
    RULE = "rule"


@dataclass(frozen=True, slots=True)
class Decision:
    """A question for one player, and what they need to know to answer it.

    SET_UP and ACTIVATE have too many answers to list here: see `setup` and `orders`.
    """

    side: Side
    question: Question
    options: tuple[Answer, ...] = ()
    hex: Hex | None = None
    model: str = ""
    attack: Attack | None = None
    faces: Faces = ()
    fresh: Faces = ()
    """Those of `faces` that have not been re-rolled."""
    first: Critical | None = None
    """The Critical Effect, while it bears on the first target model."""
    pool: int = 0
    needed: int = 0
    """Hits that the target model must be allocated to fall."""
    roll: "Roll | None" = None
    window: Window | None = None
    """The moment that a reaction would be played in."""


@dataclass(frozen=True, slots=True)
class Roll:
    dice: int
    side: Side
    purpose: Purpose
    about: str = ""
    """The scenario's rule, if it is for one."""
    blanks_matter: bool = False


@dataclass(frozen=True, slots=True)
class Draw:
    """One of `options`, each as likely as the next."""

    options: tuple[str, ...]
    side: Side


Chance: TypeAlias = Roll | Draw
T = TypeVar("T")
Procedure: TypeAlias = Generator[Decision | Chance, Any, T]

YES_OR_NO: tuple[Answer, ...] = (Yes(), No())


def roll(
    dice: int, side: Side, purpose: Purpose, about: str = "", blanks_matter: bool = False
) -> Procedure[Faces]:
    if dice <= 0:
        return ()
    faces: Faces = yield Roll(dice, side, purpose, about, blanks_matter)
    return faces


def draw(options: Sequence[str], side: Side) -> Procedure[str]:
    drawn: str = yield Draw(tuple(options), side)
    return drawn


def ask(decision: Decision) -> Procedure[Answer]:
    """Put a question, unless it has only one answer."""
    if len(decision.options) == 1:
        return decision.options[0]
    answer: Answer = yield decision
    return answer


def agrees(decision: Decision) -> Procedure[bool]:
    return isinstance((yield from ask(decision)), Yes)


def pick(decision: Decision) -> Procedure[str]:
    answer = yield from ask(decision)
    assert isinstance(answer, Pick)
    return answer.id


def picks(ids: Sequence[str]) -> tuple[Answer, ...]:
    return tuple(Pick(id) for id in ids)
