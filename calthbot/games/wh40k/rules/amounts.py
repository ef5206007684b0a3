"""A number as a datasheet prints it: 2, D6, 2D3, D3+3 or D6-1."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from calthbot.core.scribe import Scribe, shown

Chances = dict[int, float]

_TERM = re.compile(r"([+-])(?:([1-9][0-9]?)?d([36])|([0-9]{1,3}))")
_MOST_SHOWN = 40


@dataclass(frozen=True, slots=True)
class Amount:
    """Whatever is taken off its dice, it comes to at least 1."""

    plus: int = 0
    dice: int = 0
    sides: int = 6

    @classmethod
    def read(cls, text: str) -> "Amount | None":
        """A sum in any order, with one kind of die."""
        signed = "+" + re.sub(
            "[−–]", "-", re.sub(r"(?<![0-9])\s+|\s+(?![\s0-9])", "", text.lower())
        )
        if _TERM.sub("", signed):
            return None
        terms = _TERM.findall(signed)
        dice = [(int(sign + (number or "1")), int(d)) for sign, number, d, _ in terms if d]
        plus = sum(int(sign + fixed) for sign, _, _, fixed in terms if fixed)
        if not dice:
            # 1-3 is more likely a range than a sum.
            return None if plus < 0 else cls(max(1, plus) if "-" in signed else plus)
        if min(dice)[0] < 0 or len({sides for _, sides in dice}) > 1:
            return None
        return cls(plus, sum(number for number, _ in dice), dice[0][1])

    def __str__(self) -> str:
        if not self.dice:
            return str(self.plus)
        plus = f"{self.plus:+}" if self.plus else ""
        return f"{self.dice if self.dice > 1 else ''}D{self.sides}{plus}"

    @property
    def least(self) -> int:
        return self._total(self.dice)

    @property
    def most(self) -> int:
        return self._total(self.dice * self.sides)

    def roll(self, scribe: Scribe) -> int:
        return self._total(sum(scribe.dice(self.dice, self.sides)))

    def rolls(self, scribe: Scribe, times: int) -> tuple[list[int], str]:
        """What each roll came to, and the dice as they fell."""
        throws = [scribe.dice(self.dice, self.sides) for _ in range(times)]
        dice = [die for throw in throws for die in throw]
        apart = self.dice > 1 and len(dice) <= _MOST_SHOWN
        told = ", ".join(map(shown, throws)) if apart else handful(dice)
        how = f" ({self})" if self.dice > 1 or self.plus else ""
        return [self._total(sum(throw)) for throw in throws], told + how

    def chances(self) -> Chances:
        thrown = {0: 1.0}
        for _ in range(self.dice):
            thrown = added(thrown, dict.fromkeys(range(1, self.sides + 1), 1 / self.sides))
        return mapped(thrown, self._total)

    def _total(self, thrown: int) -> int:
        return max(1, thrown + self.plus) if self.dice else self.plus


def mapped(chances: Chances, change: Callable[[int], int]) -> Chances:
    result: Chances = defaultdict(float)
    for value, p in chances.items():
        result[change(value)] += p
    return dict(result)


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
