"""A side's chance of winning, by a small network that `benchmarks/train.py` learned in self-play.

Each hidden unit reads the sum of the two sides' features and their difference, and is used twice,
with the difference each way round. So the two sides' chances always add up to 1.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from operator import add, sub
from typing import Any

from calthbot.core.data import data_folder
from ...rules.game import Game
from ...rules.terms import Side
from .features import features

Vector = tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Network:
    names: tuple[str, ...]
    direct: Vector
    hidden: tuple[tuple[Vector, Vector, float, float, float], ...]
    """Weights for the sum and for the difference, what to add to each, and its own weight."""
    cards: dict[str, float]
    """What holding each of our own cards tends to add to the chance."""

    @classmethod
    def of(cls, learned: dict[str, Any]) -> "Network":
        hidden = tuple(
            (
                tuple(u["sum"]),
                tuple(u["difference"]),
                u["bias"] + _half_square(u["sum"]),
                _half_square(u["difference"]),
                u["weight"],
            )
            for u in learned["hidden"]
        )
        return cls(tuple(learned["names"]), tuple(learned["direct"]), hidden, learned["cards"])

    def chance(self, game: Game, side: Side) -> float:
        """A draw counts as half a win."""
        if outcome := game.position.outcome:
            return 0.5 if outcome.winner is None else float(outcome.winner is side)
        found = features(game)
        ours, theirs = (
            [found[s].get(name, 0.0) for name in self.names] for s in (side, side.enemy)
        )
        both, lead = tuple(map(add, ours, theirs)), tuple(map(sub, ours, theirs))
        # A dot product from `math.dist` is several times faster than from `sum` and `map`.
        dist, of_both, of_lead = math.dist, _half_square(both), _half_square(lead)
        odds = of_lead + _half_square(self.direct) - dist(lead, self.direct) ** 2 / 2
        for for_both, for_lead, bias, offset, weight in self.hidden:
            level = of_both + bias - dist(both, for_both) ** 2 / 2
            tilt = of_lead + offset - dist(lead, for_lead) ** 2 / 2
            up, down = level + tilt, level - tilt
            odds += weight * ((up if up > 0 else 0) - (down if down > 0 else 0))
        return 1 / (1 + math.exp(max(-30, min(-odds, 30))))


@cache
def network() -> Network:
    return Network.of(json.loads((data_folder() / "captain.json").read_bytes()))


def _half_square(vector: Sequence[float]) -> float:
    return math.hypot(*vector) ** 2 / 2
