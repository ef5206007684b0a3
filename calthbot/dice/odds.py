"""Exact chances for handfuls of Calth dice."""

from functools import lru_cache
from math import comb

from calthbot.dice.faces import DIE, Face, counts_as


def chance_of(wanted: Face) -> float:
    """The chance that one die counts as `wanted`."""
    return sum(counts_as(face, wanted) for face in DIE) / len(DIE)


def chance_of_any(wanted: Face, dice: int) -> float:
    return 1 - (1 - chance_of(wanted)) ** dice


@lru_cache(maxsize=1024)
def binomial(dice: int, chance: float) -> tuple[float, ...]:
    """The chance of 0, 1, ... `dice` successes."""
    return tuple(comb(dice, k) * chance**k * (1 - chance) ** (dice - k) for k in range(dice + 1))
