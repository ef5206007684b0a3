"""Many games between two levels, on every core."""

import math
import multiprocessing
import os
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial

from ..content.library import Bundle
from ..rules.answers import Order
from ..rules.position import Position
from ..rules.terms import Side
from .selfplay import LEVELS, SEARCHERS, Level, new_game, play_out
from .veteran import BUDGET

_WORTH_A_POOL = 8


@dataclass(frozen=True, slots=True)
class Fixture:
    bundle: Bundle
    levels: Mapping[Side, str | Level]
    seed: int | str
    nodes: int = BUDGET

    @property
    def players(self) -> dict[Side, Level]:
        searchers = {name: partial(level, budget=self.nodes) for name, level in SEARCHERS.items()}
        known: dict[str, Level] = {**LEVELS, **searchers}
        return {s: known[one] if isinstance(one, str) else one for s, one in self.levels.items()}


@dataclass(slots=True)
class Tally:
    wins: Counter[Side | None] = field(default_factory=Counter)
    activations: int = 0
    endings: list[Position] = field(default_factory=list)

    @property
    def games(self) -> int:
        return self.wins.total()


def run(fixture: Fixture, games: int, progress: Callable[[int], None] = lambda _: None) -> Tally:
    """Each game has its own seed, so the result does not depend on how many cores there are."""
    tally = Tally()
    for ending, activations in _results(fixture, games):
        assert ending.outcome
        tally.wins[ending.outcome.winner] += 1
        tally.endings.append(ending)
        tally.activations += activations
        progress(tally.games)
    return tally


def interval(wins: float, games: float) -> tuple[float, float]:
    """Wilson's 95% interval for a share of wins."""
    if not games:
        return 0, 1
    z = 1.96
    middle, spread = wins + z**2 / 2, z * math.sqrt(wins * (games - wins) / games + z**2 / 4)
    return (middle - spread) / (games + z**2), (middle + spread) / (games + z**2)


def _results(fixture: Fixture, games: int) -> Iterator[tuple[Position, int]]:
    one = partial(_play, fixture)
    if games < _WORTH_A_POOL and SEARCHERS.keys().isdisjoint(fixture.levels.values()):
        yield from map(one, range(games))
        return
    with multiprocessing.get_context("spawn").Pool(min(games, os.cpu_count() or 1)) as pool:
        yield from pool.imap_unordered(one, range(games))


def _play(fixture: Fixture, number: int) -> tuple[Position, int]:
    play = new_game(fixture.bundle.content)
    answers = play_out(play, fixture.players, f"{fixture.seed} {number}")
    activations = sum(isinstance(answer, Order) for answer in answers)
    return play.game.position, activations
