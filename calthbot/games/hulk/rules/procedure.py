"""Rules are generators. They yield whatever they need from outside, and are sent the reply."""

from collections.abc import Generator, Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, TypeAlias, TypeVar

from .answers import Answer, No, Pick, Yes
from .dice import Reroll
from .position import Ref


class Question(StrEnum):
    ACT = "act"
    """The seats' turn. `options.legal` lists its answers."""
    REACT = "react"
    """One action paid in CP, or No. `about` has just acted. If `who` is set, he has just moved as
    that action, and only his free shot is left."""
    PLACE = "place"
    """A square for `who`, which is beside `about` if it comes from that blip."""
    FACE = "face"
    REROLL = "reroll"
    TURN = "turn"
    """Whether `who` turns to face `about`, who has just assaulted it."""
    LOOK_OUT = "look-out"
    """Which Marine takes the wound for `who`, or No."""
    ARM = "arm"
    """The gun of the Hybrid on a platform."""


@dataclass(frozen=True, slots=True)
class Decision:
    seats: tuple[str, ...]
    """Any of them may answer. Only ACT can have several."""
    question: Question
    options: tuple[Answer, ...] = ()
    who: Ref | None = None
    about: Ref | None = None
    reroll: Reroll | None = None
    scores: tuple[int, int] | None = None
    """In a close assault, the attacker's and the defender's."""


@dataclass(frozen=True, slots=True)
class Roll:
    number: int
    sides: int = 6


@dataclass(frozen=True, slots=True)
class Given:
    seat: str
    answer: Answer


T = TypeVar("T")
Procedure: TypeAlias = Generator[Decision | Roll, Any, T]

YES_OR_NO: tuple[Answer, ...] = (Yes(), No())


def roll(number: int, sides: int = 6) -> Procedure[tuple[int, ...]]:
    dice: tuple[int, ...] = yield Roll(number, sides)
    return dice


def ask(decision: Decision) -> Procedure[Answer]:
    given: Given = yield decision
    return given.answer


def agrees(decision: Decision) -> Procedure[bool]:
    return isinstance((yield from ask(decision)), Yes)


def pick(
    seat: str, question: Question, ids: Iterable[str], who: Ref, about: Ref | None = None
) -> Procedure[str]:
    """Nobody is asked if there is only one."""
    options = tuple(Pick(id) for id in ids)
    if not options[1:]:
        return options[0].id
    answer = yield from ask(Decision((seat,), question, options, who, about))
    assert isinstance(answer, Pick)
    return answer.id
