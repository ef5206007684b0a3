"""A number as a datasheet prints it: 2, D6, 2D3 or D3+3."""

import re
from collections import defaultdict
from dataclasses import dataclass

from calthbot.companions.scribe import Scribe, shown

Chances = dict[int, float]

_NOTATION = re.compile(r"(?:([1-9]?)d([36])(?:\+([0-9]{1,2}))?|([0-9]{1,3}))")
_MOST_SHOWN = 40


@dataclass(frozen=True, slots=True)
class Amount:
    plus: int = 0
    dice: int = 0
    sides: int = 6

    @classmethod
    def read(cls, text: str) -> "Amount | None":
        if not (match := _NOTATION.fullmatch("".join(text.lower().split()))):
            return None
        dice, sides, plus, fixed = match.groups()
        return cls(int(fixed)) if fixed else cls(int(plus or 0), int(dice or 1), int(sides))

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        plus = f"+{self.plus}" if self.plus else ""
        return f"{self.dice if self.dice > 1 else ''}D{self.sides}{plus}"

    @property
    def most(self) -> int:
        return self.dice * self.sides + self.plus

    def roll(self, scribe: Scribe) -> int:
        return sum(scribe.dice(self.dice, self.sides)) + self.plus

    def chances(self) -> Chances:
        total = {self.plus: 1.0}
        for _ in range(self.dice):
            total = added(total, dict.fromkeys(range(1, self.sides + 1), 1 / self.sides))
        return total


def added(one: Chances, other: Chances) -> Chances:
    total: Chances = defaultdict(float)
    for a, p in one.items():
        for b, q in other.items():
            total[a + b] += p * q
    return dict(total)


def handful(dice: list[int]) -> str:
    """The dice as rolled, or counted by face if there are too many to read."""
    if len(dice) <= _MOST_SHOWN:
        return shown(dice)
    return " ".join(f"`{face}`×{dice.count(face)}" for face in sorted(set(dice)))


def several(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
