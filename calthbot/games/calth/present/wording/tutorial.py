"""What the tutorial teaches. `screens/lessons.py` picks a lesson, and names the button to press."""

from enum import Enum

from ...rules.terms import Side
from .names import DICE_KEY

LEARNER = Side.ULTRAMARINES


class Subject(Enum):
    """In the order that they are taught."""

    MOVING = "moving"
    RISK = "risk"
    SHOOTING = "shooting"
    CARDS = "cards"
    PINNING = "Pinning"
    ASSAULT = "Assault"


_TEXTS = {
    Subject.MOVING: (
        "The models in one hex are a unit, and its gold pips are its actions for this round. You "
        "and the computer take turns to spend one. A green button makes a move."
    ),
    Subject.RISK: (
        "A diamond on the board, and the *risk* on a button, is your chance of losing a model in "
        "that hex. A warning triangle marks each enemy that could attack it. A green mark has no "
        "risk, and `/sight` draws the whole danger map."
    ),
    Subject.SHOOTING: (
        "You roll for Hits and they roll for Shields. Two Hits that get through kill a Veteran, "
        f"and rubble or a barricade helps them.\n-# {DICE_KEY}"
    ),
    Subject.CARDS: "You hold secret cards, each good once. This shot can take one.",
    Subject.PINNING: (
        "A unit next to an enemy is Pinned, and cannot Run or Shoot. Step beside a Word Bearers "
        "unit, and its guns fall silent. So do yours."
    ),
    Subject.ASSAULT: (
        "Even a Pinned (orange) unit can fight. Survivors strike back, so the button gives both "
        "chances. A defender who loses more models Retreats."
    ),
}
_NEEDS = {
    Subject.MOVING: "room to move",
    Subject.RISK: "a move within the enemy's reach",
    Subject.SHOOTING: "an enemy in sight",
    Subject.CARDS: "an enemy in sight",
    Subject.PINNING: "an enemy within a Run",
    Subject.ASSAULT: "an enemy close by",
}
DONE = (
    "**That is the whole game.** Finish them off. `/hint` suggests a move, and `/rules` explains "
    "any word."
)
FAREWELL = (
    "**In case the fight ended early:** a unit next to an enemy is Pinned, and cannot Run or "
    "Shoot. It can Assault: the survivors strike back, and a defender who loses more models "
    "Retreats.\n**Next is Scenario 1,** a race for shelter against the computer."
)


def teaching(subject: Subject) -> str:
    number = list(Subject).index(subject) + 1
    return f"**Lesson {number} of {len(Subject)}: {subject.value}.** {_TEXTS[subject]}"


def not_yet(subject: Subject) -> str:
    return (
        f"**Coming up: {subject.value}.** It needs {_NEEDS[subject]}, and no unit with a pip left "
        "has that yet."
    )


def ask(label: str) -> str:
    return f"👉 Press **{label}**"
