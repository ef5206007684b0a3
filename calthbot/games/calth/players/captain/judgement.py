"""A side's chance of winning, by a small network that `benchmarks/train.py` learned in self-play.

Each hidden unit reads the sum of the two sides' features and their difference, and is used twice,
with the difference each way round. So the two sides' chances always add up to 1.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress, repeat
from operator import add, sub
from typing import Any

from calthbot.core.data import data_folder
from ...rules.game import Game
from ...rules.terms import Side
from .armies import Features
from .features import features
from .objectives import OBJECTIVES

Vector = tuple[float, ...]


class Network:
    def __init__(self, learned: dict[str, Any]) -> None:
        self.cards: dict[str, float] = learned["cards"]
        """What holding each of our own cards tends to add to the chance."""
        self._learned = learned
        self._without: dict[tuple[str, ...], _Weights] = {}

    def chance(self, game: Game, side: Side) -> float:
        """A draw counts as half a win."""
        if outcome := game.position.outcome:
            return 0.5 if outcome.winner is None else float(outcome.winner is side)
        found = features(game)
        ours, theirs = found[side], found[side.enemy]
        absent = tuple([name for name in OBJECTIVES if name not in ours and name not in theirs])
        if absent not in self._without:
            self._without[absent] = _Weights.of(self._learned, absent)
        return 1 / (1 + math.exp(max(-30, min(-self._without[absent].odds(ours, theirs), 30))))


@dataclass(frozen=True, slots=True)
class _Weights:
    """For the features that one kind of scenario can have, which are about half of them."""

    names: tuple[str, ...]
    direct: Vector
    hidden: tuple[tuple[Vector, Vector, float, float, float], ...]
    """Weights for the sum and for the difference, what to add to each, and its own weight."""

    @classmethod
    def of(cls, learned: dict[str, Any], absent: tuple[str, ...]) -> "_Weights":
        kept = [not name.startswith(absent) for name in learned["names"]]
        hidden = []
        for unit in learned["hidden"]:
            both, lead = (tuple(compress(unit[part], kept)) for part in ("sum", "difference"))
            bias = unit["bias"] + _half_square(both)
            hidden.append((both, lead, bias, _half_square(lead), unit["weight"]))
        names, direct = (tuple(compress(learned[part], kept)) for part in ("names", "direct"))
        return cls(names, direct, tuple(hidden))

    def odds(self, our_features: Features, their_features: Features) -> float:
        """As a logarithm."""
        ours = tuple(map(our_features.get, self.names, repeat(0.0)))
        theirs = tuple(map(their_features.get, self.names, repeat(0.0)))
        both, lead = tuple(map(add, ours, theirs)), tuple(map(sub, ours, theirs))
        # A dot product from `math.dist` is several times faster than from `sum` and `map`.
        dist, of_both, of_lead = math.dist, _half_square(both), _half_square(lead)
        odds = of_lead + _half_square(self.direct) - dist(lead, self.direct) ** 2 / 2
        for for_both, for_lead, bias, offset, weight in self.hidden:
            level = of_both + bias - dist(both, for_both) ** 2 / 2
            tilt = of_lead + offset - dist(lead, for_lead) ** 2 / 2
            up, down = level + tilt, level - tilt
            odds += weight * ((up if up > 0 else 0) - (down if down > 0 else 0))
        return odds


@cache
def network() -> Network:
    return Network(json.loads((data_folder() / "captain.json").read_bytes()))


def _half_square(vector: Sequence[float]) -> float:
    return math.hypot(*vector) ** 2 / 2
